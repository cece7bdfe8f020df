"""An event as the draws see it."""

from collections.abc import Collection

from league.models import Event
from league.pairing.formats import Room, needs_results
from league.queries.rounds import round_sheets


def room_of(event: Event, sit_out: Collection[int] = ()) -> Room:
    present = dict(event.entrants.filter(withdrawn=False).values_list("pk", "stays_at"))
    played = round_sheets(event, released=True)
    # Scores that the draw ignores are left out, so that a hand does not make it start again.
    scored = played if needs_results(event.format) else []
    return Room(
        format=event.format,
        options=event.options,
        seed=event.seed,
        rounds_left=event.planned_rounds - len(played),
        present=tuple(present),
        played=tuple(sheet.seating for sheet in played),
        winners=tuple(tuple(game.state.winner for game in sheet.games) for sheet in scored),
        sit_out_first=tuple(entrant for entrant in sit_out if entrant in present),
        stationary={entrant: table for entrant, table in present.items() if table},
    )
