from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import ImpossibleScore, forfeit_game, play_game, preset, settle_game
from scoring.league_rules import DecidedBy, LeagueRules, Withdrawal
from scoring.match import (
    Fixture,
    MatchScore,
    Slot,
    check_match,
    match_results,
    match_score,
    playing_order,
    season_results,
    walkover_results,
)
from scoring.standings import Verdict, tally

TO_21, ST_AUSTELL = preset("st-austell"), LeagueRules()
ON_POINTS = LeagueRules(decided_by=DecidedBy.POINTS)
HOME_WIN, AWAY_WIN = settle_game(TO_21, (21, 10)), settle_game(TO_21, (15, 22))


def league_points(results):
    return tuple(result.league_points for result in results)


def test_the_visitors_move_on_one_table_after_each_game_until_every_pair_has_met():
    order = playing_order(ST_AUSTELL)
    assert [(s.leg, s.table) for s in order] == list(product([1, 2, 3], repeat=2))
    assert [s.home_pair for s in order] == [0, 1, 2] * 3
    assert [s.away_pair for s in order] == [0, 1, 2, 2, 0, 1, 1, 2, 0]


def test_the_last_leg_is_short_when_the_games_do_not_fill_it():
    order = playing_order(LeagueRules(pairs=2, games=3))
    assert order == (Slot(1, 1, 0, 0), Slot(1, 2, 1, 1), Slot(2, 1, 0, 1))


@given(st.integers(1, 8), st.integers(1, 64))
def test_no_pair_is_ever_at_two_tables_in_one_leg(pairs, games):
    order = playing_order(LeagueRules(pairs=pairs, games=games, least_registered=0))
    assert len(order) == games
    assert len({(s.leg, s.home_pair) for s in order}) == games
    assert len({(s.leg, s.away_pair) for s in order}) == games


def test_a_match_s_score_adds_up_its_games():
    score = match_score(ST_AUSTELL, iter([HOME_WIN] * 6 + [AWAY_WIN] * 3))
    assert score == MatchScore(games=(6, 3), points=(171, 126), finished=True)


def test_a_match_goes_on_after_it_is_won_and_counts_for_nothing_until_its_last_game_ends():
    in_play = play_game(TO_21, [], start=(3, 4))
    score = match_score(ST_AUSTELL, [HOME_WIN] * 8 + [in_play])
    assert score == MatchScore(games=(8, 0), points=(171, 84), finished=False)
    assert match_results(ST_AUSTELL, "H", "A", score) == ()


def test_a_game_that_is_drawn_or_forfeited_by_both_pairs_counts_for_neither():
    games = [HOME_WIN, forfeit_game(TO_21, winner=None), settle_game(TO_21, (8, 8))]
    score = match_score(LeagueRules(games=3), games)
    assert (score.games, score.finished) == ((1, 0), True)


@pytest.mark.parametrize(
    ("league", "games", "points", "reason"),
    [
        (ST_AUSTELL, (6, 5), None, "6–5 makes 11 games, but a match has 9."),
        (ST_AUSTELL, (1, 0), None, "1–0 makes 1 game, but a match has 9."),
        (LeagueRules(games=7), (6, 3), None, "a match has 7."),
        (ST_AUSTELL, (10, -1), None, "fewer than no games"),
        (ON_POINTS, (6, 3), None, "Total points decide"),
        (ON_POINTS, (6, 3), (150, -1), "fewer than no points"),
    ],
)
def test_a_match_score_that_cannot_be_is_refused_with_the_reason(league, games, points, reason):
    with pytest.raises(ImpossibleScore, match=reason):
        check_match(league, games, points)


def test_any_share_of_all_the_games_is_a_possible_score():
    for won in range(10):
        check_match(ST_AUSTELL, (won, 9 - won))
        check_match(ON_POINTS, (won, 9 - won), (150, 150))


def test_each_team_s_result_is_told_from_its_own_side():
    home, away = match_results(ST_AUSTELL, "H", "A", MatchScore((4, 5), (170, 160)))
    assert (home.entrant, home.opponents, home.verdict) == ("H", ("A",), Verdict.LOST)
    assert (away.entrant, away.opponents, away.verdict) == ("A", ("H",), Verdict.WON)
    assert (away.games_for, away.games_against) == (5, 4)
    assert (away.points_for, away.points_against) == (160, 170)


