"""League results in a square: the home teams down the side, and the away teams along the top."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from league.readers import cells
from league.readers.headings import HEADINGS_ROW, division_in, plain, skip_note, warn_of_unused
from league.readers.layouts.beside_scores import days_to_come
from league.readers.layouts.match_checks import (
    Check,
    WrittenMatch,
    checked,
    is_walkover,
    settle_matches,
)
from league.readers.records import MatchRecord, ResultsFile, UnreadableFile
from league.readers.report import Report, quoted
from league.readers.sheet import Row, Sheet
from league.text.names import MAX_NAME_LENGTH, name_key

NEEDED = "A cross table needs the same teams down its side and along its top."
_LATEST_SIDE = 3  # the teams' column may follow a margin and their numbers
_ROWS_SEARCHED = 200
_SET_ASIDE = re.compile(r"[-–—xX×*#■•/\\]*")
_BETWEEN_MEETINGS = re.compile(r"\s*[\n;]\s*|\s*[,/&]\s+|(?<=[\d½)])\s+(?=\d+½?[-–]|[HA]:? ?\d)")
_ONE_FIGURE = re.compile(cells.GAMES)
_AWAY_FIRST = re.compile(r"(away|visitors?)\b.*\bhome.*")
_OF_THE_AWAY_SIDE = re.compile(r"(?i)\b(away|visit\w+)\b.{0,40}\b(side|left|rows?|down)\b")
_GROUND = re.compile(r"(?i)\(?(h|a|home|away)\b\)?[:.]? ?(?=\d)(.*)|(.*\d) ?\(?(h|a|home|away)\)?")


@dataclass(frozen=True)
class _Square:
    """`side` is the column of the teams' names, and `teams` has the team that each other is for."""

    top: Row
    rows: Sequence[Row]
    side: int
    teams: Mapping[int, str]

    @cached_property
    def row_of(self) -> Mapping[str, Row]:
        return {row.cell(self.side): row for row in self.rows}

    @cached_property
    def column_of(self) -> Mapping[str, int]:
        return {team: at for at, team in self.teams.items()}

    @cached_property
    def has_two_cells(self) -> bool:
        """For each match, under a heading that spans both."""
        seconds = [at + 1 for at in self.teams]
        filled = any(row.cell(at) for row in self.rows for at in seconds)
        return filled and not any(self.top.cell(at) for at in seconds)


def is_cross_table(sheet: Sheet) -> bool:
    return _has_a_square(sheet) or _has_a_square(
        _mirrored(replace(sheet, rows=sheet.rows[:_ROWS_SEARCHED]))
    )


def _has_a_square(sheet: Sheet) -> bool:
    return any(_square_at(sheet.rows, index) for index in range(min(len(sheet.rows), 30)))


def _mirrored(sheet: Sheet) -> Sheet:
    """The sheet from right to left, for a table that has its teams down the right-hand side."""
    width = max((len(row.cells) for row in sheet.rows), default=0)
    rows = (Row(row.number, tuple(map(row.cell, reversed(range(width))))) for row in sheet.rows)
    return Sheet(sheet.name, tuple(rows))


def read_cross_tables(sheet: Sheet, check: Check, report: Report) -> ResultsFile:
    """Read each square on a sheet. Squares that share no team are divisions."""
    if not _has_a_square(sheet) and is_cross_table(sheet):
        sheet = _mirrored(sheet)
    squares = _squares(sheet, report)
    if not squares:
        raise UnreadableFile([NEEDED])
    teams = [name_key(team) for square, _, _ in squares for team in square.teams.values()]
    are_divisions = len(squares) > 1 and len(set(teams)) == len(teams)
    away_first = _ask_who_is_away(sheet, report)
    matches = []
    for number, (square, division, title) in enumerate(squares, 1):
        if are_divisions and not division:
            division, title = title[:MAX_NAME_LENGTH] or f"Division {number}", ""
        for row in square.rows:
            report.pass_over(row.number, "It has no result that is not on another row.")
        found = _matches(square, division, title, check, report, away_first=away_first)
        matches += _once_each(found, square, report)
        _warn_of_odd_labels(square, report)
        warn_of_unused(list(_unused(square)), report)
    return ResultsFile(matches=settle_matches(matches, report))


