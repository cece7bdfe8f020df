"""What a file says, as plain values. Names are as the file spells them, one spelling each."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from scoring import Hand


class UnreadableFile(ValueError):
    """A file that cannot be trusted. Each problem names its row and its cause."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = tuple(problems)


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    """One game, by its hands or else by its totals.

    `sides` holds players' names, or one name a side where the file knows only pairs. Hands and
    `loners` refer to seats in the order of `scoring.table.clockwise(sides)`.
    """

    round: int
    sides: tuple[tuple[str, ...], ...]
    hands: tuple[Hand, ...] = ()
    totals: tuple[int, ...] | None = None
    loners: tuple[int, ...] = ()
    division: str = ""


@dataclass(frozen=True, slots=True)
class SitOutRecord:
    round: int
    name: str
    division: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchRecord:
    """A league match. `games` is home then away, or None while it has no result."""

    home: str
    away: str
    games: tuple[int, int] | None
    date: dt.date | None = None
    division: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class ResultsFile:
    """Nobody plays twice in one round of `games`."""

    games: tuple[GameRecord, ...] = ()
    sit_outs: tuple[SitOutRecord, ...] = ()
    matches: tuple[MatchRecord, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class TeamRecord:
    """A league team. `capacity` is how many matches its venue can hold on one night."""

    name: str
    division: str
    venue: str
    capacity: int = 1
    captain: str = ""
    phone: str = ""
    players: tuple[str, ...] = ()
