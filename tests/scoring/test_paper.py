from contextlib import nullcontext, suppress
from itertools import product
from math import inf
from operator import add
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import (
    Hand,
    IllegalHand,
    ImpossibleScore,
    Layout,
    Outcome,
    Rules,
    check_totals,
    hand_from_points,
    play_game,
    preset,
    score_hand,
)
from scoring.paper import unmatched_scores
from scoring.rules import LevelGame
from tests.scoring.five_tricks import FIVE_TRICK_PRESETS

TO_TEN, EIGHT_HANDS = preset("north-american"), preset("progressive")
WITH_DECIDER = EIGHT_HANDS.but(level_game=LevelGame.EXTRA_HAND)


@pytest.mark.parametrize(
    ("rules", "score", "reason"),
    [
        (TO_TEN, (9, 7), "9–7 does not end a game to 10: nobody has reached it"),
        (TO_TEN, (14, 2), "the most that a side can have is 13"),
        (TO_TEN, (11, 10), "play stops when one side gets there"),
        (TO_TEN, (10, -1), "below the score that it started on"),
        (TO_TEN.but(cap=10), (11, 2), "At most 10 points count"),
        (preset("st-austell"), (20, 18), "does not end a game to 21"),
        (EIGHT_HANDS, (3, 2), "A game of 8 hands cannot end 3–2"),
        (EIGHT_HANDS, (20, 20), "cannot end 20–20"),
        (EIGHT_HANDS, (31, 0), "cannot end 31–0"),
        (WITH_DECIDER, (6, 6), "one more hand"),
        (TO_TEN, (10,), "each of the 2 sides"),
        (EIGHT_HANDS, (4, 4, 4), "each of the 2 sides"),
    ],
)
def test_a_total_that_no_game_can_end_on_is_refused_with_the_reason(rules, score, reason):
    with pytest.raises(ImpossibleScore, match=reason):
        check_totals(rules, score)


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        (TO_TEN, (10, 0)),
        (TO_TEN, (9, 13)),
        (TO_TEN.but(renege_deducts=True), (10, -2)),
        (EIGHT_HANDS, (4, 4)),
        (EIGHT_HANDS, (32, 0)),
        (EIGHT_HANDS.but(scoreless_hands_count=True), (3, 2)),
        (WITH_DECIDER, (20, 16)),
        (WITH_DECIDER.but(hands=2, renege_deducts=True), (1, -1)),
        (WITH_DECIDER.but(hands=2, renege_deducts=True), (-1, 1)),
        (EIGHT_HANDS.but(hands=2, cap=3, renege_deducts=True), (1, 0)),
    ],
)
def test_a_total_at_the_edge_of_the_possible_is_accepted(rules, score):
    check_totals(rules, score)


def test_eight_hands_can_end_on_exactly_the_totals_that_ones_twos_and_fours_make():
    reachable = {(0, 0)}
    for _ in range(8):
        reachable = {
            after for a, b in reachable for n in (1, 2, 4) for after in ((a + n, b), (a, b + n))
        }
    accepted = set()
    for score in product(range(34), repeat=2):
        with suppress(ImpossibleScore):
            check_totals(EIGHT_HANDS, score)
            accepted.add(score)
    assert accepted == reachable


def test_a_handicap_is_not_counted_as_points_won():
    check_totals(EIGHT_HANDS, (35, 0), start=(3, 0))
    with pytest.raises(ImpossibleScore):
        check_totals(EIGHT_HANDS, (4, 4), start=(3, 0))


def test_a_side_cannot_have_made_more_loners_than_its_points_allow():
    check_totals(TO_TEN, (10, 7), loners=(1, 1, 1, 0))
    with pytest.raises(ImpossibleScore, match="7 points cannot have made 2"):
        check_totals(TO_TEN, (10, 7), loners=(0, 1, 0, 1))


def test_loners_whose_points_were_lost_to_the_cap_were_still_made():
    check_totals(TO_TEN.but(cap=10), (10, 0), loners=(3, 0, 0, 0))
    check_totals(EIGHT_HANDS.but(cap=13), (13, 0), loners=(3, 0, 3, 0))


def test_three_handed_defenders_who_cross_the_line_level_may_play_on_past_it():
    rules = TO_TEN.but(level_game=LevelGame.EXTRA_HAND)
    hands = [Hand(Outcome.EUCHRED, 0)] * 6 + [Hand(Outcome.MARCH, 1)]
    assert play_game(rules, hands, layout=Layout.THREE_HANDED).score == (0, 15, 12)
    check_totals(rules, (0, 15, 12), layout=Layout.THREE_HANDED)