@pytest.mark.parametrize(
    ("changes", "games", "earned"),
    [
        ({}, (5, 4), (2, 0)),
        ({}, (4, 4), (1, 1)),
        ({"win": 3}, (2, 7), (0, 3)),
        ({"draw": 2}, (4, 4), (2, 2)),
        ({"loss": 1}, (7, 2), (2, 1)),
        ({"per_game": 1}, (6, 3), (8, 3)),
        ({"narrow_loss": 1}, (5, 4), (2, 1)),
        ({"narrow_loss": 1}, (4, 4), (1, 1)),
        ({"narrow_loss": 1}, (6, 3), (2, 0)),
        ({"narrow_loss": 1, "narrow_margin": 3}, (6, 3), (2, 1)),
        ({"narrow_loss": 1, "loss": 1, "win": 4}, (5, 4), (4, 2)),
        ({"decided_by": "points"}, (5, 4), (0, 2)),
        ({"decided_by": "points", "narrow_loss": 1}, (5, 4), (0, 2)),
        ({"decided_by": "points", "narrow_loss": 1, "narrow_margin": 10}, (7, 2), (1, 2)),
    ],
)
def test_league_points_follow_the_league_s_settings(changes, games, earned):
    score = MatchScore(games, points=(150, 160))
    assert league_points(match_results(LeagueRules(**changes), "H", "A", score)) == earned


@pytest.mark.parametrize(
    ("changes", "games", "points"),
    [
        ({}, 9, 2),
        ({"games": 7, "win": 3}, 7, 3),
        ({"walkover_games": 5}, 5, 2),
        ({"walkover_games": 0}, 0, 2),
        ({"walkover_points": 1}, 9, 1),
        ({"walkover_points": 0}, 9, 0),
        ({"per_game": 1, "walkover_games": 6}, 6, 8),
        ({"per_game": 1, "walkover_points": 5}, 9, 5),
        ({"loss": 1, "narrow_loss": 1, "walkover_games": 1}, 1, 2),
        ({"decided_by": "points"}, 9, 2),
    ],
)
@pytest.mark.parametrize("side", [0, 1])
def test_a_walkover_s_games_and_points_are_set_apart_and_the_absent_team_gets_none(
    changes, games, points, side
):
    results = walkover_results(LeagueRules(**changes), "H", "A", winner=side)
    winner, loser = results[side], results[1 - side]
    assert (winner.verdict, winner.games_for, winner.league_points) == (Verdict.WON, games, points)
    assert (loser.verdict, loser.games_against, loser.league_points) == (Verdict.LOST, games, 0)
    assert loser.games_for == winner.games_against == 0


def test_in_a_double_forfeit_both_teams_lose_and_nobody_scores():
    results = walkover_results(LeagueRules(loss=1), "H", "A", winner=None)
    assert [(r.verdict, r.games_for, r.league_points) for r in results] == [
        (Verdict.LOST, 0, 0)
    ] * 2


def fixture(home, away, half, games=None):
    results = match_results(ST_AUSTELL, home, away, MatchScore(games)) if games else ()
    return Fixture(home, away, half, results)


def table_after(withdrawal, fixtures, withdrawn):
    """Each team's matches played and league points."""
    league = LeagueRules(withdrawal=withdrawal)
    tallies = tally("ABCF", season_results(league, fixtures, withdrawn), match_rules=league)
    return {own.entrant: (own.played, own.total) for own in tallies}


@pytest.mark.parametrize(
    ("withdrawal", "table"),
    [
        (Withdrawal.REMOVE, {"A": (1, 2), "B": (1, 0), "C": (0, 0), "F": (0, 0)}),
        (Withdrawal.KEEP_FIRST_HALF, {"A": (2, 4), "B": (1, 0), "C": (0, 0), "F": (1, 0)}),
        (Withdrawal.AWARD, {"A": (3, 6), "B": (2, 0), "C": (1, 2), "F": (4, 2)}),
    ],
)
def test_a_team_loses_to_a_then_beats_b_then_withdraws(withdrawal, table):
    fixtures = [
        fixture("A", "B", 1, (5, 4)),
        fixture("A", "F", 1, (6, 3)),
        fixture("F", "B", 2, (7, 2)),
        fixture("F", "A", 2),
        fixture("C", "F", 2),
        fixture("B", "C", 2),
    ]
    assert table_after(withdrawal, fixtures, withdrawn={"F"}) == table


def test_a_match_between_two_withdrawn_teams_is_awarded_to_neither():
    table = table_after(Withdrawal.AWARD, [fixture("C", "F", 1)], withdrawn={"C", "F"})
    assert table["C"] == table["F"] == (1, 0)


def test_a_team_may_have_scored_no_points_at_all():
    check_match(ON_POINTS, (9, 0), (189, 0))


def test_a_match_known_only_by_its_games_adds_no_points():
    results = match_results(ST_AUSTELL, "H", "A", MatchScore((6, 3)))
    assert [result.points_for for result in results] == [0, 0]


def test_a_double_forfeit_concedes_no_games_and_no_points():
    results = walkover_results(ST_AUSTELL, "H", "A", winner=None)
    assert [(r.games_against, r.points_against) for r in results] == [(0, 0)] * 2


def test_a_match_stays_finished_if_the_league_later_shortens_its_matches():
    assert match_score(LeagueRules(games=7), [HOME_WIN] * 9).finished
