"""Pairs meet others with a record like their own."""

from dataclasses import replace

from league.pairing import swiss
from league.pairing.formats.kind import Room
from league.pairing.formats.pairs import PAIRS, first_meetings, kept_in_place
from league.pairing.seating import Seating


def _draw(room: Room) -> list[Seating]:
    seating = swiss.next_round(
        room.present,
        room.scores,
        seed=room.seed,
        played=room.played,
        rounds_left=room.rounds_left,
        seeded=room.options.seeded,
        sit_out_first=room.sit_out_first,
    )
    return [kept_in_place(seating, room.stationary)]


def _rounds_needed(room: Room) -> int | None:
    """Return how many rounds leave at most one pair unbeaten."""
    count = len(room.present)
    return None if room.played or count < 2 else (count - 1).bit_length()


SWISS = replace(
    PAIRS,
    key="swiss",
    label="Swiss",
    hint="each round, winners play winners, and nobody goes out",
    draw=_draw,
    needs_results=True,
    needs_ranking=True,
    rounds_needed=_rounds_needed,
    late_tables=first_meetings,
    rank_by=("wins", "strength", "difference"),
    # A bye is a win, or it would cost a pair its place.
    credits=PAIRS.credits.but(bye_wins=True),
)
