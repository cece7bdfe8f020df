"""Any file that is not too large, as sheets of numbered rows of text."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from league.readers.records import UnreadableFile
from league.readers.text import decode, spaced_cells, split_cells, unguarded, visible

MEGABYTE = 1024**2
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 500

_UNPACKER = Path(__file__).with_name("unpack.py")
_UNPACKING_SECONDS = 60
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MERGED_DOWN = re.compile(rb"""number-rows-spanned=["'](?!1["'])""")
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
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Sheet:
    """`text` is what was typed, where the file is not a workbook.

    `is_spaced` marks text whose columns are only runs of spaces, and `hides_merges` a workbook
    with cells merged down rows, whose places cannot be had.
    """

    name: str
    rows: tuple[Row, ...]
    text: str | None = None
    is_spaced: bool = False
    hides_merges: bool = False

    def lines(self) -> list[tuple[int, str]]:
        """The sheet read as prose: each line, with its number."""
        if self.text is None:
            return [(row.number, "\t".join(row.filled)) for row in self.rows]
        return list(enumerate(self.text.split("\n"), start=1))


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that have something on them: at least one."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile([f"This file is over {MAX_BYTES // MEGABYTE} MB. {_SPLIT_IT}"])
    if data.startswith((_ZIP, _XLS)):
        grids = _unpack(data)
        check_length(sum(any(cells) for grid in grids.values() for cells in grid))
        merged = _is_ods_with_merges(data)
        sheets = [
            Sheet(name, _rows(grid, str.strip), hides_merges=merged) for name, grid in grids.items()
        ]
    else:
        text = decode(data).rstrip()
        check_length(text.count("\n") + 1)
        spaced = spaced_cells(text)
        sheets = [Sheet("", _rows(spaced or split_cells(text), _as_typed), text, bool(spaced))]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise UnreadableFile(["This file is empty."])
    return sheets


def columns_of(rows: Sequence[Row]) -> dict[int, list[str]]:
    """What is written in each column that is not empty, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(at, []).append(cell)
    return dict(sorted(columns.items()))


def _as_typed(cell: str) -> str:
    return unguarded(cell.strip())


def _rows(grid: list[list[str]], clean: Callable[[str], str]) -> tuple[Row, ...]:
    if any(any(cells[MAX_COLUMNS:]) for cells in grid):
        raise UnreadableFile([f"This file has over {MAX_COLUMNS} columns. Remove the spare ones."])
    rows = (Row(n, tuple(map(clean, cells[:MAX_COLUMNS]))) for n, cells in enumerate(grid, 1))
    return tuple(row for row in rows if any(row.cells))


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableFile([f"This file has over {MAX_ROWS:,} rows. {_SPLIT_IT}"])


def _unpack(data: bytes) -> dict[str, list[list[str]]]:
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise UnreadableFile([f"This workbook unpacks to over {limit} MB. {_SPLIT_IT}"])
    try:
        unpacked = subprocess.run(
            [sys.executable, "-P", _UNPACKER],  # -P keeps this folder off its import path
            input=data,
            capture_output=True,
            check=True,
            timeout=_UNPACKING_SECONDS,
        )
    except subprocess.SubprocessError as error:
        raise UnreadableFile([_CANNOT_OPEN]) from error
    grids: dict[str, list[list[str]]] = json.loads(visible(unpacked.stdout.decode()))
    return grids


def _is_ods_with_merges(data: bytes) -> bool:
    """Calamine will not list them, but that there are some is plain from the file."""
    if not data.startswith(_ZIP):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return bool(_MERGED_DOWN.search(archive.read("content.xml")))
    except KeyError:
        return False
    except _DAMAGED as error:
        raise UnreadableFile([_CANNOT_OPEN]) from error


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except _DAMAGED as error:
        raise UnreadableFile([_CANNOT_OPEN]) from error
