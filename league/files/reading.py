"""The one door for a file of any kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from league.files.columns import Column, Survey, survey, table_as_set
from league.files.games import read_game_rows
from league.files.hand_games import read_hand_rows
from league.files.hands import HANDS
from league.files.headings import Table, find_table, stray_headings
from league.files.kinds import NEEDS, TABLES, FileKind, fields_of
from league.files.matches import Check, read_fixture_rows, read_match_rows
from league.files.newspaper import read_newspaper
from league.files.recognising import recognise, recognise_among
from league.files.records import ResultsFile, TeamRecord, UnreadableFile
from league.files.report import Report, quoted
from league.files.rosters import read_roster_rows, roster_table
from league.files.scorecards import read_scorecards
from league.files.sheet import Sheet, read_sheets
from league.files.teams import read_team_rows, teams_table
from league.files.templates import template
from scoring import Rules

__all__ = [
    "Column",
    "Contents",
    "FileKind",
    "Survey",
    "fields_of",
    "read_file",
    "read_roster",
    "survey",
    "template",
]

_GAME_READERS = {
    FileKind.GAMES: read_game_rows,
    FileKind.HANDS: read_hand_rows,
    FileKind.SCORECARDS: read_scorecards,
}


@dataclass(frozen=True, slots=True)
class Contents:
    """What a file holds: `players` for a roster, `teams` for teams, and otherwise `results`."""

    kind: FileKind
    players: tuple[str, ...] = ()
    teams: tuple[TeamRecord, ...] = ()
    results: ResultsFile = field(default_factory=ResultsFile)
    warnings: tuple[str, ...] = ()


def read_file(
    data: bytes,
    *,
    rules: Rules,
    check: Check,
    kind: FileKind | None = None,
    columns: Mapping[int, str] | None = None,
    headed: bool | None = None,
    among: Sequence[FileKind] = (),
) -> Contents:
    """Read a file, or raise `UnreadableFile`. With no `kind`, the file's own is recognised,
    from `among` those if any are given.

    `columns` gives the user's choice from `fields_of(kind)` for columns of `survey(data)`, by
    index: "" leaves a column out, and one that is not mentioned goes by its heading. With them,
    `headed` overrules the survey's guess at whether the first row is headings.
    """
    sheets = read_sheets(data)
    if kind is None and columns:
        raise UnreadableFile(["Choose what kind of file this is, as well as its columns."])
    kind = FileKind(kind or (recognise_among(sheets, among) if among else recognise(sheets, check)))
    try:
        return _read_as(kind, sheets, rules, check, columns, headed)
    except UnreadableFile as unreadable:
        unreadable.kind = kind
        raise


def read_roster(data: bytes) -> tuple[str, ...]:
    return read_file(data, rules=Rules(), check=lambda *_: None, kind=FileKind.ROSTER).players


def read_typed(sheets: list[Sheet], check: Check) -> ResultsFile:
    report = Report("Line")
    for sheet in sheets[1:]:
        report.warn(f"The sheet {quoted(sheet.name)} is left out: only the first is read.")
    matches, warnings = read_newspaper(sheets[0].lines(), check, report), report.close()
    if not matches:
        advice = f"{NEEDS[FileKind.MATCHES]} Or type each result like Crown 6 Globe 3."
        raise UnreadableFile([f"No matches were found. {advice}"])
    return ResultsFile(matches=matches, warnings=warnings)


def _read_as(
    kind: FileKind,
    sheets: list[Sheet],
    rules: Rules,
    check: Check,
    columns: Mapping[int, str] | None,
    headed: bool | None,
) -> Contents:
    if kind is FileKind.TYPED:
        results = read_typed(sheets, check)
        return Contents(kind, results=results, warnings=results.warnings)
    report = Report()
    if columns:
        table = table_as_set(sheets, kind, columns, headed, report)
    else:
        table = _table(sheets, kind, report)
    for sheet in sheets:
        if sheet.name != table.sheet:
            report.warn(f"The sheet {quoted(sheet.name)} is left out: only one is read.")
    contents = _contents(kind, table, rules, check, report)
    warnings, results = report.close(), contents.results
    if not (contents.players or contents.teams or results.games or results.matches):
        raise UnreadableFile(["There is nothing to import under the headings.", *warnings])
    return replace(contents, results=replace(results, warnings=warnings), warnings=warnings)


def _table(sheets: list[Sheet], kind: FileKind, report: Report) -> Table:
    if kind is FileKind.ROSTER:
        return roster_table(sheets, report)
    if kind is FileKind.TEAMS:
        return teams_table(sheets, report)
    # Hands have all the headings of games, and each would pass for one.
    table = find_table(sheets, [HANDS, TABLES[kind]] if kind is FileKind.GAMES else [TABLES[kind]])
    if table is None:
        row = stray_headings(sheets[0], TABLES[kind])
        cause = f"Row {row.number}: A heading is missing." if row else "No headings were found."
        if row and kind is FileKind.MATCHES:
            cause += " The headings need a Home and an Away."
        raise UnreadableFile([f"{cause} {NEEDS[kind]}"])
    if table.kind is not TABLES[kind]:
        number = table.headings.number
        raise UnreadableFile([f"Row {number}: This file has a row for each hand, not each game."])
    return table


def _contents(kind: FileKind, table: Table, rules: Rules, check: Check, report: Report) -> Contents:
    match kind:
        case FileKind.ROSTER:
            return Contents(kind, players=read_roster_rows(table, report))
        case FileKind.TEAMS:
            return Contents(kind, teams=read_team_rows(table, report))
        case FileKind.FIXTURES:
            return Contents(kind, results=ResultsFile(matches=read_fixture_rows(table, report)))
        case FileKind.MATCHES:
            return Contents(
                kind, results=ResultsFile(matches=read_match_rows(table, check, report))
            )
        case _:
            return Contents(kind, results=_GAME_READERS[kind](table, rules, report))
