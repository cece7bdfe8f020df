"""Guessing what kind of file a sheet is, by its headings or else by what it holds.

A guess is only a proposal. The reader of that kind still accounts for every row.
"""

import re
from collections.abc import Sequence

from league.readers.doubtful_names import before_figures
from league.readers.finding import find_table, stray_headings
from league.readers.headings import MAX_TITLE_ROWS, Table, plain
from league.readers.kinds import NEEDS, TABLES, FileKind
from league.readers.layouts.cards import SCORECARDS
from league.readers.layouts.cross_tables import is_cross_table
from league.readers.layouts.games import GAMES
from league.readers.layouts.grid_headings import NIGHTS, ROUNDS
from league.readers.layouts.grids import holds_payments, holds_scores
from league.readers.layouts.hands import HANDS
from league.readers.layouts.match_checks import Check
from league.readers.layouts.match_scores import has_score_headings, has_scores
from league.readers.layouts.matches import FIXTURES, MATCHES
from league.readers.layouts.payments import DOUBT
from league.readers.layouts.rosters import ROSTER
from league.readers.layouts.sign_ups import SIGN_UPS
from league.readers.layouts.standings import STANDINGS
from league.readers.layouts.teams import TEAMS
from league.readers.layouts.unheaded import is_numbering, team_columns, without_titles
from league.readers.records import UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import Row, Sheet, columns_of
from league.readers.typed.newspaper import is_possible, sample_readings, typed_among

_CHOOSE = "Choose what kind of file it is."
_OF_A_MATCH = re.compile(r"\b(games|legs|match)\b")
_OF_A_LEAGUE = re.compile(r"\b(date|week|home|away|hosts?|visitors?)\b")
_OF_A_NIGHT = re.compile(r"\b(round|rnd|rd|table|game|points|pts)\b")
_MARKS = frozenset({"yes", "no", "true", "false", "captain"})
_OF_SEATS = (FileKind.SCORECARDS, FileKind.GAMES)
_ONLY_FOR_TEAMS = frozenset({"team", "venue", "capacity", "captain"})


def guess_kind(sheet: Sheet, among: Sequence[FileKind], check: Check) -> FileKind:
    """Return the likeliest kind, from `among` if any are given, or raise `UnreadableFile`."""
    return _guess_among(sheet, among, check) if among else _guess(sheet, check)


def holds_a_table(sheet: Sheet, kind: FileKind, check: Check) -> bool:
    """Whether a sheet has this kind's headings, or its shape where the kind has none."""
    if kind is FileKind.TYPED:
        return bool(typed_among(sheet.rows, check))
    if kind is FileKind.CROSS_TABLE:
        return is_cross_table(sheet)
    return find_table(sheet, [TABLES[kind]]) is not None


def _guess(sheet: Sheet, check: Check) -> FileKind:
    if table := find_table(sheet, [SCORECARDS, HANDS, GAMES, MATCHES]):
        return FileKind.TYPED if _is_typed(sheet, check, table) else _kind_of_results(table)
    if is_cross_table(sheet):
        return FileKind.CROSS_TABLE
    if (grid := find_table(sheet, [ROUNDS, NIGHTS])) and holds_scores(grid):
        if holds_payments(grid):
            raise _either(f"The figures {DOUBT}.", grid.headings, FileKind.ROSTER, _kind_of(grid))
        return _kind_of(grid)
    if not grid and _is_standings(sheet, check):
        return FileKind.STANDINGS
    kind = FileKind.TYPED if _is_typed(sheet, check) else _kind_of_list(sheet, check)
    if kind is FileKind.ROSTER or kind is FileKind.TEAMS:
        _check_for_points(sheet, kind)
    return kind


def _is_standings(sheet: Sheet, check: Check) -> bool:
    """Whether it is a finished table, with no results beside it from which to work one out."""
    if (table := find_table(sheet, [STANDINGS])) is None:
        return False
    seats = (TABLES[kind].columns(table.headings).keys() - {"name"} for kind in _OF_SEATS)
    if any(fields & {"round", "partner", "side a", "opponent 1"} for fields in seats):
        return False  # it is results that lack a heading
    return not typed_among([*table.titles, *(r for r in table.body if not r.filled[1:])], check)


