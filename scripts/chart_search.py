"""The search for one chart: from its neighbours, under each symmetry, and from nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from league.pairing.fairness import fairness
from league.pairing.rotation.catalogue import Row
from league.pairing.rotation.tables import in_fours
from scripts.chart_annealing import Annealer, Schedule
from scripts.chart_symmetry import Symmetry, symmetries
from scripts.chart_tabu import Tabu

Excess = tuple[int, int, int]

AT_THE_BOUND: Excess = (0, 0, 0)

_TABLEMATES_FIRST = Schedule(partner=12, opponent=12, tablemate=30, hot=8, cold=2.5)
_BALANCED = Schedule(partner=30, opponent=22, tablemate=12, hot=6, cold=2.5)
_OPPONENTS_FIRST = Schedule(partner=28, opponent=30, tablemate=1, hot=7.5, cold=3.5)
_POLISH = Schedule(partner=400, opponent=100, tablemate=10, hot=3, cold=1)
_POLISH_STEPS_A_SEAT = 60
_HEATS = 4
_TABU_TURNS = 100_000
_STEPS_A_TABU_TURN = 200  # they take about as long


class Found(NamedTuple):
    """A chart, and how far its repeated partners, opponents and tablemates exceed their bounds."""

    excess: Excess
    rows: list[Row]

    @classmethod
    def measured(cls, rows: list[Row]) -> "Found":
        measure = fairness([in_fours(row) for row in rows])
        partners, opponents, tablemates = (
            repeats.count - repeats.bound
            for repeats in (measure.partners, measure.opponents, measure.tablemates)
        )
        return cls((partners, opponents, tablemates), rows)


def search(
    count: int, rounds: int, neighbours: Sequence[list[Row]], steps: int, chance: Random
) -> Iterator[Found]:
    """Every chart found in about so many steps. `neighbours` are a round longer or shorter."""
    for rows in neighbours:
        yield _polished(rows[:rounds], rounds, chance)
        yield _reworked(rows[:rounds], rounds, steps // 10, chance)
    yield from _contest(count, rounds, steps // 2, chance)
    for _ in range(2):
        first = chance.sample(range(count), count)
        yield _reworked([first], rounds, steps // 5, chance)


def tabu_search(count: int, rounds: int, steps: int, chance: Random) -> Iterator[Found]:
    """A chart from each of several tabu searches, for when `search` leaves opponents repeated."""
    turns = steps // _STEPS_A_TABU_TURN
    runs = max(1, turns // _TABU_TURNS)
    for _ in range(runs):
        opening = _extended([chance.sample(range(count), count)], rounds, chance)
        yield _polished(Tabu(opening).run(turns // runs, chance), rounds, chance)


def _contest(count: int, rounds: int, steps: int, chance: Random) -> Iterator[Found]:
    """Symmetries compete in heats, and the best third go through to a longer turn."""
    field = [s for s in symmetries(count, rounds) if _opening(s, rounds, chance)]
    records: dict[Symmetry, Excess] = {}
    for _ in range(_HEATS):
        for symmetry in field:
            for found in _attempts(symmetry, rounds, steps // _HEATS // len(field), chance):
                records[symmetry] = min(found.excess, records.get(symmetry, found.excess))
                yield found
        field = sorted((s for s in field if s in records), key=records.__getitem__)
        field = field[: max(2, len(field) // 3)]


def _attempts(symmetry: Symmetry, rounds: int, steps: int, chance: Random) -> Iterator[Found]:
    """Several short runs where the search is small, and one long run where it is large."""
    seats = symmetry.count * max(1, rounds // symmetry.order)
    runs = max(1, steps // (300 * seats**2))
    for _ in range(runs):
        if opening := _opening(symmetry, rounds, chance):
            schedule = _schedule(symmetry.count, rounds, chance)
            rows = Annealer(opening, symmetry, schedule).run(steps // runs, chance)
            yield _polished(_fair_order(symmetry.develop(rows))[:rounds], rounds, chance)


def _reworked(rows: list[Row], rounds: int, steps: int, chance: Random) -> Found:
    """A long search from these rows, free of any symmetry."""
    count = len(rows[0])
    schedule = _schedule(count, rounds, chance)
    annealer = Annealer(_extended(rows, rounds, chance), Symmetry.none(count), schedule)
    return _polished(annealer.run(steps, chance), rounds, chance)


def _polished(rows: list[Row], rounds: int, chance: Random) -> Found:
    """A short, cold search that puts partners before opponents, and those before tablemates."""
    count = len(rows[0])
    annealer = Annealer(_extended(rows, rounds, chance), Symmetry.none(count), _POLISH)
    return Found.measured(annealer.run(_POLISH_STEPS_A_SEAT * count * rounds, chance))


def _schedule(count: int, rounds: int, chance: Random) -> Schedule:
    """Tablemates lead the search, except where it is hard enough to keep opponents fresh."""
    opponents_met = 2 * rounds * (count // 4 * 4) / count / (count - 1)
    if opponents_met < 0.72:
        return _TABLEMATES_FIRST
    if opponents_met < 0.88:
        return chance.choice([_TABLEMATES_FIRST, _BALANCED])
    if 0.92 < opponents_met < 1.1:
        return _OPPONENTS_FIRST
    return chance.choice([_BALANCED, _OPPONENTS_FIRST])


def _extended(rows: list[Row], rounds: int, chance: Random) -> list[Row]:
    free = Symmetry.none(len(rows[0]))
    while len(rows) < rounds:
        rows = [*rows, _next_row(free, rows, chance)]
    return rows


def _opening(symmetry: Symmetry, rounds: int, chance: Random) -> list[Row] | None:
    """Random rows to start from, if the symmetry lets sit-outs stay within 1 after every round."""
    for _ in range(10):
        rows: list[Row] = []
        while len(rows) * symmetry.order < rounds - 1:
            rows.append(_next_row(symmetry, rows, chance))
        if rows and _shares_sit_outs(_fair_order(symmetry.develop(rows))):
            return rows
    return None


def _next_row(symmetry: Symmetry, rows: Sequence[Row], chance: Random) -> Row:
    """A random row, in which those who have sat out least sit out."""
    count = symmetry.count
    turns = Counter(player for row in symmetry.develop(rows) for player in _sitting_out(row))
    playing, resting = chance.sample(range(count), count), []

    def turns_after(player: int) -> int:
        return turns[player] + sum(move[player] == player for move in symmetry.permutations)

    for _ in range(count % 4):
        player = min(playing, key=turns_after)
        playing.remove(player)
        resting.append(player)
        turns.update(move[player] for move in symmetry.permutations)
    return playing + resting


def _fair_order(rows: Sequence[Row]) -> list[Row]:
    waiting, ordered = list(rows), []
    turns: Counter[int] = Counter()
    while waiting:
        row = min(waiting, key=lambda row: sum(turns[player] for player in _sitting_out(row)))
        waiting.remove(row)
        ordered.append(row)
        turns.update(_sitting_out(row))
    return ordered


def _shares_sit_outs(rows: Sequence[Row]) -> bool:
    turns = [0] * len(rows[0])
    for row in rows:
        for player in _sitting_out(row):
            turns[player] += 1
        if max(turns) - min(turns) > 1:
            return False
    return True


def _sitting_out(row: Row) -> Row:
    return row[len(row) // 4 * 4 :]
