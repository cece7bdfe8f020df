"""A table under its headings: its kind, its columns, and which of its rows hold data."""

import dataclasses
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from league.readers.cells import DIVISION_HEADING, is_error, is_number, reference
from league.readers.labels import holds_a_result
from league.readers.report import Report, quoted
from league.readers.sheet import Row, columns_of
from league.readers.synonyms import is_borrowed, side_words, usual, with_usual_sides
from scoring.wording import listed

DIVISION = "division|div|section|group|pool|league|flight"
ROUND = "(round|rnd|rd)( no| number)?"
DATE = "(match )?date( played| of (the )?match)?|played( on)?|week (of|commencing)"

MAX_TITLE_ROWS = 30
TOTALS_ROW = "It is a row of totals."
HEADINGS_ROW = "It holds the headings."
_LONGEST_HEADING = 60
_ONLY_MARKS = re.compile(r"[-–—_=.*]+")
_DITTOS = frozenset({'"', "''", "“", "”", "〃", "ditto", "Ditto"})
_STARTS_WITH_A_FIGURE = re.compile(r"\d")
_SMALL = re.compile(r"\d{1,6}")
_TOTALS = re.compile(r"((grand|sub) ?)?(totals?|sum|averages?)( (teams|games|points|\d+))*")
_IN_A_TOTALS_ROW = re.compile("total|sum|average")
_TOO_MANY_CELLS = (
    "It has more cells than the table has columns. Put a name with a comma in double quotes."
)
# These only check or date what the other columns say, so an error in one loses no result.
_ONLY_A_CHECK = frozenset({"total", "total against", "timestamp"})
_OUTCOME = re.compile(r"(winn|los)(ers?|ing)( (team|pair|side))?")


def plain(heading: str) -> str:
    """A heading as patterns see it: “Score: Hand1” and “scoreHand_1” are “score hand 1”."""
    return _plain(heading[:_LONGEST_HEADING])


@lru_cache(maxsize=1024)
def _plain(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))


