"""A night of a weekly pairs league. Each round goes to the pairs that have met least.

Of equal choices it takes the next turn of one fixed circle, so that while everyone comes, all meet
once before any meet twice.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from league.pairing.formats.kind import Room
from league.pairing.formats.pairs import PAIRS, first_meetings, kept_in_place
from league.pairing.options import RUNNING
from league.pairing.seating import ImpossibleDraw, Seating
from league.pairing.swiss.matching import cheapest_matching

BYE = 0  # the opponent of the odd pair out
_OUTWEIGHS = 10**9


def _draw(room: Room) -> list[Seating]:
    if len(room.present) < 2:
        raise ImpossibleDraw("It takes at least 2 pairs.")
    tonight = list(room.played)
    for turn in range(room.rounds_left):
        seating = _next_round(room, tonight, room.sit_out_first if turn == 0 else ())
        tonight.append(kept_in_place(seating, room.stationary))
    return tonight[len(room.played) :]


def _next_round(room: Room, tonight: Sequence[Seating], resting: Sequence[int]) -> Seating:
    field = list(room.present)
    if len(field) % 2:
        field.append(BYE)
    ring = room.ring or Random(room.seed).sample(room.present, len(room.present))
    places = {pair: place for place, pair in enumerate(ring)}
    if len(ring) % 2:
        places[BYE] = len(ring)
    just_now, in_all = _meetings(tonight), _meetings([*room.earlier, *tonight])

    def cost(one: int, other: int) -> int:
        both = frozenset({one, other})
        unasked = other == BYE and bool(resting) and one not in resting
        weights = (just_now[both], unasked, in_all[both] ** 2, _turn(places, one, other))
        return sum(weight * _OUTWEIGHS**power for power, weight in enumerate(reversed(weights)))

    costs = {(a, b): cost(field[a], field[b]) for a, b in combinations(range(len(field)), 2)}
    games = [(field[a], field[b]) for a, b in sorted(cheapest_matching(len(field), costs) or ())]
    return Seating(
        tables=tuple(((one,), (other,)) for one, other in games if other != BYE),
        sitting_out=tuple(one for one, other in games if other == BYE),
    )


def _meetings(rounds: Sequence[Seating]) -> Counter[frozenset[int]]:
    games = [{*one, *other} for seating in rounds for one, other in seating.tables]
    byes = [{pair, BYE} for seating in rounds for pair in seating.sitting_out]
    return Counter(map(frozenset, games + byes))


def _turn(places: dict[int, int], one: int, other: int) -> int:
    """Return the turn of the circle on which two meet. The last place is its centre."""
    if one not in places or other not in places:
        return 0
    low, high, centre = *sorted((places[one], places[other])), len(places) - 1
    return (low + (low if high == centre else high)) % centre


LEAGUE_NIGHT = replace(
    PAIRS,
    key="league-night",
    label="Several opponents a night",
    of_a_season=True,
    draw=_draw,
    late_tables=first_meetings,
    options=RUNNING,
)
