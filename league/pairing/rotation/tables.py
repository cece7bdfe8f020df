"""Putting players at numbered tables, and keeping stationary players at theirs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from random import Random

from league.pairing.rotation.night import LineUp, Night
from league.pairing.seating import Seating, Table


def table_of(players: Sequence[int], side_size: int = 2) -> Table:
    """Return one table, reading the players a side at a time."""
    starts = range(0, len(players), side_size)
    return tuple(tuple(players[start : start + side_size]) for start in starts)


def in_fours(players: Sequence[int]) -> Seating:
    """Return a round written as a row: a b against c d, and so on. Any left at the end sit out."""
    seats = len(players) - len(players) % 4
    tables = tuple(table_of(players[start : start + 4]) for start in range(0, seats, 4))
    return Seating(tables, tuple(players[seats:]))


def renamed(seating: Seating, names: Sequence[int] | Mapping[int, int]) -> Seating:
    """Return the same round, with `names[player]` in each player's place."""
    tables = tuple(
        tuple(tuple(names[player] for player in side) for side in table) for table in seating.tables
    )
    return Seating(tables, tuple(sorted(names[player] for player in seating.sitting_out)))


def deal(night: Night, line_up: LineUp, chance: Random) -> Seating:
    """Return a round at random, but for the stationary players."""

    def fill(players: list[int], size: int, first_number: int) -> Iterator[list[int]]:
        homes: dict[int, list[int]] = {first_number + i: [] for i in range(len(players) // size)}
        movers: list[int] = []
        for player in chance.sample(players, len(players)):
            home = homes.get(night.stationary.get(player, 0))
            (movers if home is None or len(home) == size else home).append(player)
        waiting = iter(movers)
        for home in homes.values():
            yield home + list(islice(waiting, size - len(home)))

    full = [table_of(t, night.side_size) for t in fill(line_up.at_full_tables, night.table_size, 1)]
    short = [table_of(t, 1) for t in fill(line_up.three_handed, 3, len(full) + 1)]
    return Seating((*full, *short), line_up.sitting_out)


def renumbered(seating: Seating, stationary: Mapping[int, int], chance: Random) -> Seating:
    """Return the same games at shuffled tables, except that a stationary player's game comes to
    them.
    """
    numbers = range(1, len(seating.tables) + 1)
    claimed: dict[int, Table] = {}
    unclaimed = []
    for table in chance.sample(seating.tables, len(numbers)):
        homes = [stationary[player] for player in chain(*table) if player in stationary]
        if free := [home for home in homes if home in numbers and home not in claimed]:
            claimed[chance.choice(free)] = table
        else:
            unclaimed.append(table)
    tables = tuple(claimed.get(number) or unclaimed.pop() for number in numbers)
    return Seating(tables, seating.sitting_out)


def displaced(rounds: Iterable[Seating], stationary: Mapping[int, int]) -> int:
    """Return how often a stationary player is away from a table that is in use."""
    return sum(
        stationary[player] != number and 0 < stationary[player] <= len(seating.tables)
        for seating in rounds
        for number, table in enumerate(seating.tables, 1)
        for player in chain(*table)
        if player in stationary
    )
