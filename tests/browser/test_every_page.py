"""One page of each kind, found by following the demo's links."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.running import Installation

NOT_PAGES = (
    "api-docs",
    "download-event",
    "download-season",
    "calendar",
    "night-calendar",
    "club-calendar",
    "newspaper",
    "template",
    "club-archive",
    "hands-file",
    "backup",
    "card-photo",
    "captains-photo",
)

ONLY_BEFORE = ("ask-for-place", "listed-sign-up", "check-in", "door-code")
LINKS = "() => [...document.links].filter(a => a.host == location.host).map(a => a.pathname)"
# axe is slow over hundreds of rows, which are all made alike.
SHORTEN_LISTS = """() => document.querySelectorAll(
    ':is(tbody, ul, ol, select, .columns, .sheets, div.ticks, .pills) > :nth-child(n+5),'
    + ' .week:nth-of-type(n+3)'
).forEach(row => row.remove())"""


@pytest.fixture
def upcard(tmp_path, browser):
    with Installation(tmp_path) as installation:
        installation.environment["UPCARD_URL"] = f"http://pub.test:{installation.port}"
        yield installation.serve("--demo")
        assert "Traceback" not in installation.log()


def kind_of(path):
    """A league's pages differ from a night's at the same route."""
    name = resolve(path).url_name
    return name, "league" in path, "season" in name and "pairs" in path


def is_wanted(path, coming):
    """Of next week's night, only the pages that tonight's cannot show."""
    name = resolve(path).url_name
    if "weekly-pairs-" in path or "knockout" in path:  # they have less to show than tonight
        return False
    return name not in NOT_PAGES and (coming not in path or name in ONLY_BEFORE)


@pytest.mark.rehearsal
def test_every_page_fits_a_phone_and_passes_axe_in_light_and_dark(upcard, device, look):
    page = device(upcard.welcome_path)
    waiting = [urlsplit(page.url).path, "/chart/?players=13&rounds=6", "/sign-in/", "/play/"]
    to_come = page.get_by_role("region", name="To come").get_by_role("link", name="Simulated night")
    console = to_come.get_attribute("href")
    _, _, club, _, coming, _ = console.split("/")
    waiting += [f"{console}players/", f"/c/{club}/{coming}/"]
    seen, faults = set(), []
    for address in waiting:
        assert page.goto(address).ok, address
        name = resolve(urlsplit(page.url).path).url_name
        page.evaluate("() => document.querySelectorAll('details').forEach(d => (d.open = true))")
        look(page, f"{waiting.index(address)}-{name}")
        links = page.evaluate(LINKS)
        page.evaluate(SHORTEN_LISTS)
        page.emulate_media(color_scheme="light")
        found = Axe().run(page).response["violations"]
        # Only the colours differ in the dark.
        page.emulate_media(color_scheme="dark")
        found += page.evaluate("() => axe.run({runOnly: ['color-contrast']})")["violations"]
        faults += [(address, fault["id"], fault["nodes"][0]["html"][:120]) for fault in found]
        for path in links:
            if (kind := kind_of(path)) not in seen and is_wanted(path, coming):
                seen.add(kind)
                waiting.append(path)
    assert faults == []
    assert {
        "pad",
        "captains-match",
        "screen",
        "public-player",
        "correct-hand",
        "my-night",
        "named-prizes",
        "new-pairs-league",
        *ONLY_BEFORE,
    } <= {k[0] for k in seen}
