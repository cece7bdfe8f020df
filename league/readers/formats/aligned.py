"""A table whose columns are set out with runs of spaces, as one is pasted from an email."""

import re
from bisect import bisect_right
from collections.abc import Sequence

_CELL = re.compile(r"\S+(?:\s\S+)*")
_FIGURE = re.compile(r"[A-Z]?\d\d?")
_FIGURES = re.compile(rf"{_FIGURE.pattern}(?: {_FIGURE.pattern})+")
_QUOTING = re.compile(r"^[> ]+")  # of an email that was forwarded
_WIDE_GAP = re.compile(r"\S\s{3,}\S")


def aligned_cells(lines: Sequence[str]) -> list[list[str]] | None:
    """Each line's cells, if the lines are such a table. One that fits no columns stays whole."""
    found = list(map(_cells, lines))
    rows = [cells for cells in found if _is_a_row(cells)]
    if len(rows) < 2:
        return None
    width = max(map(len, rows))
    if width == 2 and 2 * len(rows) <= sum(map(bool, found)):
        return None
    full = [cells for cells in rows if 2 * len(cells) > width]
    starts = _column_starts(full)
    placed = [_placed(cells, starts) for cells in full]
    is_lined_up = all(placed) and any(len(row) == len(starts) and all(row[1:]) for row in placed)
    # In a font of uneven widths nothing lines up, and only a row with no gaps can be trusted.
    if all(len(cells) == width for cells in rows) or not is_lined_up:
        return [[c[0] for c in cells] if len(cells) == width else _whole(cells) for cells in found]
    return [(cells[1:] and _placed(cells, starts)) or _whole(cells) for cells in found]


def _cells(line: str) -> list[re.Match[str]]:
    """After the first gap, one space is enough to part figures: “10 10 8”, or “R1 R2 R3”."""
    line, cells = _QUOTING.sub(lambda marks: " " * len(marks[0]), line), list[re.Match[str]]()
    for cell in _CELL.finditer(line):
        are_figures = cells and _FIGURES.fullmatch(cell[0])
        cells += _FIGURE.finditer(line, *cell.span()) if are_figures else [cell]
    return cells


def _is_a_row(cells: list[re.Match[str]]) -> bool:
    """Two spaces in a name are a slip, and a gap after a bullet or a number is an indent."""
    if len(cells) != 2:
        return len(cells) > 2
    is_wide = bool(_WIDE_GAP.search(cells[0].string)) or cells[1][0][0].isdecimal()
    return is_wide and (any(map(str.isalpha, cells[0][0])) or not cells[1][0][0].isalpha())


def _column_starts(rows: Sequence[list[re.Match[str]]]) -> list[int]:
    """A column ends where no row has anything."""
    starts, reach = [], 0
    for start, end in sorted({cell.span() for cells in rows for cell in cells}):
        if start >= reach:
            starts.append(start)
        reach = max(reach, end)
    return starts


def _placed(cells: list[re.Match[str]], starts: list[int]) -> list[str]:
    """Nothing, if two of them fall in one column or one of them in two."""
    placed = {bisect_right(starts, cell.start()) - 1: cell for cell in cells}
    if len(placed) < len(cells) or any(
        bisect_right(starts, cell.end() - 1) - 1 != at for at, cell in placed.items()
    ):
        return []
    return [placed[at][0] if at in placed else "" for at in range(max(placed) + 1)]


def _whole(cells: list[re.Match[str]]) -> list[str]:
    return [" ".join(cell[0] for cell in cells)]
