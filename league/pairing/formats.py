"""One door onto every draw: a format and the state of the room go in, and seatings come out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

from league.pairing import movements, rotation, round_robin, swiss
from league.pairing.brackets import Bracket, Tie
from league.pairing.movements import Movement
from league.pairing.options import DrawOptions, TableSize
from league.pairing.seating import ImpossibleDraw, Seating


@dataclass(frozen=True, slots=True, kw_only=True)
class Room:
    """All that a draw depends on. What a format ignores is left empty.

    `present` is in ranked order for Swiss, with `scores` to match. `winners` has the winning side
    at each table of the last round.
    """

    format: str
    options: DrawOptions
    seed: int
    rounds_left: int
    present: tuple[int, ...]
    played: tuple[Seating, ...]
    sit_out_first: tuple[int, ...] = ()
    stationary: Mapping[int, int] = field(default_factory=dict)
    winners: tuple[int | None, ...] = ()
    scores: Mapping[int, int] = field(default_factory=dict)
    groups: tuple[tuple[int, ...], ...] = ()
    bracket: Bracket | None = None


def needs_results(format: str) -> bool:
    """Whether a round must be finished before the next can be drawn."""
    if format in list(Movement):
        return Movement(format).needs_results
    return _DRAWS.get(format) in (_swiss, _knockout)


def seatings_for(room: Room) -> list[Seating]:
    """The next round and, where they do not hang on results, those after it."""
    return _DRAWS[room.format](room)


def rounds_needed(room: Room) -> int | None:
    """The rounds that the format itself calls for from here on, or None if it has no view."""
    count = len(room.present)
    if room.bracket is not None:
        return len({tie.round for tie in room.bracket.ties if not (tie.decided or tie.is_bye)})
    if room.format == "round-robin":
        return round_robin.rounds_owed(room.groups, room.played)
    if room.played or count < 2:
        return None
    # Swiss needs enough rounds to leave at most one side unbeaten.
    return (count - 1).bit_length() if room.format == "swiss" else rotation.full_rounds(count)


def late_tables(room: Room) -> Seating:
    """Tables for those `present`, who are all waiting while the rest of the room plays."""
    size = room.options.tables.seats
    if _DRAWS[room.format] in (_swiss, _round_robin):
        met = round_robin.meetings(room.played)
        waiting, tables = set(room.present), []
        for group in room.groups or (room.present,):
            for one, other in combinations(sorted(group), 2):
                if {one, other} <= waiting and (one, other) not in met:
                    waiting -= {one, other}
                    tables.append(((one,), (other,)))
        return Seating(tuple(tables), tuple(sorted(waiting)))
    if room.bracket or len(room.present) < size:
        return Seating((), room.present)
    return _rotation(replace(room, rounds_left=1, stationary={}))[0]


def ties_due(bracket: Bracket) -> list[Tie]:
    """The earliest round's ties that can be played. A later one waits, to keep its company."""
    return [tie for tie in bracket.ready if tie.round == bracket.ready[0].round]


def _rotation(room: Room) -> list[Seating]:
    return rotation.plan(
        room.present,
        room.rounds_left,
        seed=room.seed,
        played=room.played,
        sit_out_first=room.sit_out_first,
        stationary=room.stationary,
        side_size=room.options.tables.seats // 2,
        three_handed=room.options.tables is TableSize.FOUR_OR_THREE,
    )


def _movement(room: Room) -> list[Seating]:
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


def _round_robin(room: Room) -> list[Seating]:
    """Given more rounds than it needs, it starts again."""
    start = 0
    for end in range(1, len(room.played) + 1):
        start = start if round_robin.rounds_owed(room.groups, room.played[start:end]) else end
    planned = round_robin.plan(
        room.groups, seed=room.seed, played=room.played[start:], sit_out_first=room.sit_out_first
    )
    if not planned:
        raise ImpossibleDraw("A round robin needs at least 2 pairs in a group.")
    return [_kept_in_place(seating, room.stationary) for seating in planned[: room.rounds_left]]


def _swiss(room: Room) -> list[Seating]:
    seating = swiss.next_round(
        room.present,
        room.scores,
        seed=room.seed,
        played=room.played,
        rounds_left=room.rounds_left,
        seeded=room.options.seeded,
        sit_out_first=room.sit_out_first,
    )
    return [_kept_in_place(seating, room.stationary)]


def _knockout(room: Room) -> list[Seating]:
    if room.bracket is None or not room.bracket.ready:
        over = "The knockout is over." if room.bracket else "A knockout needs at least 2 entrants."
        raise ImpossibleDraw(over)
    tables = tuple(tuple((e,) for e in tie.entrants) for tie in ties_due(room.bracket))
    return [_kept_in_place(Seating(tables), room.stationary)]


def _kept_in_place(seating: Seating, stationary: Mapping[int, int]) -> Seating:
    """Bring each game of a pair who cannot move to that pair's table."""
    tables = list(seating.tables)
    for entrant, number in stationary.items():
        at = next((index for index, table in enumerate(tables) if (entrant,) in table), None)
        if at is not None and number <= len(tables):
            tables[at], tables[number - 1] = tables[number - 1], tables[at]
    return replace(seating, tables=tuple(tables))


_DRAWS: Mapping[str, Callable[[Room], list[Seating]]] = {
    "rotation": _rotation,
    **dict.fromkeys(Movement, _movement),
    "round-robin": _round_robin,
    "swiss": _swiss,
    "knockout": _knockout,
    "double-knockout": _knockout,
}
