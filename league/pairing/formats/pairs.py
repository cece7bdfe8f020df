"""What the formats for fixed pairs share."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from league.pairing import round_robin
from league.pairing.formats.kind import Kind, Room
from league.pairing.options import RUNNING
from league.pairing.seating import Seating
from scoring.standings import Credits, SitOut

PAIRS = Kind(
    key="",
    label="",
    entrant="pair",
    fixed_sides=True,
    options=("best_of", "seeded", *RUNNING),
    rank_by=("wins", "head-to-head", "difference"),
    credits=Credits(sit_out=SitOut.NOTHING),
)


def first_meetings(room: Room) -> Seating:
    """Return as many tables as the pairs can make without a rematch."""
    met = round_robin.meetings(room.played)
    waiting, tables = set(room.present), []
    for group in room.groups or (room.present,):
        for one, other in combinations(sorted(group), 2):
            if {one, other} <= waiting and (one, other) not in met:
                waiting -= {one, other}
                tables.append(((one,), (other,)))
    return Seating(tuple(tables), tuple(sorted(waiting)))


def kept_in_place(seating: Seating, stationary: Mapping[int, int]) -> Seating:
    """Bring each game of a pair who cannot move to that pair's table."""
    tables = list(seating.tables)
    for entrant, number in stationary.items():
        at = next((index for index, table in enumerate(tables) if (entrant,) in table), None)
        if at is not None and number <= len(tables):
            tables[at], tables[number - 1] = tables[number - 1], tables[at]
    return replace(seating, tables=tuple(tables))
