import datetime as dt
import gzip
import io
import re
from html import unescape
from pathlib import PurePosixPath
from posixpath import normpath
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from league.clubs.services import clubs
from league.core.services import job_runner
from league.corrections.services import anonymising
from league.http.links import link
from league.models import Change, Club, Table
from league.money.queries.prizes import prizes_of
from league.money.services import set_prizes
from league.night_seasons.services import nights
from league.play.events.services import events
from league.play.games.services import results
from league.play.standings.queries.season_of_nights import season_standings
from league.pub_leagues.services import match_cards
from league.publishing.queries.players import profile
from league.publishing.static_site import site_files
from league.readers.images import MAX_CREST_BYTES
from scoring.standings.prizes import PrizeRules
from scoring.standings.season import SeasonRules
from tests.nights import BY, lone_march, made, march, night, settle, sheets, table
from tests.seasons import card, fixture, season_of, six

FULL_NAMES = ["Ann Smith", "Ann Stone", "Bob Jones", "Young, Cat"]


def season_with(club, *events, season=None, **rules):
    wanted = {"name": "Winter nights", "published": True, "by": BY}
    ids = [event.pk for event in events]
    return nights.save_season(club, season, rules=SeasonRules(**rules), nights=ids, **wanted)


def ann_scores(club, points, **more):
    """A night of one game, in which Ann's side scores these against 10."""
    event = night(club, rounds=1, **more)
    (sheet,) = sheets(event)
    settle(sheet, (points, 10) if sheet.names.index("Ann") % 2 == 0 else (10, points))
    return event


def public_text(club):
    files = dict(site_files(Club.objects.get(pk=club.pk)))
    readable = [data.decode() for path, data in files.items() if not path.endswith("xlsx")]
    return "\n".join([*files, *readable])


def test_a_correction_shows_everywhere_on_the_next_load_with_no_worker(club, client):
    event = ann_scores(club, 3)
    season = season_with(club, event)
    job_runner.run_due_jobs()
    pages = [event.get_absolute_url(), season.get_absolute_url(), link("embed-event", event)]
    pages += [link("embed-season", season), link("public-player", club, "ann")]
    pages += [f"/api/v1/events/{event.pk}/standings/"]
    etags = [client.get(page).headers["ETag"] for page in pages]
    (sheet,) = sheets(event)
    settle(sheet, [7 if points == 3 else points for points in sheet.state.score])
    for page, etag in zip(pages, etags, strict=True):
        fresh = client.get(page, headers={"If-None-Match": etag}).text
        assert re.search(r'>7</|"total":7', fresh), page
        assert not re.search(r'<td>3</td></tr>|<b>3</b>|"total":3', fresh), page


def test_a_season_shows_which_nights_counted_and_who_has_yet_to_qualify(club):
    played = [ann_scores(club, points) for points in (2, 8, 6)]
    played.append(night(club, ["Eve", "Fay", "Gus", "Hal"], rounds=1))
    settle(sheets(played[-1])[0], (10, 9))
    season = season_with(club, *played, rule="average", best=2, least_nights=3)
    rows = {row["name"]: row for row in season_standings(season)["rows"]}
    assert rows["Ann"]["cells"][:5] == ["(2)", "8", "6", "–", "3"]
    assert rows["Ann"]["figures"]["total"] == 7
    assert (rows["Eve"]["note"], rows["Eve"]["rank"] > 4) == (
        "needs 2 more nights to qualify",
        True,
    )


def test_a_private_night_stays_out_of_the_season_and_of_players_figures(club):
    season = season_with(club, ann_scores(club, 2), ann_scores(club, 8, published=False))
    assert season_standings(season)["rows"][-1]["figures"]["total"] == 2
    assert profile(club.players.get(name="Ann")).career.points_for == 2


def test_the_pot_is_split_across_shared_places(club):
    event = ann_scores(club, 4)
    paid = event.entrants.values_list("pk", flat=True)[:3]
    set_prizes(event, PrizeRules(fee=500, places=2), paid=list(paid), by=BY)
    shown = prizes_of(event, private=True)
    (prize,) = shown["prizes"]
    assert (shown["pot"], prize["each"], len(prize["winners"])) == ("£15.00", "£7.50", 2)
    assert "Ann" not in prize["winners"]


