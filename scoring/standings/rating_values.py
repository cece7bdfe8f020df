"""The games that ratings are fitted to, and the ratings that come out."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, log, sqrt
from typing import Generic

from scoring.errors import ImpossibleScore
from scoring.standings.results import E

# How far strengths are assumed to differ, as a standard deviation. A player this much above
# average, among three average ones, wins 55% of games: euchre is mostly luck.
SPREAD = 0.2
# A rating is provisional until the games say more about it than that assumption does, which is
# when they have halved its variance. With changing partners that takes a little over 100 games.
SETTLED = SPREAD / sqrt(2)
CENTRE = 1500
SCALE = 400 / log(10)  # as in chess, 400 points between the sides are odds of ten to one


@dataclass(frozen=True, slots=True)
class RatedGame(Generic[E]):
    """A game to rate. `outcome` is the first side's: 1 for a win, 0.5 a draw, and 0 a loss.

    Leave out anyone who is not to be rated. They then count as an average player.
    """

    sides: tuple[tuple[E, ...], tuple[E, ...]]
    outcome: float | Fraction

    def __post_init__(self) -> None:
        if self.outcome not in (0, 0.5, 1):
            raise ImpossibleScore("A game is won (1), drawn (0.5) or lost (0).", "outcome")


@dataclass(frozen=True, slots=True)
class Rating:
    """A strength and its posterior standard deviation, both in log-odds."""

    strength: float
    uncertainty: float
    games: int
    provisional: bool

    @property
    def shown(self) -> int:
        return round(CENTRE + SCALE * self.strength)

    @property
    def margin(self) -> int:
        """The true rating is within this many points of `shown`, 19 times in 20."""
        return round(1.96 * SCALE * self.uncertainty)

    @property
    def wins_in_100(self) -> int:
        """With an average partner, against an average pair."""
        return round(100 / (1 + exp(-self.strength)))
