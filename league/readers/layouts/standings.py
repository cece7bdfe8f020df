"""A finished table, with a row for each entrant and no rounds. It is read as totals."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from statistics import mean, median

from league.readers import cells
from league.readers.headings import DIVISION, Entry, Kind, Table
from league.readers.layouts.grid_rows import UNLIKE, is_player, unlike_the_rest
from league.readers.layouts.rosters import ROSTER
from league.readers.records import CardRecord, ResultsFile, TieBreakRecord
from league.readers.report import BadRow, Report, quoted
from league.text.names import name_key
from scoring import Rules

# The columns that may decide a table, the likeliest first.
_FIGURES = ("league points", "total", "points", "won", "games for", "points for", "average")
_NUMBER = re.compile(r"-?\d{1,6}(?:[.,]\d{1,20})?")
_RANK = re.compile(r"(?i)[=t]? ?(\d{1,5})(?:st|nd|rd|th|\.0?)? ?=?")


def _is_complete(fields: Collection[str]) -> bool:
    """A list of teams may have a column of points, so it takes ranks to make that a table."""
    if "rank" in fields:
        return ("name" in fields or "team" in fields) and any(f in fields for f in _FIGURES)
    return "name" in fields and ("total" in fields or "points" in fields)


STANDINGS = Kind(
    fields={
        "rank": "rank|place|pos|position",
        "division": DIVISION,
        "name": ROSTER.fields["name"],
        "team": "(team|pair)( name)?",
        "total": "total( (points|pts|score))?",
        "league points": "league (points|pts)",
        "points": "points|pts|score",
        "won": "won|wins|w",
        "games for": "games (for|won)",
        "points for": "points for",
        "average": "average|avg",
        "loners": "loners( made)?",
    },
    is_complete=_is_complete,
    names=("name", "team"),
    pairs={},
)


@dataclass(frozen=True, slots=True)
class _Line:
    entry: Entry
    name: str
    division: str
    rank: int | None
    loners: int


def read_standings_rows(table: Table, rules: Rules, report: Report) -> ResultsFile:
    """Return a card of one round for each row, and the tie-breaks that keep the table's order."""
    lines = list(_lines(table, report))
    if "rank" not in table.columns and lines:
        lines = _without_summaries(lines, table, report)
    lines.sort(key=lambda line: (line.division, line.rank or 0))
    divisions = [list(group) for _, group in groupby(lines, key=lambda line: line.division)]
    totals = _totals(table, divisions, report)
    are_teams = "league points" in table.columns or "name" not in table.columns
    are_pairs = are_teams or any(" & " in line.name for line in lines)
    cards = (
        CardRecord(
            name=line.name,
            rounds=(math.floor(totals[line.entry.number]),),
            fraction=totals[line.entry.number] % 1,
            loners=line.loners,
            division=line.division,
            is_pair=are_pairs,
            is_team="league points" in table.columns,
        )
        for line in lines
    )
    tie_breaks = tuple(each for ranked in divisions for each in _tie_breaks(ranked, totals))
    if tie_breaks:
        report.warn("Where equal totals have different ranks, their order is kept as a play-off.")
    return ResultsFile(cards=tuple(cards), tie_breaks=tie_breaks)


def _lines(table: Table, report: Report) -> Iterator[_Line]:
    first_rows: dict[str, int] = {}
    for entry in table.entries(report, carry=["division"]):
        with report.reading(entry.number):
            name = cells.name(entry["name"] or entry["team"], "name")
            if "league points" not in table.columns:
                name = report.identify_side(name, entry.number)
            if (first := first_rows.setdefault(name_key(name), entry.number)) != entry.number:
                raise BadRow(f"{name} is on row {first} as well.")
            rank = _RANK.fullmatch(entry["rank"])
            if "rank" in table.columns and not rank:
                raise BadRow(f"The rank should be a number, but is {quoted(entry['rank'])}.")
            loners = cells.count(entry["loners"], "loners") or 0
            division = cells.division(entry["division"])
            yield _Line(entry, name, division, int(rank[1]) if rank else None, loners)


def _without_summaries(lines: list[_Line], table: Table, report: Report) -> list[_Line]:
    """Ask about last rows that may not be players', where no rank shows that they are."""
    written = (next(filter(None, map(line.entry.cells.get, _FIGURES)), "") for line in lines)
    figures = [float(_figure(cell) or 0) for cell in written]
    unlike = unlike_the_rest([line.entry for line in lines], [[n] for n in figures], table)
    doubts = dict.fromkeys(unlike, UNLIKE)
    if _sums_up(figures[-1], figures[:-1]):
        doubts[len(lines) - 1] = "follows from the figures above it"
    return [
        line
        for at, line in enumerate(lines)
        if at not in doubts or is_player(line.name, line.entry.number, doubts[at], report)
    ]


def _sums_up(last: float, others: Sequence[float]) -> bool:
    if len(others) < 3:
        return False
    breaks_the_order = list(others) == sorted(others, reverse=True) and last > others[-1]
    is_typical = any(abs(last - of(others)) <= 0.5 for of in (mean, median, max))
    return math.isclose(last, sum(others)) or (is_typical and (breaks_the_order or bool(last % 1)))


def _totals(
    table: Table, divisions: Sequence[Sequence[_Line]], report: Report
) -> dict[int, Fraction]:
    """Return each row's total, from the first column that falls as the ranks do."""
    lines = [line for ranked in divisions for line in ranked]
    fields = [field for field in _FIGURES if field in table.columns]
    for field in fields:
        figures = {line.entry.number: _figure(line.entry.cells.get(field, "")) for line in lines}
        if "rank" in table.columns and not all(_follows(each, figures) for each in divisions):
            continue
        table.asked.add(field)
        heading = table.heading_of(table.columns[field])
        for row in (row for row, figure in figures.items() if figure is None):
            report.problem(f"The figure under {heading} should be a number.", row)
        return {row: figure or Fraction(0) for row, figure in figures.items()}
    question = "No column falls as the ranks do. Should each place earn points instead?"
    choices = {"places": "Last place earns one point, and each place above it one more"}
    report.ask("figures", question, choices, table.headings.number)
    return {
        line.entry.number: Fraction((ranked[-1].rank or 0) + 1 - (line.rank or 0))
        for ranked in divisions
        for line in ranked
    }


def _figure(cell: str) -> Fraction | None:
    text = cell.removeprefix("'").replace("−", "-").replace("½", ".5")
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _follows(ranked: Sequence[_Line], figures: dict[int, Fraction | None]) -> bool:
    """Whether figures never rise down the ranks, and are equal where a rank is shared."""
    steps = [(line.rank, n) for line in ranked if (n := figures[line.entry.number]) is not None]
    return all(
        above == below if rank == next_rank else above >= below
        for (rank, above), (next_rank, below) in pairwise(steps)
    )


def _tie_breaks(ranked: Sequence[_Line], totals: dict[int, Fraction]) -> Iterator[TieBreakRecord]:
    """Put each rank above the next, where their totals are equal."""
    levels = [list(level) for _, level in groupby(ranked, key=lambda line: line.rank)]
    for above, below in pairwise(levels):
        if totals[above[0].entry.number] == totals[below[0].entry.number]:
            meetings = [(line, below[0]) for line in above] + [(above[0], n) for n in below[1:]]
            yield from (TieBreakRecord(a.name, b.name, a.division) for a, b in meetings)