def test_totals_never_dilute_a_players_calling_figures(club, client):
    ann_scores(club, 4)
    (sheet,) = sheets(night(club))
    ann = sheet.names.index("Ann")
    hands = [lone_march(ann), made(ann), march((ann + 1) % 4), lone_march(ann), made((ann + 2) % 4)]
    results.add_hands(sheet.game, hands, after=0, by=BY)
    page = client.get(link("public-player", club, "ann"))
    career = page.context["profile"].career
    assert (career.played, career.hands, career.calls, career.loners_made) == (2, 5, 3, 2)
    assert "60% of hands" in page.text


def test_the_home_page_has_what_is_on_what_is_next_and_past_winners(club, client):
    today = clubs.today(club)
    old = ann_scores(club, 11, date=today - dt.timedelta(days=400), rules="british")
    events.finish_event(old, by=BY)
    season_with(club, old)
    season_with(club, night(club))
    night(club, drawn=0, date=today + dt.timedelta(days=7))
    page = client.get(club.get_absolute_url()).context["page"]
    assert (len(page.now), len(page.coming), len(page.current)) == (1, 1, 1)
    ((_, (past,)),) = page.past_seasons
    assert "Ann" in past.leaders


def test_with_short_names_no_surname_is_in_any_page_file_or_address(club):
    event = night(club, FULL_NAMES)
    results.add_hands(sheets(event)[0].game, [march(0), made(1)], after=0, by=BY)
    assert "Jones" in public_text(club)
    clubs.update_club(club, short_names=True, by=BY)
    assert sorted(table(event)) == ["Ann S.", "Ann S. (2)", "Bob J.", "Cat Y."]
    assert not re.search("smith|stone|jones|young", public_text(club), re.IGNORECASE)
    night(club, ["Ann S. (2)", "Bob Jones"], drawn=0)
    assert club.players.count() == 4
    clubs.update_club(club, short_names=False, by=BY)
    assert sorted(table(event)) == FULL_NAMES


def test_anonymising_a_player_changes_no_result(club):
    event = night(club, ["Ann", "Ann Smith", "Bob", "Cat"])
    results.add_hands(sheets(event)[0].game, [march(0), made(1)], after=0, by=BY)
    before = table(event)
    anonymising.anonymise(club.players.get(name="Ann"), by=BY)
    assert table(event)["Anonymous 1"] == before["Ann"] | {"name": "Anonymous 1"}
    assert not re.search(r"(?i)\bann\b(?![ -]smith)", public_text(club))
    assert "Arrived: Anonymous 1, Ann Smith, Bob and Cat" in map(str, Change.objects.all())


def test_a_private_club_shows_nothing_and_an_unlisted_one_keeps_search_engines_out(club, client):
    event = night(club)
    pages = [club.get_absolute_url(), event.get_absolute_url(), link("embed-event", event)]
    pages += [link("download-event", event, "standings", "csv"), f"/api/v1/events/{event.pk}/"]
    clubs.update_club(club, audience="unlisted", by=BY)
    assert 'name="robots" content="noindex' in client.get(pages[1]).text
    assert club.name not in client.get("/").text
    clubs.update_club(club, audience="members", by=BY)
    assert {client.get(page).status_code for page in pages} == {404}


def test_the_static_site_has_no_broken_link_and_no_secret(club):
    season = season_of(club)
    season.teams.update(phone="07700 900123", captain="Skipper")
    match_cards.set_line_up(fixture("A", "B"), [six("A"), six("B")], side=None, by=BY)
    match_cards.send_card(fixture("A", "B"), card(6), side=None, by=BY)
    season_with(club, ann_scores(club, 4))
    files = dict(site_files(club))
    for path in (path for path in files if path.endswith(".html")):
        for address in re.findall(r'(?:href|src)="([^"#]+)', files[path].decode()):
            assert normpath(str(PurePosixPath(path).parent / unescape(address))) in files, path
    secrets = [
        *season.teams.values_list("key", flat=True),
        *Table.objects.values_list("key", flat=True),
    ]
    text = public_text(club)
    assert [secret for secret in [*secrets, "900123", "Skipper"] if secret in text] == []
    assert {"seasons/winter/teams/a/fixtures.ics", "players/a1/index.html"} <= files.keys()


