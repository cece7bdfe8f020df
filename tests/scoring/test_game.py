import pytest

from scoring import (
    Hand,
    Layout,
    Outcome,
    Rules,
    forfeit_game,
    in_the_barn,
    play_game,
    preset,
    settle_game,
)
from scoring.game import SeatFigures
from scoring.rules import AllPass, LevelGame, Misdeal

TO_TEN = preset("north-american")
WE_MAKE, THEY_MAKE = Hand(Outcome.MADE, 0), Hand(Outcome.MADE, 1)
OUR_LONER = Hand(Outcome.MARCH, 0, alone=(0,))
THROWN_IN, MISDEAL, REDEAL = Hand(Outcome.THROWN_IN), Hand(Outcome.MISDEAL), Hand(Outcome.REDEAL)


@pytest.mark.parametrize(
    ("name", "hands"),
    [("british", 11), ("st-austell", 21), ("north-american", 10), ("canadian", 10)],
)
def test_a_game_ends_when_a_side_reaches_the_target(name, hands):
    almost = play_game(preset(name), [THEY_MAKE] * (hands - 1))
    assert (almost.finished, almost.winners) == (False, ())
    assert play_game(preset(name), [THEY_MAKE] * hands).winner == 1


def test_a_progressive_game_ends_after_eight_hands_whatever_the_score():
    assert not play_game(preset("progressive"), [OUR_LONER] * 7).finished
    assert play_game(preset("progressive"), [OUR_LONER] * 8).score == (32, 0)
    assert play_game(preset("progressive"), [WE_MAKE] * 8).finished


def test_a_game_with_a_target_and_a_number_of_hands_ends_on_whichever_comes_first():
    rules = Rules(target=10, hands=4)
    assert len(play_game(rules, [OUR_LONER] * 9).hands) == 3
    assert len(play_game(rules, [WE_MAKE] * 9).hands) == 4


@pytest.mark.parametrize(("cap", "points"), [(None, 13), (10, 10), (12, 12)])
def test_points_past_the_target_count_up_to_the_cap(cap, points):
    rules = Rules(cap=cap)
    assert play_game(rules, [WE_MAKE] * 9 + [OUR_LONER]).score == (points, 0)
    assert settle_game(rules, (13, 0)).score == (points, 0)


def test_a_correction_that_ends_the_game_early_leaves_the_later_hands_uncounted():
    hands = [WE_MAKE, THEY_MAKE] + [WE_MAKE] * 9
    as_entered = play_game(TO_TEN, hands)
    assert (as_entered.score, len(as_entered.hands), as_entered.surplus) == ((10, 1), 11, ())

    hands[2] = Hand(Outcome.MARCH, 0)
    hands[3] = Hand(Outcome.MARCH, 0)
    corrected = play_game(TO_TEN, hands)
    assert (corrected.score, len(corrected.hands)) == ((10, 1), 9)
    assert corrected.surplus == (WE_MAKE, WE_MAKE)


def test_a_correction_that_takes_points_away_reopens_the_game():
    hands = [WE_MAKE] * 10
    hands[2] = THEY_MAKE
    corrected = play_game(TO_TEN, hands)
    assert (corrected.score, corrected.finished) == ((9, 1), False)


@pytest.mark.parametrize(
    ("level_game", "winners"),
    [(LevelGame.DRAW, (0, 1)), (LevelGame.FIRST_THERE, (1,)), (LevelGame.EXTRA_HAND, ())],
)
def test_a_level_game_is_settled_by_the_house_rule_after_the_last_hand_or_at_the_bell(
    level_game, winners
):
    hands = [THEY_MAKE, WE_MAKE]
    out_of_hands = play_game(Rules(hands=2, level_game=level_game), hands)
    out_of_time = play_game(Rules(level_game=level_game), hands, time_called=True)
    for game in (out_of_hands, out_of_time):
        assert (game.finished, game.winners) == (bool(winners), winners)


def test_the_extra_hand_is_the_next_one_that_scores():
    rules = Rules(hands=2, level_game=LevelGame.EXTRA_HAND)
    game = play_game(rules, [THEY_MAKE, WE_MAKE, MISDEAL, WE_MAKE, THEY_MAKE])
    assert (game.score, game.winner) == ((2, 1), 0)


def test_no_extra_hand_is_played_when_both_sides_are_at_the_cap():
    rules = Rules(target=None, hands=2, cap=1, level_game=LevelGame.EXTRA_HAND)
    assert play_game(rules, [WE_MAKE, THEY_MAKE]).winners == (0, 1)


def test_when_time_is_called_the_side_in_front_wins():
    assert play_game(TO_TEN, [THEY_MAKE], time_called=True).winner == 1


@pytest.mark.parametrize("hand", [THROWN_IN, MISDEAL, REDEAL])
@pytest.mark.parametrize("count", [False, True])
def test_a_scoreless_hand_is_one_of_a_fixed_number_only_if_the_club_says_so(hand, count):
    rules = Rules(hands=2, scoreless_hands_count=count)
    assert play_game(rules, [WE_MAKE, hand]).finished is count


