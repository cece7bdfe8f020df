import pytest

from scoring import Layout, preset
from scoring.cards import BENNY, Card, IllegalCard, Rank, Suit, check_cards, pack, trump_order

AMERICAN, BRITISH = preset("north-american"), preset("british")


@pytest.mark.parametrize(
    ("rules", "layout", "size"),
    [
        (AMERICAN, Layout.FOUR_HANDED, 24),
        (BRITISH, Layout.FOUR_HANDED, 25),
        (AMERICAN, Layout.THREE_HANDED, 24),
        (AMERICAN.but(sevens_and_eights=True), Layout.FOUR_HANDED, 32),
        (AMERICAN, Layout.SIX_HANDED, 32),
        (BRITISH, Layout.SIX_HANDED, 33),
    ],
)
def test_the_pack_follows_the_rules_and_the_table(rules, layout, size):
    assert len(set(pack(rules, layout))) == len(pack(rules, layout)) == size


@pytest.mark.parametrize(
    ("text", "code", "name", "face"),
    [
        ("Jh", "Jh", "jack of hearts", "J♥"),
        (" 10C ", "Tc", "ten of clubs", "10♣"),
        ("9♠", "9s", "nine of spades", "9♠"),
        ("joker", "B", "Benny", "Benny"),
    ],
)
def test_a_card_has_a_code_a_name_and_a_face(text, code, name, face):
    card = Card.parse(text)
    assert (card.code, card.name, card.face) == (code, name, face)


def test_every_card_is_read_back_from_its_code_and_its_face():
    for card in pack(BRITISH, Layout.SIX_HANDED):
        assert Card.parse(card.code) == Card.parse(card.face) == card


@pytest.mark.parametrize("text", ["", "J", "6h", "Jx", "Bh", "Jhh"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(IllegalCard, match="no such card"):
        Card.parse(text)


def test_only_the_benny_lacks_a_suit():
    with pytest.raises(IllegalCard):
        Card(Rank.ACE, None)


def test_a_suit_is_read_from_its_letter_its_name_or_its_symbol():
    assert {Suit.parse(text) for text in ("d", "Diamonds", "♦")} == {Suit.DIAMONDS}
    with pytest.raises(IllegalCard):
        Suit.parse("no trumps")


def test_the_left_bower_and_the_benny_count_as_trumps():
    assert Card.parse("Jd").suit_under(Suit.HEARTS) is Suit.HEARTS
    assert Card.parse("Jd").suit_under(Suit.SPADES) is Suit.DIAMONDS
    assert Card.parse("Qd").suit_under(Suit.HEARTS) is Suit.DIAMONDS
    assert [BENNY.suit_under(suit) for suit in Suit] == list(Suit)


@pytest.mark.parametrize(
    ("rules", "trumps", "layout", "order"),
    [
        (AMERICAN, Suit.HEARTS, Layout.FOUR_HANDED, "Jh Jd Ah Kh Qh Th 9h"),
        (AMERICAN, Suit.DIAMONDS, Layout.THREE_HANDED, "Jd Jh Ad Kd Qd Td 9d"),
        (BRITISH, Suit.CLUBS, Layout.FOUR_HANDED, "B Jc Js Ac Kc Qc Tc 9c"),
        (AMERICAN, Suit.SPADES, Layout.SIX_HANDED, "Js Jc As Ks Qs Ts 9s 8s 7s"),
    ],
)
def test_trumps_run_from_the_benny_through_the_bowers(rules, trumps, layout, order):
    assert [card.code for card in trump_order(rules, trumps, layout)] == order.split()


@pytest.mark.parametrize(
    ("codes", "cause"), [("Ah Kh Ah", "ace of hearts .* twice"), ("B", "24"), ("8c", "24")]
)
def test_cards_must_come_from_one_pack(codes, cause):
    with pytest.raises(IllegalCard, match=cause):
        check_cards(AMERICAN, map(Card.parse, codes.split()))


def test_diamonds_and_hearts_are_the_red_suits():
    assert [suit for suit in Suit if suit.is_red] == [Suit.DIAMONDS, Suit.HEARTS]
