"""Ratings: a ridge Bradley-Terry fit, in which a side is as strong as its players added together.

A side's log-odds of winning are its strength less the other side's. All games weigh the same,
whatever their order. Nothing else in the rules uses floats. The sums are in `fitting`, which is
imported late, as numpy is slow to load.
"""

from collections.abc import Sequence

from scoring.standings.rating_values import RatedGame, Rating
from scoring.standings.results import E


def fit(games: Sequence[RatedGame[E]]) -> dict[E, Rating]:
    """Rate everyone who played. Memory grows with the square of the number of players."""
    from scoring.standings import fitting

    return fitting.fit(games)


def history(games: Sequence[RatedGame[E]], player: E, points: int = 12) -> list[tuple[int, Rating]]:
    """Return up to `points` pairs of an index and the player's rating in `fit(games[: index + 1])`.

    They are spread evenly over the player's own games. The last is taken after everyone's last
    game, so that a picture ends on the rating that is printed beside it.
    """
    from scoring.standings import fitting

    return fitting.history(games, player, points)
