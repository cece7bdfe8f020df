"""Expected scores are those of the clubs' published rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import (
    Hand,
    IllegalHand,
    ImpossibleScore,
    InvalidSettings,
    Outcome,
    check_totals,
    play_game,
    preset,
    score_hand,
)
from scoring.hand import check_hand
from scoring.menu import menu
from scoring.rules_sheet import rules_sheet
from scoring.variants import variant_of
from scoring.wording import describe_hand

BID, DOUBLE = preset("bid-euchre"), preset("double-deck")
CINCINNATI = BID.but(tricks=6, call_two=None, call_one=None, moon=12)
SETS_COST = preset("progressive").but(euchre_deducts=True, lone_euchred=4)
NAMES = ["Ann", "Bob", "Cat", "Dan"]


def bid(rules, amount, tricks, maker=0):
    outcome = variant_of(rules).outcome_of(rules, tricks, amount)
    return Hand(outcome, maker, tricks=tricks, bid=amount)


@pytest.mark.parametrize(
    ("rules", "amount", "tricks", "points"),
    [
        (BID, 5, 6, (6, 2)),
        (BID, 6, 5, (-6, 3)),
        (BID, 3, 3, (3, 5)),
        (BID, 8, 8, (8, 0)),
        (BID, "moon", 7, (-24, 1)),
        (BID, "moon", 8, (24, 0)),
        (BID, "call-two", 8, (12, 0)),
        (BID, "call-one", 0, (-18, 8)),
        (DOUBLE, 7, 9, (9, 3)),
        (DOUBLE, "call-one", 12, (24, 0)),
        (DOUBLE, "moon", 11, (-48, 1)),
        (CINCINNATI, "moon", 6, (12, 0)),
        (CINCINNATI, 4, 3, (-4, 3)),
    ],
)
def test_makers_score_their_tricks_or_lose_their_bid(rules, amount, tricks, points):
    assert score_hand(rules, bid(rules, amount, tricks)).points == points
    assert score_hand(rules, bid(rules, amount, tricks, maker=3)).points == points[::-1]


@pytest.mark.parametrize(
    ("rules", "hand", "cause"),
    [
        (BID, Hand(Outcome.MADE, 0, tricks=4, bid=2), "never 2"),
        (BID, Hand(Outcome.EUCHRED, 0, tricks=4, bid=9), "never 9"),
        (BID, Hand(Outcome.MADE, 0, tricks=9, bid=4), "has 8 tricks"),
        (BID, Hand(Outcome.MADE, 0, tricks=4), "what was bid"),
        (BID, Hand(Outcome.MADE, 0, bid=4), "how many tricks"),
        (BID, Hand(Outcome.MADE, 0, tricks=3, bid=4), "not “Made it”"),
        (BID, Hand(Outcome.MADE, 0, (0,), tricks=4, bid=4), "only on a lone bid"),
        (BID, Hand(Outcome.POINTS, side=0, points=4), "Both sides score"),
        (DOUBLE, Hand(Outcome.MARCH, 0, tricks=12, bid="call-two"), "never call-two"),
        (preset("british"), Hand(Outcome.MADE, 0, tricks=4, bid=4), "Nobody bids"),
    ],
)
def test_a_hand_that_cannot_happen_is_refused_with_its_cause(rules, hand, cause):
    with pytest.raises(IllegalHand, match=cause):
        check_hand(rules, hand)


def test_the_lowest_bid_cannot_be_more_than_the_tricks():
    with pytest.raises(InvalidSettings, match="nobody could bid 7"):
        CINCINNATI.but(lowest_bid=7)


def test_double_deck_ends_at_54_either_way():
    fallen = play_game(DOUBLE, [bid(DOUBLE, "moon", 11), bid(DOUBLE, 6, 5)])
    assert (fallen.score, fallen.winner) == ((-54, 8), 1)
    assert not play_game(DOUBLE, [bid(DOUBLE, "moon", 11), bid(DOUBLE, 5, 4)]).finished
    assert play_game(DOUBLE, [bid(DOUBLE, "moon", 12), bid(DOUBLE, 6, 6)]).winner == 0


def test_a_level_game_takes_one_more_hand():
    level = [bid(BID, 4, 4)] * 8
    assert not play_game(BID, level).finished
    assert play_game(BID, [*level, bid(BID, 5, 5, maker=1)]).score == (35, 37)


def test_a_lone_bid_is_the_bidders_loner():
    own = play_game(BID, [bid(BID, "moon", 8, 2), bid(BID, "call-two", 7, 2)]).figures[2]
    assert (own.calls, own.loners_tried, own.loners_made) == (2, 2, 1)


@pytest.mark.parametrize(("rules", "bids"), [(BID, 9), (DOUBLE, 12), (CINCINNATI, 5)])
def test_every_bid_and_every_count_of_tricks_is_three_taps(rules, bids):
    for seat, caller in enumerate(menu(rules, NAMES).options[:4]):
        hands = {third.hand for second in caller.options for third in second.options}
        assert len(hands) == bids * (rules.tricks + 1)
        assert {hand.maker for hand in hands} == {seat}


def test_hands_are_told_as_the_table_says_them():
    assert describe_hand(bid(BID, 5, 6), NAMES) == "Ann bid 5 and took 6"
    assert describe_hand(bid(BID, "moon", 7, 1), NAMES) == "Bob shot the moon and took 7: set"


def test_the_sheet_has_this_games_rules_and_none_of_the_others():
    sheet = rules_sheet(DOUBLE.but(lowest_no_trump=4))
    words = " ".join(text for section in sheet for text in section.paragraphs)
    for rule in ("48 cards", "or 4 in no trumps", "reaches 54 points or when a side falls to −54"):
        assert rule in words
    assert "kitty" not in words
    assert [row[1] for section in sheet for row in section.table] == [
        "Wins or loses 24",
        "Wins or loses 48",
    ]


@pytest.mark.parametrize(("alone", "points"), [((), (0, -2)), ((1,), (0, -4))])
def test_where_a_set_costs_the_makers_the_defenders_score_nothing(alone, points):
    assert score_hand(SETS_COST, Hand(Outcome.EUCHRED, 1, alone)).points == points


@pytest.mark.parametrize(
    ("rules", "score", "cause"),
    [
        (DOUBLE, (40, 30), "nobody has got there"),
        (DOUBLE, (102, 30), "most that a side can have is 101"),
        (DOUBLE, (-102, 30), "least that a side can have is −101"),
        (BID, (30, 30), "one more hand"),
        (SETS_COST, (-33, 0), "cannot end −33 to 0"),
        (SETS_COST, (-32, 1), "cannot end −32 to 1"),
    ],
)
def test_totals_that_no_game_gives_are_refused(rules, score, cause):
    with pytest.raises(ImpossibleScore, match=cause):
        check_totals(rules, score)


@given(
    st.sampled_from(
        [BID, DOUBLE, CINCINNATI, SETS_COST, SETS_COST.but(hands=None, target=10, floor=10)]
    ),
    st.randoms(use_true_random=True),
)
def test_any_game_that_is_played_out_has_totals_that_pass(rules, random):
    possible = list(menu(rules, NAMES).hands())
    state = play_game(rules, random.choices(possible, k=400))
    assert state.finished
    check_totals(rules, state.score, loners=[own.loners_made for own in state.figures])
