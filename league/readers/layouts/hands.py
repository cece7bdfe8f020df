"""The layout with a row for each hand, and what one of its rows says.

Every row names its game in full, so the rows can be sorted or filtered. What is not a hand, such
as a handicap, a forfeit or a sit-out, is a row too, and says so under “Outcome”.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from league.readers import cells
from league.readers.headings import Entry, Kind, plain
from league.readers.layouts.games import GAMES, seating_in
from league.readers.layouts.seats import Seats
from league.readers.records import Ending
from league.readers.report import BadRow, quoted
from scoring import Hand, Outcome, Rules, hand_from_points
from scoring.facts import ONLY_POINTS, Bid, LoneBid, check_shape
from scoring.settings import Choice
from scoring.variants import variant_of
from scoring.wording import listed

POINTS_FIELDS = ("points a", "points b", "points c")

_ONLY_OF_GAMES = ("side c", "points c", "note")
_SIDE = "(team|pair|side)"

HANDS = Kind(
    fields={
        "table": "(table|tbl)( no| number)?",
        "game": "(game|leg)( no| number)?",
        "hand": "(hand|deal)( no| number)?",
        "outcome": "(hand )?(outcome|result)|what happened",
        "caller": "caller|called( by)?|maker|made by|bidder|who called",
        "alone": "(went |going |who went )?alone|loner|lone player",
        "also alone": "also alone|defended alone|lone defender",
        "tricks": "(makers? (s )?)?tricks( taken| won)?",
        "bid": "(winning |high |highest )?bid|contract",
        "offender": "offender|reneged( by)?|who reneged",
        "dealer": "(first )?dealer",
        "winner": "awarded to|winners?|won by",
        "reason": "reason",
        "side size": "side size",
        "a3": f"({_SIDE} [a1]|a) (player )?3",
        "b3": f"({_SIDE} [b2]|b) (player )?3",
        "c1": f"{_SIDE} [c3]( (player )?1)?|c (player )?1",
        "points c": f"(points|pts|score) [c3]|({_SIDE} )?[c3] (points|pts|score)",
        **{name: words for name, words in GAMES.fields.items() if name not in _ONLY_OF_GAMES},
    },
    is_complete=lambda fields: "hand" in fields and bool(seating_in(fields)),
    # With these two, neither a last hand in figures nor a player called Sum is a totals row.
    names=(*GAMES.names, "hand", "outcome"),
    pairs=GAMES.pairs,
)


class Remark(Choice):
    """What a row may record besides a hand or an `Ending`."""

    HANDICAP = "handicap", "Handicap"
    TOTALS = "totals", "Final score"
    UNFINISHED = "unfinished", "Unfinished"
    SIT_OUT = "sit-out", "Sat out"
    ADJUSTMENT = "adjustment", "Adjustment"


Said = Outcome | Ending | Remark

_LONE_MARCH = "lone march|loner( made)?"
_OTHER_WORDS: Mapping[Said, str] = {
    Outcome.MADE: "make|point",
    Outcome.MARCH: f"marched|sweep|all (five|5)|{_LONE_MARCH}",
    Outcome.EUCHRED: "euchre|set",
    Outcome.RENEGE: "reneged|revoked?",
    Outcome.THROWN_IN: "(all )?pass(ed)?|passed out",
    Remark.TOTALS: "final|total",
    Remark.SIT_OUT: "bye|sits out|sitting out",
}
_ALL_SAID: tuple[Said, ...] = (*Outcome, *Ending, *Remark)
_YES = frozenset({"y", "yes", "true", "1", "x", "✓", "✔", "alone"})


@lru_cache
def what_is_said(cell: str) -> Said | None:
    if not (words := plain(cell)):
        return None
    for said in _ALL_SAID:
        if words in (plain(said), plain(said.label)):
            return said
        if re.fullmatch(_OTHER_WORDS.get(said, ""), words):
            return said
    choices = listed(said.label for said in _ALL_SAID)
    raise BadRow(f"The outcome {quoted(cell)} is not known. The outcomes are {choices}.")


def serial(cell: str, what: str) -> int:
    """The number of a table, a game or a hand, which may repeat its word: “Table 3”."""
    number = cells.figure(cell.casefold().removeprefix(what).strip(), what)
    if number < 1:
        raise BadRow(f"{what.capitalize()}s are numbered from 1, but this is {what} {number}.")
    return number


def points_in(entry: Entry, seats: Seats) -> tuple[int, ...] | None:
    """Each side's points, if the row gives any."""
    written = [entry[field] for field in POINTS_FIELDS[: len(seats.sides)]]
    if all(map(cells.is_blank, written)):
        in_one_cell = len(written) == 2 and not entry["score"].isdecimal()
        return cells.score((entry["score"],), signed=True) if in_one_cell else None
    return tuple(0 if cells.is_blank(cell) else cells.figure(cell, "score") for cell in written)


