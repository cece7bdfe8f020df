from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Hand, Layout, Outcome, preset, score_hand
from scoring.bidding import Bidding, Contract
from scoring.cards import Card, IllegalCard, Suit, pack
from scoring.play import IllegalPlay, Renege, first_leader, play_deal, playable, winning_card
from tests.scoring.five_tricks import FIVE_TRICK_PRESETS

AMERICAN, BRITISH = preset("north-american"), preset("british")

# Seat 0 deals and seat 1 makes hearts. Seat 1 takes three tricks, then seats 2 and 3 one each.
HEARTS = Contract(dealer=0, maker=1, trumps=Suit.HEARTS)
DEAL = "Jh 9h Th Qh | Ah 9c Tc Kh | As 9s Ts Js | 9d Ad Td Qd | Qc Ac Kc Qs"


def cards(codes):
    return [Card.parse(code) for code in codes.split()]


def play(tricks, rules=AMERICAN, contract=HEARTS, holders=None):
    return play_deal(rules, contract, [cards(trick) for trick in tricks.split("|")], holders)


@pytest.mark.parametrize(
    ("rules", "maker", "alone", "layout", "leader"),
    [
        (AMERICAN, 2, (), 4, 1),
        (preset("st-austell"), 0, (), 4, 1),
        (AMERICAN, 2, (2,), 4, 1),
        (AMERICAN, 1, (1,), 4, 1),
        (AMERICAN, 3, (3,), 4, 2),
        (BRITISH, 2, (2,), 4, 3),
        (BRITISH, 1, (3,), 4, 0),
        (BRITISH, 2, (1,), 4, 2),
        (BRITISH, 1, (0, 1), 4, 0),
        (AMERICAN.but(defend_alone=True), 1, (1, 2), 4, 2),
        (BRITISH, 2, (), 3, 1),
        (AMERICAN, 5, (5,), 6, 2),
        (BRITISH, 5, (5,), 6, 0),
    ],
)
def test_who_leads_when_seat_0_deals(rules, maker, alone, layout, leader):
    contract = Contract(
        dealer=0, maker=maker, trumps=Suit.CLUBS, alone=alone, layout=Layout(layout)
    )
    assert first_leader(rules, contract) == leader


def test_six_handed_both_partners_of_a_lone_player_sit_out():
    contract = Contract(dealer=0, maker=3, trumps=Suit.CLUBS, alone=(3,), layout=Layout.SIX_HANDED)
    assert contract.order_from(1) == (2, 3, 4, 0)


@pytest.mark.parametrize(
    ("led", "allowed"),
    [("Ad", "9d"), ("Ah", "Jd B"), ("Ac", "Jd B 9d As Js"), ("9s", "As Js")],
)
def test_a_player_follows_suit_if_able_with_hearts_as_trumps(led, allowed):
    assert list(playable(cards("Jd B 9d As Js"), Card.parse(led), Suit.HEARTS)) == cards(allowed)


def test_leading_the_left_bower_leads_trumps():
    assert list(playable(cards("9d 9h"), Card.parse("Jd"), Suit.HEARTS)) == cards("9h")


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("9c Jc Tc As", "Jc"),
        ("Jc Qc Ad As", "Qc"),
        ("Ac 9h Kc Qc", "9h"),
        ("Ah Jd Kh 9h", "Jd"),
        ("Jd Jh Ah Ad", "Jh"),
        ("Jh Jd B Ah", "B"),
        ("7s 8s Ac Ad", "8s"),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trick, winner):
    assert winning_card(cards(trick), Suit.HEARTS).code == winner


def test_a_played_deal_yields_a_hand():
    deal = play(DEAL)
    assert [trick.winner for trick in deal.tricks] == [1, 1, 1, 2, 3]
    assert deal.hand == Hand(Outcome.MADE, maker=1, tricks=4)


def test_three_handed_the_makers_tricks_are_their_own():
    contract = Contract(dealer=0, maker=1, trumps=Suit.HEARTS, layout=Layout.THREE_HANDED)
    deal = play("Jh 9h Th | Ah Qh Kh | 9s As Ts | 9d Ad Td | Ac 9c Tc", contract=contract)
    assert deal.hand == Hand(Outcome.EUCHRED, maker=1, tricks=2)


