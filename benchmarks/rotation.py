"""Rotating draws beside their targets: `python -m benchmarks.rotation`.

Figures are repeated partners / opponents / tablemates. Times are processor time.
"""

from collections.abc import Iterable, Iterator, Sequence
from time import process_time
from typing import NamedTuple

from league.pairing.fairness import Fairness, fairness
from league.pairing.rotation import full_rounds, plan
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
    seconds: float
    met: bool

    def __str__(self) -> str:
        verdict = "met" if self.met else "MISSED"
        columns = f"{self.subject:<36}{self.target:<32}{self.reached:<18}"
        return f"{columns}{self.seconds:>6.2f} s  {verdict}"


def draw(count: int, rounds: int, played: Sequence[Seating] = (), first: int = 0) -> Draw:
    started = process_time()
    coming = plan(range(first, first + count), rounds - len(played), seed=1, played=played)
    seconds = process_time() - started
    return Draw((count, rounds), fairness([*played, *coming]), seconds)


def figures(repeats: Iterable[int]) -> str:
    return " / ".join(map(str, repeats))


def summary(subject: str, target: str, draws: Sequence[Draw], met: Sequence[bool]) -> Line:
    slowest = max(one.seconds for one in draws)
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
        yield Line(subject, figures(target), figures(one.repeats), one.seconds, met)

    draws = [draw(count, 8) for count in range(32, 51)]
    met_by = [not any(one.repeats) for one in draws]
    yield summary("32 to 50 players, 8 rounds", "0 / 0 / 0", draws, met_by)

    draws = [draw(count, 12) for count in range(50, 201)]
    met_by = [not any(one.repeats) and one.seconds <= 1 for one in draws]
    yield summary("50 to 200 players, 12 rounds", "0 / 0 / 0, within 1 s", draws, met_by)


def other_sizes(subject: str, sizes: Iterable[Size]) -> Iterator[Line]:
    """One line for them all, then one for each that misses."""
    draws = [draw(*size) for size in sizes]
    met = [one.excess[0] == 0 and one.excess[1] <= OPPONENTS_ALLOWANCE for one in draws]
    yield summary(subject, f"bounds + 0 / {OPPONENTS_ALLOWANCE}", draws, met)
    for one, is_met in zip(draws, met, strict=True):
        if not is_met:
            size = "  {} players, {} rounds".format(*one.size)
            yield Line(size, "", f"bounds + {figures(one.excess)}", one.seconds, met=False)


def reseatings() -> Iterator[Line]:
    """A third of the way through, one player leaves and two arrive."""
    for count, rounds in RESEATINGS:
        played = plan(range(count), rounds, seed=1)[: rounds // 3]
        one = draw(count + 1, rounds, played, first=1)
        subject = f"Re-seating {count} players, {rounds} rounds"
        yield Line(subject, "within 1 s", figures(one.repeats), one.seconds, one.seconds <= 1)


def lines() -> Iterator[Line]:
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
    print(f"{'':<36}{'Target':<32}{'Reached':<18}{'Slowest':>8}")
    for line in lines():
        print(line, flush=True)
