"""A rotation of any size in which no partnership returns until all have been played.

The partnerships are listed so that any round's worth in a row share no player, and so that
everyone has played equally often, within 1, at every point. Opponents are left to chance.
"""

from collections.abc import Iterator
from itertools import chain, cycle, islice
from random import Random

from league.pairing.fairness import Pair
from league.pairing.rotation.catalogue import Row


def in_turn(count: int, chance: Random) -> Iterator[Row]:
    """Yield rounds without end, as rows to be read in fours."""
    pairs = cycle(_zigzags(count) if count % 4 == 3 else _circle(count))
    while True:
        sides = list(islice(pairs, count // 4 * 2))
        chance.shuffle(sides)
        playing = list(chain(*sides))
        yield playing + sorted(set(range(count)).difference(playing))


def _circle(count: int) -> Iterator[Pair]:
    """Pair players by the circle method: parallel chords, turned one place at a time."""
    rim = count if count % 2 else count - 1
    for start in range(rim):
        if rim < count:
            yield rim, start
        for reach in range(1, rim // 2 + 1):
            yield (start + reach) % rim, (start - reach) % rim


def _zigzags(count: int) -> Iterator[Pair]:
    """Walecki's zigzag tours of an odd number of players, each taken by alternate edges."""
    hub = rim = count - 1
    half = rim // 2
    for start in range(rim):  # each tour twice, since only a whole turn joins up with the start
        yield hub, start
        for reach in range(1, half):
            yield (start + reach) % rim, (start - reach) % rim
        yield hub, (start + half) % rim
        for reach in range(half):
            yield (start + 1 + reach) % rim, (start - reach) % rim