@pytest.mark.parametrize(
    ("changes", "hand", "next_dealer"),
    [
        ({}, WE_MAKE, 0),
        ({"all_pass": AllPass.NEXT_DEALS}, THROWN_IN, 0),
        ({"all_pass": AllPass.SAME_DEALS}, THROWN_IN, 3),
        ({}, MISDEAL, 3),
        ({"misdeal": Misdeal.NEXT_DEALS}, MISDEAL, 0),
        ({}, REDEAL, 3),
    ],
)
def test_the_deal_moves_clockwise_unless_the_hand_is_dealt_again(changes, hand, next_dealer):
    game = play_game(Rules(**changes), [hand], first_dealer=3)
    assert (game.hands[0].dealer, game.dealer) == (3, next_dealer)


def test_a_game_may_start_from_a_handicap():
    assert play_game(TO_TEN, [OUR_LONER], start=(6, 2)).winner == 0


def test_a_side_one_point_short_is_in_the_barn_until_the_game_ends():
    assert in_the_barn(TO_TEN, play_game(TO_TEN, [], start=(8, 9))) == (1,)
    assert in_the_barn(TO_TEN, play_game(TO_TEN, [OUR_LONER], start=(8, 9))) == ()


def test_each_seat_is_credited_with_its_own_calls_and_loners():
    hands = [
        OUR_LONER,
        Hand(Outcome.MADE, 0, alone=(0,)),
        Hand(Outcome.EUCHRED, 2, alone=(1,)),
        Hand(Outcome.POINTS, side=1, points=4),
    ]
    assert play_game(preset("st-austell"), hands).figures == (
        SeatFigures(calls=2, loners_tried=2, loners_made=1),
        SeatFigures(loners_tried=1, loners_made=1),
        SeatFigures(calls=1),
        SeatFigures(),
    )


def test_the_bonus_for_a_lone_march_goes_to_the_player_and_not_the_side():
    rules = Rules(lone_bonus=1)
    played = play_game(rules, [OUR_LONER])
    typed = settle_game(rules, (10, 0), loners=(1, 0, 0, 0))
    assert played.score == (4, 0)
    for game in (played, typed):
        assert [seat.bonus for seat in game.figures] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("name", "points", "score"),
    [
        ("st-austell", None, (0, 21)),
        ("progressive", None, (0, 8)),
        ("progressive", 12, (0, 12)),
        ("progressive", 0, (0, 0)),
    ],
)
def test_a_forfeit_gives_the_target_or_a_point_a_hand_unless_a_figure_is_set(name, points, score):
    game = forfeit_game(preset(name), winner=1, points=points)
    assert (game.score, game.finished, game.winner) == (score, True, 1)


def test_a_double_forfeit_is_finished_with_no_score_and_no_winner():
    game = forfeit_game(TO_TEN, winner=None, points=7, layout=Layout.THREE_HANDED)
    assert (game.score, game.finished, game.winners) == ((0, 0, 0), True, ())


def test_a_lone_defence_earns_no_bonus():
    game = play_game(preset("british").but(lone_bonus=1), [Hand(Outcome.EUCHRED, 0, alone=(1,))])
    assert game.figures[1] == SeatFigures(loners_tried=1, loners_made=1, bonus=0)


def test_a_hand_cut_short_by_a_renege_is_not_a_call_but_the_next_one_is():
    cut_short = Hand(Outcome.RENEGE, maker=0, alone=(0,), offender=1)
    assert play_game(TO_TEN, [cut_short, WE_MAKE]).figures[0] == SeatFigures(calls=1)


def test_three_handed_no_extra_hand_is_played_when_the_two_leaders_are_at_the_cap():
    rules = Rules(target=2, cap=2, level_game=LevelGame.EXTRA_HAND)
    assert play_game(rules, [Hand(Outcome.EUCHRED, 0)], layout=Layout.THREE_HANDED).winners == (
        1,
        2,
    )


def test_a_side_one_short_of_any_target_is_in_the_barn_and_with_no_target_nobody_is():
    for rules, barn in [(preset("british"), (0,)), (preset("progressive"), ())]:
        assert in_the_barn(rules, play_game(rules, [], start=(10, 9))) == barn


def test_totals_credit_each_seat_with_its_loners_and_with_no_calls():
    assert settle_game(TO_TEN, (10, 4)).figures == (SeatFigures(),) * 4
    typed = settle_game(TO_TEN, (10, 4), loners=(2, 0, 0, 0))
    assert typed.figures[0] == SeatFigures(calls=0, loners_tried=2, loners_made=2)


def test_a_player_s_loners_and_bonuses_add_up_over_a_game():
    game = play_game(Rules(lone_bonus=3), [OUR_LONER] * 2)
    assert game.figures[0] == SeatFigures(calls=2, loners_tried=2, loners_made=2, bonus=6)


def test_a_side_that_began_on_the_level_score_reached_it_first():
    rules = Rules(hands=1, level_game=LevelGame.FIRST_THERE)
    assert play_game(rules, [WE_MAKE], start=(0, 1)).winners == (1,)


def test_the_first_seat_deals_unless_another_is_named():
    assert play_game(TO_TEN, []).dealer == 0