def _ask_who_is_away(sheet: Sheet, report: Report) -> bool:
    """Return whether the away teams are down the side, as a note on the sheet may say."""
    for row in sheet.rows:
        if len(row.filled) == 1 and _OF_THE_AWAY_SIDE.search(row.filled[0]):
            question = f"{quoted(row.filled[0])} may say who is at home. Who is down the side?"
            choices = {"home": "The home teams", "away": "The away teams"}
            return report.ask("side", question, choices, row.number) == "away"
    return False


def _squares(sheet: Sheet, report: Report) -> list[tuple[_Square, str, str]]:
    """Return each square with its division and its title, and account for the rows between."""
    squares: list[tuple[_Square, str, str]] = []
    index, division, title = 0, "", ""
    while index < len(sheet.rows):
        row = sheet.rows[index]
        if square := _square_at(sheet.rows, index):
            division = division_in(Row(0, (row.cell(square.side) or "-",))) or division
            squares.append((square, division, title))
            report.skip(row.number, HEADINGS_ROW)
            index, title = index + len(square.rows), ""
        elif named := division_in(row):
            division = cells.division(named)
            report.use(row.number, {"division": division})
        elif row.filled[1:] and any(map(cells.is_score, row.filled[1:])):
            report.problem("This row has scores, but its team has no column.", row.number)
        else:
            title = "" if row.filled[1:] else row.filled[0]
            is_a_title = not squares or (title and _square_follows(sheet.rows, index))
            if is_a_title or _OF_THE_AWAY_SIDE.search(" ".join(row.filled)):
                report.skip(row.number, "It is a title.")
            else:
                skip_note(row, report)
        index += 1
    return squares


def _square_follows(rows: Sequence[Row], index: int) -> bool:
    return index + 1 < len(rows) and _square_at(rows, index + 1) is not None


def _square_at(rows: Sequence[Row], index: int) -> _Square | None:
    top = rows[index]
    for side in range(_LATEST_SIDE):
        labels = {at: cell for at, cell in enumerate(top.cells) if cell and at > side}
        below = rows[index + 1 : index + 1 + len(labels)]
        names = [row.cell(side) for row in below]
        if not (names and any(map(str.isalpha, names[0]))):
            continue
        named = _by_name(labels, below, side)
        teams = max(named, _by_place(labels, below, side), key=len)
        square = _Square(top, below[: len(teams)], side, teams)
        if len(teams) > 1 and _has_an_empty_diagonal(square):
            is_sure = teams is named and len(teams) > 2 and any(_figures(square))
            if is_sure or not _holds_points(square):
                return square
    return None


def _by_name(labels: Mapping[int, str], rows: Sequence[Row], side: int) -> dict[int, str]:
    """The columns' teams in any order, if the first rows name those and no others.

    A column may be headed by the start of a name, or by the number that stands before it.
    """
    names = [row.cell(side) for row in rows]
    by_key = {row.cell(side - 1): row.cell(side) for row in rows} if side else {}
    for length in {len(label) for label in labels.values() if label.isalpha() and len(label) > 2}:
        starts = [name_key(name)[:length] for name in names]
        by_key |= dict(zip(starts, names, strict=True)) if len(set(starts)) == len(names) else {}
    by_key |= {name_key(name): name for name in names}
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
        fits = _stands_for(label, name := row.cell(side), number)
        if not name or not (fits or (row.filled[1:] and _SET_ASIDE.fullmatch(row.cell(at)))):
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
        label, before = square.top.cells[at], square.row_of[team].cells[: square.side]
        if not (_stands_for(label, team, number) or label in before):
            report.warn(f"The column {quoted(label)} is taken to be {team}’s.", square.top.number)


def _has_an_empty_diagonal(square: _Square) -> bool:
    if len(square.column_of) < len(square.teams):
        return False
    meetings = (row.cell(square.column_of[row.cell(square.side)]) for row in square.rows)
    return not any(any(map(str.isdecimal, cell)) for cell in meetings)


def _holds_points(square: _Square) -> bool:
    """As rounds headed 1, 2 and 3 do, where the players sat out in turn."""
    figures = _figures(square)
    return 2 * sum(cell.isdecimal() for cell in figures) >= len(figures)


def _figures(square: _Square) -> list[str]:
    written = [row.cell(at) for row in square.rows for at in square.teams]
    return [cell for cell in written if any(map(str.isdecimal, cell))]


