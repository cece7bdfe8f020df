"""Traditional movements: the next round follows from the last by a rule that a room can follow.

They repeat partners and opponents more than a planned rotation does, but many clubs know them.
Tables form a ring: up from the highest number is table 1.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from random import Random
from types import MappingProxyType

from league.pairing.fairness import partners_at
from league.pairing.rotation.night import Night
from league.pairing.rotation.tables import deal, table_of
from league.pairing.seating import Seating, Table
from scoring.settings import Choice

# A table's four chairs: north and south, then east and west.
Chairs = list[int]


class Movement(Choice):
    WINNERS_MOVE = "winners-move", "Winners move up a table, and everyone changes partner"
    WINNERS_STAY = "winners-stay", "Winners stay, losers move up, and everyone changes partner"
    SEAT_STEPS = "seat-steps", "North stays, south goes down one table, east up one, west up two"
    FEDERATION_STEPS = (
        "federation-steps",
        "North stays, south goes up one table, east up two, west down two",
    )
    RANDOM = "random", "A fresh random draw every round"

    @property
    def needs_results(self) -> bool:
        """Whether a round must be finished before the next can be drawn."""
        return self in (Movement.WINNERS_MOVE, Movement.WINNERS_STAY)


# The tables that each chair moves up by. Where results count, the winners take the first two.
_STEPS = {
    Movement.WINNERS_MOVE: (1, 1, 0, 0),
    Movement.WINNERS_STAY: (0, 0, 1, 1),
    Movement.SEAT_STEPS: (0, -1, 1, 2),
    Movement.FEDERATION_STEPS: (0, 1, 2, -2),
}


def next_round(
    movement: Movement,
    players: Sequence[int],
    *,
    seed: int,
    played: Sequence[Seating],
    winners: Sequence[int | None] = (),
    sit_out_first: Collection[int] = (),
    stationary: Mapping[int, int] = MappingProxyType({}),
) -> Seating:
    """Return the round after those `played`, for the `players` here now.

    The first is drawn at random.

    `winners[i]` is the index of the side that won at table i + 1 of the last round; where it is
    None or missing, the seed decides. Whoever comes in takes the chair of someone who goes out.
    """
    night = Night(sorted(players), 1, played, frozenset(sit_out_first), stationary)
    chance = Random(f"{seed}/{len(played)}")  # one seed serves a whole night
    line_up = next(night.line_ups(chance))
    if movement is Movement.RANDOM or not played:
        return deal(night, line_up, chance)

    last = dict(enumerate(played[-1].tables))
    if movement.needs_results:
        results = dict(enumerate(winners))
        last = {i: _winners_first(table, results.get(i), chance) for i, table in last.items()}
    room = [[*chain(*table)] for table in last.values() if [*map(len, table)] == [2, 2]]
    room = _step(room, _STEPS[movement])
    room = _absorb(room, line_up.at_full_tables)
    _bring_home(room, stationary)

    tables = _split(room, played) if movement.needs_results else map(table_of, room)
    return Seating(tuple(tables), line_up.sitting_out)


def _winners_first(table: Table, winner: int | None, chance: Random) -> Table:
    if winner is None:
        winner = chance.randrange(len(table))
    return table[winner:] + table[:winner]


def _step(room: list[Chairs], steps: Sequence[int]) -> list[Chairs]:
    return [
        [room[(index - step) % len(room)][chair] for chair, step in enumerate(steps)]
        for index in range(len(room))
    ]


def _absorb(room: list[Chairs], playing: Sequence[int]) -> list[Chairs]:
    """Seat exactly those `playing`: fill vacant chairs, and open or close the last tables."""
    chairs = [*chain(*room)][: len(playing)]
    keeping = set(chairs).intersection(playing)
    waiting = (player for player in playing if player not in keeping)
    chairs = [player if player in keeping else next(waiting) for player in chairs]
    chairs.extend(waiting)
    return [chairs[start : start + 4] for start in range(0, len(chairs), 4)]


def _bring_home(room: list[Chairs], stationary: Mapping[int, int]) -> None:
    """Keep stationary players at their tables: someone else there moves in their place."""
    for player, number in sorted(stationary.items()):
        away = next((chairs for chairs in room if player in chairs), None)
        if away is None or not 0 < number <= len(room) or away is room[number - 1]:
            continue
        home, chair = room[number - 1], away.index(player)
        for other in (chair, *range(4)):
            if stationary.get(home[other]) != number:
                away[chair], home[other] = home[other], player
                break


def _split(room: list[Chairs], played: Sequence[Seating]) -> list[Table]:
    """Pair each winner with a loser, whichever way repeats fewer partnerships."""
    partnered = Counter(
        frozenset(pair) for past in played for table in past.tables for pair in partners_at(table)
    )
    just_now = {frozenset(side) for table in played[-1].tables for side in table}

    def staleness(table: Table) -> tuple[int, int]:
        sides = [frozenset(side) for side in table]
        return len(just_now.intersection(sides)), sum(partnered[side] for side in sides)

    return [min(((a, c), (b, d)), ((a, d), (b, c)), key=staleness) for a, b, c, d in room]
