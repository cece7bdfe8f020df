"""The seats of one game, as a row names them, and the loners that it gives each."""

from dataclasses import dataclass
from functools import cached_property

from league.readers import cells
from league.readers.headings import Entry
from league.readers.report import BadRow, quoted
from league.text.names import name_key
from scoring import Layout
from scoring.table import clockwise

Sides = tuple[tuple[str, ...], ...]

SEAT_FIELDS = (("a1", "a2", "a3"), ("b1", "b2", "b3"), ("c1",))
LONER_FIELDS = {f"loners {f}": f"loners {f[0]} {f[1]}" for side in SEAT_FIELDS for f in side}
_NO = frozenset({"n", "no", "false", "0", "none", "nobody"})


@dataclass(frozen=True)
class Seats:
    """Who sits where in one game. A side with one name fills `side_size` seats."""

    sides: Sides
    side_size: int = 2

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What the file calls each seat, clockwise."""
        if [len(side) for side in self.sides] == [1, 1]:
            others = range(2, self.side_size + 1)
            return clockwise(
                [(name, *(f"{name} (player {n})" for n in others)) for (name,) in self.sides]
            )
        return clockwise(self.sides)

    @cached_property
    def layout(self) -> Layout:
        return Layout(len(self.names))

    @cached_property
    def loner_fields(self) -> tuple[str, ...]:
        count = len(self.sides)
        return tuple(f"loners {SEAT_FIELDS[s % count][s // count]}" for s in self.layout.seats)

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return {name_key(name): seat for seat, name in enumerate(self.names)}

    def find(self, cell: str) -> int | None:
        if cell in self.names:
            return self.names.index(cell)
        return self._by_key.get(name_key(cell)) if cell else None

    def seat(self, cell: str, what: str) -> int | None:
        """The seat that a cell names, or None if it names nobody."""
        seat = self.find(cell)
        if seat is None and not cells.is_blank(cell) and cell.casefold() not in _NO:
            raise BadRow(f"The {what} is {quoted(cell)}, who is not in this game.")
        return seat


def loners_in(entry: Entry, seats: Seats) -> tuple[int, ...]:
    written = [entry[field] for field in seats.loner_fields]
    if not any(written):
        return ()
    return tuple(cells.count(cell, "loners") or 0 for cell in written)
