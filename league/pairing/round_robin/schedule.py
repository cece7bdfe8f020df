"""The rounds that a round robin has left."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, zip_longest
from math import ceil
from random import Random

from league.pairing.round_robin.packing import Pair, pack, pair
from league.pairing.seating import Seating


def plan(
    groups: Sequence[Sequence[int]],
    *,
    seed: int,
    played: Sequence[Seating] = (),
    sit_out_first: Collection[int] = (),
) -> list[Seating]:
    """Return every game still owed within each group, in as few rounds as can be found.

    Those in `sit_out_first` rest in the first of them, where that adds no round.
    """
    met = meetings(played)
    schedules = [_schedule(group, met, Random(seed)) for group in groups]
    length = max(map(len, schedules), default=0)
    schedules = [_resting_first(rounds, length, set(sit_out_first)) for rounds in schedules]
    return [
        _seating(list(chain(*games)), list(chain(*groups)))
        for games in zip_longest(*schedules, fillvalue=())
    ]


def rounds_owed(groups: Sequence[Sequence[int]], played: Sequence[Seating]) -> int:
    """Return the fewest rounds that the games still owed could take. None is owed when it is 0."""
    met = meetings(played)
    return max((_fewest_rounds(owed) for g in groups if (owed := _owed(g, met))), default=0)


def meetings(played: Sequence[Seating]) -> Counter[Pair]:
    """Return how often each two entrants have met."""
    return Counter(pair(one, other) for seating in played for (one,), (other,) in seating.tables)


def _owed(group: Sequence[int], met: Collection[Pair]) -> set[Pair]:
    return {game for game in combinations(sorted(group), 2) if game not in met}


def _schedule(group: Sequence[int], met: Collection[Pair], random: Random) -> list[list[Pair]]:
    owed = _owed(group, met)
    if not owed:
        return []
    # While nobody comes or goes, what is left of the circle is shortest, so the plan stays put.
    circle = _circle(random.sample(sorted(group), len(group)))
    remainder = [left for games in circle if (left := [game for game in games if game in owed])]
    for rounds in range(_fewest_rounds(owed), len(remainder)):
        if packed := pack(owed, rounds=rounds, wanted=len(owed), random=random):
            return sorted(filter(None, packed), key=len, reverse=True)
    return remainder


def _circle(entrants: Sequence[int]) -> Iterator[list[Pair]]:
    """Schedule a round robin by the circle method.

    Each round folds an odd ring about one entrant, who meets the one left over, or rests.
    """
    size = len(entrants) - 1 + len(entrants) % 2
    ring, left_over = entrants[:size], entrants[size:]
    for turn in range(size):
        games = [
            pair(ring[turn - gap], ring[(turn + gap) % size]) for gap in range(1, size // 2 + 1)
        ]
        # Otherwise the one left over would spend the whole event at one table.
        for entrant in left_over:
            games.insert(turn % (len(games) + 1), pair(ring[turn], entrant))
        yield games


def _fewest_rounds(games: Collection[Pair]) -> int:
    """Return a lower bound: nobody plays twice in a round, and a round has only so many tables."""
    games_each = Counter(chain(*games))
    return max(*games_each.values(), ceil(len(games) / (len(games_each) // 2)))


def _resting_first(rounds: list[list[Pair]], length: int, resting: set[int]) -> list[list[Pair]]:
    """Open with the round that needs fewest of `resting`. A short group can wait a round."""
    if not rounds:
        return []
    rounds = rounds + [[] for _ in range(length - len(rounds))]
    opening = min(rounds, key=lambda games: len(resting.intersection(chain(*games))))
    return [opening, *(games for games in rounds if games is not opening)]


def _seating(games: Sequence[Pair], present: Sequence[int]) -> Seating:
    playing = set(chain(*games))
    return Seating(
        tables=tuple(((one,), (other,)) for one, other in games),
        sitting_out=tuple(entrant for entrant in present if entrant not in playing),
    )
