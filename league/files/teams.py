"""A league's teams, from a spreadsheet or from a list pasted into a page."""

import re
from dataclasses import replace

from league.files import cells
from league.files.headings import DIVISION, Entry, Kind, Table, find_table, stray_headings
from league.files.names import name_key
from league.files.records import TeamRecord, UnreadableFile
from league.files.report import BadRow, Report, quoted
from league.files.sheet import Row, Sheet, read_sheets

_TEAMS = Kind(
    fields={
        "team": "teams?( names?)?|name of team",
        "name": "names?",
        "division": f"({DIVISION})( name)?",
        "venue": "(home )?(venue|pub|ground)( name)?|location|plays at|home",
        "capacity": "(venue )?capacity|tables|boards|matches (a|per) night",
        "captain": "(team )?(captain|skipper|contact)( s)?( name)?",
        "phone": "((captain|contact)( s)? )?((tele)?phone|tel|mobile|cell)( no| number)?"
        "|contact (no|number)",
        "players": "players|members|squad|roster|player names",
        "player": r"(player|member) (?P<n>\d+)",
    },
    is_complete=lambda fields: "team" in fields or "name" in fields,
    names=("team",),
    pairs={},
)
_UNHEADED = ("team", "division", "venue", "capacity")
_TEAM_LETTER = re.compile(" [A-F]$", re.IGNORECASE)
_BETWEEN_PLAYERS = re.compile(r"[,;/|&\n]| and ")


def read_teams(data: bytes) -> tuple[TeamRecord, ...]:
    """The teams in a file. Without headings, its columns are team, division, venue, capacity."""
    report = Report()
    teams: dict[int, TeamRecord] = {}
    capacities: dict[str, int] = {}
    for entry in _table(read_sheets(data)).entries(report):
        with report.reading(entry.number):
            teams[entry.number] = team = _team(entry)
            # A venue's capacity need be given for only one of its teams.
            if entry["capacity"]:
                known = capacities.setdefault(name_key(team.venue), team.capacity)
                if known != team.capacity:
                    raise BadRow(f"{team.venue} has a capacity of {known} in an earlier row.")
    _check_repeats(teams, report)
    report.close()
    if not teams:
        raise UnreadableFile(["There are no teams under the headings."])
    divisions = cells.Spellings(team.division for team in teams.values())
    venues = cells.Spellings(team.venue for team in teams.values())
    return tuple(
        replace(
            team,
            division=divisions[team.division],
            venue=venues[team.venue],
            capacity=capacities.get(name_key(team.venue), 1),
        )
        for team in teams.values()
    )


def _table(sheets: list[Sheet]) -> Table:
    table = find_table(sheets, [_TEAMS])
    if table is None:
        return _unheaded(sheets[0])
    if len(table.headings.filled) == 1 and any(len(row.filled) > 1 for row in table.body):
        return _unheaded(Sheet("", tuple(table.body)))  # “Teams” was a title, not a heading
    return table


def _unheaded(sheet: Sheet) -> Table:
    if headings := stray_headings(sheet, _TEAMS):
        raise UnreadableFile([f"Row {headings.number}: None of these headings is “Team”."])
    margin = min(row.cells.index(row.filled[0]) for row in sheet.rows)
    columns = {field: margin + at for at, field in enumerate(_UNHEADED)}
    return Table(_TEAMS, (), Row(0, ("",) * margin + _UNHEADED), columns, sheet.rows)


def _team(entry: Entry) -> TeamRecord:
    written = entry["team" if "team" in entry.cells else "name"]
    name = cells.team_name(cells.LIST_MARK.sub("", written), "team’s name")
    capacity = cells.whole_number(entry["capacity"] or "1", "capacity")
    if capacity == 0:
        raise BadRow("The capacity is how many matches the venue can hold: at least 1.")
    players = _BETWEEN_PLAYERS.split(entry["players"])
    players += [cell for field, cell in entry.cells.items() if field.startswith("player ")]
    return TeamRecord(
        name=name,
        division=cells.division(entry["division"]),
        venue=cells.label(entry["venue"], "venue") or _TEAM_LETTER.sub("", name),
        capacity=capacity,
        captain=cells.label(entry["captain"], "captain"),
        phone=cells.label(entry["phone"], "phone number"),
        players=tuple(filter(None, (cells.label(player, "player") for player in players))),
    )


def _check_repeats(teams: dict[int, TeamRecord], report: Report) -> None:
    first_rows: dict[str, int] = {}
    for row, team in teams.items():
        if (first := first_rows.setdefault(name_key(team.name), row)) != row:
            report.problem(f"{quoted(team.name)} is listed twice.", first, row)
