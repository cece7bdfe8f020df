import subprocess
import sys
from fractions import Fraction
from math import exp, log, sqrt
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scoring
from benchmarks.ratings import recovery, simulate
from scoring import ImpossibleScore
from scoring.standings.rating_values import SPREAD, RatedGame, Rating
from scoring.standings.ratings import fit, history


def game(first, second, outcome=1):
    return RatedGame((tuple(first), tuple(second)), outcome)


def assert_same(one, other):
    assert (one.games, one.provisional) == (other.games, other.provisional)
    assert one.strength == pytest.approx(other.strength, abs=1e-5)
    assert one.uncertainty == pytest.approx(other.uncertainty, abs=1e-5)


def test_no_games_give_no_ratings():
    assert fit([]) == {}
    assert history([], "A") == history([game("AB", "CD")], "Z") == []


def test_one_win_moves_a_rating_by_three_points():
    # Each strength s solves 25 s = 1 - logistic(4 s), which is very nearly 1/2 - s.
    ratings = fit([game("AB", "CD")])
    assert ratings["A"].strength == pytest.approx(1 / 52, abs=1e-4)
    assert [ratings[player].shown for player in "ABCD"] == [1503, 1503, 1497, 1497]
    assert (ratings["A"].games, ratings["A"].provisional) == (1, True)


def test_a_draw_moves_nobody_but_narrows_the_uncertainty():
    # The precision is 25 in three directions, and 25 + 4/4 in the one that the game tests.
    rating = fit([game("AB", "CD", Fraction(1, 2))])["A"]
    assert rating.strength == 0
    assert rating.uncertainty == pytest.approx(sqrt(3 / 4 / 25 + 1 / 4 / 26))


def test_ratings_are_shown_on_the_scale_of_chess():
    rating = Rating(strength=0.5, uncertainty=0.2, games=1, provisional=True)
    assert (rating.shown, rating.margin) == (1587, 68)


def test_partners_who_never_part_stay_provisional():
    ratings = fit([game("AB", "CD", n % 3 > 0) for n in range(3000)])
    assert all(rating.provisional for rating in ratings.values())


def test_a_rating_settles_after_about_a_hundred_games_with_changing_partners():
    assert recovery(90, seeds=[0]).provisional == 1
    assert recovery(125, seeds=[0]).provisional == 0


def test_ratings_recover_planted_skill_at_400_games_each():
    found = recovery(400, seeds=range(8))
    assert fmean(found.correlations) >= 0.85
    assert 0.92 <= found.within_margin <= 0.98


def test_24_games_are_mostly_luck_and_the_margin_says_so():
    found = recovery(24, seeds=range(10))
    assert 0.35 <= fmean(found.correlations) <= 0.55
    assert 0.92 <= found.within_margin <= 0.98


def test_the_same_games_give_exactly_the_same_ratings():
    _, games = simulate(12, 20, seed=1)
    assert fit(games) == fit(games)


def test_a_history_runs_from_the_players_first_game_to_the_present():
    games = [game("WX", "YZ"), game("AB", "CD")] * 9 + [game("BC", "DW")]
    found = history(games, "A", points=3)
    assert [(index, rating.games) for index, rating in found] == [(1, 1), (9, 5), (18, 9)]
    assert [index for index, _ in history(games, "A", points=1)] == [18]
    assert len(history(games, "A", points=50)) == 9


def test_a_warm_start_survives_a_complete_change_of_form():
    games = [game("AB", "CD", 1)] * 10_000 + [game("AB", "CD", 0)] * 10_000
    assert history(games, "A", points=3)[-1][1].shown == 1500


@pytest.mark.parametrize("outcome", [2, -1, 0.3, float("nan")])
def test_any_other_outcome_is_refused(outcome):
    with pytest.raises(ImpossibleScore, match="won"):
        game("AB", "CD", outcome)


def test_the_rest_of_the_standings_load_no_numpy():
    modules = ", ".join(f"scoring.standings.{name}" for name in ("season", "prizes", "career"))
    program = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", program], cwd=Path(scoring.__path__[0]).parent, check=True
    )


sides = st.text("ABCDEF", max_size=3)
any_games = st.lists(st.builds(game, sides, sides, st.sampled_from([0, 0.5, 1])), max_size=15)


@given(any_games)
def test_each_strength_balances_the_wins_that_it_does_not_explain(games):
    ratings = fit(games)
    for player, rating in ratings.items():
        unexplained = 0
        for played in games:
            first, second = (sum(ratings[p].strength for p in side) for side in played.sides)
            sign = played.sides[0].count(player) - played.sides[1].count(player)
            unexplained += sign * (played.outcome - 1 / (1 + exp(second - first)))
        assert rating.strength == pytest.approx(unexplained * SPREAD**2, abs=1e-5)
        assert 0 < rating.uncertainty <= SPREAD + 1e-9
        assert rating.games == sum(player in g.sides[0] + g.sides[1] for g in games)


@given(any_games)
def test_neither_the_order_of_games_nor_of_sides_matters(games):
    turned = fit([RatedGame(g.sides[::-1], 1 - g.outcome) for g in reversed(games)])
    for player, rating in fit(games).items():
        assert_same(rating, turned[player])


@given(any_games, st.integers(1, 5))
def test_each_point_of_a_history_is_the_fit_of_the_games_until_then(games, points):
    for index, rating in history(games, "A", points):
        assert_same(rating, fit(games[: index + 1])["A"])


def test_four_hundred_points_are_odds_of_ten_to_one():
    assert Rating(strength=log(10), uncertainty=0.2, games=1, provisional=True).shown == 1900


def test_a_history_has_twelve_points_unless_asked_for_more_or_for_none():
    games = [game("AB", "CD")] * 20
    assert len(history(games, "A")) == 12
    assert history(games, "A", points=0) == history(games, "A", points=-1) == []
