import datetime as dt
from dataclasses import replace
from itertools import permutations

import pytest

from league.core.errors import Conflict, Invalid
from league.http.links import link
from league.models import Match, Season
from league.play.games.queries.match_sheet import State
from league.play.rounds.queries.fixtures import (
    clashes,
    division_entry,
    divisions,
    team_details,
    week_dates,
)
from league.play.standings import services as standings
from league.play.standings.queries.standings import compute_standings, current_standings
from league.play.standings.queries.tables import plain_rows
from league.pub_leagues.services import fixtures, match_cards, seasons, teams
from tests.nights import BY
from tests.readers.samples import read_teams
from tests.seasons import card, fixture, league_table, result, season_of, state, team_record
from tests.shared_data import shared_file


def fixture_list():
    return set(Match.objects.values_list("home__team__name", "away__team__name", "round__date"))


def play_out(teams, beats):
    for home, away in permutations(teams, 2):
        result(home, away, *((6, 3) if beats(home, away) else (3, 6)))


def test_fifty_teams_get_a_clean_list_that_is_unseen_until_released(club, client):
    season = season_of(club, "", release=False)
    teams.add_teams(season, read_teams(shared_file("pub-league/teams.csv").read_bytes()), by=BY)
    fixtures.request_fixtures(season)
    sizes = [division.entrants.count() for division in divisions(season)]
    assert (sum(sizes), Match.objects.count()) == (50, sum(n * (n - 1) for n in sizes))
    assert clashes(season) == []
    address = f"/api/v1/seasons/{season.pk}/fixtures/"
    assert client.get(address).json()["matches"] == []
    fixtures.release_fixtures(season, by=BY)
    assert len(client.get(address).json()["matches"]) == Match.objects.count()


def test_an_overbooked_pub_is_named_with_its_night(club):
    season = season_of(club, "", release=False)
    teams.add_teams(season, [team_record(name, venue="Crown") for name in "ABCD"], by=BY)
    fixtures.request_fixtures(season)
    assert str(clashes(season)[0]) == "Crown has 2 matches on 2 September 2027, and room for 1."


def test_a_week_off_moves_the_weeks_after_it(club):
    season = season_of(club)
    seasons.update_season(season, weeks_off=[dt.date(2027, 9, 10)], by=BY)
    assert [date.day for date in week_dates(season).values()] == [2, 16, 23, 30, 7, 14]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("remove", {"A": (0, 0, 0, 0, 0), "B": (0, 0, 0, 0, 0), "C": (0, 0, 0, 0, 0)}),
        (
            "award",
            {
                "C": (2, 2, 18, 0, 4),
                "A": (2, 2, 15, 3, 4),
                "B": (2, 1, 13, 5, 2),
                "F": (6, 1, 8, 46, 2),
            },
        ),
    ],
)
def test_a_withdrawal_follows_the_rule_and_moves_nobodys_fixtures(club, rule, expected):
    season = season_of(club, "ABCF", withdrawal=rule)
    result("A", "F", 6, 3)
    result("F", "B", 5, 4)
    before = fixture_list()
    teams.withdraw_team(season.teams.get(name="F"), by=BY)
    assert league_table(season) == expected
    assert fixture_list() == before
    history = [change.summary for change in season.changes.all()]
    assert {"A v F: 6–3", "F v B: 5–4"} <= set(history)
    teams.reinstate_team(season.teams.get(name="F"), by=BY)
    assert league_table(season)["F"] == (2, 1, 8, 10, 2)


def test_a_late_team_takes_the_free_weeks(club):
    season = season_of(club, "ABC", starts_on=dt.date(2099, 9, 3))
    before = fixture_list()
    teams.add_teams(season, [team_record("D", "section 1")], by=BY)
    assert fixture_list() > before
    assert {(home, away) for home, away, _ in fixture_list()} == set(permutations("ABCD", 2))
    assert state("D", "A") == State.DUE
    with pytest.raises(Conflict, match="no free week"):
        teams.add_teams(season, [team_record("E", "Section 1")], by=BY)
    assert season.teams.count() == 4


def test_a_renamed_team_keeps_its_results_and_its_address(club, client):
    season = season_of(club)
    result("A", "B", 6, 3)
    team = season.teams.get(name="A")
    teams.update_team(team, replace(team_details(team), name="Anchor"), by=BY)
    assert league_table(season)["Anchor"] == (1, 1, 6, 3, 2)
    assert "<h1>Anchor</h1>" in client.get(team.get_absolute_url()).text


def test_a_deduction_is_explained_under_the_table(club):
    season = season_of(club)
    result("A", "B", 6, 3)
    entry = division_entry(season.teams.get(name="A"))
    standings.adjust(entry, -3, reason="Fielded a ringer.", by=BY)
    assert league_table(season)["A"][-1] == -1
    notes = current_standings(divisions(season)[0])["notes"]
    assert "A: 3 points deducted. Fielded a ringer." in notes


