from itertools import permutations

import pytest

from scoring import Layout, ScoringError, preset
from scoring.cards import Card, Suit
from scoring.referee import was_renege, who_wins

AMERICAN, BRITISH = preset("north-american"), preset("british")


def cards(codes):
    return [Card.parse(code) for code in codes.split()]


@pytest.mark.parametrize(
    ("trick", "winner", "face", "because"),
    [
        ("Ah Jd Kh 9h", 1, "J♦", "left bower and counts as a heart"),
        ("Ad Kd Jd", 2, "J♦", "Only the Benny and the right bower beat it"),
        ("Jd Ah Jh 9h", 2, "J♥", "The J♦ is the left bower, one place below"),
        ("Jh B", 1, "Benny", "above both bowers"),
        ("Ac Kc 9h As", 2, "9♥", "the only trump"),
        ("Ac Th 9h As", 1, "10♥", "the highest trump"),
        ("9c As Ad Js", 0, "9♣", "the suit led, clubs"),
    ],
)
def test_the_winner_of_a_trick_is_named_with_the_reason(trick, winner, face, because):
    ruling = who_wins(BRITISH, Suit.HEARTS, cards(trick))
    assert (ruling.winner, ruling.renege) == (winner, None)
    assert ruling.verdict == f"The {face} wins the trick."
    assert because in ruling.reason


@pytest.mark.parametrize("trick", ["Jh Jd", "Jd Ah"])
def test_a_pack_without_a_benny_hears_nothing_of_it(trick):
    assert "Benny" not in who_wins(AMERICAN, Suit.HEARTS, cards(trick)).reason


@pytest.mark.parametrize(
    ("led_played_held", "renege", "because"),
    [
        ("Ac 9s Tc", True, "Clubs were led, and the player held the 10♣"),
        ("Ac 9h Tc", True, "did not follow suit"),
        ("Ac 9c Tc", False, "the 9♣ follows suit"),
        ("Ac 9h Ts", False, "the 10♠ is not a club"),
        ("Ah 9s Jd", True, "left bower"),
        ("Ad Jd 9d", True, "left bower"),
        ("Jd 9d 9h", True, "left bower"),
        ("Ad 9s Jd", False, "left bower"),
        ("Ah Jd 9h", False, "left bower"),
        ("Ah 9s B", True, "The Benny is a trump"),
        ("B 9s Jd", True, "The Benny and the left bower"),
    ],
)
def test_a_renege_is_ruled_on_with_the_reason(led_played_held, renege, because):
    ruling = was_renege(BRITISH, Suit.HEARTS, *cards(led_played_held))
    assert (ruling.renege, ruling.winner) == (renege, None)
    assert (ruling.verdict == "That was a renege.") is renege
    assert because in ruling.reason


def test_the_left_bower_goes_unmentioned_when_it_makes_no_difference():
    assert "bower" not in was_renege(BRITISH, Suit.HEARTS, *cards("Ac 9s Jd")).reason


def test_every_reason_is_one_or_two_sentences():
    for three in permutations(cards("B Jh Jd Ah Ad 9d 9c"), 3):
        assert who_wins(BRITISH, Suit.HEARTS, three).reason.count(".") in (1, 2)
        assert was_renege(BRITISH, Suit.HEARTS, *three).reason.count(".") in (1, 2)


@pytest.mark.parametrize(
    ("three", "cause"), [("Ah 9c Ah", "twice"), ("Ah B 9c", "not in"), ("Ah 9c 7c", "not in")]
)
def test_a_card_given_twice_or_not_in_the_pack_is_refused(three, cause):
    with pytest.raises(ScoringError, match=cause):
        who_wins(AMERICAN, Suit.HEARTS, cards(three))
    with pytest.raises(ScoringError, match=cause):
        was_renege(AMERICAN, Suit.HEARTS, *cards(three))


@pytest.mark.parametrize("trick", ["", "Ah", "9c Tc Jc Qc Kc"])
def test_a_trick_must_fit_the_table(trick):
    with pytest.raises(ScoringError, match="from 2 to 4 cards"):
        who_wins(AMERICAN, Suit.HEARTS, cards(trick))


def test_six_players_may_play_sevens_and_eights():
    assert (
        who_wins(AMERICAN, Suit.HEARTS, cards("Ac Kc 8c 7h Qc 7c"), Layout.SIX_HANDED).winner == 3
    )


@pytest.mark.parametrize(("trick", "absent"), [("Jh Ah", "left bower"), ("B Ah", "bower")])
def test_a_bower_that_was_not_played_goes_unmentioned(trick, absent):
    assert absent not in who_wins(BRITISH, Suit.HEARTS, cards(trick)).reason


@pytest.mark.parametrize("trick", ["B Jh", "B Jd"])
def test_the_benny_is_said_to_beat_whichever_bower_was_played(trick):
    assert "above both bowers" in who_wins(BRITISH, Suit.HEARTS, cards(trick)).reason


@pytest.mark.parametrize("three", ["Ah 9s Kh", "Ah 9s Jd", "Ac 9s B", "Ah Kh B"])
def test_the_benny_goes_unmentioned_when_it_makes_no_difference(three):
    assert "is a trump" not in (reason := was_renege(BRITISH, Suit.HEARTS, *cards(three)).reason)
    assert "The Benny" not in reason


def test_the_right_bower_is_second_only_to_the_benny_where_there_is_one():
    assert "second only to the Benny" in who_wins(BRITISH, Suit.HEARTS, cards("Jh Ah")).reason


def test_the_card_held_goes_unmentioned_when_the_player_followed_suit():
    assert "bower" not in was_renege(BRITISH, Suit.HEARTS, *cards("Ah 9h Jd")).reason
