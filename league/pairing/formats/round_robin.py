"""Every pair meets every other in its group."""

from dataclasses import replace

from league.pairing import round_robin
from league.pairing.formats.kind import Room
from league.pairing.formats.pairs import PAIRS, first_meetings, kept_in_place
from league.pairing.options import RUNNING
from league.pairing.seating import ImpossibleDraw, Seating


def _draw(room: Room) -> list[Seating]:
    """Draw the round robin, starting again if there are more rounds than it needs."""
    start = 0
    for end in range(1, len(room.played) + 1):
        start = start if round_robin.rounds_owed(room.groups, room.played[start:end]) else end
    planned = round_robin.plan(
        room.groups, seed=room.seed, played=room.played[start:], sit_out_first=room.sit_out_first
    )
    if not planned:
        raise ImpossibleDraw("A round robin needs at least 2 pairs in a group.")
    return [kept_in_place(seating, room.stationary) for seating in planned[: room.rounds_left]]


ROUND_ROBIN = replace(
    PAIRS,
    key="round-robin",
    label="Round robin",
    hint="everyone plays everyone, in groups if you like",
    draw=_draw,
    rounds_needed=lambda room: round_robin.rounds_owed(room.groups, room.played),
    late_tables=first_meetings,
    options=("best_of", "groups", "seeded", *RUNNING),
)
