"""How long a season takes to draw, for 50 teams and for 500: `python -m benchmarks.fixtures`."""

from collections.abc import Sequence
from itertools import count, islice
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from league.pairing.fixtures import draw_fixtures

SEEDS = range(21)
# For every 50 teams: five divisions, twelve pubs with two teams and room for one match, and three
# with three teams and room for two. The other teams have a pub to themselves.
DIVISION_SIZES = [11, 10, 10, 10, 9]
PUB_SIZES = [2] * 12 + [3] * 3 + [1] * 17


class MadeUpLeague(NamedTuple):
    divisions: Sequence[Sequence[int]]
    venues: dict[int, int]
    capacity: dict[int, int]


def made_up_league(teams: int, seed: int) -> MadeUpLeague:
    """A multiple of 50 teams, whose pubs are shared across all the divisions."""
    scale, numbers = teams // sum(DIVISION_SIZES), count()
    divisions = [list(islice(numbers, size)) for size in DIVISION_SIZES * scale]
    pubs = dict(enumerate(PUB_SIZES * scale))
    homes = [pub for pub, size in pubs.items() for _ in range(size)]
    Random(seed).shuffle(homes)
    capacity = {pub: max(1, size - 1) for pub, size in pubs.items()}
    return MadeUpLeague(divisions, dict(enumerate(homes)), capacity)


def measure(teams: int) -> float:
    """Print the times for this many teams, and return the median in seconds."""
    times, clean = [], 0
    for seed in SEEDS:
        league = made_up_league(teams, seed)
        started = perf_counter()
        season = draw_fixtures(*league, seed=seed)
        times.append(perf_counter() - started)
        clean += not season.clashes
    print(
        f"{teams:>3} teams: median {median(times) * 1000:.1f} ms, "
        f"slowest {max(times) * 1000:.1f} ms, {clean} of {len(SEEDS)} leagues without a clash"
    )
    return median(times)


if __name__ == "__main__":
    small, large = measure(50), measure(500)
    print(f"Ten times the teams take {large / small:.1f} times as long.")
