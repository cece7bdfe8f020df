import datetime as dt

import icalendar
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.services import clubs
from league.http.links import link
from league.models import Match
from league.play.games.queries.matches import match_sheet
from league.play.rounds.queries.fixtures import divisions
from league.pub_leagues.services import match_cards, matches, teams
from tests.nights import BY
from tests.seasons import card, fixture, league_table, result, season_of, six


def entries(client, season, team="a"):
    feed = client.get(link("calendar", season, team)).content
    return sorted(icalendar.Calendar.from_ical(feed).events, key=lambda entry: entry.start)


def test_a_calendar_keeps_the_local_hour_when_the_clocks_change(club, client):
    season = season_of(club, "AB", starts_on=dt.date(2027, 3, 23))
    starts = [entry.start.isoformat() for entry in entries(client, season)]
    assert starts == ["2027-03-23T20:00:00+00:00", "2027-03-30T19:00:00+00:00"]


def test_a_tuesday_night_in_detroit_is_still_a_tuesday(club, client):
    clubs.update_club(club, name="The Crown", time_zone="America/Detroit", by=BY)
    season = season_of(club, "AB", starts_on=dt.date(2027, 3, 9))
    assert entries(client, season)[0].start.isoformat() == "2027-03-10T01:00:00+00:00"
    assert (
        "Tuesday 9 March 2027"
        in client.get(link("public-match", divisions(season)[0], Match.objects.first().pk)).text
    )


def test_a_moved_fixture_keeps_its_calendar_id(club, client):
    season = season_of(club, "AB")
    first, _ = entries(client, season)
    matches.reschedule(Match.objects.first(), dt.date(2027, 11, 1), by=BY)
    _, moved = entries(client, season)
    assert (moved["uid"], moved.start.date()) == (first["uid"], dt.date(2027, 11, 1))
    assert moved["sequence"] > first["sequence"]


def week_typed(organiser, season, **scores):
    """Post week 1 as a browser would, with these boxes typed over."""
    address = link("week", season, 1)
    shown = organiser.get(address).context["form"].initial
    return lambda: organiser.post(address, shown | scores)


def test_a_week_with_one_bad_score_stores_nothing_and_keeps_what_was_typed(club, organiser):
    season = season_of(club)
    good, bad = (f"score_{match.pk}" for match in Match.objects.filter(round__number=1))
    page = week_typed(organiser, season, **{good: "6–3", bad: "6-5"})()
    assert "6–5 makes 11 games" in page.text
    assert 'value="6–3"' in page.text
    assert not any(row[0] for row in league_table(season).values())


def test_an_old_week_page_overwrites_nothing(club, organiser):
    season = season_of(club)
    first, second = Match.objects.filter(round__number=1)
    untouched = week_typed(organiser, season, **{f"score_{second.pk}": "p"})
    overtyped = week_typed(organiser, season, **{f"score_{first.pk}": "1 8"})
    matches.enter_score(first, (6, 3), seen=None, by=BY)
    assert untouched().status_code == 302
    assert "The result stands at 6–3" in overtyped().text
    assert league_table(season)[first.home.name] == (1, 1, 6, 3, 2)


def test_a_bad_row_of_teams_is_named_and_no_season_is_made(club, organiser):
    upload = SimpleUploadedFile("teams.csv", b"Team,Division\nCrown,1\nGlobe,1\ncrown,2\n")
    details = {"name": "Winter", "format": "st-austell", "starts_on": "2027-09-02"}
    page = organiser.post(
        link("new-season", club), {**details, "match_time": "20:00", "file": upload}
    )
    assert "Rows 2 and 4" in page.text
    assert not club.seasons.exists()


def test_a_captains_link_opens_only_its_own_matches_until_it_is_revoked(club, client):
    season = season_of(club)
    team = season.teams.get(name="A")
    own, other = (f"/team/{team.key}/matches/{fixture(*pair).pk}/" for pair in ("BA", "CD"))
    assert [client.get(page).status_code for page in (own, other)] == [200, 404]
    teams.replace_team_link(team, by=BY)
    assert client.get(own).status_code == 404


def test_a_laptop_says_that_links_and_feeds_need_hosting(club, organiser, settings):
    season = season_of(club)
    pages = [link("team", season, "a"), link("public-team", season, "a")]
    assert all("hosted Upcard" in organiser.get(page).text for page in pages)


def test_the_text_for_the_paper_gives_the_results_and_the_table(club, client):
    season = season_of(club)
    played, off = Match.objects.filter(round__number=1)
    matches.enter_score(played, (6, 3), seen=None, by=BY)
    matches.reschedule(off, None, by=BY)
    lines = client.get(link("newspaper", season, 1)).text.splitlines()
    assert lines[4:6] == [f"{played.home} 6, {played.away} 3", f"{off} (postponed)"]
    assert lines[8].split() == ["1", played.home.name, "1", "1", "0", "6", "3", "2"]


@pytest.mark.parametrize("page", ["public-season", "season", "fixtures", "teams", "public-week"])
def test_queries_do_not_grow_with_the_division(club, organiser, page):
    def queries(names):
        season = season_of(club, names, starts_on=dt.date(2020, 9, 3))
        result(names[0], names[1], 6, 3)
        with CaptureQueriesContext(connection) as captured:
            assert organiser.get(link(page, season)).status_code == 200
        return len(captured)

    assert queries("ABC") == queries("DEFGHIJKL")


def test_two_captains_who_each_name_their_own_team_keep_both_line_ups(club, client):
    season, match = season_of(club), fixture("A", "B")
    for side, team in enumerate("AB"):
        page = f"/team/{season.teams.get(name=team).key}/matches/{match.pk}/"
        names = {f"place_{side}_{place}": name for place, name in enumerate(six(team))}
        client.post(page, {"form": "line-up", **names})
    assert match_sheet(match).games[0].sides == ("A1 & A2", "B1 & B2")


def test_only_the_other_captain_is_offered_to_dispute_a_card(club, client):
    season, match = season_of(club), fixture("A", "B")
    match_cards.send_card(match, card(6), side=0, by=BY)
    keys = [season.teams.get(name=team).key for team in "AB"]
    pages = [client.get(f"/team/{key}/matches/{match.pk}/").text for key in keys]
    assert ["Dispute the score" in page for page in pages] == [False, True]
