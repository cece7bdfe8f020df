import csv
from collections import Counter, defaultdict
from itertools import combinations, count, islice, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fixtures import made_up_league
from league.pairing.fixtures import Clash, Fixture, draw_fixtures
from league.pairing.seating import ImpossibleDraw
from tests.shared_data import shared_file

seeds = st.integers(0, 2**32)
division_sizes = st.lists(st.integers(3, 20), min_size=1, max_size=3)


def divisions_of(*sizes):
    teams = count(100, 7)
    return [list(islice(teams, size)) for size in sizes]


def home_and_away(fixtures, team):
    """A team's matches in order, such as "HAAH"."""
    played = sorted((f.week, f.home == team) for f in fixtures if team in (f.home, f.away))
    return "".join("H" if at_home else "A" for _, at_home in played)


def overbooked(season, venues, capacity):
    booked = Counter((venues[f.home], f.week) for f in season.fixtures if f.home in venues)
    return {Clash(venue, week, n) for (venue, week), n in booked.items() if n > capacity[venue]}


def assert_fair(fixtures, teams):
    assert sorted((f.home, f.away) for f in fixtures) == sorted(permutations(teams, 2))
    appearances = Counter((f.week, team) for f in fixtures for team in (f.home, f.away))
    assert set(appearances.values()) == {1}
    for half in (1, 2):
        in_half = [f for f in fixtures if f.half == half]
        meetings = sorted(tuple(sorted((f.home, f.away))) for f in in_half)
        assert meetings == list(combinations(sorted(teams), 2))
        for team in teams:
            run = home_and_away(in_half, team)
            assert abs(run.count("H") - run.count("A")) <= 1
    for team in teams:
        run = home_and_away(fixtures, team)
        assert "HHH" not in run
        assert "AAA" not in run


@pytest.mark.parametrize("size", range(2, 31))
def test_a_division_plays_home_and_away_in_balance_and_never_three_running(size):
    [teams] = divisions_of(size)
    season = draw_fixtures([teams], {}, {}, seed=size)
    assert_fair(season.fixtures, teams)
    assert season.weeks == 2 * (size if size % 2 else size - 1)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("longest", [4, 6])
def test_a_small_division_is_as_fair_beside_a_longer_one(size, longest):
    small, other = divisions_of(size, longest)
    season = draw_fixtures([small, other], {}, {}, seed=1)
    assert_fair([f for f in season.fixtures if f.division == 0], small)


