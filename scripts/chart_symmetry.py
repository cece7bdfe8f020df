"""Symmetries of a chart: one round is searched for, and its images give several more.

The search is then so much smaller that it finds charts that a free search never does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement, product
from math import prod

from league.pairing.rotation.catalogue import Row

Moduli = tuple[int, ...]

_NON_CYCLIC = [(2, 2), (4, 2), (2, 2, 2), (3, 3), (6, 2), (4, 4), (8, 2)]


@dataclass(frozen=True)
class Symmetry:
    """A product of cyclic groups by addition on each orbit: a quotient of the group."""

    group: Moduli
    orbits: tuple[Moduli, ...]

    @staticmethod
    @cache
    def none(count: int) -> "Symmetry":
        return Symmetry((1,), ((1,),) * count)

    @property
    def order(self) -> int:
        return prod(self.group)

    @property
    def count(self) -> int:
        return sum(map(prod, self.orbits))

    @cached_property
    def permutations(self) -> list[list[int]]:
        points = [(i, point) for i, orbit in enumerate(self.orbits) for point in _elements(orbit)]
        player = {point: number for number, point in enumerate(points)}
        return [
            [player[i, _add(point, shift, self.orbits[i])] for i, point in points]
            for shift in _elements(self.group)
        ]

    @cached_property
    def pair_classes(self) -> tuple[list[list[int]], list[int]]:
        """The class of each pair, and each class's size. Pairs in a class meet equally often."""
        class_of = [[-1] * self.count for _ in range(self.count)]
        sizes: list[int] = []
        for a, b in combinations_with_replacement(range(self.count), 2):
            if class_of[a][b] < 0:
                images = [(move[a], move[b]) for move in self.permutations]
                for x, y in images:
                    class_of[x][y] = class_of[y][x] = len(sizes)
                sizes.append(len(set(map(frozenset, images))))
        return class_of, sizes

    def develop(self, rows: Sequence[Row]) -> list[Row]:
        return [[move[player] for player in row] for row in rows for move in self.permutations]


def symmetries(count: int, rounds: int) -> Iterator[Symmetry]:
    """Those worth trying: they give the rounds wanted, or one more or fewer."""
    for group in [*((order,) for order in range(2, rounds + 2)), *_NON_CYCLIC]:
        order = prod(group)
        if min(rounds % order, -rounds % order) > 1:
            continue
        for short in _short_orbits(group):
            in_short = sum(map(prod, short))
            full, spare = divmod(count - in_short, order)
            if not spare and in_short <= count / 3:
                yield Symmetry(group, (group,) * full + short)


def _short_orbits(group: Moduli) -> Iterator[tuple[Moduli, ...]]:
    """Up to five orbits smaller than the group: fixed players, and copies of one other kind."""
    fixed, *others, _whole = product(*map(_divisors, group))
    for total in range(6):
        yield (fixed,) * total
        for orbit, copies in product(others, range(1, total + 1)):
            yield (orbit,) * copies + (fixed,) * (total - copies)


def _elements(moduli: Moduli) -> Iterator[tuple[int, ...]]:
    return product(*map(range, moduli))


def _add(point: Sequence[int], shift: Sequence[int], moduli: Moduli) -> tuple[int, ...]:
    return tuple((a + b) % modulus for a, b, modulus in zip(point, shift, moduli, strict=True))


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]