def legal_hands(rules, layout):
    loners = [(), *((seat,) for seat in layout.seats), (0, 1)]
    hands = [Hand(outcome) for outcome in (Outcome.THROWN_IN, Outcome.MISDEAL, Outcome.REDEAL)]
    for seat, alone in product(layout.seats, loners):
        hands += [Hand(Outcome.of_tricks(tricks), seat, alone) for tricks in (2, 3, 5)]
        hands.append(Hand(Outcome.RENEGE, offender=seat, alone=alone))
    for hand in hands:
        with suppress(IllegalHand):
            score_hand(rules, hand, layout)
            yield hand


@st.composite
def house_rules(draw):
    deducts, cost = draw(st.sampled_from([(False, 0), (True, 0), (False, 4)]))
    target, hands = draw(st.sampled_from([(10, None), (None, 2), (None, 8), (10, 6)]))
    return preset(draw(st.sampled_from(FIVE_TRICK_PRESETS))).but(
        target=target,
        hands=hands,
        cap=draw(st.sampled_from([None, 10, 13])),
        level_game=draw(st.sampled_from(LevelGame)),
        scoreless_hands_count=draw(st.booleans()),
        renege_deducts=deducts,
        renege_cost=cost,
        euchre_deducts=draw(st.booleans()),
        renege=draw(st.integers(1, 3)),
        lone_euchred=draw(st.integers(2, 4)),
    )


@settings(max_examples=200)
@given(house_rules(), st.sampled_from(Layout), st.integers(0, 3), st.integers())
def test_every_legally_played_game_passes_the_check_of_its_totals(rules, layout, handicap, seed):
    random, legal = Random(seed), list(legal_hands(rules, layout))
    start = [handicap if side == 0 else 0 for side in layout.sides]
    for _ in range(10):
        game = play_game(rules, random.choices(legal, k=60), layout=layout, start=start)
        if game.finished:
            loners = [seat.loners_made for seat in game.figures]
            check_totals(
                rules, game.score, loners=loners, start=start, layout=layout, winner=game.winner
            )


@pytest.mark.parametrize(
    ("points", "call", "hand"),
    [
        ((0, 2), {}, Hand(Outcome.POINTS, side=1, points=2)),
        ((0, 2), {"maker": 1}, Hand(Outcome.MARCH, 1)),
        ((0, 2), {"maker": 0}, Hand(Outcome.EUCHRED, 0)),
        ((1, 0), {"maker": 2, "alone": True}, Hand(Outcome.MADE, 2, alone=(2,))),
        ((4, 0), {"maker": 2, "alone": True}, Hand(Outcome.MARCH, 2, alone=(2,))),
        ((2, 0, 2), {"layout": Layout.THREE_HANDED}, Hand(Outcome.EUCHRED, 1)),
    ],
)
def test_a_card_s_points_and_its_call_tell_what_happened(points, call, hand):
    assert hand_from_points(Rules(), points, **call) == hand


def test_a_blank_hand_was_thrown_in_or_under_stick_the_dealer_misdealt():
    assert hand_from_points(preset("british"), (0, 0)) == Hand(Outcome.THROWN_IN)
    assert hand_from_points(TO_TEN, (0, 0)) == Hand(Outcome.MISDEAL)


@pytest.mark.parametrize(
    ("points", "call", "reason"),
    [
        ((1, 2), {}, "Only one side scores"),
        ((3, 0), {}, "worth 1, 2 or 4 here, never 3"),
        ((0, 1), {"maker": 0}, "cannot end 0–1 with that player calling"),
        ((2, 0), {"maker": 0, "alone": True}, "with that player going alone"),
    ],
)
def test_points_that_no_hand_gives_are_refused(points, call, reason):
    with pytest.raises(IllegalHand, match=reason):
        hand_from_points(Rules(), points, **call)


def test_a_hand_that_somebody_called_cannot_be_blank():
    with pytest.raises(IllegalHand, match="cannot end 0–0"):
        hand_from_points(TO_TEN, (0, 0), maker=0)


def endings(rules, layout, start):
    """Every score that the game can end on, found by playing every hand from every score."""
    gains = {score_hand(rules, hand, layout).points for hand in legal_hands(rules, layout)}
    gains = {gain for gain in gains if any(gain)}
    ended, scores, played = set(), {start}, 0
    while scores:
        played += 1
        scores = {tuple(map(add, score, gain)) for score in scores for gain in gains}
        for score in scores:
            over = played >= (rules.hands or inf) or max(score) >= (rules.target or inf)
            if over and (rules.level_game is LevelGame.DRAW or score.count(max(score)) == 1):
                ended.add(score)
        scores -= ended
    return ended


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (TO_TEN, (0, 0)),
        (TO_TEN.but(level_game=LevelGame.EXTRA_HAND), (0, 0)),
        (EIGHT_HANDS.but(hands=3, renege_deducts=True), (0, 0)),
        (WITH_DECIDER.but(hands=2), (0, 0)),
        (WITH_DECIDER.but(hands=4), (0, 0)),
        (WITH_DECIDER.but(hands=3), (1, 4)),
        (WITH_DECIDER.but(hands=2, renege_deducts=True), (0, 0)),
    ],
)
def test_the_totals_that_are_accepted_are_exactly_those_that_play_can_reach(rules, start):
    accepted = set()
    for score in product(range(-13, 19), repeat=2):
        with suppress(ImpossibleScore):
            check_totals(rules, score, start=start)
            accepted.add(score)
    assert accepted == endings(rules, Layout.FOUR_HANDED, start)


