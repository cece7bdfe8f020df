"""The check that other tests rely on does notice each kind of fault."""

import pytest

from tests.browser.layout import layout_faults

NAME = "Wilhelmina Featherstonehaugh"


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 360, "height": 740})


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 4em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "cut off"),
        ("width: 8em; height: 1.2em; overflow: hidden", "cut off"),
        ("margin-left: -3em", "cut off"),
        ("height: 0", 'overlaps "Next"'),
        ("font-size: 15px", "under 16 px"),
        ("width: 500px", "scrolls sideways"),
    ],
)
def test_text_that_cannot_be_read_is_noticed(page, style, fault):
    page.set_content(f'<div style="{style}">{NAME}</div><div>Next</div>')
    assert fault in " ".join(layout_faults(page, smallest=16))


@pytest.mark.parametrize("style", ["width: 8em", "width: 4em; overflow: auto; white-space: nowrap"])
def test_text_may_wrap_or_scroll_in_its_own_box(page, style):
    page.set_content(f'<div style="{style}">{NAME}</div><div>Next</div>')
    assert layout_faults(page, smallest=16) == []
