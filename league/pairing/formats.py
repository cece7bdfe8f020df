"""One door onto every draw: a format and the state of the room go in, and seatings come out."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.pairing import movements, rotation
from league.pairing.movements import Movement
from league.pairing.options import DrawOptions, TableSize
from league.pairing.seating import Seating


@dataclass(frozen=True, slots=True, kw_only=True)
class Room:
    """All that a draw depends on. `winners` has the winning side at each table of each round."""

    format: str
    options: DrawOptions
    seed: int
    rounds_left: int
    present: tuple[int, ...]
    played: tuple[Seating, ...]
    winners: tuple[tuple[int | None, ...], ...]
    sit_out_first: tuple[int, ...]
    stationary: Mapping[int, int]


def needs_results(format: str) -> bool:
    return format in list(Movement) and Movement(format).needs_results


def seatings_for(room: Room) -> list[Seating]:
    """The next round and, where they do not hang on results, those after it."""
    if room.format in list(Movement):
        seating = movements.next_round(
            Movement(room.format),
            room.present,
            seed=room.seed,
            played=room.played,
            winners=room.winners[-1] if room.winners else (),
            sit_out_first=room.sit_out_first,
            stationary=room.stationary,
        )
        return [seating]
    return rotation.plan(
        room.present,
        room.rounds_left,
        seed=room.seed,
        played=room.played,
        sit_out_first=room.sit_out_first,
        stationary=room.stationary,
        side_size=3 if room.options.tables is TableSize.SIX else 2,
        three_handed=room.options.tables is TableSize.FOUR_OR_THREE,
    )
