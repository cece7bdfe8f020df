"""Tabu search for fresh partners and opponents, in which a repeat costs more the longer it lasts.

Where nearly every pair must oppose exactly once, this gets closer than annealing does. It ignores
tablemates. Seats are numbered as in `chart_annealing`, and sit-outs never move.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from league.pairing.fairness import Pair
from league.pairing.rotation.catalogue import Row

Swap = tuple[int, int, int]  # a round, and two of its seats

_LEAST_WEIGHT = 10
_DEAD_ENDS_TO_EASE = 2
_LONGEST_BAN = 3


class _Role:
    """Meetings in one role. For each pair, what one more would cost and one fewer would save."""

    def __init__(self, count: int) -> None:
        self.repeats = 0
        self._met, self.cost, self.saving = ([[0] * count for _ in range(count)] for _ in range(3))
        self._repeated: set[Pair] = set()
        self._extra_weight: dict[Pair, int] = {}

    def post(self, a: int, b: int, change: int) -> None:
        pair = (a, b) if a < b else (b, a)
        before = self._met[a][b]
        after = self._met[a][b] = self._met[b][a] = before + change
        self.repeats += max(1, after) - max(1, before)
        (self._repeated.add if after > 1 else self._repeated.discard)(pair)
        self._reweigh(pair, 0)

    def press(self) -> None:
        for pair in self._repeated:
            self._reweigh(pair, 1)

    def ease(self) -> None:
        for pair in list(self._extra_weight):
            self._reweigh(pair, -1)

    def _reweigh(self, pair: Pair, change: int) -> None:
        if extra := self._extra_weight.pop(pair, 0) + change:
            self._extra_weight[pair] = extra
        a, b = pair
        met, weight = self._met[a][b], _LEAST_WEIGHT + extra
        self.cost[a][b] = self.cost[b][a] = weight if met else 0
        self.saving[a][b] = self.saving[b][a] = weight if met > 1 else 0


class Tabu:
    def __init__(self, rows: Sequence[Row]) -> None:
        count = len(rows[0])
        self._rows = [row.copy() for row in rows]
        self._seats = range(count // 4 * 4)
        self._partners, self._opponents = _Role(count), _Role(count)
        self._banned_until = [[0] * count for _ in rows]
        for row in rows:
            for one, two in combinations(self._seats, 2):
                if one ^ two < 4:
                    self._role(one, two).post(row[one], row[two], 1)

    def run(self, turns: int, chance: Random) -> list[Row]:
        """The best rows seen in so many turns. Each makes the best swap, or meets a dead end."""
        roles = self._partners, self._opponents
        least, best = [role.repeats for role in roles], [row.copy() for row in self._rows]
        dead_ends = 0
        for turn in range(turns):
            rise, swaps = self._best_swaps(turn)
            if rise == 0:
                dead_ends += 1
                for role in roles:
                    role.press()
                    if dead_ends % _DEAD_ENDS_TO_EASE == 0:
                        role.ease()
            if swaps:
                self._swap(chance.choice(swaps), turn + chance.randint(1, _LONGEST_BAN))
            if (repeats := [role.repeats for role in roles]) < least:
                least, best = repeats, [row.copy() for row in self._rows]
            if not any(least):
                break
        return best

    def _best_swaps(self, turn: int) -> tuple[int, list[Swap]]:
        """The least rise in cost and the swaps that give it, or 0 and none if all cost more."""
        least, swaps = 0, []
        for index, row in enumerate(self._rows):
            free = [seat for seat in self._seats if self._banned_until[index][row[seat]] <= turn]
            for rise, one, two in self._rises(row, free):
                if rise < least:
                    least, swaps = rise, []
                if rise == least:
                    swaps.append((index, one, two))
        return least, swaps

    def _rises(self, row: Row, free: Sequence[int]) -> Iterator[tuple[int, int, int]]:
        """The rise in cost from each swap of two `free` seats that moves someone in a repeat."""
        partner, opponent = self._partners.cost, self._opponents.cost
        unpartner, unoppose = self._partners.saving, self._opponents.saving
        places = []
        for seat in free:
            a, mate, left, right = row[seat], row[seat ^ 1], row[seat ^ 2], row[seat ^ 3]
            saving = unpartner[a][mate] + unoppose[a][left] + unoppose[a][right]
            places.append((seat, a, mate, left, right, saving))
        for one, a, a_mate, a_left, a_right, a_saving in places:
            if not a_saving:
                continue
            for two, b, b_mate, b_left, b_right, b_saving in places:
                rise = partner[a][b_mate] + partner[b][a_mate] - a_saving - b_saving
                if one ^ two > 3:
                    rise += opponent[a][b_left] + opponent[a][b_right]
                    rise += opponent[b][a_left] + opponent[b][a_right]
                    yield rise, one, two
                elif one ^ two > 1:  # they oppose each other still, so that saves nothing
                    rise += opponent[a][a_mate] + opponent[b][b_mate] + 2 * unoppose[a][b]
                    yield rise, one, two

    def _swap(self, swap: Swap, banned_until: int) -> None:
        index, one, two = swap
        row = self._rows[index]
        for seat, player in (one, row[two]), (two, row[one]):
            for other in seat ^ 1, seat ^ 2, seat ^ 3:
                role = self._role(seat, other)
                role.post(row[seat], row[other], -1)
                role.post(player, row[other], 1)
            row[seat] = player
            self._banned_until[index][player] = banned_until

    def _role(self, one: int, two: int) -> _Role:
        return self._partners if one ^ two == 1 else self._opponents
