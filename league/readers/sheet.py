"""Any file that is not too large, as sheets of numbered rows of text."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from league.readers.formats.json_tables import JsonRows, as_grid, json_tables
from league.readers.formats.web_pages import is_web_page, read_page
from league.readers.records import UnreadableFile
from league.readers.text import decode, spaced_cells, split_cells, unguarded, visible

Edit = str | Sequence[str] | None  # a row's new text or cells, or None to leave it out

MEGABYTE = 1024**2
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 500

_UNPACKER = Path(__file__).with_name("unpack.py")
_UNPACKING_SECONDS = 60
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WHOLE_NUMBER = re.compile(r"[0-9]{1,6}\.0|[0-9](\.[0-9]+)?[eE]\+0?[0-5]")
_SPLIT_IT = "Split it into smaller files."
_CANNOT_OPEN = (
    "This workbook cannot be opened. It may be damaged, have a password, or have cells far "
    "outside its table. Copy the table into a new workbook, or save it as CSV."
)


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not blank, under the number that a spreadsheet shows beside it."""

    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """`text` is what was typed, where the file is not a workbook.

    `is_spaced` marks text whose columns are only runs of spaces.
    """

    name: str
    rows: tuple[Row, ...]
    text: str | None = None
    is_spaced: bool = False
    is_hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    struck_rows: frozenset[int] = frozenset()

    def lines(self) -> list[tuple[int, str]]:
        """The sheet read as prose: each line, with its number."""
        if self.text is None:
            return [(row.number, "\t".join(row.filled)) for row in self.rows]
        return list(enumerate(self.text.split("\n"), start=1))


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets that have something on them: at least one. A web page has one for each table."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile([f"This file is over {MAX_BYTES // MEGABYTE} MB. {_SPLIT_IT}"])
    if data.startswith((_ZIP, _XLS)):
        sheets = _workbook_sheets(data)
    elif is_web_page(text := decode(data).rstrip()):
        sheets = _page_sheets(text)
    elif tables := json_tables(text):
        sheets = _json_sheets(tables)
    else:
        sheets = [_text_sheet(text)]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise UnreadableFile(["This file is empty."])
    return sheets


def _workbook_sheets(data: bytes) -> list[Sheet]:
    unpacked = _unpack(data)
    check_length(sum(any(cells) for sheet in unpacked for cells in sheet["grid"]))
    return [
        Sheet(
            sheet["name"],
            _rows(sheet["grid"], str.strip),
            is_hidden=sheet["is_hidden"],
            hidden_rows=frozenset(index + 1 for index in sheet["hidden_rows"]),
            hidden_columns=frozenset(sheet["hidden_columns"]),
            struck_rows=frozenset(index + 1 for index in sheet["struck_rows"]),
        )
        for sheet in unpacked
    ]


def _page_sheets(page: str) -> list[Sheet]:
    grids, text = read_page(page)
    check_length(sum(len(grid.rows) for grid in grids))
    tables = [
        Sheet(f"Table {n}", _rows(grid.rows, visible), struck_rows=frozenset(grid.struck_rows))
        for n, grid in enumerate(grids, 1)
    ]
    return tables or [_text_sheet(text)]


def _json_sheets(tables: Mapping[str, JsonRows]) -> list[Sheet]:
    check_length(sum(map(len, tables.values())))
    # One column more than the limit is enough for `_rows` to refuse it.
    return [
        Sheet(name, _rows(as_grid(rows, MAX_COLUMNS + 1), _from_json))
        for name, rows in tables.items()
    ]


def _from_json(cell: str) -> str:
    """JSON can spell half of a surrogate pair, which no database will store."""
    return visible(cell.encode(errors="replace").decode()).strip()


def _text_sheet(text: str) -> Sheet:
    check_length(text.count("\n") + 1)
    spaced = spaced_cells(text)
    clean = _as_typed if "'" in text or _WHOLE_NUMBER.search(text) else str.strip
    return Sheet("", _rows(spaced or split_cells(text), clean), text, bool(spaced))


def edited(sheet: Sheet, edits: Mapping[int, str | Sequence[str]]) -> Sheet:
    """Return the sheet with these rows replaced, each by its cells or by a line of CSV."""
    if not edits:
        return sheet
    rows = (_edited_row(row, edits.get(row.number)) for row in sheet.rows)
    lines = [(number, edits.get(number, line)) for number, line in sheet.lines()]
    text = "\n".join(_as_a_line(line) for _, line in lines) if sheet.text is not None else None
    return replace(sheet, rows=tuple(row for row in rows if row.filled), text=text)


def _edited_row(row: Row, edit: Edit) -> Row:
    if edit is None:
        return row
    cells = split_cells(edit)[0] if isinstance(edit, str) else edit
    return Row(row.number, tuple(cell.strip() for cell in cells[:MAX_COLUMNS]))


def _as_a_line(edit: str | Sequence[str]) -> str:
    return (edit if isinstance(edit, str) else ", ".join(edit)).replace("\n", " ")


def columns_of(rows: Sequence[Row]) -> dict[int, list[str]]:
    """What is written in each column that is not empty, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(at, []).append(cell)
    return dict(sorted(columns.items()))


def _as_typed(cell: str) -> str:
    """Return a cell without a formula's guard, and 7.0 as the 7 that a workbook would give."""
    cell = cell.strip()
    if _WHOLE_NUMBER.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return unguarded(cell)


def _rows(grid: list[list[str]], clean: Callable[[str], str]) -> tuple[Row, ...]:
    if any(any(cells[MAX_COLUMNS:]) for cells in grid):
        raise UnreadableFile([f"This file has over {MAX_COLUMNS} columns. Remove the spare ones."])
    rows = (Row(n, tuple(map(clean, cells[:MAX_COLUMNS]))) for n, cells in enumerate(grid, 1))
    return tuple(row for row in rows if any(row.cells))


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableFile([f"This file has over {MAX_ROWS:,} rows. {_SPLIT_IT}"])


def _unpack(data: bytes) -> list[dict[str, Any]]:
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise UnreadableFile([f"This workbook unpacks to over {limit} MB. {_SPLIT_IT}"])
    try:
        unpacked = subprocess.run(
            _unpacker_command(),
            input=data,
            capture_output=True,
            check=True,
            timeout=_UNPACKING_SECONDS,
        )
    except subprocess.SubprocessError as error:
        raise UnreadableFile([_CANNOT_OPEN]) from error
    sheets: list[dict[str, Any]] = json.loads(visible(unpacked.stdout.decode()))
    return sheets


def _unpacker_command() -> list[str]:
    if getattr(sys, "frozen", False):  # the download has no interpreter to give a file to
        return [sys.executable, "--unpack-workbook"]
    return [sys.executable, "-P", str(_UNPACKER)]  # -P keeps this folder off its import path


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except _DAMAGED as error:
        raise UnreadableFile([_CANNOT_OPEN]) from error