def test_the_table_as_it_stood_leaves_out_later_weeks(club):
    season = season_of(club)
    play_out("ABCD", lambda home, away: home < away)
    for week in (1, 4):
        rows = plain_rows(compute_standings(divisions(season)[0], after=week))
        assert [row["played"] for row in rows] == [week] * 4


def test_a_play_off_parts_level_teams_and_moves_no_figure(club):
    season = season_of(club, "AB", "CD")
    play_out("AB", lambda home, away: True)
    play_out("CD", lambda home, away: home == "D")
    figures = league_table(season)
    rows = current_standings(divisions(season)[0])["rows"]
    assert [(row["rank"], row["note"]) for row in rows] == [(1, "play-off needed")] * 2
    sequel = {"name": "Next", "starts_on": dt.date(2028, 9, 7), "moving": 1, "by": BY}
    with pytest.raises(Conflict, match="A and B are level in Section 1"):
        seasons.next_season(season, **sequel)

    winner, loser = (division_entry(season.teams.get(name=name)) for name in "BA")
    standings.record_play_off(winner, loser, by=BY)
    assert list(league_table(season)) == ["B", "A"]
    assert league_table(season) == figures

    new = seasons.next_season(season, **sequel)
    assert [sorted(league_table(new, n)) for n in (0, 1)] == [["B", "D"], ["A", "C"]]
    assert team_details(new.teams.get(name="D")).players == tuple(f"D{n}" for n in range(1, 7))


def test_a_match_keeps_its_shape_once_results_are_in(club):
    season = season_of(club)
    result("A", "B", 6, 3)
    with pytest.raises(Invalid, match="cannot change now"):
        seasons.update_season(season, match_rules=season.match_rules.but(games=7), by=BY)
    seasons.update_season(season, match_rules=season.match_rules.but(win=3, per_game=1), by=BY)
    assert league_table(season)["A"][-1] == 3 + 6
    with pytest.raises(Conflict, match="A v B has a score"):
        fixtures.take_back_fixtures(season, by=BY)


def test_a_season_is_deleted_whole(club):
    season = season_of(club)
    match_cards.send_card(fixture("A", "B"), card(6), side=None, by=BY)
    standings.adjust(fixture("A", "B").home, -1, reason="Late card.", by=BY)
    seasons.delete_season(season, by=BY)
    assert (Season.objects.count(), Match.objects.count(), club.events.count()) == (0, 0, 0)


def test_a_team_brought_back_after_a_redraw_takes_the_free_weeks(club):
    season = season_of(club)
    team = season.teams.get(name="D")
    teams.withdraw_team(team, by=BY)
    fixtures.take_back_fixtures(season, by=BY)
    fixtures.request_fixtures(season)
    fixtures.release_fixtures(season, by=BY)
    teams.reinstate_team(team, by=BY)
    assert {(home, away) for home, away, _ in fixture_list()} == set(permutations("ABCD", 2))


def test_a_divisions_last_team_can_move_with_its_deduction(club):
    season = season_of(club, "AB", "C", release=False)
    team = season.teams.get(name="C")
    standings.adjust(division_entry(team), -1, reason="Late fee.", by=BY)
    teams.update_team(team, replace(team_details(team), division="Section 1"), by=BY)
    assert (len(divisions(season)), league_table(season)["C"][-1]) == (1, -1)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("halves", 3),
        ("weeks_off", [dt.date(2030, 1, 1) + dt.timedelta(weeks=n) for n in range(105)]),
    ],
)
def test_the_service_holds_a_seasons_bounds(club, field, value):
    season = season_of(club, "AB")
    with pytest.raises(Invalid) as refusal:
        seasons.create_season(
            club,
            name="Next",
            starts_on=dt.date(2029, 9, 6),
            rules=season.rules,
            match_rules=season.match_rules,
            rank_by=season.rank_by,
            by=BY,
            **{field: value},
        )
    assert refusal.value.field == field


def test_the_next_season_asks_for_its_weeks_off(club, organiser):
    last = season_of(club, "AB")
    play_out("AB", lambda home, away: home == "A")
    with pytest.raises(Invalid, match="From 0 to 18 teams"):
        seasons.next_season(last, name="Next", starts_on=dt.date(2028, 9, 7), moving=19, by=BY)

    typed = {"name": "Next", "starts_on": "2028-09-07", "moving": 0, "weeks_off": "28 December"}
    organiser.post(link("next-season", last), typed)
    assert list(club.seasons.get(name="Next").dates_off) == [dt.date(2028, 12, 28)]
