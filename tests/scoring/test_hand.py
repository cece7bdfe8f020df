from itertools import combinations, product

import pytest

from scoring import Hand, IllegalHand, Layout, Outcome, Reason, Rules, preset, score_hand
from scoring.rules import WeakHand
from tests.scoring.five_tricks import FIVE_TRICK_PRESETS

BRITISH = preset("british")
SEATS = range(4)
EVERY_SET_OF_LONERS = [alone for size in range(5) for alone in combinations(SEATS, size)]

# (makers' tricks, a maker is alone, a defender is alone): points for makers and defenders
EITHER = (False, True)
THE_TABLE = {
    case: points
    for cases, points in [
        (product([3, 4], EITHER, EITHER), (1, 0)),
        (product([5], [False], EITHER), (2, 0)),
        (product([5], [True], EITHER), (4, 0)),
        (product([0, 1, 2], EITHER, [False]), (0, 2)),
        (product([0, 1, 2], EITHER, [True]), (0, 4)),
    ]
    for case in cases
}


@pytest.mark.parametrize("name", FIVE_TRICK_PRESETS)
def test_every_combination_of_tricks_and_lone_players_scores_by_the_table_or_is_refused(name):
    anyone_may_go_alone = name in ("british", "st-austell")
    for maker, tricks, alone in product(SEATS, range(6), EVERY_SET_OF_LONERS):
        hand = Hand(Outcome.of_tricks(tricks), maker=maker, alone=alone, tricks=tricks)
        makers = sum(seat % 2 == maker % 2 for seat in alone)
        defenders = len(alone) - makers
        legal = max(makers, defenders) < 2 if anyone_may_go_alone else alone in [(), (maker,)]
        if legal:
            points = score_hand(preset(name), hand).points
            by_role = points[maker % 2], points[1 - maker % 2]
            assert by_role == THE_TABLE[tricks, bool(makers), bool(defenders)], hand
        else:
            with pytest.raises(IllegalHand):
                score_hand(preset(name), hand)


@pytest.mark.parametrize(
    ("name", "hand", "layout", "points"),
    [
        ("made", Hand(Outcome.MADE, 0), 4, (7, 0)),
        ("march", Hand(Outcome.MARCH, 0), 4, (7, 0)),
        ("lone_march", Hand(Outcome.MARCH, 0, alone=(0,)), 4, (7, 0)),
        ("euchre", Hand(Outcome.EUCHRED, 0), 4, (0, 7)),
        ("lone_euchred", Hand(Outcome.EUCHRED, 0, alone=(0,)), 4, (0, 7)),
        ("lone_defence", Hand(Outcome.EUCHRED, 0, alone=(0, 1)), 4, (0, 7)),
        ("renege", Hand(Outcome.RENEGE, offender=0), 4, (0, 7)),
        ("lone_renege", Hand(Outcome.RENEGE, offender=0, alone=(1,)), 4, (0, 7)),
        ("six_handed_lone_march", Hand(Outcome.MARCH, 5, alone=(5,)), 6, (0, 7)),
        ("three_handed_march", Hand(Outcome.MARCH, 2), 3, (0, 0, 7)),
    ],
)
def test_a_club_can_set_what_each_kind_of_hand_is_worth(name, hand, layout, points):
    assert score_hand(BRITISH.updated({name: 7}), hand, Layout(layout)).points == points


@pytest.mark.parametrize(
    ("hand", "reason", "loner"),
    [
        (Hand(Outcome.MADE, 0, alone=(0,)), Reason.MADE, None),
        (Hand(Outcome.MARCH, 0, alone=(2,)), Reason.LONE_MARCH, 2),
        (Hand(Outcome.EUCHRED, 0, alone=(0,)), Reason.LONE_EUCHRED, None),
        (Hand(Outcome.EUCHRED, 0, alone=(0, 3)), Reason.LONE_DEFENCE, 3),
    ],
)
def test_an_award_names_its_rule_and_whoever_won_alone(hand, reason, loner):
    award = score_hand(BRITISH, hand)
    assert (award.reason, award.loner) == (reason, loner)


@pytest.mark.parametrize(
    ("changes", "alone", "points"),
    [
        ({}, (), (0, 2)),
        ({}, (1,), (0, 4)),
        ({}, (0,), (0, 2)),
        ({"lone_offender_pays_more": True}, (0,), (0, 4)),
        ({"lone_offender_pays_more": True}, (), (0, 2)),
        ({"renege_deducts": True}, (), (-2, 0)),
        ({"renege_deducts": True}, (1,), (-4, 0)),
    ],
)
def test_a_renege_costs_the_most_that_the_other_side_could_have_made(changes, alone, points):
    hand = Hand(Outcome.RENEGE, offender=0, alone=alone)
    assert score_hand(Rules(**changes), hand).points == points


@pytest.mark.parametrize(
    ("outcome", "points"),
    [(Outcome.MADE, (0, 1, 0)), (Outcome.MARCH, (0, 3, 0)), (Outcome.EUCHRED, (2, 0, 2))],
)
def test_three_handed_the_maker_plays_the_other_two(outcome, points):
    assert score_hand(Rules(), Hand(outcome, maker=1), Layout.THREE_HANDED).points == points