def _gives_way(heading: str) -> bool:
    """“Start date” is not the date beside “Date”, nor “Team #” or “Winner” the team by “Team 1”."""
    words = plain(heading)
    return heading.endswith("#") or is_borrowed(words) or bool(_OUTCOME.fullmatch(words))


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of table.

    `fields` gives each field a pattern for its usual headings. A pattern's `(?P<n>…)` numbers
    the field, as in "hand 3". A field in `pairs` may head two columns, and then stands for the
    two fields given. `names` are the fields that hold names, which a totals row leaves empty.
    In a kind that `is_list`, a row with a single cell is an entry, and not a note. A field in
    `series` that heads several columns is numbered from left to right, and so is one in `repeats`
    where its heading is the same each time. `corner` is the field of a column that has no heading,
    just before the first that has.
    """

    fields: Mapping[str, str]
    is_complete: Callable[[Collection[str]], bool]
    names: tuple[str, ...]
    pairs: Mapping[str, tuple[str, str]]
    is_list: bool = False
    series: tuple[str, ...] = ()
    repeats: tuple[str, ...] = ()
    corner: str = ""

    def columns(self, row: Row) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column, heading in enumerate(self._usual_headings(row)):
            if row.cells[column] and (field := self._field(heading)):
                found.setdefault(field, []).append(column)
        for field, places in found.items():
            if field not in self.series:
                found[field] = [at for at in places if not _gives_way(row.cells[at])] or places
        for field, halves in self.pairs.items():
            if len(found.get(field, ())) == 2 and found.keys().isdisjoint(halves):
                found |= {half: [at] for half, at in zip(halves, found.pop(field), strict=True)}
        for field in (field for field in (*self.series, *self.repeats) if field in found):
            run = places = found[field]
            if field in self.repeats:
                run = [at for at in places if plain(row.cells[at]) == plain(row.cells[places[0]])]
            if run[1:]:
                found |= {f"{field} {n}": [at] for n, at in enumerate(run, 1)}
                del found[field]
        if self.corner and self.corner not in found:
            before = min((places[0] for places in found.values()), default=0) - 1
            if before >= 0 and not row.cells[before]:
                found[self.corner] = [before]
        return found

    def _usual_headings(self, row: Row) -> list[str]:
        headings = [usual(plain(cell)) for cell in row.cells]
        sides = side_words(headings)
        if sides and not any(self._field(f"{w} {end}") for w in sides for end in ("score", 1)):
            return [with_usual_sides(heading, sides) for heading in headings]
        return headings

    def _field(self, heading: str) -> str | None:
        for field, pattern in self.fields.items():
            if match := re.fullmatch(pattern, heading):
                return f"{field} {int(match['n'])}" if "n" in match.groupdict() else field
        return None


@dataclass(slots=True)  # not frozen, which is slow to build
class Entry:
    """A row of a table, by field. A field that the table lacks is empty.

    `section` is the nearest row above it that holds only one cell, such as “Cup” or “Week 2”.
    """

    row: Row
    cells: Mapping[str, str]
    asked: set[str]
    section: str = ""

    @property
    def number(self) -> int:
        return self.row.number

    def __getitem__(self, field: str) -> str:
        self.asked.add(field)
        return self.cells.get(field, "")

    def all_of(self, fields: Sequence[str]) -> tuple[str, ...]:
        self.asked.update(fields)
        return tuple([self.cells.get(field, "") for field in fields])


@dataclass(frozen=True, slots=True)
class Table:
    """`asked` gathers the fields that a reader has looked at, to tell which it has not."""

    kind: Kind
    titles: Sequence[Row]
    headings: Row
    columns: Mapping[str, int]
    body: Sequence[Row]
    sheet: str = ""
    asked: set[str] = dataclasses.field(default_factory=set)

    def entries(self, report: Report, *, carry: Collection[str] = ()) -> Iterator[Entry]:
        """Yield the rows that hold data, and record why each of the others is skipped.

        An empty cell of a field in `carry` means “as above”. A row that says only “Section 2”
        gives the division of the rows below it.
        """
        above: dict[str, str] = {}
        banner = next(filter(None, map(division_in, reversed(self.titles))), "")
        section = next((row.filled[0] for row in self.titles[-1:] if not row.filled[1:]), "")
        for row in self.body:
            cells = {f: row.cells[at] for f, at in self.columns.items() if at < len(row.cells)}
            if not _DITTOS.isdisjoint(row.cells):
                cells |= {f: above[f] for f in above if cells.get(f) in _DITTOS}
            is_alone = len(row.cells) - row.cells.count("") == 1
            if why := self._why_skipped(row, cells):
                report.skip(row.number, why)
            elif is_alone and (division := division_in(row)):
                banner = division
                report.use(row.number, {"division": division})
            elif fault := self._fault(row, cells):
                report.problem(fault, row.number)
            elif is_alone and not self.kind.is_list:
                if "date" in carry and cells.get("date") and not holds_a_result(cells["date"]):
                    report.use(row.number, {"date": cells["date"]})
                else:
                    skip_note(row, report)
                if not holds_a_result(row.filled[0]):
                    section = row.filled[0]
                    above |= {field: cells[field] for field in carry if cells.get(field)}
            else:
                cells["division"] = cells.get("division") or banner
                for field in carry:
                    if not cells.get(field) and above.get(field):
                        cells[field] = above[field]
                        report.warn(f"An empty {field} is taken to be the same as the one above.")
                above = cells
                report.use(row.number, cells)
                yield Entry(row, cells, self.asked, section)

    def _why_skipped(self, row: Row, cells: Mapping[str, str]) -> str:
        text = "".join(row.cells)
        if text.casefold() == "".join(self.headings.cells).casefold():
            return "It repeats the headings."
        if _ONLY_MARKS.fullmatch(text):
            return "It holds only marks."
        may_sum_up = row is self.body[-1] or _IN_A_TOTALS_ROW.search(text.casefold())
        return TOTALS_ROW if may_sum_up and self._is_totals(row, cells) else ""

    def _fault(self, row: Row, cells: Mapping[str, str]) -> str:
        """What stops a row from being read by these columns, if anything."""
        if any(row.cells[len(self.headings.cells) :]):
            return _TOO_MANY_CELLS
        text = "".join(row.cells)
        for field, cell in cells.items() if "#" in text or "Err:" in text else ():
            if is_error(cell) and field not in _ONLY_A_CHECK:
                where = reference(row.number, self.columns[field])
                return f"Cell {where} holds the spreadsheet’s error {quoted(cell)}."
        if self._is_other_headings(row):
            return "This is a second row of headings. Give each table a file of its own."
        return ""

    def _is_other_headings(self, row: Row) -> bool:
        """Whether a row heads a table like this one, with its columns named or ordered anew."""
        if self.kind.is_list or any(map(_STARTS_WITH_A_FIGURE.match, row.cells)):
            return False
        shared = set(map(plain, row.filled)) & set(map(plain, self.headings.filled))
        return bool(shared) and self.kind.is_complete(self.kind.columns(row))

    @property
    def title(self) -> str:
        return " ".join(cell for row in self.titles for cell in row.filled)

    def heading_of(self, column: int) -> str:
        heading = self.headings.cells[column : column + 1]
        return quoted(heading[0]) if any(heading) else f"column {column + 1}"

    def data(self) -> dict[int, list[str]]:
        """What is written in each column, but for notes and the headings over again."""
        headings, fewest = self.headings.filled, 1 if self.kind.is_list else 2
        return columns_of(
            [r for r in self.body if fewest <= len(r.filled) and r.filled != headings]
        )

    def spare_columns(self) -> list[int]:
        """The columns that hold none of the kind's fields."""
        return [at for at in range(len(self.headings.cells)) if at not in self.columns.values()]

    def unused(self) -> list[int]:
        """The columns that hold something that no reader has looked at."""
        read = {at for field, at in self.columns.items() if field in self.asked}
        if read.issuperset(range(max((len(row.cells) for row in self.body), default=0))):
            return []
        return [at for at in self.data() if at not in read]

    def strays(self) -> list[Row]:
        """Rows above the headings that fill the table's columns, as no title does."""
        places = set(self.columns.values())
        return [
            row
            for row in self.titles
            if len(places) > 2 and all(any(row.cells[at : at + 1]) for at in places)
        ]

    def _is_totals(self, row: Row, cells: Mapping[str, str]) -> bool:
        names = [cells[field] for field in self.kind.names if cells.get(field)]
        if not (label := label_of(row)):
            return (
                row is self.body[-1] and not names and (not row.filled[1:] or any(self._sums(row)))
            )
        rivals = [name for name in names if name != label and not name.isdecimal()]
        if plain(label) == "sum":  # which is also a name
            return not rivals and all(self._sums(row))
        return not rivals and bool(_TOTALS.fullmatch(plain(label)))

    def _sums(self, row: Row) -> list[bool]:
        """For each figure in a row, whether it is the sum of those above it."""
        columns = columns_of([above for above in self.body if above.number < row.number])
        return [
            is_number(cell, sum(int(c) for c in columns.get(at, ()) if _SMALL.fullmatch(c)))
            for at, cell in enumerate(row.cells)
            if cell[:1].isdecimal()
        ]


def warn_of_unused(headings: Sequence[str], report: Report) -> None:
    if headings:
        columns = "These columns are" if headings[1:] else "This column is"
        report.warn(f"{columns} not used: {listed(headings)}.")


def skip_note(row: Row, report: Report) -> None:
    """Leave out a note, unless it may be a result that missed its columns."""
    text = ", ".join(row.filled)
    if holds_a_result(text):
        cause = f"{quoted(text)} may hold a result, but is not in the table’s columns."
        report.problem(cause, row.number)
    else:
        report.skip_and_warn(row.number, f"{quoted(text)} is not a result, and is left out.")


def label_of(row: Row) -> str:
    """Its first cell with words in it."""
    return next((cell for cell in row.filled if any(map(str.isalpha, cell))), "")


def division_in(row: Row) -> str:
    """Of a row that says only “Section 2”."""
    text, *others = row.filled
    return text if not others and DIVISION_HEADING.fullmatch(text) else ""
