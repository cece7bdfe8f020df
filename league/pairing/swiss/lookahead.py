"""Looking ahead, so that a Swiss round does not force a rematch later.

The best round now can leave no way to finish without a rematch: six pairs can split into two
threes, in which each has only the other two left to meet. So a round is drawn only once a *reserve*
has been found, a schedule of unplayed games for the rounds after it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import chain, islice
from random import Random

from league.pairing.round_robin.packing import Pair, pack
from league.pairing.swiss.matching import Matching, cheapest_matching

RUNNERS_UP = 12


def with_a_way_on(
    best: Matching, costs: Mapping[Pair, int], rounds_left: int, random: Random
) -> Matching:
    """Return the cheapest round found that leaves a reserve for as many rounds as any can.

    `costs` holds the games that may each be played once more, and `best` is their cheapest round.
    """
    tables = len(best)

    def schedule(games: set[Pair], rounds: int) -> list[Matching]:
        packed = pack(games, rounds=rounds, wanted=rounds * tables, random=random)
        return [frozenset(games) for games in packed or ()]

    games = set(costs)
    fewest_opponents = min(Counter(chain(*games)).values())
    for rounds in range(min(rounds_left, fewest_opponents), 1, -1):
        if schedule(games - best, rounds - 1):
            return best
        reserve = schedule(games, rounds)
        if not reserve:
            continue
        fallback = min(reserve, key=lambda matching: _total(matching, costs))
        for matching in islice(_runners_up(best, costs), RUNNERS_UP):
            if _total(matching, costs) >= _total(fallback, costs):
                break
            if schedule(games - matching, rounds - 1):
                return matching
        return fallback
    return best


def _runners_up(best: Matching, costs: Mapping[Pair, int]) -> Iterator[Matching]:
    """Yield the other rounds, cheapest first, by Murty's method.

    Those that differ from a round fall into sets by the first of its games that they lack.
    """
    queue: list[tuple[int, list[Pair], dict[Pair, int]]] = []
    matching, allowed = sorted(best), dict(costs)
    while True:
        for game in matching:
            without = {other: cost for other, cost in allowed.items() if other != game}
            if found := cheapest_matching(2 * len(best), without):
                heappush(queue, (_total(found, costs), sorted(found), without))
            rivals = {other for other in without if other[0] in game or other[1] in game}
            allowed = {other: cost for other, cost in allowed.items() if other not in rivals}
        if not queue:
            return
        _, matching, allowed = heappop(queue)
        yield frozenset(matching)


def _total(matching: Matching, costs: Mapping[Pair, int]) -> int:
    return sum(costs[game] for game in matching)
