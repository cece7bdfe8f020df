import pytest

from scoring import Hand, IllegalHand, Outcome, Reason, Rules, play_game, score_hand
from scoring.game import SeatFigures
from scoring.wording import describe_hand

WE_MAKE = Hand(Outcome.MADE, 0)


def penalty(points, side=1):
    return Hand(Outcome.PENALTY, side=side, points=points)


@pytest.mark.parametrize("points", [-20, -1, 1, 3, 20])
def test_a_penalty_gives_or_takes_points_from_one_side_whatever_a_hand_is_worth(points):
    assert score_hand(Rules(), penalty(points, side=0)).points == (points, 0)
    assert score_hand(Rules(), penalty(points, side=1)).points == (0, points)


@pytest.mark.parametrize("points", [-21, 0, 21])
def test_a_penalty_of_nothing_or_of_more_than_twenty_is_refused(points):
    with pytest.raises(IllegalHand, match="from 1 to 20 points"):
        score_hand(Rules(), penalty(points))


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        (penalty(None), "points"),
        (penalty(2, side=None), "side"),
        (penalty(2, side=2), "side"),
        (Hand(Outcome.PENALTY, maker=0, side=0, points=2), "maker"),
    ],
)
def test_a_penalty_names_a_side_and_its_points_and_nothing_else(hand, field):
    with pytest.raises(IllegalHand) as refusal:
        score_hand(Rules(), hand)
    assert refusal.value.field == field


def test_a_penalty_is_told_apart_from_points_copied_from_a_card():
    copied = Hand(Outcome.POINTS, side=1, points=2)
    assert score_hand(Rules(), penalty(2)).reason is Reason.PENALTY
    assert score_hand(Rules(), copied).reason is Reason.AS_WRITTEN
    assert not penalty(2).agrees_with(copied)


@pytest.mark.parametrize("count", [False, True])
def test_a_penalty_uses_up_no_hand_even_where_scoreless_hands_do(count):
    game = play_game(Rules(hands=2, scoreless_hands_count=count), [WE_MAKE, penalty(-2)])
    assert (game.score, game.finished) == ((1, -2), False)


def test_a_penalty_does_not_move_the_deal():
    assert play_game(Rules(), [penalty(2)], first_dealer=3).dealer == 3


def test_a_penalty_that_takes_a_side_to_the_target_wins_the_game():
    assert play_game(Rules(), [penalty(2)], start=(9, 8)).winner == 1


def test_a_penalty_is_nobody_s_call_and_hides_no_later_one():
    game = play_game(Rules(), [penalty(4), WE_MAKE])
    assert game.figures == (SeatFigures(calls=1), SeatFigures(), SeatFigures(), SeatFigures())


@pytest.mark.parametrize(("points", "words"), [(1, "1 to"), (-2, "2 from")])
def test_a_penalty_is_described_as_points_to_or_from_a_side(points, words):
    said = describe_hand(penalty(points), ["Ann", "Bob", "Cat", "Dee"])
    assert said == f"Penalty: {words} Bob and Dee"
