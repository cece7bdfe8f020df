"""Whether ratings find planted skill, and how fast: `python -m benchmarks.ratings`.

Set OPENBLAS_NUM_THREADS=1 to measure one core.
"""

import resource
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import correlation, fmean, median
from time import perf_counter

from scoring.standings.rating_values import RatedGame
from scoring.standings.ratings import fit, history

TARGET_CORRELATION = 0.85  # at 400 games each
PLAYERS = 100
SEEDS = range(20)
# A player one standard deviation above average, among average ones, wins 55% of games.
PLANTED_SPREAD = 0.2


def simulate(
    players: int, games_each: int, seed: int, spread: float = PLANTED_SPREAD
) -> tuple[list[float], list[RatedGame[int]]]:
    """Plant a skill in each player, then play rounds with partners and opponents drawn by lot."""
    random = Random(seed)
    skills = [random.gauss(0, spread) for _ in range(players)]
    room, games = list(range(players)), []
    for _ in range(games_each):
        random.shuffle(room)
        for a, b, c, d in zip(*[iter(room)] * 4, strict=False):
            chance = 1 / (1 + exp(skills[c] + skills[d] - skills[a] - skills[b]))
            games.append(RatedGame(((a, b), (c, d)), int(random.random() < chance)))
    return skills, games


@dataclass(frozen=True)
class Recovery:
    """A correlation for each club, and shares of all their players."""

    correlations: list[float]
    within_margin: float
    provisional: float


def recovery(games_each: int, seeds: Iterable[int], spread: float = PLANTED_SPREAD) -> Recovery:
    correlations, inside, provisional = [], [], []
    for seed in seeds:
        skills, games = simulate(PLAYERS, games_each, seed, spread)
        ratings = [rating for _, rating in sorted(fit(games).items())]
        correlations.append(correlation(skills, [rating.strength for rating in ratings]))
        for skill, rating in zip(skills, ratings, strict=True):
            inside.append(abs(skill - rating.strength) <= 1.96 * rating.uncertainty)
            provisional.append(rating.provisional)
    return Recovery(correlations, fmean(inside), fmean(provisional))


def report(games_each: int, spread: float = PLANTED_SPREAD) -> float:
    found = recovery(games_each, SEEDS, spread)
    mean = fmean(found.correlations)
    print(
        f"spread {spread:.2f}, {games_each:>3} games each: correlation {mean:.2f} "
        f"({min(found.correlations):.2f} to {max(found.correlations):.2f}), "
        f"{found.within_margin:.1%} within the 95% margin, {found.provisional:.0%} provisional"
    )
    return mean


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        started = perf_counter()
        work()
        times.append(perf_counter() - started)
    return median(times)


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def speed(players: int, games_each: int) -> None:
    _, games = simulate(players, games_each, seed=0)
    before = peak_megabytes()
    print(
        f"{len(games):>7,} games, {players:>5,} players: fit {seconds(lambda: fit(games)):.2f} s, "
        f"history {seconds(lambda: history(games, 0)):.2f} s, "
        f"peak memory up {peak_megabytes() - before:.0f} MB"
    )


if __name__ == "__main__":
    speed(100, 200)
    speed(2000, 200)
    print(f"{len(SEEDS)} clubs of {PLAYERS} players:")
    for games_each in (24, 100, 120):
        report(games_each)
    met = report(400) >= TARGET_CORRELATION
    print(f"Target {TARGET_CORRELATION} at 400 games each: {'met' if met else 'MISSED'}")
    print("When skill varies less, or more, than the fit assumes:")
    for spread in (0.1, 0.3):
        for games_each in (100, 400):
            report(games_each, spread)
