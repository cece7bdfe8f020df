"""A file's columns as a user sees them, and the table that comes of setting them."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median_high

from league.readers.finding import one_each
from league.readers.headings import MAX_TITLE_ROWS, Table, plain
from league.readers.kinds import NEEDS, TABLES, FileKind, fields_of
from league.readers.layouts.grid_headings import NIGHTS
from league.readers.layouts.unheaded import warn_of_title
from league.readers.questions import COUNT_OR_SKIP, SKIP
from league.readers.records import UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import MAX_COLUMNS, Row, Sheet, columns_of, edited, read_sheets
from scoring.wording import listed

_SAMPLES = 3
_SAMPLE_ROWS = 100
# Headings somewhere, but just as likely a division, a surname or a team.
_ALSO_DATA = re.compile(
    r"north|south|east|west|first|last|[ahfw]|us|we|red|blue|black|april|may|june|[\d ]+"
)


@dataclass(frozen=True, slots=True)
class Column:
    """`heading` is the column's first cell, where the file has no headings."""

    index: int
    heading: str
    samples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Survey:
    """The columns that hold anything. `headed` is a guess at whether their first row heads them."""

    columns: tuple[Column, ...]
    headed: bool

    @property
    def shape(self) -> str:
        """The same for files that are laid out alike. Empty, if there is too little to go by."""
        if not self.headed and len(self.columns) < 3:
            return ""
        marks = [
            (c.index, plain(c.heading) if self.headed else any(map(str.isalpha, c.heading)))
            for c in self.columns
        ]
        return hashlib.sha256(repr(marks).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class _Top:
    """Where a table starts. `known` counts the usual headings in its first row."""

    sheet: Sheet
    index: int
    known: int

    @property
    def row(self) -> Row:
        return self.sheet.rows[self.index]

    @property
    def below(self) -> Sequence[Row]:
        return self.sheet.rows[self.index + 1 :]

    @property
    def headed(self) -> bool:
        """By its words, or else by standing in words over a column of figures."""
        columns = columns_of(self.below[:_SAMPLE_ROWS])
        return bool(self.known) or any(
            cell
            and not _has_figures(cell)
            and at in columns
            and all(map(_has_figures, columns[at]))
            for at, cell in enumerate(self.row.cells)
        )


def survey(data: bytes) -> Survey:
    """What a file's columns look like, whether or not it can be read."""
    sheets = read_sheets(data)
    top = _top([sheet for sheet in sheets if not sheet.is_hidden] or sheets)
    below = columns_of(top.below)
    first = dict(enumerate(top.row.cells))
    places = sorted(below.keys() | {at for at, cell in first.items() if cell})
    columns = (Column(at, first.get(at, ""), tuple(below.get(at, ())[:_SAMPLES])) for at in places)
    return Survey(tuple(columns), top.headed)


def ask_about_hidden_columns(sheet: Sheet, report: Report) -> Sheet:
    """Return the sheet, with its hidden columns of figures emptied if that is the answer.

    Their headings stay, as rounds are numbered without a gap.
    """
    if not sheet.hidden_columns:
        return sheet
    top = _top([sheet])
    body = top.below if top.headed else (top.row, *top.below)
    hidden = {
        at: top.row.cell(at) or cells[0]
        for at, cells in columns_of(body).items()
        if at in sheet.hidden_columns and any(map(_has_figures, cells))
    }
    if not hidden:
        return sheet
    named = listed(map(quoted, hidden.values()))
    question = f"The spreadsheet hides the figures under {named}. Should hidden columns count?"
    if report.ask("hidden-columns", question, COUNT_OR_SKIP) != SKIP:
        return sheet
    emptied = {
        row.number: ["" if at in hidden else cell for at, cell in enumerate(row.cells)]
        for row in body
    }
    return edited(sheet, emptied)


def table_as_set(
    sheet: Sheet,
    kind: FileKind,
    columns: Mapping[int, str],
    headed: bool | None,
    report: Report,
) -> Table:
    """The table with these columns. The rest go by their headings; one set to "" is left out."""
    top = _top([sheet])
    width = max(len(row.cells) for row in top.sheet.rows)
    _check_choices(kind, columns, width)
    if headed is None:
        headed = top.headed
        if not (headed or any(map(_has_figures, top.row.cells))):
            question = "Is this row the headings, or the first entry?"
            choices = {"headings": "It holds the headings", "entry": "It is the first entry"}
            headed = report.ask("first-row", question, choices, top.row.number) == "headings"
        elif not top.known:
            reading = "headings" if headed else "the first entry, and not for headings"
            report.warn(f"This row is taken for {reading}.", top.row.number)
    titles = top.sheet.rows[: top.index]
    for title in () if headed else titles:
        warn_of_title(title, report)
    words = top.row.cells if headed else ()
    # A column may have been set past the last heading, but other cells there are still strays.
    length = max(len(words), *(at + 1 for at in columns)) if headed and columns else width
    headings = Row(top.row.number, words + ("",) * (length - len(words)))
    body = top.below if headed else (top.row, *top.below)
    chosen = {field: at for at, field in columns.items() if field}
    unset = replace(headings, cells=tuple(_unless_set(headings, columns)))
    found = {f: at for f, at in TABLES[kind].columns(unset).items() if f not in chosen}
    fields = one_each(found, headings, body) | chosen
    if not TABLES[kind].is_complete(fields):
        raise UnreadableFile([NEEDS[kind]])
    return Table(TABLES[kind], titles, headings, fields, body, top.sheet.name)


def _unless_set(headings: Row, columns: Mapping[int, str]) -> list[str]:
    return ["" if at in columns else cell for at, cell in enumerate(headings.cells)]


def _check_choices(kind: FileKind, columns: Mapping[int, str], width: int) -> None:
    labels = fields_of(kind, most=MAX_COLUMNS)
    problems = [f"This file has no column {at + 1}." for at in columns if not 0 <= at < width]
    for field, uses in Counter(filter(None, columns.values())).items():
        if field not in labels:
            problems.append(f"This kind of file has no column for {quoted(field)}.")
        elif uses > 1:
            problems.append(f"Only one column can be {quoted(labels[field])}.")
    if problems:
        raise UnreadableFile(problems)


def _top(sheets: Sequence[Sheet]) -> _Top:
    tops = [top for sheet in sheets for top in _candidates(sheet)]
    return max(tops, key=lambda top: top.known)


def _candidates(sheet: Sheet) -> list[_Top]:
    """The first row that is wider than a title, and any other that is mostly headings."""
    usual = median_high(len(row.filled) for row in sheet.rows[:_SAMPLE_ROWS])
    wide = (index for index, row in enumerate(sheet.rows) if 2 * len(row.filled) > usual)
    first, *others = (_Top(sheet, i, _known(sheet.rows[i])) for i in islice(wide, MAX_TITLE_ROWS))
    return [first, *(top for top in others if 2 * top.known > len(top.row.filled))]


def _known(row: Row) -> int:
    """How many cells are usual headings. Team 1 and Player 2 count only beside others."""
    words = [cell for cell in row.filled if not _ALSO_DATA.fullmatch(plain(cell))]
    found = {
        words[at]
        for kind in TABLES.values()
        if kind is not NIGHTS  # its headings are dates, as any row's cells may be
        for places in kind.columns(Row(0, tuple(words))).values()
        for at in places
    }
    return 0 if all(map(_has_figures, found)) else len(found)


def _has_figures(cell: str) -> bool:
    return any(map(str.isdecimal, cell))
