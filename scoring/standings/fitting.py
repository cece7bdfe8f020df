"""The arithmetic of `ratings`. It alone needs numpy, which is loaded with it when first wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from scoring.standings.rating_values import SETTLED, SPREAD, RatedGame, Rating
from scoring.standings.results import E

_RIDGE = 1 / SPREAD**2
_TOLERANCE = 1e-6
_MOST_STEPS = 100

Vector = NDArray[np.float64]


def fit(games: Sequence[RatedGame[E]]) -> dict[E, Rating]:
    numbers, model = model_of(games)
    if not numbers:
        return {}
    strengths = model.most_likely(np.zeros(model.size))
    # The whole inverse, not one over the diagonal: partners who never part cannot be told apart.
    variances = np.linalg.inv(model.precision(model.weights(strengths))).diagonal()
    played = model.games_played()
    return {player: _rating(strengths[n], variances[n], played[n]) for player, n in numbers.items()}


def history(games: Sequence[RatedGame[E]], player: E, points: int) -> list[tuple[int, Rating]]:
    numbers, model = model_of(games)
    if player not in numbers or points < 1:
        return []
    number = numbers[player]
    own = np.flatnonzero((model.seats == number).any(axis=0))
    own[-1] = len(games) - 1
    stops = np.linspace(len(own) - 1, 0, min(points, len(own))).round().astype(int)[::-1]

    unit, strengths = np.zeros(model.size), np.zeros(model.size)
    unit[number] = 1
    ratings = []
    for stop in stops:
        index = int(own[stop])
        so_far = model.first(index + 1)
        strengths = so_far.most_likely(strengths)
        variance = so_far.solve(so_far.weights(strengths), unit)[number]
        ratings.append((index, _rating(strengths[number], variance, stop + 1)))
    return ratings


def _rating(strength: float, variance: float, games: int) -> Rating:
    uncertainty = sqrt(variance)
    return Rating(float(strength), uncertainty, int(games), uncertainty > SETTLED)


@dataclass(frozen=True, slots=True)
class Model:
    """The games as arrays: a row for each seat, and a column for each game.

    `seats` holds players' numbers. `signs` is 1 on the first side, -1 on the second, and 0 where a
    side is short; such a seat holds the last number, which is nobody's.
    """

    seats: NDArray[np.intp]
    signs: Vector
    outcomes: Vector
    size: int

    def first(self, games: int) -> "Model":
        seats, signs = self.seats[:, :games].copy(), self.signs[:, :games].copy()
        return replace(self, seats=seats, signs=signs, outcomes=self.outcomes[:games])

    def games_played(self) -> NDArray[np.intp]:
        # Someone listed twice in a game, as a pair that fills two seats is, played it once.
        seats = np.sort(self.seats, axis=0)
        return np.bincount(seats[np.diff(seats, axis=0, prepend=-1) > 0], minlength=self.size)

    def leads(self, strengths: Vector) -> Vector:
        """By how much the first side is the stronger, in each game."""
        return np.asarray(np.einsum("sg,sg->g", strengths[self.seats], self.signs))

    def by_player(self, by_seat: Vector) -> Vector:
        return np.asarray(np.bincount(self.seats.ravel(), by_seat.ravel(), self.size), float)

    def chances(self, strengths: Vector) -> Vector:
        return np.asarray((1 + np.tanh(self.leads(strengths) / 2)) / 2)

    def weights(self, strengths: Vector) -> Vector:
        """How much each game says: most when it could go either way."""
        chances = self.chances(strengths)
        return chances * (1 - chances)

    def misfit(self, strengths: Vector) -> float:
        leads = self.leads(strengths)
        surprise = (np.logaddexp(0, leads) - self.outcomes * leads).sum()
        return float(surprise + _RIDGE * (strengths @ strengths) / 2)

    def most_likely(self, strengths: Vector) -> Vector:
        """Newton's method, from the strengths given."""
        misfit = self.misfit(strengths)
        for _ in range(_MOST_STEPS):
            luck = self.outcomes - self.chances(strengths)
            slope = self.by_player(self.signs * luck) - _RIDGE * strengths
            step = self.solve(self.weights(strengths), slope, within=1e-2)
            # From a warm start, a whole step can overshoot.
            while np.abs(step).max() > _TOLERANCE:
                if (after := self.misfit(strengths + step)) <= misfit:
                    break
                step /= 2
            else:
                return strengths + step
            strengths, misfit = strengths + step, after
        return strengths

    def solve(self, weights: Vector, target: Vector, within: float = _TOLERANCE) -> Vector:
        """Solve `precision(weights) @ x == target` by conjugate gradients, without the matrix."""
        weighted = self.signs * weights
        diagonal = self.by_player(self.signs * weighted) + _RIDGE
        found, rest, direction = np.zeros(self.size), target, target / diagonal
        error = rest @ direction
        enough = error * within**2
        while error > enough:
            image = self.by_player(weighted * self.leads(direction)) + _RIDGE * direction
            length = error / (direction @ image)
            found, rest = found + length * direction, rest - length * image
            error, before = rest @ (rest / diagonal), error
            direction = rest / diagonal + error / before * direction
        return found

    def precision(self, weights: Vector) -> Vector:
        """The inverse of the posterior's covariance."""
        matrix = np.diag(np.full(self.size, _RIDGE))
        for players, signs in zip(self.seats, self.signs, strict=True):
            cells = players * self.size + self.seats
            np.add.at(matrix.ravel(), cells.ravel(), (signs * weights * self.signs).ravel())
        return matrix


def model_of(games: Sequence[RatedGame[E]]) -> tuple[dict[E, int], Model]:
    sides = [side for game in games for side in game.sides]
    numbers: dict[E, int] = {}
    seated = [numbers.setdefault(player, len(numbers)) for side in sides for player in side]
    sizes = np.fromiter(map(len, sides), np.intp)
    width = sizes.max(initial=0)
    taken = (np.arange(width) < sizes[:, None]).reshape(len(games), 2 * width)
    seats = np.full(taken.shape, len(numbers))
    seats[taken] = seated
    signs = taken * np.repeat([1.0, -1.0], width)
    outcomes = np.array([game.outcome for game in games], float)
    return numbers, Model(seats.T.copy(), signs.T.copy(), outcomes, len(numbers) + 1)