def test_only_the_embedded_tables_may_be_framed(club, client):
    event = night(club)
    embedded, page = (client.get(link(name, event)) for name in ("embed-event", "public-event"))
    assert "X-Frame-Options" not in embedded.headers
    assert "frame-ancestors *" in embedded.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_a_name_stays_text_in_every_page_spreadsheet_and_file_name(club, client):
    event = night(club, ["=1+1", "<b>Al</b>", "Cat", "Dan"])
    events.update_event(event, name='"<b>Al</b>\r\n=1+1', by=BY)
    results.add_hands(sheets(event)[0].game, [march(0), made(1)], after=0, by=BY)
    pages = [data for path, data in site_files(club) if path.endswith(".html")]
    assert not any(b"<b>Al" in page for page in pages)
    as_csv, as_xlsx = (
        client.get(link("download-event", event, "standings", k)) for k in ("csv", "xlsx")
    )
    assert ",'=1+1," in as_csv.text
    assert as_csv.headers["Content-Disposition"] == 'attachment; filename="tuesday-standings.csv"'
    rows = CalamineWorkbook.from_filelike(io.BytesIO(as_xlsx.content)).get_sheet_by_index(
        0, load_merged_cells=False
    )
    assert {row[1] for row in rows.to_python()} == {"Name", "=1+1", "<b>Al</b>", "Cat", "Dan"}


def test_a_first_visit_to_a_large_nights_standings_is_under_40_kb(club, client):
    event = night(club, [f"Player {n} Surname{n * 7919}" for n in range(88)], rounds=8, drawn=8)
    for sheet in (sheet for number in range(1, 9) for sheet in sheets(event, number)):
        settle(sheet, (10, sheet.game.pk % 10))
    Club.objects.update(colour="#7a1f2b", crest=Random(1).randbytes(MAX_CREST_BYTES))

    def as_sent(address):
        return client.get(address, headers={"Accept-Encoding": "gzip"}).getvalue()

    page = as_sent(event.get_absolute_url())
    html = gzip.decompress(page).decode()
    assets = re.findall(r'(?:href|src)="(/[^"]+\.(?:css|js|png|svg))"', html)
    assert (html.count('<th scope="row"'), sum("/c/" in asset for asset in assets)) == (88, 2)
    assert len(page) + sum(len(as_sent(asset)) for asset in assets) <= 40_000


@pytest.mark.parametrize("page", ["public-club", "public-players", "public-season", "player"])
def test_a_clubs_pages_take_as_many_queries_for_six_nights_as_for_two(club, client, page):
    played, season = [], season_with(club)
    address = link("public-player", club, "ann")
    if page != "player":
        address = link(page, season if page == "public-season" else club)

    def queries(more):
        played.extend(ann_scores(club, 4) for _ in range(more))
        season_with(club, *played, season=season)
        job_runner.run_due_jobs()
        with CaptureQueriesContext(connection) as captured:
            etag = client.get(address).headers["ETag"]
        count = len(captured)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address, headers={"If-None-Match": etag}).status_code == 304
        return count, len(captured)

    few, many = queries(2), queries(4)
    assert few == many == (few[0], 1)


def test_an_etag_is_matched_whole_and_among_others(club, client):
    page = night(club).get_absolute_url()
    etag = client.get(page)["ETag"]
    asked = [etag, f'"other", {etag}', etag.removeprefix("W/"), f"x{etag}", f'{etag[:-2]}"']
    answers = [client.get(page, headers={"If-None-Match": each}).status_code for each in asked]
    assert answers == [304, 304, 304, 200, 200]
