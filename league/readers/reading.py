"""The one door for a file of any kind."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from league.readers.columns import table_as_set
from league.readers.dates import read_dates
from league.readers.fitting import Fit, better_fit
from league.readers.headings import Table, find_table, stray_headings, warn_of_unused
from league.readers.kinds import NEEDS, TABLES, FileKind
from league.readers.layouts.cross_tables import read_cross_tables
from league.readers.layouts.games import read_game_rows
from league.readers.layouts.grids import (
    NIGHTS,
    read_night_columns,
    read_round_columns,
    with_one_row_of_headings,
)
from league.readers.layouts.hand_games import read_hand_rows
from league.readers.layouts.hands import HANDS
from league.readers.layouts.matches import (
    Check,
    read_fixture_rows,
    read_match_rows,
    with_scores_between,
)
from league.readers.layouts.rosters import read_roster_rows, roster_table
from league.readers.layouts.scorecards import read_scorecards
from league.readers.layouts.sign_ups import read_sign_up_rows
from league.readers.layouts.teams import read_team_rows, teams_table
from league.readers.recognising import recognise, recognise_among
from league.readers.records import ResultsFile, SignUpRecord, TeamRecord, UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import Sheet, read_sheets
from league.readers.typed.labels import sure_date_in
from league.readers.typed.newspaper import read_newspaper, typed_among
from league.text.names import name_key
from scoring import Rules
from scoring.wording import listed

_GAME_READERS = {
    FileKind.GAMES: read_game_rows,
    FileKind.HANDS: read_hand_rows,
    FileKind.SCORECARDS: read_scorecards,
    FileKind.ROUNDS: read_round_columns,
    FileKind.NIGHTS: read_night_columns,
}
_ROWS_TRIED = 120


@dataclass(frozen=True, slots=True)
class Contents:
    """What a file holds: `players` for a roster, `teams` for teams, and otherwise `results`.

    `sign_ups` come with their `players`. `better_rules` are other rules that its games fit.
    """

    kind: FileKind
    players: tuple[str, ...] = ()
    teams: tuple[TeamRecord, ...] = ()
    results: ResultsFile = field(default_factory=ResultsFile)
    warnings: tuple[str, ...] = ()
    sign_ups: tuple[SignUpRecord, ...] = ()
    better_rules: Fit | None = None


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
    sheets = [with_one_row_of_headings(sheet) for sheet in read_sheets(data)]
    if kind is None and columns:
        raise UnreadableFile(["Choose what kind of file this is, as well as its columns."])
    kind = FileKind(
        kind or (recognise_among(sheets, among, check) if among else recognise(sheets, check))
    )
    try:
        return _read_as(kind, sheets, rules, check, columns, headed)
    except UnreadableFile as unreadable:
        unreadable.kind = kind
        raise


def read_list(data: bytes, kind: FileKind) -> Contents:
    """Players or teams, for which no rules are needed."""
    return read_file(data, rules=Rules(), check=lambda *_: None, kind=kind)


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
    if kind is FileKind.CROSS_TABLE:
        read = Contents(kind, results=read_cross_tables(sheets[0], check, report))
        return _closed(read, sheets, sheets[0].name, report)
    if columns:
        table = table_as_set(sheets, kind, columns, headed, report)
    else:
        table = _table(sheets, kind, report)
    read = _contents(kind, table, rules, check, report)
    fit = _better_rules(kind, table, rules) if kind in _GAME_READERS and len(report) > 1 else None
    _warn_of_the_rest(table, sheets, check, report)
    try:
        return _closed(replace(read, better_rules=fit), sheets, table.sheet, report)
    except UnreadableFile as unreadable:
        unreadable.better_rules = fit
        raise


def _warn_of_the_rest(table: Table, sheets: list[Sheet], check: Check, report: Report) -> None:
    """Of whatever a sheet holds that its reader has not seen."""
    warn_of_unused(table.unused(), report)
    for row in (*table.strays(), *typed_among(table.titles, check)):
        above = quoted(", ".join(row.filled))
        report.warn(f"{above} stands above the headings, and is left out.", row.number)
    if sheets[0].hides_merges and (gapped := table.gapped()):
        report.warn(
            "A merged cell of an ods file counts only in its first row. If any are under "
            f"{listed(gapped)}, save the file as xlsx."
        )


def _closed(read: Contents, sheets: list[Sheet], sheet_read: str, report: Report) -> Contents:
    for sheet in sheets:
        if sheet.name != sheet_read:
            report.warn(f"The sheet {quoted(sheet.name)} is left out: only one is read.")
    warnings = report.close()
    if not (read.players or read.teams or read.results.names):
        raise UnreadableFile(["There is nothing to import under the headings.", *warnings])
    return replace(read, results=replace(read.results, warnings=warnings), warnings=warnings)


def _better_rules(kind: FileKind, table: Table, rules: Rules) -> Fit | None:
    top = replace(table, body=table.body[:_ROWS_TRIED], asked=set())

    def doubts(tried: Rules) -> tuple[int, int]:
        results = _GAME_READERS[kind](top, tried, report := Report())
        return len(report), len(results.games or results.cards)

    return better_fit(rules, doubts)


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
    return with_scores_between(table) if kind is FileKind.MATCHES else table


def _contents(kind: FileKind, table: Table, rules: Rules, check: Check, report: Report) -> Contents:
    match kind:
        case FileKind.ROSTER:
            return Contents(kind, players=read_roster_rows(table, report))
        case FileKind.SIGN_UPS:
            rows = read_sign_up_rows(table, report)
            names = [name for row in rows for name in (row.name, row.partner) if name]
            players = {name_key(name): name for name in reversed(names)}
            return Contents(kind, players=tuple(reversed(players.values())), sign_ups=rows)
        case FileKind.TEAMS:
            return Contents(kind, teams=read_team_rows(table, report))
        case FileKind.FIXTURES:
            return Contents(kind, results=ResultsFile(matches=read_fixture_rows(table, report)))
        case FileKind.MATCHES:
            return Contents(
                kind, results=ResultsFile(matches=read_match_rows(table, check, report))
            )
        case _:
            results = _GAME_READERS[kind](table, rules, report)
            return Contents(kind, results=replace(results, date=_date_of(table, report)))


def _date_of(table: Table, report: Report) -> dt.date | None:
    """From a Date column, or the title. Scores are worth having without, so it refuses nothing."""
    if "date" not in table.columns:
        return None if table.kind is NIGHTS else sure_date_in(table.title)
    entries = table.entries(Report())
    written = {entry.number: entry["date"] for entry in entries if entry["date"]}
    dates = set(read_dates(written, doubts := Report(), titles=table.title).values())
    try:
        said = doubts.close()
    except UnreadableFile as unreadable:
        said, dates = (f"{unreadable.problems[0]} The night is dated today.",), set()
    for doubt in said:
        report.warn(doubt)
    if len(dates) > 1:
        report.warn(f"There are {len(dates)} dates. It is one event, and is dated by the first.")
    return min(dates, default=None)
