"""Results from a file, whose kind is recognised from its headings."""

from dataclasses import replace

from league.files.cards import SCORECARDS
from league.files.games import GAMES, read_game_rows
from league.files.hand_games import read_hand_rows
from league.files.hands import HANDS
from league.files.headings import find_table, stray_headings
from league.files.matches import MATCHES, Check, read_match_rows
from league.files.newspaper import read_newspaper
from league.files.records import MatchRecord, ResultsFile, UnreadableFile
from league.files.report import Report, quoted
from league.files.scorecards import read_scorecards
from league.files.sheet import Sheet, read_sheets
from scoring import Rules

_GAME_HEADINGS = (
    "With a row for each game, the headings are Team A, Team B, Points A and Points B. On "
    "scorecards they are Name, Partner, Opponent 1, Opponent 2, Round, Hand 1, Hand 2 and so on."
)
_NO_MATCHES = (
    "No matches were found. Use the headings Home, Home games, Away and Away games, "
    "or type each result like Crown 6 Globe 3."
)


def read_games(data: bytes, rules: Rules) -> ResultsFile:
    """The games and sit-outs on scorecards, or in a table with a row for each game or hand."""
    sheets = read_sheets(data)
    table = find_table(sheets, [SCORECARDS, HANDS, GAMES])
    if table is None:
        row = stray_headings(sheets[0], SCORECARDS) or stray_headings(sheets[0], GAMES)
        cause = f"Row {row.number}: A heading is missing." if row else "No headings were found."
        raise UnreadableFile([f"{cause} {_GAME_HEADINGS}"])
    report = Report()
    if table.kind is SCORECARDS:
        read = read_scorecards
    else:
        read = read_hand_rows if table.kind is HANDS else read_game_rows
    results = replace(read(table, rules, report), warnings=report.close())
    if not results.games:
        raise UnreadableFile(["There are no games under the headings.", *results.warnings])
    return results


def read_matches(data: bytes, *, check: Check) -> ResultsFile:
    """League matches, from a table with a row for each, or typed as a newspaper prints them.

    `check` takes the home and away games, and raises `ScoringError` if no match can end so.
    """
    sheets = read_sheets(data)
    if table := find_table(sheets, [MATCHES]):
        report = Report()
        return _some_matches(read_match_rows(table, check, report), report)
    if headings := stray_headings(sheets[0], MATCHES):
        raise UnreadableFile([f"Row {headings.number}: The headings need a Home and an Away."])
    return read_typed(sheets, check)


def read_typed(sheets: list[Sheet], check: Check) -> ResultsFile:
    report = Report("Line")
    for sheet in sheets[1:]:
        report.warn(f"The sheet {quoted(sheet.name)} is left out: only the first is read.")
    return _some_matches(read_newspaper(sheets[0].lines(), check, report), report)


def _some_matches(matches: tuple[MatchRecord, ...], report: Report) -> ResultsFile:
    warnings = report.close()
    if not matches:
        raise UnreadableFile([_NO_MATCHES])
    return ResultsFile(matches=matches, warnings=warnings)
