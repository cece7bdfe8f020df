"""Putting tables one under another: those that stand side by side, and those on several sheets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from league.readers import cells
from league.readers.sheet import Row, Sheet, columns_of

_ROWS_SAMPLED = 200


def stacked(sheets: Sequence[Sheet]) -> Sheet:
    """Return the sheets as one. The rows of each are numbered on from those of the last."""
    rows: list[Row] = []
    hidden: set[int] = set()
    struck: set[int] = set()
    for sheet in sheets:
        last = rows[-1].number if rows else 0
        rows += [Row(last + row.number, row.cells) for row in sheet.rows]
        hidden.update(last + number for number in sheet.hidden_rows)
        struck.update(last + number for number in sheet.struck_rows)
    return Sheet(
        sheets[0].name, tuple(rows), hidden_rows=frozenset(hidden), struck_rows=frozenset(struck)
    )


def side_by_side(sheet: Sheet, is_a_table: Callable[[Sheet], bool]) -> list[Sheet]:
    """Return the tables of one shape that empty columns part, or else just the sheet.

    The first must be a table by itself, as half of “Crown, 6, , Globe, 3” is not.
    """
    sample = [row for row in sheet.rows[:_ROWS_SAMPLED] if row.filled[1:]]
    used = columns_of(sample)
    spans = [
        [at for _, at in run] for _, run in groupby(enumerate(used), lambda each: each[1] - each[0])
    ]
    if len(spans) < 2 or len({_shape([used[at] for at in span]) for span in spans}) > 1:
        return [sheet]
    starts = [0, *(span[0] for span in spans[1:])]
    margin = ("",) * spans[0][0]
    tables = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        own = (row for row in sheet.rows if any(row.cells[start:end]))
        rows = (Row(row.number, (margin if start else ()) + row.cells[start:end]) for row in own)
        tables.append(replace(sheet, rows=tuple(rows), text=None))
    return tables if is_a_table(tables[0]) else [sheet]


def _shape(columns: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """Return how wide a table is, and whether it starts with names."""
    return len(columns), cells.mostly(columns[0], lambda cell: cell[0].isalpha())