def _kind_of_list(sheet: Sheet, check: Check) -> FileKind:
    rows = sheet.rows[:MAX_TITLE_ROWS]
    for row in rows:
        if _heads_teams(row, sheet) and not _heads_a_form_for_pairs(row):
            # A paper prints the league's table with its results.
            others = [r for r in sheet.rows if r.number < row.number or not r.filled[2:]]
            return FileKind.TYPED if typed_among(others, check) else FileKind.TEAMS
        if _heads_sign_ups(row):
            return FileKind.SIGN_UPS
        _check_nothing_is_missing(row)
    for row in rows:
        if ROSTER.is_complete(ROSTER.columns(row)):
            if {"name", "division"} <= TEAMS.columns(row).keys():
                raise _either(
                    "These headings fit players or teams.", row, FileKind.ROSTER, FileKind.TEAMS
                )
            return FileKind.ROSTER
    return _kind_without_headings(sheet, check)


def _guess_among(sheet: Sheet, kinds: Sequence[FileKind], check: Check) -> FileKind:
    """The one whose headings it has, or most nearly has. Failing that, the last."""
    headed = [kind for kind in kinds if kind in TABLES and kind is not FileKind.STANDINGS]
    grids = [kind for kind in headed if kind in (FileKind.ROUNDS, FileKind.NIGHTS)]
    if table := find_table(sheet, [TABLES[kind] for kind in headed if kind not in grids]):
        is_typed = FileKind.TYPED in kinds and _is_typed(sheet, check, table)
        return FileKind.TYPED if is_typed else _kind_of(table)
    if FileKind.CROSS_TABLE in kinds and is_cross_table(sheet):
        return FileKind.CROSS_TABLE
    if table := find_table(sheet, [TABLES[kind] for kind in grids]):
        return _kind_of(table)
    if FileKind.STANDINGS in kinds and _is_standings(sheet, check):
        return FileKind.STANDINGS
    if FileKind.TYPED in kinds and _is_typed(sheet, check):
        return FileKind.TYPED
    strays = {kind: row for kind in headed if (row := stray_headings(sheet, TABLES[kind]))}
    is_named = any(TABLES[k].columns(row).keys() & TABLES[k].names for k, row in strays.items())
    if FileKind.TYPED in kinds and not is_named and typed_among(sheet.rows, check):
        return FileKind.TYPED  # as under Date, Fixture and Result
    return max(reversed(strays), key=lambda k: len(TABLES[k].columns(strays[k])), default=kinds[-1])


def _kind_of(table: Table) -> FileKind:
    return next(kind for kind in TABLES if TABLES[kind] is table.kind)


def _is_typed(sheet: Sheet, check: Check, table: Table | None = None) -> bool:
    """Whether its results are typed: above a fixture list, or lined up under any words."""
    if table and (table.kind is not MATCHES or has_score_headings(table)):
        return False
    return bool(
        typed_among(sheet.rows if sheet.is_spaced else table.titles if table else (), check)
    )


def _check_for_points(sheet: Sheet, kind: FileKind) -> None:
    """A list of points, or a table with one space between its columns, is not a list of names."""
    rows = [row for row in sheet.rows if len(row.filled) == 1]
    figured = before_figures([row.filled[0] for row in rows])
    rows = [row for row in rows if row.filled[0] in figured]
    if 3 * len(rows) >= 2 * len(sheet.rows):
        raise _either(
            f"{quoted(rows[0].filled[0])} seems to hold figures as well as a name. Scores need "
            "columns with headings, or lines like Crown 6 Globe 3.",
            rows[0],
            kind,
        )


def _kind_of_results(table: Table) -> FileKind:
    if table.kind is SCORECARDS or table.kind is HANDS:
        return _kind_of(table)
    as_games, as_matches = GAMES.columns(table.headings), MATCHES.columns(table.headings)
    if not MATCHES.is_complete(as_matches):
        return FileKind.GAMES
    first = {field: places[0] for field, places in as_matches.items()}
    unscored = not has_scores(Table(MATCHES, (), table.headings, first, table.body))
    if unscored and FIXTURES.is_complete(as_matches):
        return FileKind.FIXTURES
    words = " ".join(map(plain, table.headings.cells))
    if not GAMES.is_complete(as_games) or _OF_A_MATCH.search(words):
        return FileKind.MATCHES
    of_a_league, of_a_night = _OF_A_LEAGUE.search(words), _OF_A_NIGHT.search(words)
    if bool(of_a_league) == bool(of_a_night):
        cause = "These headings fit single games or league matches."
        raise _either(cause, table.headings, FileKind.GAMES, FileKind.MATCHES)
    return FileKind.MATCHES if of_a_league else FileKind.GAMES


