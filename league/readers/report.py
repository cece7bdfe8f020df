"""What a reader has to say about a file, gathered so that it can all be said at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from league.readers.records import UnreadableFile
from scoring import ScoringError
from scoring.wording import listed

_LONGEST_QUOTE = 60


class BadRow(ValueError):
    """Why one row cannot be read. `Report.reading` adds which row it was."""


def counted(noun: str, items: Iterable[int]) -> str:
    """Either “hand 1” or “hands 1, 2 and 3”."""
    numbers = sorted(set(items))
    return f"{noun}{'s' if len(numbers) > 1 else ''} {listed(numbers)}"


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


class Report:
    """Problems refuse a file and warnings do not. Both come out in the order of their rows."""

    def __init__(self, unit: str = "Row") -> None:
        self._unit, self._row = unit, 0
        self._problems: list[tuple[int, str]] = []
        self._warnings: list[tuple[int, str]] = []

    def problem(self, cause: str, *rows: int) -> None:
        self._problems.append(self._placed(cause, rows))

    def warn(self, doubt: str, *rows: int) -> None:
        self._warnings.append(self._placed(doubt, rows))

    @contextmanager
    def reading(self, *rows: int, about: str = "") -> Iterator[None]:
        """Note a refusal as a problem of these rows, and carry on after the block."""
        try:
            yield
        except (BadRow, ScoringError) as refusal:
            self.problem(f"{about}: {refusal}" if about else str(refusal), *rows)

    def on_row(self, row: int) -> "Report":
        """For what is read along one row, as if it were down a column."""
        along = copy(self)
        along._row = row
        return along

    def __len__(self) -> int:
        return len(self._problems) + len(self._warnings)

    def close(self) -> tuple[str, ...]:
        """The warnings, unless there are problems to raise."""
        if self._problems:
            raise UnreadableFile(_in_order(self._problems))
        return _in_order(self._warnings)

    def _placed(self, message: str, rows: tuple[int, ...]) -> tuple[int, str]:
        rows = (self._row,) if self._row else rows
        return (min(rows), f"{counted(self._unit, rows)}: {message}") if rows else (0, message)


def _in_order(notes: list[tuple[int, str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for _, text in sorted(notes, key=lambda note: note[0])))