@pytest.mark.parametrize(("card", "rules"), [("Kh", AMERICAN), ("Jd", AMERICAN), ("B", BRITISH)])
def test_keeping_back_any_trump_when_trumps_are_led_is_a_renege(card, rules):
    deal = play(f"Jh 9h Th Qh | Ah 9c Tc Qs | As 9s Ts Js | 9d Ad Td Qd | Qc Ac {card} Kd", rules)
    assert deal.renege == Renege(seat=0, trick=2)
    assert deal.hand == Hand(Outcome.RENEGE, maker=1, offender=0)


def test_the_left_bower_does_not_follow_its_printed_suit():
    assert play("Ad Jd Td Qd | As Ks Qs Js | Kd").renege == Renege(seat=2, trick=1)


def test_only_the_first_renege_counts():
    assert play("As 9c Tc Ks | Ad 9s Ts Kd").renege == Renege(seat=2, trick=1)


def test_a_card_known_to_be_held_shows_a_renege_without_being_played():
    assert play("As 9c", holders={Card.parse("9s"): 2}).renege == Renege(seat=2, trick=1)


def test_play_may_stop_once_the_outcome_is_certain():
    assert play(DEAL.rpartition("|")[0]).hand == Hand(Outcome.MADE, maker=1)


@pytest.mark.parametrize(
    ("tricks", "cause"),
    [
        ("Jh 9h Th Qh | Ah 9c Tc Kh | As 9s Ts Js", "after 3 tricks, before the hand is decided"),
        ("Jh 9h Th | Ah 9c Tc Kh", "Trick 1 has 3 cards, but 4 are playing"),
        ("Jh 9h Th Qh Kh", "Trick 1 has 5 cards"),
        (DEAL + " | Jc Jd Ks Kd", "five tricks, not 6"),
        (DEAL.replace("Qs", "Jh"), "jack of hearts .* twice"),
    ],
)
def test_tricks_that_are_not_a_hand_are_refused(tricks, cause):
    with pytest.raises((IllegalPlay, IllegalCard), match=cause):
        play(tricks)


def test_a_card_cannot_be_played_from_another_players_hand():
    with pytest.raises(IllegalPlay, match="seat 1 plays the ace of spades, which seat 2 held"):
        play("As", holders={Card.parse("As"): 2})


def bid_at_random(random, bidding):
    while bidding.may_pass and random.random() < 0.7 and not bidding.after_pass().thrown_in:
        bidding = bidding.after_pass()
    alone = {bidding.layout.side_of(bidding.turn): bidding.turn} if bidding.must_go_alone else {}
    for seat in bidding.layout.seats:
        if bidding.may_go_alone(seat) and random.random() < 0.2:
            alone.setdefault(bidding.layout.side_of(seat), seat)
    return bidding.call(random.choice(bidding.suits), list(alone.values()))


def play_at_random(random, rules, layout):
    """A contract and its five tricks, each a dictionary from seat to card in the order played."""
    stock = random.sample(pack(rules, layout), 5 * layout + 1)
    held = [[stock.pop() for _ in range(5)] for _ in layout.seats]
    bidding = Bidding(rules, random.choice(layout.seats), stock.pop(), layout)
    contract = bid_at_random(random, bidding)
    if contract.picked_up:
        held[contract.dealer][0] = bidding.upcard
    leader, tricks = first_leader(rules, contract), []
    for _ in range(5):
        trick = {}
        for seat in contract.order_from(leader):
            trick[seat] = random.choice(playable(held[seat], trick.get(leader), contract.trumps))
            held[seat].remove(trick[seat])
        best = winning_card(list(trick.values()), contract.trumps)
        leader = next(seat for seat, card in trick.items() if card == best)
        tricks.append(trick)
    return contract, tricks


@pytest.mark.parametrize("name", FIVE_TRICK_PRESETS)
@given(seed=st.integers(0, 2**32), layout=st.sampled_from(Layout))
def test_a_legal_hand_has_five_tricks_with_one_winner_each_and_no_renege(name, seed, layout):
    rules = preset(name)
    contract, tricks = play_at_random(Random(seed), rules, layout)
    deal = play_deal(rules, contract, [list(trick.values()) for trick in tricks])

    assert deal.renege is None
    assert [dict(trick.plays) for trick in deal.tricks] == tricks
    assert [trick.seats.count(trick.winner) for trick in deal.tricks] == [1] * 5
    makers_score = score_hand(rules, deal.hand, layout).points[layout.side_of(contract.maker)]
    assert bool(makers_score) == (deal.hand.tricks >= 3)
