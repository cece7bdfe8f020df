"""Rotating partners: a new partner every round, and as few repeats as can be found."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from types import MappingProxyType

from league.pairing.rotation.night import Night
from league.pairing.rotation.tables import deal
from league.pairing.seating import ImpossibleDraw, Seating

__all__ = ["full_rounds", "plan"]


def plan(
    players: Sequence[int],
    rounds: int,
    *,
    seed: int,
    played: Sequence[Seating] = (),
    sit_out_first: Collection[int] = (),
    stationary: Mapping[int, int] = MappingProxyType({}),
    side_size: int = 2,
    three_handed: bool = False,
) -> list[Seating]:
    """The next `rounds` rounds for the `players` here now, after those already `played`."""
    night = Night(
        sorted(players),
        rounds,
        played,
        frozenset(sit_out_first),
        stationary,
        side_size,
        three_handed,
    )
    chance = Random(seed)
    return [deal(night, line_up, chance) for line_up in night.line_ups(chance)]


def full_rounds(count: int) -> int:
    """The rounds that it takes for each of `count` players to partner all the others."""
    if count < 4:
        raise ImpossibleDraw("Rotating partners needs at least 4 players.")
    partnerships, each_round = count * (count - 1) // 2, count // 4 * 2
    return -(-partnerships // each_round)