@pytest.mark.parametrize("score", [(10, 0), (12, 0)])
def test_a_game_that_reaches_its_target_need_not_have_used_all_its_hands(score):
    check_totals(Rules(target=10, hands=16), score)


@pytest.mark.parametrize(
    ("rules", "score", "possible"),
    [
        (EIGHT_HANDS, (4, 3, 1), True),
        (EIGHT_HANDS, (4, 2, 1), False),
        (EIGHT_HANDS, (16, 16, 0), True),
        (EIGHT_HANDS, (17, 16, 0), False),
        (EIGHT_HANDS.but(renege=3), (24, 24, 0), True),
        (EIGHT_HANDS.but(renege=3), (25, 24, 0), False),
        (EIGHT_HANDS.but(renege=1), (16, 16, 0), True),
        (EIGHT_HANDS.but(three_handed_march=5), (40, 0, 0), True),
        (EIGHT_HANDS.but(renege_deducts=True), (-17, 0, 0), False),
        (WITH_DECIDER, (17, 16, 0), True),
        (WITH_DECIDER, (4, 2, 1), False),
        (WITH_DECIDER.but(renege_deducts=True), (-16, -2, 0), True),
        (WITH_DECIDER.but(hands=2, renege_deducts=True), (-4, -2, 0), True),
        (TO_TEN, (11, 10, 9), True),
        (TO_TEN, (11, 10, 10), False),
        (TO_TEN, (12, 0, 0), True),
        (TO_TEN, (13, 0, 0), False),
    ],
)
def test_three_handed_totals_allow_for_a_euchre_that_pays_both_defenders(rules, score, possible):
    with nullcontext() if possible else pytest.raises(ImpossibleScore):
        check_totals(rules, score, layout=Layout.THREE_HANDED)


@pytest.mark.parametrize(
    ("rules", "score", "most"),
    [
        (TO_TEN, (12, 0), 3),
        (TO_TEN, (11, 0), 2),
        (TO_TEN.but(cap=12), (12, 0), 3),
        (TO_TEN.but(cap=13), (11, 0), 2),
        (Rules(target=9, cap=9), (9, 0), 3),
        (Rules(target=8, cap=8), (8, 0), 2),
        (TO_TEN.but(lone_march=5), (12, 0), 2),
        (TO_TEN.but(lone_defence=3), (12, 0), 3),
        (TO_TEN.but(lone_defence=3, defend_alone=True), (12, 0), 4),
    ],
)
def test_the_most_loners_that_a_total_can_hold_follows_their_worth_and_the_cap(rules, score, most):
    check_totals(rules, score, loners=(most, 0, 0, 0))
    with pytest.raises(ImpossibleScore, match="A loner is worth"):
        check_totals(rules, score, loners=(most, 0, 1, 0))


@pytest.mark.parametrize(
    ("rules", "score", "reason"),
    [
        (TO_TEN, (12, 11), "play stops"),
        (preset("st-austell"), (25, 2), "the most that a side can have is 24"),
        (preset("st-austell"), (21, 21), "play stops"),
        (Rules(target=21, hands=8), (31, 0), "the most that a side can have is 24"),
        (Rules(target=21, hands=16), (12, 0), "cannot end 12–0"),
        (EIGHT_HANDS.but(cap=13), (3, 2), "cannot end 3–2"),
    ],
)
def test_totals_are_checked_against_the_club_s_own_target_and_cap(rules, score, reason):
    with pytest.raises(ImpossibleScore, match=reason):
        check_totals(rules, score)


def test_a_game_to_21_may_end_with_both_sides_past_ten_and_the_winner_on_24():
    check_totals(preset("st-austell"), (24, 20))


def test_eight_loners_in_eight_hands_may_all_be_hidden_by_a_low_cap():
    check_totals(EIGHT_HANDS.but(cap=13), (13, 0), loners=(4, 0, 4, 0))


@pytest.mark.parametrize(
    ("scores", "missing", "odd"),
    [((19, 9, 5, 5), 0, "ab"), ((9, 9, 5, 5), 0, ""), ((9, 9, 5), 1, ""), ((9, 8, 5), 1, "abc")],
)
def test_partners_cards_pair_off_once_enough_are_in(scores, missing, odd):
    assert unmatched_scores(dict(zip("abcd", scores, strict=False)), missing) == list(odd)