def _heads_sign_ups(row: Row) -> bool:
    found, on_a_card = SIGN_UPS.columns(row), SCORECARDS.columns(row).keys()
    is_a_form = "timestamp" in found or ("partner" in found and on_a_card <= {"name", "partner"})
    return is_a_form and SIGN_UPS.is_complete(found)


def _heads_a_form_for_pairs(row: Row) -> bool:
    """It may ask for a team's name, but not for its pub, its captain or a third player."""
    found, of_a_team = SIGN_UPS.columns(row), TEAMS.columns(row).keys()
    is_two = "player 2" in found and of_a_team.isdisjoint({"player 3", "venue", "captain"})
    return "timestamp" in found and ("partner" in found or is_two)


def _heads_teams(row: Row, sheet: Sheet) -> bool:
    found = TEAMS.columns(row)
    if "captain" in found and not _holds_names(sheet, row, found["captain"][0]):
        del found["captain"]  # it marks which players are captains
    is_one_team = TEAMS.is_complete(found) and len(found.get("team", ())) < 2
    return is_one_team and bool(_ONLY_FOR_TEAMS & found.keys() or {"name", "players"} <= set(found))


def _holds_names(sheet: Sheet, headings: Row, column: int) -> bool:
    """Whether a column holds names or nothing, and not marks such as 1, x or yes."""
    written = {row.cell(column).casefold() for row in sheet.rows if row.number > headings.number}
    marks = written - {""}
    return not marks or not all(len(mark) == 1 or mark in _MARKS for mark in marks)


def _check_nothing_is_missing(row: Row) -> None:
    """A table that lacks a heading must not pass for a list of names, or for typed results."""
    kinds = (FileKind.SCORECARDS, FileKind.MATCHES, FileKind.GAMES, FileKind.TEAMS)
    found = {kind: TABLES[kind].columns(row) for kind in kinds}
    kind = max(kinds, key=lambda kind: len(found[kind]))
    seats = len(found[kind].keys() & TABLES[kind].names)
    is_teams = (
        kind is FileKind.TEAMS
        and len(found[kind]) > 1
        and _ONLY_FOR_TEAMS & set(found[kind])
        and "name" not in found[kind]
    )
    if is_teams or seats > 1 or (seats and len(found[kind]) > 2):
        raise UnreadableFile([f"Row {row.number}: A heading is missing. {NEEDS[kind]} {_CHOOSE}"])


def _kind_without_headings(sheet: Sheet, check: Check) -> FileKind:
    rows = without_titles(sheet, Report()).rows
    columns = [column for column in columns_of(rows).values() if not is_numbering(column)]
    said = sample_readings(sheet.lines())
    results = [readings for readings in said if readings]
    scored = [r for readings in results for r in readings if r.games]
    if len(columns) < 2:
        return FileKind.TYPED if scored or 2 * len(results) > len(said) else FileKind.ROSTER
    if _lists_teams(rows, check):
        return FileKind.TEAMS
    if any(is_possible(r, check) for r in scored) or 2 * len(results) > len(said):
        return FileKind.TYPED
    raise UnreadableFile([f"No headings were recognised. {_CHOOSE}"])


def _lists_teams(rows: Sequence[Row], check: Check) -> bool:
    """Whether the columns are evidently a team's, and not results or just so many names."""
    if any(sample_readings([(0, cell)])[:1] not in ([], [[]]) for cell in rows[0].filled):
        return False
    try:
        fields = team_columns(rows)
    except UnreadableFile:
        return False
    divisions = columns_of(rows).get(fields.get("division", -1), [])
    if 2 * sum(map(str.isdecimal, divisions)) > len(divisions):
        return False  # Crown, 6, Globe, 3
    if fields.keys() & {"division", "venue", "players"}:
        return "capacity" not in fields or "venue" in fields
    return "player 1" in fields and any(map(_stands_out, rows)) and not typed_among(rows, check)


def _stands_out(row: Row) -> bool:
    """Whether the first name is unlike the others, as in Red Lion, Zoë, O'Neil."""
    first, *others = (len(cell.split()) for cell in row.filled)
    return bool(others) and first not in others


def _either(cause: str, row: Row, *kinds: FileKind) -> UnreadableFile:
    refusal = UnreadableFile([f"Row {row.number}: {cause} {_CHOOSE}"])
    refusal.could_be = kinds
    return refusal