def _written(square: _Square, row: Row, at: int) -> str:
    """One figure has the other team's beside it or, failing that, across the diagonal."""
    if not _ONE_FIGURE.fullmatch(own := row.cell(at)):
        return own
    if square.has_two_cells:
        return f"{own}-{row.cell(at + 1)}"
    other = square.row_of[square.teams[at]].cell(square.column_of[row.cell(square.side)])
    return f"{own}-{other}" if _ONE_FIGURE.fullmatch(other) else own


def _matches(
    square: _Square, division: str, title: str, check: Check, report: Report, *, away_first: bool
) -> list[WrittenMatch]:
    margin = {plain(cell) for row in square.rows for cell in row.cells[: square.side]}
    corner = plain(square.top.cell(square.side))
    away_first |= bool(_AWAY_FIRST.fullmatch(corner) or margin & {"away", "away team", "visitors"})
    every_cell = [(row.number, row.cell(at)) for row in square.rows for at in square.teams]
    days = days_to_come(every_cell, check, report)
    matches = []
    marked: set[MatchRecord] = set()
    bare = _unnumbered([row.cell(square.side) for row in square.rows])
    for row in square.rows:
        for at, team in square.teams.items():
            for meeting, written in enumerate(_BETWEEN_MEETINGS.split(_written(square, row, at))):
                if team == row.cell(square.side) or _SET_ASIDE.fullmatch(written):
                    continue
                with report.reading(row.number, about=f"Under {quoted(square.top.cell(at))}"):
                    home, away = (
                        cells.team_name(bare[n], "team") for n in (row.cell(square.side), team)
                    )
                    ground, score = _ground_and_score("" if written in days else written)
                    is_given_up = is_walkover([score])
                    games = (
                        None if is_given_up else cells.match_score((cells.own_score_first(score),))
                    )
                    match = MatchRecord(home=home, away=away, games=games, division=division)
                    match = checked(match, check)
                    if ground == "a" or (away_first and not ground):
                        match = match.reversed()
                    # A match that is marked H in one team's row is marked A in the other's.
                    if match not in marked:
                        when = title if ground else f"{title} {meeting}"
                        matches.append(WrittenMatch(row.number, match, title, when, is_given_up))
                    if ground:
                        marked.add(match)
    return matches


def _ground_and_score(written: str) -> tuple[str, str]:
    """“A: 4-5” is “a” and “4-5”: the row's team was away, and its own games come first."""
    found = _GROUND.fullmatch(written)
    return ((found[1] or found[4])[0].lower(), found[2] or found[3]) if found else ("", written)


def _unnumbered(names: Sequence[str]) -> dict[str, str]:
    """Under a top of 1, 2 and 3, each name may follow its number."""
    bare = {name: re.sub(rf"^{n}[.):]? ", "", name) for n, name in enumerate(names, 1)}
    return bare if bare.keys().isdisjoint(bare.values()) else {name: name for name in names}


def _once_each(matches: list[WrittenMatch], square: _Square, report: Report) -> list[WrittenMatch]:
    """Where teams meet once, a sheet often gives each result from both sides."""
    played = {each.match for each in matches if each.match.games}
    mirrored = played & set(map(MatchRecord.reversed, played))
    if 2 * len(mirrored) <= len(played):
        return matches
    if played == mirrored:
        said = "Every result is there from both teams’ sides, so each is counted once."
        report.warn(said, square.top.number)
    else:
        answer = report.ask(
            "meetings",
            "Most results are there from both teams’ sides, but not all. Do teams meet once?",
            {"once": "Once, so go by the upper row", "twice": "Twice, so each cell is a match"},
            square.top.number,
        )
        if answer != "once":
            return matches
    scored = [each.match for each in reversed(matches) if each.match.games]
    hosts = {frozenset((match.home, match.away)): match.home for match in scored}
    return [
        each
        for each in matches
        if hosts.get(frozenset((each.match.home, each.match.away))) in (None, each.match.home)
    ]


def _unused(square: _Square) -> Iterator[str]:
    used = {square.side, *square.teams, *(at + square.has_two_cells for at in square.teams)}
    for at in range(max(len(row.cells) for row in square.rows)):
        if at not in used and any(r.cell(at) for r in square.rows):
            yield quoted(heading) if (heading := square.top.cell(at)) else f"column {at + 1}"
