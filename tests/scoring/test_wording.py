from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Hand, Outcome
from scoring.wording import counted, describe_hand, figures, listed


def test_58_points_in_7_games_and_91_in_11_are_not_both_shown_as_8_point_3():
    assert figures([Fraction(58, 7), Fraction(91, 11)]) == ["8.29", "8.27"]


@pytest.mark.parametrize(
    ("values", "column"),
    [
        ([], []),
        ([12, Fraction(6, 2), -1], ["12", "3", "-1"]),
        ([12, Fraction(1, 3), Fraction(1, 3)], ["12", "0.3", "0.3"]),
        ([Fraction(1, 4), Fraction(-5, 4)], ["0.3", "-1.3"]),
        ([Fraction(-1, 100), Fraction(999, 100)], ["0.0", "10.0"]),
        ([1, Fraction(1001, 1000)], ["1", "1.001"]),
        ([0, Fraction(1, 10**6)], ["0", "0.0000"]),
    ],
)
def test_a_column_has_the_fewest_decimals_that_tell_its_figures_apart(values, column):
    assert figures(values) == column


@given(st.lists(st.fractions(-50, 50, max_denominator=60), max_size=8))
def test_unequal_averages_never_look_equal(values):
    assert len(set(figures(values))) == len(set(values))


def test_names_are_listed_as_in_a_sentence():
    names = ["Ann", "Bob", "Cat"]
    assert [listed(names[:n]) for n in range(4)] == ["", "Ann", "Ann and Bob", "Ann, Bob and Cat"]


def test_only_one_of_a_thing_is_singular():
    assert [counted(n, "match", "matches") for n in (0, 1)] == ["0 matches", "1 match"]
    assert counted(2, "hand") == "2 hands"


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        (Hand(Outcome.MADE, 0), "Ann called: made it"),
        (Hand(Outcome.MARCH, 0, alone=(2,)), "Ann called, Cat went alone: march"),
        (Hand(Outcome.EUCHRED, 0, alone=(0, 1)), "Ann went alone, Bob defended alone: euchred"),
        (Hand(Outcome.RENEGE, offender=3, alone=(0,)), "Dee reneged, with Ann alone"),
        (Hand(Outcome.POINTS, side=1, points=2), "2 to Bob and Dee"),
        (Hand(Outcome.THROWN_IN), "Thrown in"),
    ],
)
def test_a_hand_is_described_as_a_scorer_would_say_it(hand, words):
    assert describe_hand(hand, ["Ann", "Bob", "Cat", "Dee"]) == words
