"""Drawing one Swiss round."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from random import Random

from league.pairing.round_robin.packing import Pair
from league.pairing.seating import ImpossibleDraw, Seating
from league.pairing.swiss.field import Field, bye_queue
from league.pairing.swiss.lookahead import with_a_way_on
from league.pairing.swiss.matching import Matching, cheapest_matching

# How many places away to look for an opponent, beyond those who may have been met already.
REACH = 12


def next_round(
    ranked: Sequence[int],
    scores: Mapping[int, int],
    *,
    seed: int,
    played: Sequence[Seating],
    rounds_left: int,
    seeded: bool = False,
    sit_out_first: Collection[int] = (),
) -> Seating:
    """Pair those present, who are `ranked` best first, with the leader at table 1.

    `rounds_left` includes this one. Round 1 is drawn by lot, bye and all, unless it is `seeded`.
    Nobody has a second bye until all have had one, even if they are in `sit_out_first`.
    """
    if len(ranked) < 2:
        raise ImpossibleDraw("A Swiss round needs at least 2 entrants.")
    random = Random(seed)
    if not played:
        order = ranked if seeded else random.sample(sorted(ranked), len(ranked))
        return _seating(_top_half_against_bottom(order, sit_out_first), order)
    field = Field(ranked, scores, played, sit_out_first)
    matching = _pair_off(field, rounds_left, random)
    games = (game for game in matching if field.phantom not in game)
    return _seating(((field.entrants[one], field.entrants[other]) for one, other in games), ranked)


def _top_half_against_bottom(order: Sequence[int], sit_out_first: Collection[int]) -> list[Pair]:
    bye = bye_queue(order, (), sit_out_first)[:1]
    playing = [entrant for entrant in order if entrant not in bye]
    half = len(playing) // 2
    return list(zip(playing[:half], playing[half:], strict=True))


def _pair_off(field: Field, rounds_left: int, random: Random) -> Matching:
    ruled_out = field.most_ruled_out()
    # Dirac's theorem: while each can still meet half the field, a round without a rematch exists.
    if ruled_out + rounds_left <= field.size // 2:
        nearby = cheapest_matching(field.size, field.costs(ruled_out + REACH, random))
        if nearby and not any(field.meetings[game] for game in nearby):
            return nearby
    costs = field.costs(field.size, random)
    best = cheapest_matching(field.size, costs)
    assert best, "With rematches allowed, any even number can be paired."
    fresh = field.least_played()
    if not best <= fresh:
        return best
    return with_a_way_on(best, {game: costs[game] for game in sorted(fresh)}, rounds_left, random)


def _seating(games: Iterable[Pair], ranked: Sequence[int]) -> Seating:
    rank = {entrant: place for place, entrant in enumerate(ranked)}
    tables = sorted(sorted((rank[one], rank[other])) for one, other in games)
    playing = set(chain(*tables))
    return Seating(
        tables=tuple(((ranked[higher],), (ranked[lower],)) for higher, lower in tables),
        sitting_out=tuple(entrant for entrant in ranked if rank[entrant] not in playing),
    )
