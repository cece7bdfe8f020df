"""A league's teams, from a spreadsheet or from a list pasted into a page."""

import re
from dataclasses import replace

from league.readers import cells
from league.readers.doubtful_names import before_a_remark
from league.readers.finding import find_table, stray_headings
from league.readers.headings import DIVISION, Entry, Kind, Table
from league.readers.layouts.unheaded import (
    TEAM_LETTER,
    is_numbering,
    table_of,
    team_columns,
    without_titles,
)
from league.readers.questions import EDIT
from league.readers.records import TeamRecord, UnreadableFile
from league.readers.report import BadRow, Report, quoted
from league.readers.sheet import Sheet, columns_of
from league.text.names import name_key
from scoring.wording import listed

TEAMS = Kind(
    fields={
        "team": "teams?( names?)?|name of team",
        "name": "names?",
        "division": f"({DIVISION})( name)?",
        "venue": "(home )?(venue|pub|ground)( name)?|location|plays at|home",
        "capacity": "(venue )?capacity|tables|boards|matches (a|per) night",
        "captain": "(team )?(captain|skipper|contact)( s)?( name)?",
        "phone": f"((captain|contact)( s)? )?({cells.PHONE_HEADING})",
        "email": "((captain|contact)( s)? )?e ?mail( address)?",
        "players": "players|members|squad|roster|player names",
        "member": "(player|member)( name)?",
        "player": r"(player|member) (?P<n>\d+)",
    },
    is_complete=lambda fields: "team" in fields or "name" in fields,
    names=("team",),
    pairs={},
    is_list=True,
)
_BETWEEN_PLAYERS = re.compile(r"[,;/|&\n]| and ")


def teams_table(sheet: Sheet, report: Report) -> Table:
    table = find_table(sheet, [TEAMS])
    if table is None:
        return _unheaded(sheet, report)
    if len(table.headings.filled) == 1 and any(len(row.filled) > 1 for row in table.body):
        # “Teams” was a title, not a heading.
        for title in (*table.titles, table.headings):
            report.skip(title.number, "It is a title.")
        return _unheaded(Sheet(table.sheet, tuple(table.body)), report)
    if {"team", "name"} <= table.columns.keys() and "member" not in table.columns:
        # Beside a team's name, “Name” is a player's. Beside its number, it is the team's own.
        columns = dict(table.columns)
        teams = columns_of(table.body).get(columns["team"], [])
        columns["team" if is_numbering(teams) else "member"] = columns.pop("name")
        return replace(table, columns=columns)
    return table


def read_team_rows(table: Table, report: Report) -> tuple[TeamRecord, ...]:
    teams: dict[int, TeamRecord] = {}
    capacities: dict[str, int] = {}
    by_player = "member" in table.columns
    phones = cells.with_their_zeros(table.data().get(table.columns.get("phone", -1), []), report)
    for entry in table.entries(report, carry=["team"] if by_player else []):
        with report.reading(entry.number):
            team = _team(entry, phones.get(entry["phone"], ""))
            if shorter := before_a_remark(team.name):
                report.ask_which_name(team.name, shorter, entry.number)
            teams[entry.number] = replace(team, name=report.identify(team.name, entry.number))
            # A venue's capacity need be given for only one of its teams.
            if entry["capacity"]:
                known = capacities.setdefault(name_key(team.venue), team.capacity)
                if known != team.capacity:
                    raise BadRow(f"{team.venue} has a capacity of {known} in an earlier row.")
    merged = _all_in_divisions(_once_each(teams, by_player, report), report)
    divisions = cells.Spellings(team.division for team in merged)
    venues = cells.Spellings(team.venue for team in merged)
    return tuple(
        replace(
            team,
            division=divisions[team.division],
            venue=venues[team.venue],
            capacity=capacities.get(name_key(team.venue), 1),
        )
        for team in merged
    )


def _unheaded(sheet: Sheet, report: Report) -> Table:
    if headings := stray_headings(sheet, TEAMS):
        raise UnreadableFile([f"Row {headings.number}: None of these headings is “Team”."])
    sheet = without_titles(sheet, report)
    first, *others = sheet.rows
    stands_apart = len(first.filled) == 1 and not cells.DIVISION_HEADING.fullmatch(first.filled[0])
    if stands_apart and others[1:] and all(len(row.filled) > 1 for row in others):
        report.problem(
            f"{quoted(first.filled[0])} could be a title or a team. Remove it, or add a row of "
            "headings above the first team.",
            first.number,
        )
    columns = team_columns(sheet.rows)
    if len(columns) > 1:
        fields = listed(sorted(columns, key=lambda field: columns[field]))
        report.warn(f"There are no headings, so the columns are read as {fields}.")
    return table_of(sheet, TEAMS, columns)


def _team(entry: Entry, phone: str) -> TeamRecord:
    written = entry["team" if "team" in entry.cells else "name"]
    name = cells.team_name(cells.LIST_MARK.sub("", written), "team’s name")
    capacity = cells.whole_number(entry["capacity"] or "1", "capacity")
    if capacity == 0:
        raise BadRow("The capacity is how many matches the venue can hold: at least 1.")
    players = _BETWEEN_PLAYERS.split(entry["players"])
    numbers = sorted(int(field.split()[1]) for field in entry.cells if field.startswith("player "))
    players += [entry["member"], *(entry[f"player {number}"] for number in numbers)]
    return TeamRecord(
        name=name,
        division=cells.division(entry["division"]),
        venue=cells.label(entry["venue"], "venue") or venue_of(name),
        capacity=capacity,
        captain=cells.label(entry["captain"], "captain"),
        phone=cells.label(phone, "phone number"),
        email=entry["email"] if "@" in entry["email"] else "",
        players=tuple(filter(None, (cells.label(player, "player") for player in players))),
    )


def _once_each(
    teams: dict[int, TeamRecord], by_player: bool, report: Report
) -> dict[int, TeamRecord]:
    """With a row for each player, a team's first row describes it and the rest add to it."""
    first_rows: dict[str, int] = {}
    players: dict[int, list[str]] = {}
    for row, team in teams.items():
        first = first_rows.setdefault(name_key(team.name), row)
        players.setdefault(first, []).extend(team.players)
        if first != row and not by_player:
            report.problem(f"{quoted(team.name)} is listed twice.", first, row)
        elif team.division and name_key(team.division) != name_key(teams[first].division):
            report.problem(f"{quoted(team.name)} is in two divisions.", first, row)
    return {row: replace(teams[row], players=_distinct(names)) for row, names in players.items()}


def _all_in_divisions(teams: dict[int, TeamRecord], report: Report) -> list[TeamRecord]:
    """Ask about the teams that have no division, where others have one."""
    adrift = [row for row, team in teams.items() if not team.division]
    if len(adrift) in (0, len(teams)):
        return list(teams.values())
    names = listed(teams[row].name for row in adrift[:10])
    choices = {"above": "Each is in the division of the team above", EDIT: "Type its division"}
    report.ask("no-division", f"Some teams have a division, but not {names}.", choices, *adrift)
    placed, above = [], next(team.division for team in teams.values() if team.division)
    for team in teams.values():
        above = team.division or above
        placed.append(replace(team, division=above))
    return placed


def _distinct(names: list[str]) -> tuple[str, ...]:
    spellings = cells.Spellings(names)
    return tuple(dict.fromkeys(spellings[name] for name in names))


def venue_of(team: str) -> str:
    """Where a team plays, if nothing says: “Crown B” at the Crown."""
    return TEAM_LETTER.sub("", team)
