"""Dealing entrants into groups of even strength."""

from collections.abc import Sequence
from itertools import cycle

from league.pairing.seating import ImpossibleDraw


def split(entrants: Sequence[int], groups: int) -> list[list[int]]:
    """Deal from the best seed down, to and fro: A, B, C, C, B, A, A, and so on."""
    if groups < 1:
        raise ImpossibleDraw("A round robin needs at least 1 group.")
    if len(entrants) < 2:
        raise ImpossibleDraw("A round robin needs at least 2 entrants.")
    if len(entrants) < 2 * groups:
        raise ImpossibleDraw(
            f"{groups} groups need at least {2 * groups} entrants, and there are {len(entrants)}. "
            "Add entrants, or choose fewer groups."
        )
    dealt: list[list[int]] = [[] for _ in range(groups)]
    for entrant, group in zip(entrants, cycle(dealt + dealt[::-1])):
        group.append(entrant)
    return dealt
