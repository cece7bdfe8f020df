"""One page of each kind, found by following the demo's links."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.browser.layout import layout_faults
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
    "cash-workbook",
    "hands-file",
    "backup",
    "card-photo",
    "captains-photo",
)

ONLY_BEFORE = ("ask-for-place", "listed-sign-up", "check-in", "door-code", "door-person")
# A new epoch retires whatever was kept under the short names.
LENGTHEN_NAMES = """
    update league_player set name = name || ' Featherstonehaugh-Cholmondeley',
        full_name = full_name || ' Featherstonehaugh-Cholmondeley';
    update league_team set name = name || ' and Working Men’s Institute Reserves';
    update league_venue set name = name || ', Llanfairpwllgwyngyll';
    update league_event set name = name || ', in aid of the lifeboat';
    update league_club set name = name || ' of Mevagissey and District', epoch = epoch + 1;
"""
LINKS = "() => [...document.links].filter(a => a.host == location.host).map(a => a.pathname)"
VIOLATIONS = """async options =>
    (await axe.run({...options, resultTypes: ['violations']})).violations"""
# What can be pressed or filled in, apart from the navigation and the rows of a list.
CONTROLS = """() => [...document.querySelectorAll(
    '.running main :is(a[href], button, input, select, textarea, summary)'
)].filter(each => each.checkVisibility())
    .filter(each => !each.closest('nav, .subject, .dateline, li, tbody, .ticks, .game'))
    .map(each => each.name || each.innerText)"""
MOST_CONTROLS = {"new-event": 10}
# axe is slow over hundreds of rows, which are all made alike.
SHORTEN_LISTS = """() => document.querySelectorAll(
    ':is(tbody, ul, ol, select, .columns, .sheets, div.ticks, .pills) > :nth-child(n+5),'
    + ' .week:nth-of-type(n+3)'
).forEach(row => row.remove())"""


@pytest.fixture
def upcard(tmp_path, browser):
    with Installation(tmp_path) as installation:
        installation.environment["UPCARD_URL"] = f"http://pub.test:{installation.port}"
        installation.serve("--demo")
        with closing(sqlite3.connect(tmp_path / "data" / "demo" / "upcard.sqlite3")) as database:
            database.executescript(LENGTHEN_NAMES)
        yield installation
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


def axe_faults(page):
    page.evaluate(SHORTEN_LISTS)
    page.emulate_media(color_scheme="light")
    found = page.evaluate(VIOLATIONS, {})
    # Only the colours differ in the dark.
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast"]})
    return [(fault["id"], fault["nodes"][0]["html"][:120]) for fault in found]


@pytest.mark.long
@pytest.mark.parametrize("with_axe", [False, pytest.param(True, marks=pytest.mark.long)])
def test_every_page_has_few_controls_fits_long_names_and_passes_axe(upcard, device, keep, with_axe):
    page = device(upcard.welcome_path)
    if with_axe:
        page.add_init_script(Axe().axe_script)  # so that it is sent and compiled once
    waiting = [urlsplit(page.url).path, "/chart/?players=13&rounds=6", "/sign-in/"]
    waiting += ["/play/", "/night/"]
    waiting.append("/chart/cards/?players=8&rounds=3&hands=8")
    to_come = page.get_by_role("region", name="To come").get_by_role("link", name="Simulated night")
    console = to_come.get_attribute("href")
    _, _, club, _, coming, _ = console.split("/")
    waiting += [f"{console}players/", f"/c/{club}/{coming}/"]
    seen, faults = set(), []
    for address in waiting:
        assert page.goto(address).ok, address
        name = resolve(urlsplit(page.url).path).url_name
        if len(controls := page.evaluate(CONTROLS)) > MOST_CONTROLS.get(name, 20):
            faults.append((address, f"{len(controls)} controls", controls))
        page.evaluate("() => document.querySelectorAll('details').forEach(d => (d.open = true))")
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 740})
            keep(page, f"{waiting.index(address)}-{name}-{width}")
            faults += [(address, width, fault) for fault in layout_faults(page)[:3]]
        links = page.evaluate(LINKS)
        if with_axe:
            faults += [(address, *fault) for fault in axe_faults(page)]
        for path in links:
            if (kind := kind_of(path)) not in seen and is_wanted(path, coming):
                seen.add(kind)
                waiting.append(path)
    assert faults == []
    assert {
        "pad",
        "captains-match",
        "screen",
        "season-screen",
        "public-player",
        "correct-hand",
        "my-night",
        "named-prizes",
        "new-pairs-league",
        *ONLY_BEFORE,
    } <= {k[0] for k in seen}
