"""League results in a square: the home teams down the side, and the away teams along the top."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from league.readers import cells
from league.readers.dates import written_date
from league.readers.headings import division_in, plain, warn_of_note, warn_of_unused
from league.readers.layouts.matches import Check, check_match, settle_matches
from league.readers.records import MatchRecord, ResultsFile, UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import Row, Sheet
from league.text.names import name_key
from scoring import ScoringError

NEEDED = "A cross table needs the same teams down its side and along its top."
_LATEST_SIDE = 3  # the teams' column may follow a margin and their numbers
_LIKELY_GAMES = 12  # for one side
_SET_ASIDE = re.compile(r"[-–—xX×*#■•/\\]*")
_BETWEEN_MEETINGS = re.compile(r"\s*[\n;]\s*|\s*[,/&]\s+|(?<=[\d½])\s+(?=\d+½?[-–])")
_ONE_FIGURE = re.compile(cells.GAMES)
_AWAY_FIRST = re.compile(r"(away|visitors?)\b.*\bhome.*")
_OF_THE_AWAY_SIDE = re.compile(r"(?i)\b(away|visit\w+)\b.{0,40}\b(side|left|rows?|down)\b")
Matches = dict[tuple[int, int], MatchRecord]  # by their row, and their place in it


@dataclass(frozen=True)
class _Square:
    """`side` is the column of the teams' names, and `teams` has the team that each other is for."""

    top: Row
    rows: Sequence[Row]
    side: int
    teams: Mapping[int, str]

    @cached_property
    def row_of(self) -> Mapping[str, Row]:
        return {_cell(row, self.side): row for row in self.rows}

    @cached_property
    def column_of(self) -> Mapping[str, int]:
        return {team: at for at, team in self.teams.items()}

    @cached_property
    def has_two_cells(self) -> bool:
        """For each match, under a heading that spans both."""
        seconds = [at + 1 for at in self.teams]
        filled = any(_cell(row, at) for row in self.rows for at in seconds)
        return filled and not any(_cell(self.top, at) for at in seconds)


def is_cross_table(sheet: Sheet) -> bool:
    return any(_square_at(sheet.rows, index) for index in range(min(len(sheet.rows), 30)))


def read_cross_tables(sheet: Sheet, check: Check, report: Report) -> ResultsFile:
    """Each division may have its own, under its name."""
    matches: Matches = {}
    index, division, squares = 0, "", 0
    while index < len(sheet.rows):
        row = sheet.rows[index]
        if square := _square_at(sheet.rows, index):
            division = division_in(Row(0, (_cell(row, square.side) or "-",))) or division
            matches |= _once_each(_matches(square, division, check, report), square, report)
            _warn_of_odd_labels(square, report)
            warn_of_unused(list(_unused(square)), report)
            index, squares = index + len(square.rows), squares + 1
        elif named := division_in(row):
            division = cells.division(named)
        elif squares or _OF_THE_AWAY_SIDE.search(" ".join(row.filled)):
            warn_of_note(row, report)
        index += 1
    if not squares:
        raise UnreadableFile([NEEDED])
    return ResultsFile(matches=settle_matches(matches, report))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _square_at(rows: Sequence[Row], index: int) -> _Square | None:
    top = rows[index]
    for side in range(_LATEST_SIDE):
        labels = {at: cell for at, cell in enumerate(top.cells) if cell and at > side}
        below = rows[index + 1 : index + 1 + len(labels)]
        names = [_cell(row, side) for row in below]
        if not (names and any(map(str.isalpha, names[0]))):
            continue
        named = _by_name(labels, names)
        teams = max(named, _by_place(labels, below, side), key=len)
        square = _Square(top, below[: len(teams)], side, teams)
        if len(teams) > 1 and _has_an_empty_diagonal(square):
            is_sure = teams is named and len(teams) > 2 and any(_figures(square))
            if is_sure or not _holds_points(square):
                return square
    return None


def _by_name(labels: Mapping[int, str], names: Sequence[str]) -> dict[int, str]:
    """The columns' teams in any order, if the first rows name those and no others."""
    by_key = {name_key(name): name for name in names}
    teams = {
        at: by_key[name_key(label)] for at, label in labels.items() if name_key(label) in by_key
    }
    unbroken = list(teams) == list(labels)[: len(teams)]
    is_whole = unbroken and {*teams.values()} == {*names[: len(teams)]}
    return teams if is_whole else {}


def _by_place(labels: Mapping[int, str], rows: Sequence[Row], side: int) -> dict[int, str]:
    """Columns in the rows' order, most of which are headed by something like their team's name."""
    teams, alike = {}, 0
    for number, ((at, label), row) in enumerate(zip(labels.items(), rows, strict=False), 1):
        fits = _stands_for(label, name := _cell(row, side), number)
        if not name or not (fits or (row.filled[1:] and _SET_ASIDE.fullmatch(_cell(row, at)))):
            break
        teams[at], alike = name, alike + fits
    return teams if 3 * alike > 2 * len(teams) else {}


def _stands_for(label: str, name: str, number: int) -> bool:
    letters = iter(name_key(name))
    is_short_form = all(letter in letters for letter in name_key(label) if letter.isalnum())
    return label in (str(number), chr(ord("A") + number - 1)) or (
        is_short_form and label[0].isalnum()
    )


