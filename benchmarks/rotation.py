"""Rotating draws beside their targets: `python -m benchmarks.rotation`.

Figures are repeated partners / opponents / tablemates. Times are processor time, for the slowest
draw of a line. The ratio is to a random draw of the same night, timed in the same run, so it can
be compared between machines. A whole run takes about three minutes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from textwrap import fill
from time import process_time
from timeit import repeat
from typing import NamedTuple

from league.pairing.fairness import Fairness, fairness
from league.pairing.rotation import full_rounds, plan
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import Seating

Size = tuple[int, int]  # players, rounds

SHORT_NIGHTS = {
    (10, 8): (0, 19, 51),
    (14, 8): (0, 6, 53),
    (16, 8): (0, 9, 72),
    (18, 8): (0, 0, 41),
    (20, 8): (0, 0, 53),
    (22, 10): (0, 0, 74),
    (24, 8): (0, 0, 18),
    (27, 8): (0, 0, 0),
    (32, 10): (0, 0, 24),
    (40, 10): (0, 0, 0),
}
WHIST_SIZES = [count for count in range(4, 66) if count % 4 < 2]
RESEATINGS = [(9, 8), (12, 8), (16, 15), (24, 10), (32, 12), (40, 20), (64, 12), (200, 12)]
OPPONENTS_ALLOWANCE = 3
TARGET_SECONDS = 1


class Draw(NamedTuple):
    size: Size
    measure: Fairness
    seconds: float

    @property
    def repeats(self) -> tuple[int, int, int]:
        measure = self.measure
        return measure.partners.count, measure.opponents.count, measure.tablemates.count

    @property
    def excess(self) -> tuple[int, int]:
        partners, opponents = self.measure.partners, self.measure.opponents
        return partners.count - partners.bound, opponents.count - opponents.bound


class Line(NamedTuple):
    subject: str
    target: str
    reached: str
    slowest: Draw
    met: bool

    def __str__(self) -> str:
        seconds = self.slowest.seconds
        ratio = seconds / seconds_at_random(*self.slowest.size)
        verdict = "met" if self.met else "MISSED"
        columns = f"{self.subject:<36}{self.target:<28}{self.reached:<16}"
        return f"{columns}{seconds:>6.3f} s{ratio:>8,.0f}x  {verdict}"


def seconds_at_random(count: int, rounds: int) -> float:
    chance = Random(1)

    def shuffle() -> list[Seating]:
        return [in_fours(chance.sample(range(count), count)) for _ in range(rounds)]

    return min(repeat(shuffle, timer=process_time, number=10, repeat=5)) / 10


def draw(count: int, rounds: int, played: Sequence[Seating] = (), first: int = 0) -> Draw:
    started = process_time()
    coming = plan(range(first, first + count), rounds - len(played), seed=1, played=played)
    seconds = process_time() - started
    return Draw((count, rounds), fairness([*played, *coming]), seconds)


def figures(repeats: Iterable[int]) -> str:
    return " / ".join(map(str, repeats))


def summary(subject: str, target: str, draws: Sequence[Draw], met: Sequence[bool]) -> Line:
    slowest = max(draws, key=lambda one: one.seconds)
    return Line(subject, target, f"{sum(met)} of {len(met)}", slowest, all(met))


def full_rotations() -> Iterator[Line]:
    draws = [draw(count, full_rounds(count)) for count in WHIST_SIZES]
    perfect = [
        one.repeats[0] == 0
        and one.repeats[1] == one.measure.opponents.pairs
        and not any(one.excess)
        for one in draws
    ]
    yield summary("Full rotations, 4m and 4m+1 to 65", "partner once, oppose twice", draws, perfect)


def short_nights() -> Iterator[Line]:
    for (count, rounds), target in SHORT_NIGHTS.items():
        one = draw(count, rounds)
        met = all(reached <= most for reached, most in zip(one.repeats, target, strict=True))
        subject = f"{count} players, {rounds} rounds"
        yield Line(subject, figures(target), figures(one.repeats), one, met)

    draws = [draw(count, 8) for count in range(32, 51)]
    met_by = [not any(one.repeats) for one in draws]
    yield summary("32 to 50 players, 8 rounds", "0 / 0 / 0", draws, met_by)

    draws = [draw(count, 12) for count in range(50, 201)]
    met_by = [not any(one.repeats) and one.seconds <= TARGET_SECONDS for one in draws]
    yield summary("50 to 200 players, 12 rounds", "0 / 0 / 0, within 1 s", draws, met_by)
    largest = draws[-1]
    reached = figures(largest.repeats)
    yield Line("200 players, 12 rounds", "0 / 0 / 0, within 1 s", reached, largest, met_by[-1])


def other_sizes(subject: str, sizes: Iterable[Size]) -> Iterator[Line | str]:
    """One line for them all, then every miss."""
    draws = [draw(*size) for size in sizes]
    met = [one.excess[0] == 0 and one.excess[1] <= OPPONENTS_ALLOWANCE for one in draws]
    yield summary(subject, f"bounds + 0 / {OPPONENTS_ALLOWANCE}", draws, met)

    misses: defaultdict[int, list[str]] = defaultdict(list)
    for one, is_met in zip(draws, met, strict=True):
        if not is_met:
            count, rounds = one.size
            misses[count].append("{} rounds +{}/+{}".format(rounds, *one.excess))
    for count, nights in misses.items():
        yield fill(f"  {count} players: {', '.join(nights)}", 100, subsequent_indent=" " * 14)


def reseatings() -> Iterator[Line]:
    """A third of the way through, one player leaves and two arrive."""
    for count, rounds in RESEATINGS:
        played = plan(range(count), rounds, seed=1)[: rounds // 3]
        one = draw(count + 1, rounds, played, first=1)
        subject = f"Re-seating {count} players, {rounds} rounds"
        yield Line(subject, "within 1 s", figures(one.repeats), one, one.seconds <= TARGET_SECONDS)


def lines() -> Iterator[Line | str]:
    def sizes(counts: range, lengths: range) -> list[Size]:
        return [(count, rounds) for count in counts for rounds in lengths]

    yield from full_rotations()
    yield from short_nights()
    yield from reseatings()
    yield from other_sizes("1,000 players, 12 rounds", [(1000, 12)])
    yield from other_sizes(
        "Full rotations, other sizes to 65",
        [(count, full_rounds(count)) for count in range(4, 66) if count not in WHIST_SIZES],
    )
    yield from other_sizes("4 to 64 players, 1 to 12 rounds", sizes(range(4, 65), range(1, 13)))
    yield from other_sizes("4 to 50 players, 13 to 24 rounds", sizes(range(4, 51), range(13, 25)))


if __name__ == "__main__":
    print(f"{'':<36}{'Target':<28}{'Reached':<16}{'Slowest':>8}{'Ratio':>9}")
    for line in lines():
        print(line, flush=True)
