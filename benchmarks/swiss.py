"""How long a Swiss round takes to draw, beside its target: `python -m benchmarks.swiss`."""

from collections.abc import Iterator
from random import Random
from statistics import median
from time import perf_counter

from league.pairing.seating import Seating
from league.pairing.swiss import next_round

TARGET_SECONDS = {256: 0.2, 1024: 2.0}
ROUNDS = 12
SEEDS = range(3)


def round_times(pairs: int, seed: int) -> Iterator[float]:
    """Play an event in which a coin decides each game, and time every draw."""
    random = Random(seed)
    scores = dict.fromkeys(range(pairs), 0)
    played: list[Seating] = []
    for rounds_left in range(ROUNDS, 0, -1):
        ranked = sorted(scores, key=lambda entrant: (-scores[entrant], random.random()))
        started = perf_counter()
        seating = next_round(ranked, scores, seed=seed, played=played, rounds_left=rounds_left)
        yield perf_counter() - started
        played.append(seating)
        for table in seating.tables:
            (winner,) = random.choice(table)
            scores[winner] += 2


def measure(pairs: int, target: float) -> None:
    times = [seconds for seed in SEEDS for seconds in round_times(pairs, seed)]
    print(
        f"{pairs:>5,} pairs, {len(times)} rounds: median {median(times):.3f} s, "
        f"slowest {max(times):.3f} s, target {target} s: "
        f"{'met' if max(times) <= target else 'MISSED'}"
    )


if __name__ == "__main__":
    # The first draw of a process also loads the matching library, which is timed by itself.
    print(f"Loading the matching library: {max(round_times(2, seed=0)):.3f} s")
    for pairs, target in TARGET_SECONDS.items():
        measure(pairs, target)
