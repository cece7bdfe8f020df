"""Nights at which each seat moves by a rule."""

from league.pairing import movements
from league.pairing.formats.kind import Kind, Room
from league.pairing.formats.rotation import ROTATION
from league.pairing.movements import Movement
from league.pairing.seating import Seating

_LABELS = {
    Movement.WINNERS_MOVE: "Winners move up and split",
    Movement.WINNERS_STAY: "Winners stay and split",
    Movement.SEAT_STEPS: "Each seat moves its own way",
    Movement.FEDERATION_STEPS: "World Euchre Federation steps",
    Movement.RANDOM: "Drawn from the hat each round",
}


def _draw(room: Room) -> list[Seating]:
    seating = movements.next_round(
        Movement(room.format),
        room.present,
        seed=room.seed,
        played=room.played,
        winners=room.winners,
        sit_out_first=room.sit_out_first,
        stationary=room.stationary,
    )
    return [seating]


MOVEMENTS = [
    Kind(
        key=movement.value,
        label=label,
        draw=_draw,
        needs_results=movement.needs_results,
        late_tables=ROTATION.late_tables,
    )
    for movement, label in _LABELS.items()
]
