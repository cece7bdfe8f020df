"""A round robin for teams, in a day. Two teams that meet take a table for each of their pairs."""

from dataclasses import replace

from league.pairing.formats.kind import Room
from league.pairing.formats.round_robin import ROUND_ROBIN
from league.pairing.options import RUNNING
from league.pairing.seating import Seating


def _draw(room: Room) -> list[Seating]:
    assert ROUND_ROBIN.draw is not None
    return [
        replace(
            seating, tables=tuple(t for t in seating.tables for _ in range(room.options.team_pairs))
        )
        for seating in ROUND_ROBIN.draw(room)
    ]


TEAMS = replace(
    ROUND_ROBIN,
    key="teams",
    label="Teams, in a day",
    hint="every team plays every other, and each game counts",
    entrant="team",
    draw=_draw,
    late_tables=lambda room: Seating((), room.present),
    options=("team_pairs", "groups", *RUNNING),
)
