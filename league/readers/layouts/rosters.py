"""A club's players, from a spreadsheet or from a list pasted into a page."""

from league.readers import cells
from league.readers.doubtful_names import before_a_remark, before_figures
from league.readers.finding import find_table
from league.readers.headings import Entry, Kind, Table
from league.readers.layouts.lists import COMING, people_rows
from league.readers.layouts.unheaded import table_of, warn_of_title, without_titles
from league.readers.questions import EDIT, question_id
from league.readers.records import UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import Row, Sheet, columns_of
from league.text.names import name_key
from scoring.wording import listed

_WHO = "(player|member|entrant|attendee|participant)"
_FEWEST_IN_A_LINE = 3  # two could be a first name and a last name

ROSTER = Kind(
    fields={
        "name": f"(({_WHO}s?( s)?|full|your) )?names?|{_WHO}s?|roster",
        "first name": "(first|given|christian|fore) ?name|first",
        "last name": "(last|family|sur|second) ?name|last",
        "coming": COMING,
    },
    is_complete=lambda fields: "name" in fields or "first name" in fields,
    names=("name", "first name", "last name"),
    pairs={},
    is_list=True,
)


def roster_table(sheet: Sheet, report: Report) -> Table:
    if table := find_table(sheet, [ROSTER]):
        # One word is a weak heading: what stands above it may have been names.
        for row in table.titles if len(table.headings.filled) == 1 else ():
            warn_of_title(row, report)
        return table
    sheet = without_titles(sheet, report)
    first, *others = sheet.rows
    if not others and len(first.filled) >= _FEWEST_IN_A_LINE and all(map(_is_name, first.filled)):
        sheet = Sheet(sheet.name, tuple(Row(first.number, (name,)) for name in first.filled))
    columns = columns_of(sheet.rows)
    named = [at for at, column in columns.items() if any(map(_is_name, column))]
    if len(named) > 1:
        row = next(row for row in sheet.rows if any(row.cells[named[1] :]))
        raise UnreadableFile(
            [
                f"Row {row.number}: With no headings, {listed(map(quoted, row.filled[:3]))} could "
                "be one player or more. Put each whole name on a line of its own, or add the "
                "headings First name and Last name."
            ]
        )
    return table_of(sheet, ROSTER, {"name": named[0] if named else min(columns)})


def read_roster_rows(table: Table, report: Report) -> tuple[str, ...]:
    first_rows: dict[str, Row] = {}
    names = []
    entries = people_rows(table, name_in, report)
    figured = before_figures([name_in(entry) for entry in entries])
    if 3 * len(figured) >= 2 * len(entries) and report.is_kind_chosen and len(entries) > 1:
        figured = {}  # that is how these names are written
    for entry in entries:
        with report.reading(entry.number):
            name = cells.name(name_in(entry), "name")
            if name.rstrip(".)").isdecimal() or cells.is_bye(name):
                report.skip_and_warn(
                    entry.number, f"{quoted(name)} is not a name, and is left out."
                )
                continue
            if shorter := before_a_remark(name_in(entry)) or figured.get(name_in(entry)):
                report.ask_which_name(name, shorter, entry.number)
            name = report.identify(name, entry.number)
            if name_key(name) in first_rows:
                _report_twice(name, first_rows[name_key(name)], entry.row, report)
            first_rows.setdefault(name_key(name), entry.row)
            names.append(name)
    spellings = cells.Spellings(names)
    return tuple(dict.fromkeys(spellings[name] for name in names))


def _report_twice(name: str, first: Row, again: Row, report: Report) -> None:
    """Ask whether a name is two people's, unless a full name's row is simply repeated."""
    twice = f"{quoted(name)} is listed twice"
    if " " in name and list(map(name_key, first.filled)) == list(map(name_key, again.filled)):
        report.warn(f"{twice}, and is read once.", first.number, again.number)
        return
    choices = {"first": "It is one person", EDIT: "They are two, so tell their names apart"}
    question = f"{twice}. Is it one person?"
    report.ask(question_id("twice", name), question, choices, again.number)


def name_in(entry: Entry) -> str:
    """Beside a first name or a last name, “Name” is either the whole or the other half."""
    first, name, last = entry["first name"], entry["name"], entry["last name"]
    if first and last:
        return f"{first} {last}"
    if f" {name_key(first or last)} " not in f" {name_key(name)} ":
        name = f"{first} {name} {last}".strip()
    return cells.LIST_MARK.sub("", name)


def _is_name(cell: str) -> bool:
    """Not a number, a phone number or an email address."""
    return any(map(str.isalpha, cell)) and "@" not in cell[1:]
