"""Pages that span a club's nights read only the nights that have changed."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.services import clubs, players
from league.core.queries import cache
from league.core.services import job_runner
from league.corrections.services.merging import merge_players
from league.http.links import link
from league.models import StoredStandings
from league.night_seasons.services import nights
from league.play.events.services import events
from league.play.games.services import results
from league.publishing.queries.players import profile
from scoring.standings.season import SeasonRules
from tests.nights import BY, lone_march, made, march, night, pairs_league, play_week, settle, sheets
from tests.pages import Tab
from tests.seasons import result, season_of


@pytest.fixture
def season(club):
    """Three finished nights. At the last, Dan's name was typed as Daniel."""
    played = []
    for fourth in ("Dan", "Dan", "Daniel"):
        event = night(club, ["Ann", "Bob", "Cat", fourth], rounds=1)
        hands = [made(1), march(0), lone_march(2), lone_march(0)]
        results.add_hands(sheets(event)[0].game, hands, after=0, by=BY)
        events.finish_event(event, by=BY)
        played.append(event.pk)
    wanted = {"rules": SeasonRules(), "nights": played, "published": True, "by": BY}
    saved = nights.save_season(club, None, name="Winter", **wanted)
    job_runner.run_due_jobs()
    return saved


def tables_read(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return [name for query in queries for name in re.findall(r'FROM "league_(\w+)"', query["sql"])]


def career_of(club, name):
    club.refresh_from_db()
    return profile(club.players.get(name=name)).career


def test_after_a_rename_no_finished_night_is_ranked_again(season, club, client):
    players.rename_player(club.players.get(name="Ann"), "Annie", by=BY)
    clubs.set_colour(club, "#7a1f2b", by=BY)
    cache.clear_all()

    def visit():
        pages = [link("public-club", club), link("public-players", club), season.get_absolute_url()]
        for address in [*pages, link("public-player", club, "bob")]:
            assert not re.search(r"\bAnn\b", Tab(client, address).text)
        job_runner.run_due_jobs()

    assert "storedhand" not in tables_read(visit)
    assert "Annie" in Tab(client, season.events.first().get_absolute_url()).text


def test_a_result_tonight_reads_no_earlier_nights_table_for_the_ratings(season, club, client):
    tonight, address = night(club), link("public-players", club)
    client.get(address)
    settle(sheets(tonight)[0], (10, 4))
    with CaptureQueriesContext(connection) as queries:
        assert "Ann 4 4" in Tab(client, address).text
    stored = [query["sql"] for query in queries if 'FROM "league_storedstandings"' in query["sql"]]
    assert all(re.search(rf'"event_id" (= |IN \(){tonight.pk}\b(?!,)', sql) for sql in stored)


def test_stored_careers_are_those_that_the_games_give(season, club):
    stored = career_of(club, "Ann")
    assert (stored.played, stored.hands) == (3, 12)
    StoredStandings.objects.all().delete()
    assert career_of(club, "Ann") == stored


def test_a_correction_and_a_merge_each_reach_a_stored_career(season, club):
    before = career_of(club, "Dan")
    merge_players(club.players.get(name="Daniel"), club.players.get(name="Dan"), by=BY)
    merged = career_of(club, "Dan")
    assert (before.played, merged.played) == (2, 3)
    job_runner.run_due_jobs()
    settle(sheets(season.events.first())[0], (10, 9), reason="Miscounted")
    assert sum(career_of(club, "Dan").points) == sum(merged.points) + 8


def test_a_pairs_leagues_table_reads_again_only_the_night_that_changed(club, client):
    league = pairs_league(club, "AB", weeks=3, games=1)
    for number in (1, 2):
        events.finish_event(play_week(league, number, "AB"), by=BY)
    tonight = play_week(league, 3, "AB")
    client.get(league.get_absolute_url())
    settle(sheets(tonight)[0], (10, 9), reason="Miscounted")
    assert tables_read(lambda: client.get(league.get_absolute_url())).count("storedhand") == 1


def test_after_a_rename_the_front_page_ranks_nothing_and_has_the_new_names(season, club, client):
    season_of(club, ["Ann Lee Aces", "Barge"])
    result("Ann Lee Aces", "Barge", 6, 3)
    job_runner.run_due_jobs()
    client.get(link("public-club", club))
    players.rename_player(club.players.get(name="Ann"), "Ann Lee", by=BY)
    clubs.update_club(club, short_names=True, by=BY)

    read = tables_read(lambda: client.get(link("public-club", club)))
    assert "matchresult" not in read
    assert read.count("storedstandings") == 2, "The recent nights' and the division's."
    text = client.get(link("public-club", club)).text
    assert '/players/ann-l/">Ann L.<' in text
    assert '/teams/ann-l-aces/">Ann L. Aces<' in text
    assert not re.search("(?i)ann.lee", text)
