"""A night of a weekly pairs league on which each pair plays all its games against one opponent.

The opponent depends only on the league's list and on the week, so it is known ahead.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from league.pairing.formats.kind import Room
from league.pairing.formats.league_night import BYE, LEAGUE_NIGHT
from league.pairing.formats.pairs import kept_in_place
from league.pairing.seating import ImpossibleDraw, Seating


def fixtures_of(ring: Sequence[int], week: int) -> list[tuple[int, int]]:
    """Return who meets in a week, counted from 0. All meet once before any meet twice.

    The odd pair out is not listed. A pair that is added to an odd list takes the bye's fixtures.
    """
    if len(ring) < 2:
        return []
    *circle, centre = [*ring, BYE] if len(ring) % 2 else ring
    size = len(circle)
    games = [
        (circle[(week + step) % size], circle[(week - step) % size])
        for step in range(1, size // 2 + 1)
    ]
    return games if centre == BYE else [(circle[week % size], centre), *games]


def _seating(room: Room, resting: Collection[int] = ()) -> Seating:
    """Seat each fixture whose pairs are both here. A pair that is not listed stands in for one."""
    here = [pair for pair in room.present if pair not in resting]
    ring = room.ring or sorted(room.present)
    games = [game for game in fixtures_of(ring, room.week) if all(pair in here for pair in game)]
    playing = {pair for game in games for pair in game}
    unopposed = [pair for pair in ring if pair in here and pair not in playing]
    games += zip(unopposed, (pair for pair in here if pair not in ring), strict=False)
    # A match stays at its table, even when a fixture that is listed before it starts late.
    last = room.played[-1].seated if room.played else ()
    games.sort(key=lambda game: last.index(game[0]) if game[0] in last else len(last))
    seated = {pair for game in games for pair in game}
    tables = tuple(((one,), (other,)) for one, other in games)
    return Seating(tables, tuple(pair for pair in room.present if pair not in seated))


def _draw(room: Room) -> list[Seating]:
    first = _seating(room, room.sit_out_first)
    if not first.tables:
        raise ImpossibleDraw("No pair’s opponent for this night is here.")
    later = _seating(replace(room, played=(first,)))
    rounds = [first, *[later] * (room.rounds_left - 1)]
    return [kept_in_place(seating, room.stationary) for seating in rounds]


LEAGUE_MATCH = replace(
    LEAGUE_NIGHT,
    key="league-match",
    label="One opponent a night",
    draw=_draw,
    late_tables=_seating,
    has_fixtures=True,
    seating_rules=lambda options: ["Each pair plays all the night’s games against one opponent."],
    fairness=lambda rounds, options: "",
)
