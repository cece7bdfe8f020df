"""Every kind of table keeps its rank, name and deciding figure in view, on screens and on paper.

The pages are found by following a club's links. With SCREENSHOTS set to a folder, they are saved.
"""

import datetime as dt
import io
import os
import re
import unicodedata
from pathlib import Path

import pytest
from django.db.models import F
from django.urls import resolve
from pypdf import PdfReader

from league.core.queries import cache
from league.http.links import link
from league.models import Entrant, Event, Player, Season, Team
from league.night_seasons.services import nights
from league.play.games.queries.matches import match_sheets
from league.play.games.services import results
from league.play.rounds.queries.fixtures import divisions, squads
from league.pub_leagues.services import match_cards
from scoring.standings.season import SeasonRule, SeasonRules
from tests.browser.layout import layout_faults, table_faults
from tests.nights import (
    BY,
    draw_next,
    made,
    night,
    pairs_league,
    play_week,
    settle,
    sheets,
    tournament,
)
from tests.seasons import card, season_of
from tests.shared_data import ROOT

WIDTHS = (320, 360, 600, 768, 1024, 1280, 1920)
PRINTED_WIDTH = 703  # px: A4 inside its margins
SURNAMES = ("Chenoweth", "Vanderhoeven", "Nankivell", "Papadopoulos", "Li", "Trevanion-Polglase")
FIRST_NAMES = ("Demelza", "Jo", "Christabel", "Maximilian", "Wenna")
PUBS = ("Mevagissey Social Club", "Fishermans Arms", "Commercial Hotel", "Ship")
OPEN_FOLDS = "() => document.querySelectorAll('details').forEach(each => (each.open = true))"
PRINTED_ROWS = """() => [...document.querySelectorAll('.standings tbody tr')]
    .filter(row => row.checkVisibility())
    .map(row => [...row.cells].filter(cell => cell.checkVisibility()))
    .map(cells => cells.map(cell => cell.innerText))"""


def play(event, rounds):
    for number in range(1, rounds + 1):
        if number > 1:
            draw_next(event)
        for sheet in sheets(event, number):
            settle(sheet, (10, sheet.game.pk % 10))
    return event


def season_of_nights(club, length):
    played = [
        play(night(club, 5, 1, date=dt.date(2026, 1, 6) + dt.timedelta(weeks=week)), 1).pk
        for week in range(length)
    ]
    rules = SeasonRules(rule=SeasonRule.AVERAGE, best=10)
    name = f"{length} nights"
    nights.save_season(club, None, name=name, rules=rules, nights=played, published=True, by=BY)
    return Season.objects.get(name=name)


def enter_line_up(sheet, league):
    players = squads(league)
    line_up = [[player.name for player in players[side.team_id]] for side in sheet.sides]
    match_cards.set_line_up(sheet.match, line_up, side=None, by=BY)


def fill(club):
    """Give a club one of each kind of event and season. Returns one event of each kind."""
    rotating = play(night(club, 9, 8), 2)
    for sheet in sheets(rotating, draw_next(rotating)):
        results.add_hands(sheet.game, [made(0)] * 10, after=0, by=BY)
    draw_next(rotating)
    swiss = play(tournament(club, "swiss", "ABCDEFG", rounds=3), 3)
    groups = play(tournament(club, "round-robin", "ABCDEFGH", groups=2), 2)
    knockout = play(tournament(club, "knockout"), 1)
    season_of_nights(club, 20)
    play_week(pairs_league(club, "PQRS", weeks=2, games=2), 1, "PQRS")

    league = season_of(club, "TUVWXY")
    (division,) = divisions(league)
    for sheet in match_sheets(division)[:6]:
        enter_line_up(sheet, league)
        match_cards.send_card(sheet.match, card(6), side=None, by=BY)
    return [rotating, swiss, groups, knockout, division]


def give_real_names():
    """The helpers' names are a letter or two long, which would fit anywhere."""
    for number, player in enumerate(Player.objects.order_by("pk")):
        first, surname = FIRST_NAMES[number % 5], SURNAMES[number % 6]
        name = f"{first} {chr(ord('A') + number // 30)} {surname}"
        Player.objects.filter(pk=player.pk).update(name=name, full_name=name)
    for number, team in enumerate(Team.objects.order_by("pk")):
        Team.objects.filter(pk=team.pk).update(name=f"{PUBS[number % 4]} {team.name}")
    Entrant.objects.filter(event__format="swiss").update(title="")
    Event.objects.update(revision=F("revision") + 1, structure_revision=F("structure_revision") + 1)
    cache.clear_all()


