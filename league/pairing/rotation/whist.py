"""Whist tournaments: everyone partners everyone once, and opposes everyone twice.

Three constructions cover every size of 4m or 4m + 1 up to 65, and many beyond. A round is a row
of players, read in fours; with an odd number, each sits out once.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from math import gcd, isqrt
from pathlib import Path

from league.pairing.rotation.catalogue import Row

# Rounds are made as they are needed: a large tournament has a million seats.
Construction = Callable[[], Iterator[Row]]


@cache
def whist(count: int) -> Construction | None:
    """Return a way to make the tournament for `count` players, if one is known."""
    if count < 4 or count % 4 > 1:
        return None
    if first_round := _first_rounds().get(count):
        return partial(_cyclic, first_round)
    return _by_quarter_turn(count) or _by_product(count)


@cache
def _first_rounds() -> dict[int, Row]:
    lines = Path(__file__).with_name("first_rounds.txt").read_text(encoding="ascii").splitlines()
    rows = ([int(player) for player in line.split()] for line in lines)
    return {len(row): row for row in rows}


def _cyclic(first_round: Row) -> Iterator[Row]:
    """Build a cyclic tournament, in which everyone takes the next number each round.

    The last of an even number stays put.
    """
    moving = len(first_round) if len(first_round) % 2 else len(first_round) - 1
    for shift in range(moving):
        yield [(player + shift) % moving if player < moving else player for player in first_round]


def _by_quarter_turn(count: int) -> Construction | None:
    """Build a tournament from a square root of -1.

    Where the players form a ring with a square root i of -1, a and -a play ia and -ia.

    The ring is the integers modulo `count`, or the Gaussian integers modulo its square root.
    """
    if count % 2 == 0:
        return None
    if root := next((i for i in range(count) if (i * i + 1) % count == 0), None):
        return partial(_turned, count, lambda a: a * root % count, lambda a, b: (a + b) % count)

    side = isqrt(count)

    def turn(a: int) -> int:
        return a % side * side + -(a // side) % side

    def add(a: int, b: int) -> int:
        return (a // side + b // side) % side * side + (a + b) % side

    return partial(_turned, count, turn, add) if side * side == count else None


def _turned(
    count: int, turn: Callable[[int], int], add: Callable[[int, int], int]
) -> Iterator[Row]:
    first_round: Row = []
    for a in range(1, count):
        table = [a, turn(turn(a)), turn(a), turn(turn(turn(a)))]
        if a == min(table):
            first_round += table
    for shift in range(count):
        yield [add(player, shift) for player in [*first_round, 0]]


def _by_product(count: int) -> Construction | None:
    """Split the players into equal groups, which play a smaller tournament as if single players."""
    for size in range(5, count // 4 + 1):
        groups, spare = divmod(count, size)
        if gcd(size, 6) > 1 or spare > groups % 2:
            continue
        between, within = whist(groups), whist(size + spare)
        if between and within:
            product = _odd_product if groups % 2 else _even_product
            return partial(product, between, within, size)
    return None


def _odd_product(between: Construction, within: Construction, size: int) -> Iterator[Row]:
    """Build a product tournament from an odd number of groups.

    The group that would sit out plays among itself, with the spare player if there is one.
    """
    for *groups, resting in between():
        spare = (len(groups) + 1) * size
        members = [*range(resting * size, (resting + 1) * size), spare]
        for step, row in enumerate(within()):
            yield _across(groups, size, step) + [members[player] for player in row]


def _even_product(between: Construction, within: Construction, size: int) -> Iterator[Row]:
    """Build a product tournament from an even number of groups.

    Each group plays among itself first, while those who would sit out play one another.
    """
    first, *later = between()
    for *playing, resting in within():
        tables = ([group * size + player for player in playing] for group in first)
        yield [*chain(*tables), *(group * size + resting for group in first)]
    yield from (_across(first, size, step) for step in range(1, size))
    yield from (_across(groups, size, step) for groups in later for step in range(size))


def _across(groups: Sequence[int], size: int, step: int) -> Row:
    """Return one of the `size` rounds in which all members of each four groups meet.

    Chairs differ by 1, 2 or 3 steps, so no meeting recurs while `size` is prime to 6.
    """
    return [
        group * size + (member + chair * step) % size
        for start in range(0, len(groups), 4)
        for member in range(size)
        for chair, group in enumerate(groups[start : start + 4])
    ]