def hand_in(entry: Entry, outcome: Outcome | None, seats: Seats, rules: Rules) -> Hand:
    """The hand on a row. With no outcome in words, its tricks or else its points tell."""
    maker = seats.seat(entry["caller"], "caller")
    alone = _alone(entry, maker, seats)
    tricks = (
        None if cells.is_blank(entry["tricks"]) else cells.figure(entry["tricks"], "trick count")
    )
    offender = seats.seat(entry["offender"], "player who reneged")
    variant, bid = variant_of(rules), None
    if variant.both_sides_score:
        bid = _bid(entry["bid"])
    elif entry["bid"] and tricks is not None:
        raise BadRow("This hand has a bid. Choose bid euchre’s rules, or leave that column out.")
    if outcome is None and offender is not None:
        outcome = Outcome.RENEGE
    elif outcome is None and tricks is not None:
        outcome = variant.outcome_of(rules, tricks, bid)
    if outcome is None:
        return _hand_by_points(points_in(entry, seats), maker, alone, seats, rules)
    side, points = _scorer(points_in(entry, seats)) if outcome in ONLY_POINTS else (None, None)
    hand = Hand(outcome, maker, alone, tricks, offender, side, points, bid)
    check_shape(hand, seats.layout)
    return hand


def _bid(cell: str) -> Bid | None:
    if cells.is_blank(cell):
        return None
    lone = [
        bid for bid in LoneBid if plain(bid) == plain(cell).replace("2", "two").replace("1", "one")
    ]
    return lone[0] if lone else cells.figure(cell, "bid")


def _alone(entry: Entry, maker: int | None, seats: Seats) -> tuple[int, ...]:
    first = entry["alone"]
    ticked = first.casefold() in _YES and seats.find(first) is None
    if ticked or (not first and re.fullmatch(_LONE_MARCH, entry["outcome"].casefold())):
        if maker is None:
            raise BadRow("Somebody went alone, but the caller is missing.")
        first = seats.names[maker]
    found = (seats.seat(cell, "lone player") for cell in (first, entry["also alone"]))
    return tuple(seat for seat in found if seat is not None)


def _hand_by_points(
    points: Sequence[int] | None,
    maker: int | None,
    alone: tuple[int, ...],
    seats: Seats,
    rules: Rules,
) -> Hand:
    if points is None:
        raise BadRow("Say how the hand ended: give its outcome, or each side’s points.")
    if alone not in ((), (maker,)):
        raise BadRow("Somebody other than the caller went alone, so give the hand’s outcome.")
    return hand_from_points(rules, points, maker=maker, alone=bool(alone), layout=seats.layout)


def _scorer(points: Sequence[int] | None) -> tuple[int, int]:
    scorers = [(side, scored) for side, scored in enumerate(points or ()) if scored]
    if len(scorers) != 1:
        raise BadRow("For a penalty, or for points only, give points to exactly one side.")
    return scorers[0]