@given(division_sizes, seeds)
def test_every_division_starts_each_half_in_the_same_week(sizes, seed):
    divisions = divisions_of(*sizes)
    season = draw_fixtures(divisions, {}, {}, seed=seed)
    for division, teams in enumerate(divisions):
        own = [f for f in season.fixtures if f.division == division]
        assert_fair(own, teams)
        starts = [min(f.week for f in own if f.half == half) for half in (1, 2)]
        assert starts == [1, season.weeks // 2 + 1]
    weeks = [f.week for f in season.fixtures]
    assert weeks == sorted(weeks)
    assert weeks[-1] == season.weeks


@given(st.lists(st.integers(3, 20), min_size=1, max_size=4), seeds)
def test_two_teams_from_one_pub_in_one_division_take_turns(sizes, seed):
    divisions = divisions_of(*sizes)
    venues = {team: pub for pub, teams in enumerate(divisions) for team in teams[:2]}
    capacity = dict.fromkeys(venues.values(), 1)
    season = draw_fixtures(divisions, venues, capacity, seed=seed)
    assert not overbooked(season, venues, capacity)


@given(st.integers(3, 20), st.integers(5, 20), seeds)
def test_a_pub_with_teams_in_unequal_divisions_is_never_overbooked(first, second, seed):
    divisions = divisions_of(first, second)
    venues = {team: pub for teams in divisions for pub, team in enumerate(teams[:2])}
    season = draw_fixtures(divisions, venues, {0: 1, 1: 1}, seed=seed)
    assert not overbooked(season, venues, {0: 1, 1: 1})


@pytest.mark.parametrize("size", range(4, 21, 2))
def test_a_division_in_which_every_pub_is_shared_is_drawn_clean(size):
    [teams] = divisions_of(size)
    venues = {team: number // 2 for number, team in enumerate(teams)}
    capacity = dict.fromkeys(venues.values(), 1)
    assert not overbooked(draw_fixtures([teams], venues, capacity, seed=1), venues, capacity)


@pytest.mark.parametrize("seed", range(10))
def test_fifty_teams_in_five_unequal_sections_are_drawn_clean(seed):
    with shared_file("pub-league/teams.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    pubs = sorted({row["Venue"] for row in rows})
    sections = defaultdict(list)
    for team, row in enumerate(rows):
        sections[row["Division"]].append(team)
    venues = {team: pubs.index(row["Venue"]) for team, row in enumerate(rows)}
    capacity = {venues[team]: int(row["Capacity"]) for team, row in enumerate(rows)}

    season = draw_fixtures(list(sections.values()), venues, capacity, seed=seed)

    assert len(season.fixtures) == 11 * 10 + 3 * 10 * 9 + 9 * 8
    assert not overbooked(season, venues, capacity)
    assert season.clashes == ()


def test_five_hundred_teams_are_drawn_clean():
    league = made_up_league(500, seed=1)
    assert not overbooked(draw_fixtures(*league, seed=1), league.venues, league.capacity)


def test_a_pub_that_cannot_hold_its_teams_is_named_with_its_weeks_and_no_other_suffers():
    [teams] = divisions_of(10)
    venues = dict(zip(teams, [0, 0, 0, 1, 1, 2, 2, 3, 3], strict=False))
    capacity = dict.fromkeys(range(4), 1)
    season = draw_fixtures([teams], venues, capacity, seed=1)
    assert set(season.clashes) == overbooked(season, venues, capacity)
    # Three teams have 27 home matches, and the season has 18 weeks.
    assert [(clash.venue, clash.matches) for clash in season.clashes] == [(0, 2)] * 9
    assert_fair(season.fixtures, teams)


def test_a_venue_holds_one_match_unless_more_is_said():
    divisions, venues = [[1, 2, 3, 4]], {1: 9, 2: 9, 3: 9}
    assert draw_fixtures(divisions, venues, {}, seed=1).clashes
    assert not draw_fixtures(divisions, venues, {9: 2}, seed=1).clashes


@pytest.mark.parametrize("size", range(3, 20, 2))
def test_a_late_team_that_takes_over_the_free_weeks_completes_a_fair_division(size):
    [teams], late = divisions_of(size), 1
    season = draw_fixtures([teams], {}, {}, seed=1)
    taken_over = [
        Fixture(f.week, f.half, f.division, *((f.team, late) if f.at_home else (late, f.team)))
        for f in season.free
    ]
    assert_fair([*season.fixtures, *taken_over], [*teams, late])


def test_an_even_division_has_no_free_weeks():
    season = draw_fixtures(divisions_of(6, 7), {}, {}, seed=1)
    assert {free.division for free in season.free} == {1}


def test_in_a_season_of_one_half_teams_meet_once():
    season = draw_fixtures([[1, 2, 3, 4, 5]], {}, {}, seed=1, halves=1)
    meetings = sorted(tuple(sorted((f.home, f.away))) for f in season.fixtures)
    assert meetings == list(combinations([1, 2, 3, 4, 5], 2))
    assert (season.weeks, len(season.free)) == (5, 5)


def test_a_seed_gives_the_same_list_again_and_another_seed_gives_another():
    league = made_up_league(50, seed=1)
    first, again, other = (draw_fixtures(*league, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first != other


@pytest.mark.parametrize(
    ("divisions", "halves", "reason"),
    [
        ([[1, 2], [3]], 2, "at least two teams"),
        ([[]], 2, "at least two teams"),
        ([], 2, "no teams"),
        ([[1, 2], [2, 3]], 2, "listed twice"),
        ([[1, 2]], 3, "once in a season, or twice"),
    ],
)
def test_a_season_that_cannot_be_drawn_is_refused_with_the_reason(divisions, halves, reason):
    with pytest.raises(ImpossibleDraw, match=reason):
        draw_fixtures(divisions, {}, {}, seed=1, halves=halves)
