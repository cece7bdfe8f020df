import pytest

from scoring import Layout, ScoringError, preset
from scoring.bidding import Bidding, IllegalBid
from scoring.cards import Card, IllegalCard, Suit

AMERICAN, CANADIAN = preset("north-american"), preset("canadian")
BRITISH, ST_AUSTELL = preset("british"), preset("st-austell")


def after(passes, rules=AMERICAN, *, upcard="9h", layout=Layout.FOUR_HANDED):
    """The bidding after some passes, with seat 0 dealing."""
    bidding = Bidding(rules, 0, Card.parse(upcard), layout)
    for _ in range(passes):
        bidding = bidding.after_pass()
    return bidding


def possible_loners(bidding):
    return [seat for seat in bidding.layout.seats if bidding.may_go_alone(seat)]


def test_bidding_goes_round_twice_from_the_dealers_left():
    assert [after(passes, BRITISH).turn for passes in range(8)] == [1, 2, 3, 0] * 2


def test_at_st_austell_the_dealer_bids_first_in_both_rounds():
    assert [after(passes, ST_AUSTELL).turn for passes in range(8)] == [0, 1, 2, 3] * 2


def test_the_first_round_offers_only_the_turned_suit():
    contract = after(3).call(Suit.HEARTS)
    assert (contract.maker, contract.trumps, contract.picked_up) == (0, Suit.HEARTS, True)
    with pytest.raises(IllegalBid, match="until the nine of hearts is turned down"):
        after(3).call(Suit.CLUBS)


def test_the_second_round_offers_any_suit_but_the_turned_one():
    assert after(4).suits == (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
    assert not after(4).call(Suit.CLUBS).picked_up
    with pytest.raises(IllegalBid, match="Hearts were turned down"):
        after(4).call(Suit.HEARTS)


@pytest.mark.parametrize("layout", Layout)
def test_a_stuck_dealer_may_not_pass(layout):
    stuck = after(2 * layout - 1, layout=layout)
    assert (stuck.turn, stuck.may_pass) == (0, False)
    with pytest.raises(IllegalBid, match="stick the dealer"):
        stuck.after_pass()


def test_a_dealer_who_bids_first_is_stuck_once_everyone_has_passed_twice():
    stuck = after(8, AMERICAN.but(dealer_bids_first=True))
    assert not stuck.may_pass
    assert stuck.call(Suit.SPADES).maker == 0


@pytest.mark.parametrize("rules", [BRITISH, ST_AUSTELL])
@pytest.mark.parametrize("layout", Layout)
def test_otherwise_the_hand_is_thrown_in_when_all_pass_twice(rules, layout):
    assert not after(2 * layout - 1, rules, layout=layout).thrown_in
    over = after(2 * layout, rules, layout=layout)
    assert (over.thrown_in, over.may_pass, over.suits) == (True, False, ())
    with pytest.raises(IllegalBid, match="thrown in"):
        over.call(Suit.CLUBS)


def test_on_a_turned_up_benny_the_dealer_must_name_any_suit():
    bidding = after(0, BRITISH, upcard="B")
    assert (bidding.turn, bidding.may_pass, bidding.suits) == (0, False, tuple(Suit))
    assert bidding.call(Suit.CLUBS).picked_up
    with pytest.raises(IllegalBid, match="Benny"):
        bidding.after_pass()


def test_the_turned_up_card_must_be_in_the_pack():
    with pytest.raises(IllegalCard):
        after(0, AMERICAN, upcard="B")


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (AMERICAN, [3]),
        (AMERICAN.but(partner_alone=True), [1, 3]),
        (AMERICAN.but(defend_alone=True), [0, 2, 3]),
        (BRITISH, [0, 1, 2, 3]),
        (BRITISH.but(alone_after_passing=False), [0, 3]),
    ],
)
def test_the_rules_say_who_may_go_alone_on_a_call_by_the_third_player(rules, seats):
    bidding = after(2, rules)
    assert possible_loners(bidding) == seats
    for seat in {0, 1, 2, 3}.difference(seats):
        with pytest.raises(ScoringError):
            bidding.call(Suit.HEARTS, [seat])


def test_a_caller_in_the_second_round_has_already_passed():
    assert possible_loners(after(4, AMERICAN.but(alone_after_passing=False))) == []


def test_nobody_goes_alone_three_handed():
    assert possible_loners(after(0, BRITISH, layout=Layout.THREE_HANDED)) == []


def test_partners_cannot_both_go_alone():
    with pytest.raises(ScoringError, match="one player on a side"):
        after(0, BRITISH).call(Suit.HEARTS, [1, 3])


def test_a_canadian_dealers_partner_who_orders_up_must_go_alone():
    assert after(1, CANADIAN).call(Suit.HEARTS, [2]).sits_out(0)
    assert after(1, AMERICAN).call(Suit.HEARTS).alone == ()
    with pytest.raises(IllegalBid, match="must go alone"):
        after(1, CANADIAN).call(Suit.HEARTS)


@pytest.mark.parametrize(
    ("layout", "seats"),
    [(Layout.THREE_HANDED, []), (Layout.FOUR_HANDED, [2]), (Layout.SIX_HANDED, [2, 4])],
)
def test_that_binds_only_the_dealers_partners_and_only_in_the_first_round(layout, seats):
    turns = [after(passes, CANADIAN, layout=layout) for passes in range(2 * layout)]
    assert [bidding.turn for bidding in turns if bidding.must_go_alone] == seats


def test_a_partner_who_must_go_alone_may_be_met_by_a_lone_defender_but_not_joined_by_the_dealer():
    rules = CANADIAN.but(defend_alone=True, partner_alone=True)
    assert possible_loners(after(1, rules)) == [1, 2, 3]
