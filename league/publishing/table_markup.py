"""A table's rows as HTML. A template loop over every cell would be most of a large table's cost.

Only a name and a note can hold anything that a user typed. A cell is a figure.
"""

from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from league.play.standings.queries.tables import Column, StandingsTable, TableRow, split_note

_ZONES = {
    "": "",
    "promotion": '<small class="zone">▲ promotion</small>',
    "relegation": '<small class="zone">▼ relegation</small>',
}

# As paper.css prints a crowded table, in mm and in a wide typeface.
_ROOM = 178  # A4 inside its margins, less the ranks
_DIGIT, _HEADING_LETTER, _NAME_LETTER, _PADDING = 1.8, 1.75, 2.0, 0.8
_LEAST_NAME, _MOST_NAME = 24, 50
_ROOMY_SHARE = 0.6  # Of that room. Any more would not fit in ordinary type.


class TableLayout(NamedTuple):
    """The CSS classes of a table and of each column, and the columns that are not printed."""

    classes: str
    columns: list[tuple[Column, str]]
    left_off_paper: str


def table_layout(table: StandingsTable) -> TableLayout:
    """Choose how a table is fitted to a screen and to paper.

    Paper cannot scroll, so a wide table is printed in smaller type. If that is not enough, its
    detail is left out from the left, where a season has its oldest nights.
    """
    columns, rows = table["columns"], table["rows"]
    widths = [
        _printed_width(column, {row["cells"][index] for row in rows})
        for index, column in enumerate(columns)
    ]
    needed = _printed_name_width(rows) + sum(widths)
    table_classes = ["standings"]
    if needed > _ROOM * _ROOMY_SHARE:
        table_classes.append("crowded")
    if len(rows) >= 100:
        table_classes.append("hundreds")

    classed, left_out = [], []
    for column, width in zip(columns, widths, strict=True):
        if column["essential"]:
            classed.append((column, ""))
        elif needed > _ROOM:
            needed -= width
            left_out.append(column["heading"])
            classed.append((column, "extra unprinted"))
        else:
            classed.append((column, "extra"))
    ends = left_out[:1] + left_out[1:][-1:]
    return TableLayout(" ".join(table_classes), classed, " to ".join(ends))


def _printed_width(column: Column, cells: set[str]) -> float:
    """Estimate a column's width in mm.

    A heading wraps between its words. A point or a bracket is narrower than a digit.
    """
    letters = max(map(len, column["heading"].split()), default=0)
    digits = max((len(cell) - 0.4 * sum(map(cell.count, ".()")) for cell in cells), default=0)
    return max(letters * _HEADING_LETTER, digits * _DIGIT) + _PADDING


def _printed_name_width(rows: list[TableRow]) -> float:
    words = " ".join(row["name"] for row in rows).replace("-", "- ").split()
    longest = max(map(len, words), default=0) * _NAME_LETTER + _PADDING
    return min(max(longest, _LEAST_NAME), _MOST_NAME)


def standings_rows(
    rows: list[TableRow], table: StandingsTable, layout: TableLayout, own: str = ""
) -> SafeString:
    """Render the body of a table. The row of the name `own` is picked out."""
    cells = ['<td class="extra form">%s</td>'] if table["form"] else []
    for _, classes in layout.columns:
        cells.append(f'<td class="{classes}">%s</td>' if classes else "<td>%s</td>")
    line = '<tr%s><td class="rank">%s</td><th scope="row" class="name">%s</th>'
    line += "".join(cells) + "</tr>"
    lines = []
    for row in rows:
        rank = f"{row['rank']}{'=' if row['level'] else ''}" if table["begun"] else ""
        marks = row["zone"]
        if rank == "1":
            marks += " leading"
        if row["name"] == own:
            marks += " own"
        classes = marks and f' class="{marks.strip()}"'
        form = [_pips(row["form"])] if table["form"] else []
        lines.append(line % (classes, rank, _name(row), *form, *row["cells"]))
    return mark_safe("".join(lines))


def tie_breaks(table: StandingsTable) -> SafeString:
    """Render a list item for each tie that a later rule split."""
    split = ((row["name"], split_note(row)[0]) for row in table["rows"] if row["note"])
    return mark_safe("".join(f"<li>{escape(f'{name}: {why}')}</li>" for name, why in split if why))


def _name(row: TableRow) -> str:
    name, note = escape(row["name"]), row["note"] and split_note(row)[1]
    if people := row.get("people"):  # a table stored earlier has none
        note = f"{people}, {note}" if note else people
    linked = f'<a href="{row["url"]}">{name}</a>' if row["url"] else name
    return linked + _ZONES[row["zone"]] + (f"<small>{escape(note)}</small>" if note else "")


def _pips(form: str) -> str:
    return "".join(f'<i class="pip-{letter}">{letter}</i>' for letter in form)