def pages_with_tables(client, club, events):
    """Find one address for each route and set of headings, and the templates that drew them."""
    wanted = {event.slug for event in events}
    waiting = [link("public-club", club), link("public-players", club), "/chart/?players=13"]
    waiting.append(link("console", events[0]))
    for event in events:
        waiting += [link(name, event) for name in ("public-event", "embed-event")]
    for season in Season.objects.all():
        waiting += [link(name, season) for name in ("public-season", "embed-season")]
    seen, found, templates = set(), {}, set()
    for address in waiting:
        route_path, _, query = address.partition("?")
        route = resolve(route_path)
        event, season = route.kwargs.get("event"), route.kwargs.get("season")
        kind = (route.url_name, event, season, query)
        if kind in seen or (event and event not in wanted):
            continue
        seen.add(kind)
        response = client.get(address)
        if response.status_code != 200 or "text/html" not in response["Content-Type"]:
            continue
        html = response.content.decode()
        waiting += re.findall(r'href="(/[^"#?.]*/)"', html)
        waiting += [route_path + query for query in re.findall(r'href="(\?[^"&]*)"', html)]
        if "<table" in html:
            headings = re.findall(r'<table[^>]*>|<abbr title="[^"]*"', html)
            found.setdefault((route.url_name, frozenset(headings)), address)
            templates |= {template.name for template in response.templates}
    return list(found.values()), templates


@pytest.fixture
def page(browser, live_server, organiser):
    context = browser.new_context(base_url=live_server.url)
    cookies = organiser.cookies.items()
    context.add_cookies([{"name": n, "value": c.value, "url": live_server.url} for n, c in cookies])
    yield context.new_page()
    context.close()


def screen_faults(page, widths, keep, name):
    faults = []
    for width in widths:
        page.set_viewport_size({"width": width, "height": 740})
        faults += [(name, width, fault) for fault in table_faults(page) + layout_faults(page)]
        if width in (320, 360, 768, 1280):
            keep(page, f"{name}-{width}")
    return faults


def paper_faults(page, name):
    """Check the page as it is laid out for A4, and that each row of standings is in its PDF."""
    page.emulate_media(media="print")
    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 960})
    faults = table_faults(page) + layout_faults(page)
    # An embed and an organiser's page repeat a table that a public page prints.
    repeated = "embed" in name or name.startswith("run")
    if not repeated and (rows := page.evaluate(PRINTED_ROWS)):
        pdf = page.pdf(format="A4")
        if folder := os.environ.get("SCREENSHOTS"):
            (Path(folder) / f"{name}.pdf").write_bytes(pdf)
        text = squeezed(sheet.extract_text() for sheet in PdfReader(io.BytesIO(pdf)).pages)
        faults += [f"{row} is not printed" for row in rows if squeezed(row) not in text]
    page.emulate_media(media="screen")
    return [(name, "A4", fault) for fault in faults]


def squeezed(texts):
    """Remove the spaces, and the ligatures, in which a PDF's text differs from the page's."""
    return "".join(unicodedata.normalize("NFKC", "".join(texts)).split())


def faults_at(page, address, keep):
    assert page.goto(address).ok, address
    name = "-".join(re.findall(r"\w+", address))
    faults = screen_faults(page, WIDTHS, keep, name) + paper_faults(page, name)
    if page.locator("details.on-narrow, details table").count():
        page.evaluate(OPEN_FOLDS)
        faults += screen_faults(page, (320, 1280), keep, f"{name}-unfolded")
    return faults


@pytest.mark.long
def test_every_table_shows_its_rank_name_and_deciding_figure(club, organiser, page, keep):
    events = fill(club)
    give_real_names()
    addresses, templates = pages_with_tables(organiser, club, events)
    faults = [fault for address in addresses for fault in faults_at(page, address, keep)]
    assert not faults, "\n".join(map(str, faults))

    with_named_rows = {
        path.relative_to(ROOT / "templates").as_posix()
        for path in (ROOT / "templates").rglob("*.html")
        if re.search(r'<th [^>]*class="name"', path.read_text(encoding="utf-8"))
    }
    assert with_named_rows - templates == set()


@pytest.mark.long
def test_a_season_too_long_for_paper_leaves_out_its_oldest_nights_and_says_so(club, page, keep):
    season = season_of_nights(club, 30)
    # No width holds this name, so it must break rather than push the figure away.
    Player.objects.filter(name="Bob").update(name="Llanfairpwllgwyngyll" * 3)
    assert page.goto(link("embed-season", season)).ok
    assert screen_faults(page, (360, 1280), keep, "long") + paper_faults(page, "long") == []
    assert "Left out" not in page.locator("main").inner_text()

    page.emulate_media(media="print")
    assert "Left out to fit the paper: 6 Jan to " in page.locator("main").inner_text()
    assert page.locator("thead").inner_text().split()[-4:] == ["28", "Jul", "Nights", "Average"]


def test_a_refused_match_card_keeps_its_names_and_its_labels_whole(club, page, keep):
    league = season_of(club)
    sheet = match_sheets(divisions(league)[0])[0]
    enter_line_up(sheet, league)
    give_real_names()
    page.goto(link("match", sheet.event, sheet.match.pk))
    page.evaluate(OPEN_FOLDS)
    page.locator(".boxes input").first.fill("21")
    page.get_by_role("button", name="Save the card").click()
    page.get_by_text("Missing.").first.wait_for()
    assert screen_faults(page, WIDTHS, keep, "match-card") == []
