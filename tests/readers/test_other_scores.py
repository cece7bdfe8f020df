"""Scores below zero, halves, long matches and bids, as files have them."""

import pytest

from league.readers.records import UnreadableFile
from scoring import LeagueRules, preset
from scoring.match import check_match
from tests.readers.samples import read_file

SETS_COST = preset("progressive").but(euchre_deducts=True)


def read(text, rules=SETS_COST, games="any"):
    league = LeagueRules().lasting(games)
    return read_file(
        text.encode(), rules=rules, check=lambda *won: check_match(league, won)
    ).results


@pytest.mark.parametrize(
    "text",
    [
        "Side A,Side B,Points A,Points B\nAces,Kings,-2,9\n",
        "Side A;Side B;Points A;Points B\nAces;Kings;−2;9\n",
        "Side A,Side B,Score\nAces,Kings,−2 to 9\n",
        "Side A,Side B,Score\nAces,Kings,'-2-9\n",
    ],
)
def test_a_score_below_zero_is_read_only_where_the_rules_can_give_one(text):
    assert read(text).games[0].totals == (-2, 9)
    with pytest.raises(UnreadableFile, match="Row 2"):
        read(text, preset("progressive"))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Home,Away,Home games,Away games\nCrown,Globe,4.5,3.5\n", (4.5, 3.5)),
        ("Home;Away;Home games;Away games\nCrown;Globe;4,5;3,5\n", (4.5, 3.5)),
        ("Home,Away,Score\nCrown,Globe,4½-3½\n", (4.5, 3.5)),
        ("Home,Away,Score\nCrown,Globe,8 1/2 - ½\n", (8.5, 0.5)),
        ("Home,Away,Score\nCrown,Globe,135-35\n", (135, 35)),
        ("Crown 4½, Globe 3½\n", (4.5, 3.5)),
        ("Crown 4.5-3.5 Globe\n", (4.5, 3.5)),
        ("Crown 136 Globe 34\n", (136, 34)),
    ],
)
def test_a_match_can_be_long_and_have_halves(text, games):
    (match,) = read(text).matches
    assert (match.home, match.away, match.games) == ("Crown", "Globe", games)


def test_bids_are_read_under_bid_euchre_and_refused_under_other_rules():
    text = (
        "Side A,Side B,Hand,Caller,Bid,Tricks\nAces,Kings,1,Aces,5,6\nAces,Kings,2,Kings,Call 2,7\n"
    )
    (game,) = read(text, preset("bid-euchre", hands=2)).games
    assert [(hand.maker, hand.bid, hand.tricks) for hand in game.hands] == [
        (0, 5, 6),
        (1, "call-two", 7),
    ]
    with pytest.raises(UnreadableFile, match="Choose bid euchre"):
        read(text)
