"""What a file says, as plain values. Names are as the file spells them, one spelling each."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain

from league.readers.fitting import Fit
from scoring import Hand
from scoring.settings import Choice
from scoring.settlement import Settlement


class UnreadableFile(ValueError):
    """A file that cannot be trusted. Each problem names its row and its cause.

    `kind` is what it was being read as, if that much was known, and otherwise it `could_be` one
    of a few. `better_rules` are other rules that its games fit.
    """

    kind = ""
    could_be: tuple[str, ...] = ()
    better_rules: Fit | None = None

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = tuple(problems)


class Ending(Choice):
    """How a game ended, where neither its hands nor its totals say."""

    TIME = "time", "Time called"
    FORFEIT = "forfeit", "Forfeit"
    DOUBLE_FORFEIT = "double-forfeit", "Double forfeit"
    VOID = "void", "Void"


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    """One game, by its hands or else by its totals. It need not be finished.

    `sides` holds players' names, or one name a side where the file knows only pairs. Hands,
    `loners` and `first_dealer` refer to seats in the order of `scoring.table.clockwise(sides)`,
    in which a pair fills two. `leg` counts the games at one table within a round, and `start` is
    each side's handicap. `ending` is empty or an `Ending`, and a forfeit goes to the side
    `winner`, as does the deciding hand of level totals or of a game that time left level. Totals,
    and every ending but time, set aside any hands that were played.
    """

    round: int
    sides: tuple[tuple[str, ...], ...]
    hands: tuple[Hand, ...] = ()
    totals: tuple[int, ...] | None = None
    loners: tuple[int, ...] = ()
    division: str = ""
    table: int | None = None
    leg: int = 1
    first_dealer: int | None = None
    start: tuple[int, ...] = ()
    ending: str = ""
    winner: int | None = None
    # The seats of a side that has only one name. It is out of the repr, from which the digests of
    # files that were imported have been made.
    side_size: int = field(default=2, repr=False)

    @property
    def settlement(self) -> Settlement | None:
        if self.totals is None and not self.ending:
            return None
        return Settlement(self.ending or "totals", self.totals or (), self.loners, self.winner)


@dataclass(frozen=True, slots=True)
class SitOutRecord:
    round: int
    name: str
    division: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class CardRecord:
    """One player's own figures, or a pair's, with no word of who they played.

    Each of `rounds` holds points, `SAT_OUT`, or None if it was missed. A card that gives only its
    `total` has None for every round, and says how many it `sat_out`. `fraction` is the part of a
    point that a finished table adds to its whole points.
    """

    name: str
    rounds: tuple[int | str | None, ...]
    against: tuple[int | None, ...] = ()
    wins: int | None = None
    loners: int = 0
    division: str = ""
    is_pair: bool = False
    is_team: bool = field(default=False, repr=False)  # so “Rose & Crown” is not two people
    total: int | None = field(default=None, repr=False)
    sat_out: int = field(default=0, repr=False)
    fraction: Fraction = field(default=Fraction(0), repr=False)


@dataclass(frozen=True, slots=True)
class TieBreakRecord:
    """Two entrants with equal totals, whom the file ranks one above the other."""

    above: str
    below: str
    division: str = ""


@dataclass(frozen=True, slots=True)
class NightRecord:
    heading: str
    date: dt.date | None


@dataclass(frozen=True, slots=True)
class SignUpRecord:
    name: str
    partner: str = ""
    contact: str = ""


@dataclass(frozen=True, slots=True)
class AdjustmentRecord:
    """Points that an organiser gave, or took away, outside any game."""

    name: str
    points: int
    reason: str
    division: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchRecord:
    """A league match. `games` is home then away, or None while it has no score.

    `walkover` is the side that was given the match: 0 at home, and 1 away. In a double forfeit,
    neither was.
    """

    home: str
    away: str
    games: tuple[float, float] | None
    date: dt.date | None = None
    division: str = ""
    walkover: int | None = field(default=None, repr=False)
    is_double_forfeit: bool = field(default=False, repr=False)

    @property
    def is_given_up(self) -> bool:
        return self.walkover is not None or self.is_double_forfeit

    @property
    def has_result(self) -> bool:
        return self.games is not None or self.is_given_up

    def reversed(self) -> "MatchRecord":
        """The same result with the other team at home."""
        games = self.games and (self.games[1], self.games[0])
        walkover = None if self.walkover is None else 1 - self.walkover
        return replace(self, home=self.away, away=self.home, games=games, walkover=walkover)


@dataclass(frozen=True, slots=True, kw_only=True)
class ResultsFile:
    """Nobody plays twice in one leg of a round of `games`.

    With `nights`, each round of the `cards` is the total of one of them.
    """

    games: tuple[GameRecord, ...] = ()
    sit_outs: tuple[SitOutRecord, ...] = ()
    adjustments: tuple[AdjustmentRecord, ...] = ()
    matches: tuple[MatchRecord, ...] = ()
    warnings: tuple[str, ...] = ()
    cards: tuple[CardRecord, ...] = ()
    nights: tuple[NightRecord, ...] = ()
    tie_breaks: tuple[TieBreakRecord, ...] = ()
    date: dt.date | None = None

    @property
    def names(self) -> list[str]:
        """Of the players, pairs or teams that have a result, once each."""
        in_games = chain.from_iterable(side for game in self.games for side in game.sides)
        teams = (team for match in self.matches for team in (match.home, match.away))
        return list(dict.fromkeys([*in_games, *teams, *(card.name for card in self.cards)]))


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
    email: str = ""
