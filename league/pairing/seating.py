"""The value that every draw takes and returns."""

from dataclasses import dataclass

Side = tuple[int, ...]
Table = tuple[Side, ...]


class ImpossibleDraw(ValueError):
    """No draw meets the request. The message says why, in an organiser's words."""


@dataclass(frozen=True, slots=True)
class Seating:
    """One round: the sides at each table, from table 1 up, and who sits out."""

    tables: tuple[Table, ...]
    sitting_out: tuple[int, ...] = ()

    @property
    def seated(self) -> tuple[int, ...]:
        return tuple(entrant for table in self.tables for side in table for entrant in side)
