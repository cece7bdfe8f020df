"""Reading a sheet as a known kind of file: find its table, and give that to the kind's reader."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from league.readers.columns import table_as_set
from league.readers.dates import read_dates
from league.readers.finding import find_table, stray_headings
from league.readers.fitting import Fit, better_fit
from league.readers.headings import HEADINGS_ROW, Table, warn_of_unused
from league.readers.kinds import NEEDS, TABLES, FileKind
from league.readers.labels import sure_date_in
from league.readers.layouts.cross_tables import read_cross_tables
from league.readers.layouts.games import read_game_rows
from league.readers.layouts.grid_headings import NIGHTS
from league.readers.layouts.grids import (
    read_night_columns,
    read_round_columns,
)
from league.readers.layouts.hand_games import read_hand_rows
from league.readers.layouts.hands import HANDS
from league.readers.layouts.match_checks import Check
from league.readers.layouts.match_scores import with_scores_between
from league.readers.layouts.matches import (
    read_fixture_rows,
    read_match_rows,
)
from league.readers.layouts.namesakes import ask_about_marked_players
from league.readers.layouts.rosters import read_roster_rows, roster_table
from league.readers.layouts.scorecards import read_scorecards
from league.readers.layouts.sign_ups import read_sign_up_rows
from league.readers.layouts.standings import read_standings_rows
from league.readers.layouts.teams import read_team_rows, teams_table
from league.readers.questions import EDIT
from league.readers.records import ResultsFile, SignUpRecord, TeamRecord, UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import Sheet
from league.readers.typed.newspaper import read_newspaper, typed_among
from league.text.names import name_key
from scoring import Rules

_GAME_READERS = {
    FileKind.GAMES: read_game_rows,
    FileKind.HANDS: read_hand_rows,
    FileKind.SCORECARDS: read_scorecards,
    FileKind.ROUNDS: read_round_columns,
    FileKind.NIGHTS: read_night_columns,
    FileKind.STANDINGS: read_standings_rows,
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


def read_sheet(
    sheet: Sheet,
    kind: FileKind,
    columns: Mapping[int, str],
    headed: bool | None,
    *,
    rules: Rules,
    check: Check,
    report: Report,
) -> tuple[Contents, Table | None]:
    """Return what a sheet holds, and its table if this kind of file has columns."""
    if kind is FileKind.TYPED:
        matches = read_newspaper(sheet.lines(), check, report)
        return Contents(kind, results=ResultsFile(matches=matches)), None
    if kind is FileKind.CROSS_TABLE:
        return Contents(kind, results=read_cross_tables(sheet, check, report)), None
    if columns:
        table = table_as_set(sheet, kind, columns, headed, report)
    else:
        table = _table(sheet, kind, report)
    contents = _contents(kind, table, rules, check, report)
    if kind in _GAME_READERS and len(report) > 1:
        contents = replace(contents, better_rules=_better_rules(kind, table, rules))
    _account_for_the_top(table, check, report)
    warn_of_unused([table.heading_of(at) for at in table.unused()], report)
    return contents, table


def _account_for_the_top(table: Table, check: Check, report: Report) -> None:
    """Record the headings and the titles. A result above the headings is not a title."""
    if table.headings.filled:
        report.skip(table.headings.number, HEADINGS_ROW)
    strays = {row.number for row in (*table.strays(), *typed_among(table.titles, check))}
    for row in table.titles:
        if row.number in strays:
            above = quoted(", ".join(row.filled))
            report.problem(f"{above} looks like a result, but is above the headings.", row.number)
        else:
            report.pass_over(row.number, "It is a title.")


def _better_rules(kind: FileKind, table: Table, rules: Rules) -> Fit | None:
    top = replace(table, body=table.body[:_ROWS_TRIED], asked=set())

    def doubts(tried: Rules) -> tuple[int, int]:
        results = _GAME_READERS[kind](top, tried, report := Report())
        return len(report), len(results.games or results.cards)

    return better_fit(rules, doubts)


def _table(sheet: Sheet, kind: FileKind, report: Report) -> Table:
    if kind is FileKind.ROSTER:
        return roster_table(sheet, report)
    if kind is FileKind.TEAMS:
        return teams_table(sheet, report)
    # Hands have all the headings of games, and each would pass for one.
    table = find_table(sheet, [HANDS, TABLES[kind]] if kind is FileKind.GAMES else [TABLES[kind]])
    if table is None:
        row = stray_headings(sheet, TABLES[kind])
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
            return Contents(kind, results=read_match_rows(table, check, report))
        case _:
            results = _GAME_READERS[kind](table, rules, report)
            has_rounds = kind is FileKind.SCORECARDS or "round" in table.columns
            ask_about_marked_players(results, report, has_rounds=has_rounds)
            return Contents(kind, results=replace(results, date=_date_of(table, report)))


def _date_of(table: Table, report: Report) -> dt.date | None:
    """Return the date in a Date column or the title. A file that is only ranked needs none."""
    if "date" not in table.columns:
        return None if table.kind is NIGHTS else sure_date_in(table.title)
    table.asked.add("date")
    first_rows: dict[str, int] = {}
    for row in table.body:
        if row.number in report.used and (text := row.cell(table.columns["date"])):
            first_rows.setdefault(text, row.number)
    earlier = len(report.problems)
    written = {row: text for text, row in first_rows.items()}
    dates = set(read_dates(written, report, titles=table.title).values())
    if faults := report.problems[earlier:]:
        del report.problems[earlier:]
        if report.is_to_store:
            choices = {"today": "Date the night today", EDIT: "Correct it"}
            question = f"{faults[0][1].partition(': ')[2]} When was the night?"
            report.ask("date", question, choices, *faults[0][0])
        return None
    if len(dates) > 1:
        report.warn(f"There are {len(dates)} dates. It is one event, and is dated by the first.")
    return min(dates, default=None)