def _warn_of_odd_labels(square: _Square, report: Report) -> None:
    for number, (at, team) in enumerate(square.teams.items(), 1):
        if not _stands_for(label := square.top.cells[at], team, number):
            report.warn(f"The column {quoted(label)} is taken to be {team}’s.", square.top.number)


def _has_an_empty_diagonal(square: _Square) -> bool:
    if len(square.column_of) < len(square.teams):
        return False
    meetings = (_cell(row, square.column_of[_cell(row, square.side)]) for row in square.rows)
    return not any(any(map(str.isdecimal, cell)) for cell in meetings)


def _holds_points(square: _Square) -> bool:
    """As rounds headed 1, 2 and 3 do, where the players sat out in turn."""
    figures = _figures(square)
    return 2 * sum(cell.replace(".0", "").isdecimal() for cell in figures) >= len(figures)


def _figures(square: _Square) -> list[str]:
    written = [_cell(row, at) for row in square.rows for at in square.teams]
    return [cell for cell in written if any(map(str.isdecimal, cell))]


def _written(square: _Square, row: Row, at: int) -> str:
    """One figure has the other team's beside it or, failing that, across the diagonal."""
    if not _ONE_FIGURE.fullmatch(own := _cell(row, at)):
        return own
    if square.has_two_cells:
        return f"{own}-{_cell(row, at + 1)}"
    other = _cell(square.row_of[square.teams[at]], square.column_of[_cell(row, square.side)])
    return f"{own}-{other}" if _ONE_FIGURE.fullmatch(other) else own


def _days_to_come(square: _Square, check: Check) -> list[str]:
    """The cells that say when a match will be, unless they could be scores that became dates."""
    dates = {cell: date for cell in _figures(square) if (date := written_date(cell))}
    if len({d.day + d.month for d in dates.values() if d.day > _LIKELY_GAMES}) < 2:
        return []
    days = []
    for cell, date in dates.items():
        try:
            # A spreadsheet makes September 2000 of 9-0.
            check(*((date.month, 0) if date.year == 2000 else (date.day, date.month)))
        except ScoringError:
            days.append(cell)
    return days


def _matches(square: _Square, division: str, check: Check, report: Report) -> Matches:
    margin = {plain(cell) for row in square.rows for cell in row.cells[: square.side]}
    corner = plain(_cell(square.top, square.side))
    away_first = _AWAY_FIRST.fullmatch(corner) or margin & {"away", "away team", "visitors"}
    if days := _days_to_come(square, check):
        report.warn(f"Dates like {quoted(days[0])} are taken as matches that are yet to be played.")
    matches: Matches = {}
    bare = _unnumbered([_cell(row, square.side) for row in square.rows])
    for row in square.rows:
        for at, team in square.teams.items():
            for written in _BETWEEN_MEETINGS.split(_written(square, row, at)):
                if team == _cell(row, square.side) or _SET_ASIDE.fullmatch(written):
                    continue
                with report.reading(row.number, about=f"Under {quoted(_cell(square.top, at))}"):
                    home, away = (
                        cells.team_name(bare[n], "team") for n in (_cell(row, square.side), team)
                    )
                    score = "" if written in days else cells.own_score_first(written)
                    games = cells.match_score([score])
                    match = MatchRecord(home=home, away=away, games=games, division=division)
                    check_match(match, check)
                    matches[row.number, len(matches)] = _reversed(match) if away_first else match
    return matches


def _unnumbered(names: Sequence[str]) -> dict[str, str]:
    """Under a top of 1, 2 and 3, each name may follow its number."""
    bare = {name: re.sub(rf"^{n}[.):]? ", "", name) for n, name in enumerate(names, 1)}
    return bare if bare.keys().isdisjoint(bare.values()) else {name: name for name in names}


def _reversed(match: MatchRecord) -> MatchRecord:
    games = match.games and (match.games[1], match.games[0])
    return replace(match, home=match.away, away=match.home, games=games)


def _once_each(matches: Matches, square: _Square, report: Report) -> Matches:
    """Where teams meet once, a sheet often gives each result from both sides."""
    played = {match for match in matches.values() if match.games}
    mirrored = played & set(map(_reversed, played))
    if not played or played != mirrored:
        if 2 * len(mirrored) > len(played):
            report.warn(
                "Most results are there from both teams’ sides, but not all, so each cell is "
                "counted as a match. If teams meet once, make the two sides agree.",
                square.top.number,
            )
        return matches
    report.warn(
        "Every result is there from both teams’ sides, so each is counted once.", square.top.number
    )
    firsts = {frozenset((m.home, m.away)): m.home for m in reversed(matches.values()) if m.games}
    return {
        at: m
        for at, m in matches.items()
        if firsts.get(frozenset((m.home, m.away)), m.home) == m.home
    }


def _unused(square: _Square) -> Iterator[str]:
    used = {square.side, *square.teams, *(at + square.has_two_cells for at in square.teams)}
    for at in range(max(len(row.cells) for row in square.rows)):
        if at not in used and any(_cell(r, at) for r in square.rows):
            yield quoted(heading) if (heading := _cell(square.top, at)) else f"column {at + 1}"
