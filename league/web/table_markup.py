"""A table's rows as HTML. A template loop over every cell would be most of a large table's cost.

Only a name and a note can hold anything that a user typed. A cell is a figure.
"""

from html import escape

from django.utils.safestring import SafeString, mark_safe

from league.queries.tables import StandingsTable, TableRow, split_note

_ZONES = {
    "": "",
    "promotion": '<small class="zone">▲ promotion</small>',
    "relegation": '<small class="zone">▼ relegation</small>',
}


def standings_rows(rows: list[TableRow], table: StandingsTable, own: str = "") -> SafeString:
    """The row of the name `own` is picked out."""
    cells = ['<td class="extra form">%s</td>'] * table["form"]
    cells += [f"<td{'' if c['essential'] else ' class=extra'}>%s</td>" for c in table["columns"]]
    line = '<tr%s><td class="rank">%s</td><th scope="row" class="name">%s</th>'
    line += "".join(cells) + "</tr>"
    lines = []
    for row in rows:
        rank = f"{row['rank']}{'=' * row['level']}" if table["begun"] else ""
        marks = row["zone"] + " leading" * (rank == "1") + " own" * (row["name"] == own)
        classes = marks and f' class="{marks.strip()}"'
        form = [_pips(row["form"])] if table["form"] else []
        lines.append(line % (classes, rank, _name(row), *form, *row["cells"]))
    return mark_safe("".join(lines))


def tie_breaks(table: StandingsTable) -> SafeString:
    """A list's items, one for each tie that a later rule split."""
    split = ((row["name"], split_note(row)[0]) for row in table["rows"] if row["note"])
    return mark_safe("".join(f"<li>{escape(f'{name}: {why}')}</li>" for name, why in split if why))


def _name(row: TableRow) -> str:
    name, note = escape(row["name"]), row["note"] and split_note(row)[1]
    linked = f'<a href="{row["url"]}">{name}</a>' if row["url"] else name
    return linked + _ZONES[row["zone"]] + (f"<small>{escape(note)}</small>" if note else "")


def _pips(form: str) -> str:
    return "".join(f'<i class="pip-{letter}">{letter}</i>' for letter in form)
