"""Fixed pairs. The winners move up a table together, and the losers stay.

As in the other movements, the tables form a ring: up from the highest number is table 1.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from league.pairing.formats.kind import Room
from league.pairing.formats.pairs import PAIRS, first_meetings, kept_in_place
from league.pairing.movements import fill_chairs, move
from league.pairing.options import RUNNING
from league.pairing.seating import ImpossibleDraw, Seating
from scoring.standings.credits import Credits

_STEPS = (1, 0)  # of the winning pair, and of the losing pair


def _draw(room: Room) -> list[Seating]:
    if len(room.present) < 2:
        raise ImpossibleDraw("It takes at least 2 pairs.")
    chance = Random(f"{room.seed}/{len(room.played)}")
    lots = chance.sample(sorted(room.present), len(room.present))
    resting = _resting(room, lots)
    playing = [pair for pair in lots if pair not in resting]
    # Whoever comes in takes the place of a pair that goes out.
    last = room.played[-1].tables if room.played else ()
    arriving = move(last, room.winners, _STEPS, chance)
    places = fill_chairs([pair for won, lost in arriving for pair in (lost, won)], playing)
    tables = tuple(((one,), (other,)) for one, other in zip(places[::2], places[1::2], strict=True))
    return [kept_in_place(Seating(tables, resting), room.stationary)]


def _resting(room: Room, lots: list[int]) -> tuple[int, ...]:
    """Return the odd pair out. Nobody rests twice before all have rested once."""
    rests = Counter(pair for seating in room.played for pair in seating.sitting_out)
    due = min(lots, key=lambda pair: (rests[pair], pair not in room.sit_out_first))
    return (due,) * (len(lots) % 2)


PAIRS_MOVE_UP = replace(
    PAIRS,
    key="pairs-move-up",
    label="Winners move up",
    hint="winning pairs go on to the next table, and losers stay",
    draw=_draw,
    needs_results=True,
    late_tables=first_meetings,
    options=RUNNING,
    rank_by=("points", "wins"),
    credits=Credits(),
)
