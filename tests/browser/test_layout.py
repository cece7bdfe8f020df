"""The check that other tests rely on does notice each kind of fault."""

import pytest

from tests.browser.layout import layout_faults, table_faults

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
        ("width: 3em; overflow-wrap: anywhere", '"Wilhelmina" is split'),
    ],
)
def test_text_that_cannot_be_read_is_noticed(page, style, fault):
    page.set_content(f'<div style="{style}">{NAME}</div><div>Next</div>')
    assert fault in " ".join(layout_faults(page, smallest=16))


@pytest.mark.parametrize(
    "style",
    [
        "width: 8em",
        "width: 4em; overflow: auto; white-space: nowrap",
        "width: 6.5em; overflow-wrap: break-word",
    ],
)
def test_text_may_wrap_or_scroll_in_its_own_box(page, style):
    page.set_content(f'<div style="{style}">{NAME}</div><div>Next</div>')
    assert layout_faults(page, smallest=16) == []


def test_a_table_that_scrolls_its_point_away_with_no_sign_is_noticed(page):
    page.set_content(
        '<div style="overflow: auto"><table class="standings"><tr>'
        f'<td class="rank">1</td><th class="name">Ann</th>{"<td>10</td>" * 40}<td>400</td>'
        "</tr></table></div>"
    )
    assert sorted(table_faults(page)) == [
        '"1" is out of view',
        '"400" is out of view',
        '"Ann" is out of view',
        "A table scrolls with no sign of it",
    ]
