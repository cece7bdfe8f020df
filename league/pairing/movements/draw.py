"""Drawing the next round by a movement, whoever has come or gone."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from random import Random
from types import MappingProxyType

from league.pairing.fairness import partners_at
from league.pairing.movements.steps import Movement
from league.pairing.rotation.night import Night
from league.pairing.rotation.tables import deal, table_of
from league.pairing.seating import Seating, Table

# A table's four chairs: north and south, then east and west.
Chairs = list[int]


def next_round(
    movement: Movement | None,
    players: Sequence[int],
    *,
    seed: int,
    played: Sequence[Seating],
    winners: Sequence[int | None] = (),
    sit_out_first: Collection[int] = (),
    stationary: Mapping[int, int] = MappingProxyType({}),
) -> Seating:
    """Return the round after those `played`, for the `players` here now.

    The first is drawn at random and, with no `movement`, so is every other.

    `winners[i]` is the index of the side that won at table i + 1 of the last round; where it is
    None or missing, the seed decides. Whoever comes in takes the chair of someone who goes out.
    """
    night = Night(sorted(players), 1, played, frozenset(sit_out_first), stationary)
    chance = Random(f"{seed}/{len(played)}")  # one seed serves a whole night
    line_up = next(night.line_ups(chance))
    if movement is None or not played:
        return deal(night, line_up, chance)

    last = played[-1].tables
    if movement.by_result:
        last = _winners_first(last, winners, chance)
    full = [table for table in last if [*map(len, table)] == [2, 2]]
    chairs = fill_chairs([*chain(*_step(full, movement.steps))], line_up.at_full_tables)
    room = [chairs[start : start + 4] for start in range(0, len(chairs), 4)]
    _bring_home(room, stationary)

    tables = _split(room, played) if movement.by_result else map(table_of, room)
    return Seating(tuple(tables), line_up.sitting_out)


def move(
    tables: Sequence[Table], winners: Sequence[int | None], steps: Sequence[int], chance: Random
) -> list[Chairs]:
    """Return who arrives at each table. There is a step for each entrant, the winners' first."""
    return _step(_winners_first(tables, winners, chance), steps)


def fill_chairs(chairs: Chairs, playing: Sequence[int]) -> Chairs:
    """Seat exactly those `playing`: fill vacant chairs, and add or remove the last ones."""
    chairs = chairs[: len(playing)]
    keeping = set(chairs).intersection(playing)
    waiting = (player for player in playing if player not in keeping)
    chairs = [player if player in keeping else next(waiting) for player in chairs]
    return [*chairs, *waiting]


def _winners_first(
    tables: Sequence[Table], winners: Sequence[int | None], chance: Random
) -> tuple[Table, ...]:
    results = dict(enumerate(winners))
    ordered = []
    for index, table in enumerate(tables):
        if (winner := results.get(index)) is None:
            winner = chance.randrange(len(table))
        ordered.append(table[winner:] + table[:winner])
    return tuple(ordered)


def _step(tables: Sequence[Table], steps: Sequence[int]) -> list[Chairs]:
    room = [[*chain(*table)] for table in tables]
    return [
        [room[(index - step) % len(room)][chair] for chair, step in enumerate(steps)]
        for index in range(len(room))
    ]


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
