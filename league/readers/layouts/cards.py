"""A player's card for one round, as a row of a club's sheet gives it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from league.readers import cells
from league.readers.headings import DATE, DIVISION, ROUND, Entry, Kind
from league.readers.report import BadRow, quoted

_POINTS = "score|points|pts"
_CALLED = "called|call|caller|maker|bid"
_SEATS = ("name", "partner", "opponent 1", "opponent 2")


class Call(Enum):
    WITH_PARTNER = auto()
    ALONE = auto()


_CALLS = {
    **dict.fromkeys(["", "-", "0", "n", "no", "false"]),
    **dict.fromkeys(["v", "✓", "✔", "√", "c", "y", "yes", "true", "called"], Call.WITH_PARTNER),
    **dict.fromkeys(["x", "a", "l", "alone", "loner"], Call.ALONE),
}


def hand_numbers(fields: Collection[str]) -> list[int]:
    return sorted(int(field.removeprefix("hand ")) for field in fields if field.startswith("hand "))


SCORECARDS = Kind(
    fields={
        "division": DIVISION,
        "round": ROUND,
        "date": DATE,
        "game": "game( no| number)?",
        "name": "(your |player )?name|player",
        "partner": "partner( s)?( name)?",
        "opponent 1": "opp(onent)? (1|a|one)|(first|left) opponent",
        "opponent 2": "opp(onent)? (2|b|two)|(second|right) opponent",
        "opponent": "opp(onent)?",
        "call": rf"(?=.*\b({_CALLED})\b)(({_CALLED}) )?((hand|h) )?(?P<n>\d+)( ({_CALLED}))?",
        "hand": rf"(({_POINTS}) )?(hand|h) (?P<n>\d+)( ({_POINTS}))?",
        "total": f"total( ({_POINTS}))?",
        "score": f"({_POINTS})( for)?",
    },
    is_complete=lambda fields: (
        all(seat in fields for seat in _SEATS)
        and ("round" in fields or "game" in fields)
        and bool(hand_numbers(fields) or "total" in fields or "score" in fields)
    ),
    names=_SEATS,
    pairs={"opponent": ("opponent 1", "opponent 2")},
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """`points` are the side's, hand by hand, and `calls` are the player's own.

    `total` is None on a card that is not filled in.
    """

    row: int
    round: int
    division: str
    name: str
    partner: str
    opponents: tuple[str, str]
    points: tuple[int, ...] = ()
    calls: tuple[Call | None, ...] = ()
    total: int | None = None

    @property
    def names(self) -> tuple[str, str, str, str]:
        return self.name, self.partner, *self.opponents

    @property
    def sits_out(self) -> bool:
        named = [name for name in self.opponents if name] or [self.partner]
        return all(map(cells.is_bye, named))


def read_card(entry: Entry, hands: list[int], *, signed: bool = False) -> Card:
    """A sheet's own totals are often wrong, so they count only where it has no hands."""
    points = tuple(_points(entry[f"hand {hand}"], hand, signed) for hand in hands)
    if hands:
        total = sum(points) if any(points) else None
    else:
        written = entry["score"] or entry["total"]
        total = None if cells.is_blank(written) else cells.points(written, signed=signed)
    return Card(
        row=entry.number,
        round=cells.round_number(entry["round" if "round" in entry.cells else "game"]),
        division=cells.division(entry["division"]),
        name=cells.name(entry["name"], "player’s name"),
        partner=cells.label(entry["partner"], "partner"),
        opponents=(
            cells.label(entry["opponent 1"], "opponent"),
            cells.label(entry["opponent 2"], "opponent"),
        ),
        points=points,
        calls=tuple(_call(entry[f"call {hand}"], hand) for hand in hands),
        total=total,
    )


@lru_cache  # a sheet is mostly the same few scores, over and over
def _points(cell: str, hand: int, signed: bool) -> int:
    return (
        0 if cells.is_blank(cell) else cells.points(cell, f"score for hand {hand}", signed=signed)
    )


def _call(cell: str, hand: int) -> Call | None:
    if (mark := cell.casefold()) not in _CALLS:
        raise BadRow(
            f"Hand {hand} is marked {quoted(cell)}. Mark a call with v, and a lone call with x."
        )
    return _CALLS[mark]
