"""Rotating partners: a new partner every round, and as few repeats as can be found.

A night takes a ready-made chart where one fits: a whist tournament for a full rotation, or the
catalogue's for a short night. Anything else, re-seating included, is searched for live.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from types import MappingProxyType

from league.pairing.rotation.charts import from_the_shelf, full_rounds, head_start, partners_first
from league.pairing.rotation.night import Night
from league.pairing.rotation.search import Search
from league.pairing.rotation.tables import deal
from league.pairing.seating import Seating

__all__ = ["full_rounds", "plan"]

_MOST_ROUNDS_TO_SEARCH = 60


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
    progress: Callable[[float], None] = lambda share: None,
) -> list[Seating]:
    """Return the next `rounds` rounds for the `players` here now, after those already `played`.

    Sit-outs are shared within 1. Then come the fewest repeated partners, the fewest repeated
    opponents and the fewest repeated tablemates, in that order.

    `sit_out_first` sit out the first of these rounds, with others if more must. `stationary`
    players keep a table number, so two with different numbers never meet. The exception is a fresh
    full rotation, where one of them moves for those rounds.
    `three_handed` seats those left over at the last tables, as three sides of one.
    """
    night = Night(
        players=sorted(players),
        rounds=rounds,
        played=played,
        sit_out_first=frozenset(sit_out_first),
        stationary={player: stationary[player] for player in players if player in stationary},
        side_size=side_size,
        three_handed=three_handed,
    )
    if not rounds:
        return []
    if chart := from_the_shelf(night, seed):
        return chart

    chance = Random(seed)
    if _is_long(night):
        return Search(night, chance, keep_partners=True).best_of(partners_first, progress)
    return Search(night, chance).best_of(_opening, progress)


def _is_long(night: Night) -> bool:
    """Return whether to lay the partnerships out first: a search would struggle to find so many."""
    count = len(night.players)
    if night.played or not night.is_plain:
        return False
    if night.rounds >= full_rounds(count):
        return True
    return len(night.stationary) < 2 and night.rounds > min(count * 0.8, _MOST_ROUNDS_TO_SEARCH)


def _opening(night: Night, chance: Random) -> list[Seating]:
    """Return starting rounds for the search: from a chart while it lasts, and then at random."""
    start: list[Seating] = []
    if night.is_plain and not night.played and len(night.stationary) < 2:
        start = head_start(night, chance)
    return start + [deal(night, line_up, chance) for line_up in night.after(start).line_ups(chance)]
