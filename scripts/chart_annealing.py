"""Simulated annealing of rows of players, counting repeats over all their symmetric images.

In a row, seat `s` partners seat `s ^ 1` and opposes `s ^ 2` and `s ^ 3`. Sit-outs never move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from random import Random

from league.pairing.rotation.catalogue import Row
from scripts.chart_symmetry import Symmetry

_STAGES = 20


@dataclass(frozen=True)
class Schedule:
    """What one repeat costs in each role, and the temperatures to cool between."""

    partner: int
    opponent: int
    tablemate: int
    hot: float
    cold: float

    def cost(self, partnered: int, opposed: int) -> int:
        """The cost of one pair. A third meeting costs a little extra, to spread repeats about."""
        return (
            self.partner * max(0, partnered - 1)
            + self.opponent * max(0, opposed - 1)
            + self.tablemate * max(0, partnered + opposed - 1)
            + max(0, opposed - 2) ** 2
        )


class Annealer:
    def __init__(self, rows: Sequence[Row], symmetry: Symmetry, schedule: Schedule) -> None:
        self._rows = [row.copy() for row in rows]
        self._seats = len(rows[0]) // 4 * 4
        self._order, self._schedule = symmetry.order, schedule
        self._class_of, sizes = symmetry.pair_classes

        # A class's state is an index into one table of costs. Meeting as opponents adds 1 to it,
        # and as partners a whole stride; the margin is for the moment halfway through a swap.
        stride = len(rows) * symmetry.order + 3
        kinds = sorted(set(sizes))
        self._partnering = stride
        self._state = [kinds.index(size) * stride**2 for size in sizes]
        self._costs = [
            size * schedule.cost(partnered * self._order // size, opposed * self._order // size)
            for size in kinds
            for partnered in range(stride)
            for opposed in range(stride)
        ]
        self._rises = [_rises(self._costs, change) for change in (-stride, stride, -1, 1)]
        for row in rows:
            for seat in range(self._seats):
                for other in range(seat // 4 * 4, seat):
                    meeting = stride if other == seat ^ 1 else 1
                    self._state[self._class_of[row[seat]][row[other]]] += meeting

    def run(self, steps: int, chance: Random) -> list[Row]:
        """The cheapest rows seen in so many steps."""
        cost = sum(self._costs[state] for state in self._state)
        least, best = cost, [row.copy() for row in self._rows]
        hot, cold = self._schedule.hot, self._schedule.cold
        rounds, seats, uniform = len(self._rows), self._seats, chance.random
        for stage in range(_STAGES):
            temperature = self._order * hot * (cold / hot) ** (stage / (_STAGES - 1))
            for _ in range(steps // _STAGES):
                row = self._rows[int(uniform() * rounds)]
                one, two = int(uniform() * seats), int(uniform() * seats)
                if two in (one, one ^ 1):
                    continue
                tolerance = -temperature * log(1 - uniform())
                if one ^ two > 3 and self._estimate(row, one, two) > tolerance:
                    continue
                rise = self._swap(row, one, two)
                if rise > tolerance:
                    self._swap(row, one, two)
                    continue
                cost += rise
                if cost < least:
                    least, best = cost, [row.copy() for row in self._rows]
                    if not cost:
                        return best
        return best

    def _estimate(self, row: Row, one: int, two: int) -> int:
        """The rise from a swap between tables: exact, unless two of its pairs share a class.

        Nearly every swap is refused, and this is far cheaper than making one and taking it back.
        """
        state = self._state
        lose_partner, gain_partner, lose_opponent, gain_opponent = self._rises
        first, second = self._class_of[row[one]], self._class_of[row[two]]
        rise = 0
        for seat, old, new in (one, first, second), (two, second, first):
            partner, left, right = row[seat ^ 1], row[seat ^ 2], row[seat ^ 3]
            rise += lose_partner[state[old[partner]]] + gain_partner[state[new[partner]]]
            rise += lose_opponent[state[old[left]]] + gain_opponent[state[new[left]]]
            rise += lose_opponent[state[old[right]]] + gain_opponent[state[new[right]]]
        return rise

    def _swap(self, row: Row, one: int, two: int) -> int:
        first, second = row[one], row[two]
        return self._reseat(row, one, second) + self._reseat(row, two, first)

    def _reseat(self, row: Row, seat: int, player: int) -> int:
        old, new = self._class_of[row[seat]], self._class_of[player]
        row[seat] = player
        partner, left, right = row[seat ^ 1], row[seat ^ 2], row[seat ^ 3]
        return (
            self._transfer(old[partner], new[partner], self._partnering)
            + self._transfer(old[left], new[left], 1)
            + self._transfer(old[right], new[right], 1)
        )

    def _transfer(self, source: int, target: int, meeting: int) -> int:
        """Move one meeting between two classes of pairs, and return the rise in cost."""
        state, costs = self._state, self._costs
        loser = state[source]
        state[source] = loser - meeting
        gainer = state[target]
        state[target] = gainer + meeting
        return costs[loser - meeting] - costs[loser] + costs[gainer + meeting] - costs[gainer]


def _rises(costs: Sequence[int], change: int) -> list[int]:
    """For each state, the rise in cost when `change` is added to it."""
    return [costs[(state + change) % len(costs)] - cost for state, cost in enumerate(costs)]
