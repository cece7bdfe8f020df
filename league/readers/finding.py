"""Finding a table in a sheet by its headings, wherever it starts and in whatever order."""

import re
from collections.abc import Mapping, Sequence

from league.readers.cells import GAMES, mostly
from league.readers.headings import MAX_TITLE_ROWS, Kind, Table
from league.readers.report import BadRow, Report, quoted
from league.readers.sheet import Row, Sheet, columns_of
from scoring.wording import listed

_ONE_FIGURE = re.compile(GAMES)
_ROWS_SAMPLED = 200


def stray_headings(sheet: Sheet, kind: Kind) -> Row | None:
    """A row that looks like this kind's headings, where some that it needs are missing."""
    return next((row for row in sheet.rows[:MAX_TITLE_ROWS] if len(kind.columns(row)) > 1), None)


def find_table(sheet: Sheet, kinds: Sequence[Kind]) -> Table | None:
    """The table of one of these kinds, if the sheet has one."""
    # A title such as “Teams” can pass for a heading, so the row with the most headings wins.
    candidates = [
        (index, kind, columns)
        for index, row in enumerate(sheet.rows[: MAX_TITLE_ROWS + 1])
        for kind in kinds
        if kind.is_complete(columns := kind.columns(row))
    ]
    if not candidates:
        return None
    index, kind, columns = max(candidates, key=lambda candidate: len(candidate[2]))
    headings = sheet.rows[index]
    body = sheet.rows[index + 1 :]
    if "score" in kind.pairs and (at := _spans_two(columns.get("score", []), headings, body)):
        spread = (*headings.cells[:at], headings.cells[at - 1], *headings.cells[at + 1 :])
        columns = kind.columns(headings := Row(headings.number, spread))
    # An anonymous form has an empty Name of its own, beside the one that it asks for.
    if "name" in columns and not any(_is_used(at, body) for at in columns["name"]):
        used = tuple(cell if _is_used(at, body) else "" for at, cell in enumerate(headings.cells))
        columns["name"] = kind.columns(Row(headings.number, used)).get("name", columns["name"])
    return Table(
        kind, sheet.rows[:index], headings, one_each(columns, headings, body), body, sheet.name
    )


def _spans_two(places: list[int], headings: Row, body: Sequence[Row]) -> int:
    """Return the second column of figures under one merged heading, or 0 if there is none."""
    if len(places) != 1 or headings.cell(second := places[0] + 1):
        return 0
    columns = columns_of([row for row in body[:_ROWS_SAMPLED] if row.filled[2:]])
    are_figures = (mostly(columns.get(at, ()), _ONE_FIGURE.fullmatch) for at in (places[0], second))
    return second if all(are_figures) else 0


def one_each(
    columns: Mapping[str, list[int]], headings: Row, body: Sequence[Row]
) -> dict[str, int]:
    """One column for each field. A field may head several only if they say the same, or nothing."""
    report = Report()
    columns = {field: _not_empty(places, body) for field, places in columns.items()}
    for places in columns.values():
        with report.reading(headings.number):
            _check_distinct(headings, places, body)
    report.close()
    return {field: places[0] for field, places in columns.items()}


def _not_empty(places: list[int], body: Sequence[Row]) -> list[int]:
    return [at for at in places if _is_used(at, body)] or places


def _is_used(column: int, body: Sequence[Row]) -> bool:
    return any(any(row.cells[column : column + 1]) for row in body)


def _is_sorted_copy(column: int, original: int, rows: Sequence[Row]) -> bool:
    """Whether a column has another's names, past an empty one, as a leaderboard has."""
    names, originals = ({row.cell(at) for row in rows[1:]} for at in (column, original))
    is_apart = not all(_is_used(at, rows) for at in range(original, column))
    return is_apart and names - {""} <= originals and any(name[:1].isalpha() for name in names)


def _check_distinct(headings: Row, places: list[int], body: Sequence[Row]) -> None:
    first, *others = places
    others = [at for at in others if not _is_sorted_copy(at, first, [headings, *body])]
    if any(row.cells[first : first + 1] != row.cells[at : at + 1] for at in others for row in body):
        names = listed(quoted(headings.cells[at]) for at in places)
        raise BadRow(f"The headings {names} mean the same thing. Rename or remove all but one.")