def test_six_handed_a_lone_march_is_worth_five():
    hand = Hand(Outcome.MARCH, maker=4, alone=(4,))
    assert score_hand(Rules(), hand, Layout.SIX_HANDED).points == (5, 0)


@pytest.mark.parametrize(
    ("changes", "hand"),
    [
        ({"defend_alone": True}, Hand(Outcome.MADE, 0, alone=(1,))),
        ({"partner_alone": True}, Hand(Outcome.MADE, 0, alone=(2,))),
        ({"all_pass": "next-deals"}, Hand(Outcome.THROWN_IN)),
        ({"farmers_hand": WeakHand.REDEAL}, Hand(Outcome.REDEAL)),
        ({"ace_no_face": WeakHand.REDEAL}, Hand(Outcome.REDEAL)),
    ],
)
def test_some_hands_are_refused_until_a_club_allows_them(changes, hand):
    score_hand(Rules(**changes), hand)
    with pytest.raises(IllegalHand):
        score_hand(Rules(), hand)


def test_a_swap_with_the_kitty_is_not_a_redeal():
    with pytest.raises(IllegalHand, match="no redeal"):
        score_hand(Rules(farmers_hand=WeakHand.SWAP), Hand(Outcome.REDEAL))


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        (Hand(Outcome.MADE), "maker"),
        (Hand(Outcome.MADE, maker=4), "maker"),
        (Hand(Outcome.MADE, maker=0, tricks=5), "tricks"),
        (Hand(Outcome.MARCH, maker=0, tricks=6), "tricks"),
        (Hand(Outcome.MADE, maker=0, alone=(-1,)), "alone"),
        (Hand(Outcome.MADE, maker=0, offender=1), "offender"),
        (Hand(Outcome.MISDEAL, maker=0), "maker"),
        (Hand(Outcome.RENEGE), "offender"),
        (Hand(Outcome.RENEGE, maker=0, alone=(0,), offender=2), "offender"),
        (Hand(Outcome.POINTS, side=2, points=1), "side"),
        (Hand(Outcome.POINTS, side=0, points=3), "points"),
    ],
)
def test_an_impossible_hand_is_refused_with_the_field_at_fault(hand, field):
    with pytest.raises(IllegalHand) as refusal:
        score_hand(BRITISH, hand)
    assert refusal.value.field == field


def test_two_scorers_agree_when_only_one_of_them_counted_the_tricks():
    three, four, uncounted = (Hand(Outcome.MADE, 0, tricks=n) for n in (3, 4, None))
    assert three.agrees_with(uncounted)
    assert not three.agrees_with(four)
    assert not uncounted.agrees_with(Hand(Outcome.MADE, 2))


@pytest.mark.parametrize("outcome", [Outcome.THROWN_IN, Outcome.MISDEAL, Outcome.REDEAL])
def test_a_hand_that_is_not_played_scores_nothing(outcome):
    award = score_hand(BRITISH.but(farmers_hand=WeakHand.REDEAL), Hand(outcome))
    assert (award.points, award.reason) == ((0, 0), Reason.NO_SCORE)


@pytest.mark.parametrize(
    ("layout", "defend_alone", "worth"),
    [
        (Layout.FOUR_HANDED, False, "6, 7, 8, 9, 10, 11 or 12"),
        (Layout.FOUR_HANDED, True, "6, 7, 8, 9, 10, 11, 12 or 13"),
        (Layout.SIX_HANDED, False, "6, 7, 8, 9, 11, 12 or 14"),
        (Layout.THREE_HANDED, True, "6, 8, 9 or 15"),
    ],
)
def test_a_card_may_show_only_what_a_hand_is_worth_at_that_table(layout, defend_alone, worth):
    anywhere = Rules(made=6, march=7, euchre=8, renege=9, defend_alone=defend_alone)
    alone = anywhere.but(lone_march=10, lone_euchred=11, lone_renege=12, lone_defence=13)
    rules = alone.but(six_handed_lone_march=14, three_handed_march=15)
    with pytest.raises(IllegalHand, match=f"worth {worth} here, never 1"):
        score_hand(rules, Hand(Outcome.POINTS, side=0, points=1), layout)


def test_a_renege_with_no_caller_named_has_two_lone_players_only_if_defenders_may_go_alone():
    hand = Hand(Outcome.RENEGE, offender=0, alone=(0, 1))
    assert score_hand(BRITISH, hand).points == (0, 4)
    with pytest.raises(IllegalHand, match="defender go alone"):
        score_hand(Rules(), hand)


@pytest.mark.parametrize("loner", SEATS)
def test_anyone_but_a_lone_player_s_partner_can_renege(loner):
    for offender in SEATS:
        hand = Hand(Outcome.RENEGE, offender=offender, alone=(loner,))
        if offender == (loner + 2) % 4:
            with pytest.raises(IllegalHand, match="sits out"):
                score_hand(Rules(), hand)
        else:
            assert score_hand(Rules(), hand).reason is Reason.RENEGE


def test_where_every_hand_is_worth_the_same_a_refusal_names_that_one_figure():
    with pytest.raises(IllegalHand, match="worth 2 here, never 1"):
        score_hand(
            Rules(made=2, three_handed_march=2),
            Hand(Outcome.POINTS, side=0, points=1),
            Layout.THREE_HANDED,
        )
