"""League results typed as a newspaper prints them, under lines that give a date or a division."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from league.readers import cells, labels
from league.readers.dates import read_dates
from league.readers.layouts.beside_scores import is_voided, other_competition
from league.readers.layouts.match_checks import Check, WrittenMatch, checked, settle_matches
from league.readers.questions import EDIT, SKIP, question_id
from league.readers.records import MatchRecord
from league.readers.report import ANSWERED, BadRow, Report, quoted
from league.readers.sheet import Row, check_length
from league.readers.typed.lines import Line, Piece, pieces_of, unwrapped
from league.readers.typed.results import DASHED, Reading
from league.readers.typed.team_names import with_names_checked
from league.text.names import name_key
from scoring import ScoringError

_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000
_MOST_WORDS_IN_A_HEADING = 4
_MOST_TEAMS_SEARCHED = 200
_BYE = re.compile(r"(?i)(?:^| )byes?\.?$|^byes?(?::| [-–—] )")
_TABLE_ROW = re.compile(r"(?: [-+]?[\d.½]{1,6}){3}(?: ?pts|\*)?$|\bP(?:ld?)? ?\d+,? W ?\d")
_FIGURES_AFTER = re.compile(r"(?: \d{1,3}){2}$")
_NAME = r"[A-Z][\w'’]*(?: [A-Z][\w'’]*){0,4}"
_TWO_NAMES = re.compile(rf"({_NAME})(?: [^\sA-Z\d]+){{1,3}} ({_NAME})(?: [a-z]+){{0,3}}\.?")
_WON_AND_LOST = re.compile(rf"{_NAME} [WL],? {_NAME} [WL]")
_DateHeading = tuple[int, int, str]  # its line, how many come before it there, and its text


@dataclass(frozen=True, slots=True)
class _Item:
    """A piece of a line, with the headings that stand above it."""

    line: int
    piece: Piece
    date: _DateHeading | None = None
    week: str = ""
    division: str = ""
    section: str = ""


def read_newspaper(lines: Sequence[Line], check: Check, report: Report) -> tuple[MatchRecord, ...]:
    check_length(sum(line.count(";") + 1 for _, line in lines))
    whole = list(unwrapped(lines))
    for (number, line), (_, kept) in zip(lines, whole, strict=True):
        if line.strip() and not kept.strip():
            report.use(number, {"start of the next line": line.strip()})
    items = list(_items(whole))
    dates = _dates(items, report)
    sure = (item.piece.readings for item in items if len(item.piece.readings) == 1)
    familiar = {name_key(team) for (only,) in sure for team in (only.home, only.away)}
    listed: list[WrittenMatch] = []
    told: list[WrittenMatch] = []
    notes: dict[int, list[str]] = defaultdict(list)
    for item in (item for item in items if item.piece.is_note):
        notes[item.line].append(item.piece.text)
    results_on = Counter(item.line for item in items if item.piece.readings)
    for item in (item for item in items if item.piece.readings):
        with report.reading(item.line):
            reading = _likeliest(item, familiar, check, report)
            own = notes[item.line] if reading.games and results_on[item.line] == 1 else []
            if is_voided(own, item.line, report):
                reading = replace(reading, games=None)
            if written := _written(item, reading, dates, check, report):
                written = replace(written, section=other_competition(own) or written.section)
                (told if item.piece.is_told else listed).append(written)
    matches = sorted([*listed, *_unless_listed(told, listed, report)], key=lambda each: each.row)
    matches = _without_rankings(matches, report)
    teams = _teams_by_score(matches)
    for at, item in enumerate(items):
        if _may_be_a_match(items, at, familiar, report):
            cause = f"{quoted(item.piece.text)} may tell of a match, but has no score."
            _ask_if_a_result(item, cause, report)
        elif not item.piece.readings:
            is_a_row = name_key(_FIGURES_AFTER.sub("", item.piece.text)) in familiar
            _account_for_words(item, teams, report, is_a_table_row=is_a_row)
    for number, line in lines:
        if line.strip() and not any(map(str.isalnum, line)):
            report.pass_over(number, "It holds no words.")
    prose = [item.piece.text for item in items if not item.piece.readings]
    found = [reading for item in items for reading in item.piece.readings]
    return settle_matches(with_names_checked(matches, prose, found, report), report)


def sample_readings(lines: Sequence[Line]) -> list[list[Reading]]:
    """How each thing said in the first lines reads as a match, headings and notes aside."""
    sample = [line[:_SAMPLE_WIDTH] for _, line in lines if line.strip()][:_SAMPLE_LINES]
    pieces = (piece for line in sample for piece in pieces_of(line))
    return [list(p.readings) for p in pieces if not (p.is_note or labels.is_plain(p.text))]


def typed_among(rows: Sequence[Row], check: Check) -> list[Row]:
    """Those of the first rows that read as results."""
    return [
        row
        for row in rows[:_SAMPLE_LINES]
        for said in [sample_readings([(row.number, "\t".join(row.filled))])]
        if any(r.games and is_possible(r, check) for found in said for r in found)
    ]


def is_possible(reading: Reading, check: Check) -> bool:
    try:
        if reading.games and any(reading.games):
            check(*reading.games)
    except ScoringError:
        return False
    return True


def _items(lines: Sequence[Line]) -> Iterator[_Item]:
    above, is_new_section, count = _Item(0, Piece("")), False, 0
    for number, line in lines:
        pieces = list(pieces_of(line))
        check_length(count := count + len(pieces))
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            if piece.readings and _is_a_table_row(piece, line):
                piece = Piece(piece.text)
            if piece.readings:
                is_new_section = False
            elif not (piece.is_note or _BYE.search(piece.text)):
                leads_a_result = bool(following and following.readings)
                section = above.section if is_new_section else ""
                above = _under(above, piece.text, number, leads_a_result, section)
                stands_over_results = leads_a_result or not following
                if stands_over_results and _heads_a_section(piece.text, len(pieces) == 1):
                    above, is_new_section = replace(above, section=piece.text), True
            yield replace(above, line=number, piece=piece)


def _is_a_table_row(piece: Piece, line: str) -> bool:
    """A team followed by three figures or more is a row of the league's table."""
    return bool(_TABLE_ROW.search(piece.text)) and not re.search(r"(?i) vs?\.? ", line)


def _under(above: _Item, label: str, line: int, leads_a_result: bool, section: str) -> _Item:
    """Return the headings that hold after this label. A new date or week ends a section."""
    is_a_sentence = label.endswith((".", "!", "?")) and not labels.is_plain(label)
    if not is_a_sentence and (division := labels.division_in(label)):
        above = replace(above, division=division)
    if date := labels.date_in(label):
        place = above.date[1] + 1 if above.date and above.date[0] == line else 0
        above = replace(above, date=(line, place, date), section=section)
    if not is_a_sentence and (week := re.search(labels.WEEK, label, re.IGNORECASE)):
        above = replace(above, week=week[0], section=section)
    return above


def _heads_a_section(label: str, is_a_line: bool) -> bool:
    """Whether a label, like “Darts:” or “Knockout Cup”, may say that what follows is apart."""
    words = labels.HEADING.sub(" ", label).split()
    if labels.is_plain(label) or _TABLE_ROW.search(label) or cells.WALKOVER.search(label):
        return False
    capitals = sum(word[0].isupper() for word in words)
    is_a_headline = label.endswith(":") or len(words) <= 2 or 2 * capitals >= len(words)
    is_short = len(words) <= _MOST_WORDS_IN_A_HEADING
    is_a_sentence = label.endswith((".", "!", "?", ","))
    return is_short and (is_a_line or is_a_headline) and not is_a_sentence


def _dates(items: list[_Item], report: Report) -> dict[_DateHeading, dt.date]:
    """Dates are read one to a line, so those that come second on their lines are read apart."""
    by_place: dict[int, dict[int, _DateHeading]] = defaultdict(dict)
    for date in filter(None, (item.date for item in items)):
        by_place[date[1]][date[0]] = date
    titles = " ".join(item.piece.text for item in items if not item.piece.readings)
    dates: dict[_DateHeading, dt.date] = {}
    for headings in by_place.values():
        read = read_dates({line: h[2] for line, h in headings.items()}, report, titles=titles)
        dates |= {headings[line]: date for line, date in read.items()}
        titles = " ".join(map(str, read.values()))
    return dates


def _likeliest(item: _Item, familiar: set[str], check: Check, report: Report) -> Reading:
    def merit(reading: Reading) -> tuple[bool, int, int]:
        teams = (reading.home, reading.away)
        known = sum(name_key(team) in familiar or report.knows(team) for team in teams)
        return is_possible(reading, check), known, -reading.strain

    best, *others = sorted(item.piece.readings, key=merit, reverse=True)
    if others and merit(others[0]) == merit(best) and is_possible(best, check):
        raise BadRow(
            f"{quoted(item.piece.text)} could be {best.home} against {best.away}, or "
            f"{others[0].home} against {others[0].away}. Put a dash in the score, like "
            "Crown 6-3 Globe."
        )
    return best


def _written(
    item: _Item, reading: Reading, dates: dict[_DateHeading, dt.date], check: Check, report: Report
) -> WrittenMatch | None:
    if cells.is_bye(reading.home) or cells.is_bye(reading.away):
        report.pass_over(item.line, "It is a bye.")
        return None
    match = MatchRecord(
        home=_unshouted(cells.team_name(reading.home, "home team")),
        away=_unshouted(cells.team_name(reading.away, "away team")),
        games=reading.games,
        date=dates.get(item.date) if item.date else None,
        division=_unshouted(cells.division(item.division)),
    )
    try:
        match = checked(match, check)
    except ScoringError as refusal:
        _ask_if_a_result(item, f"{quoted(item.piece.text)}: {refusal}", report)
        return None
    if item.piece.is_told and not re.search(r" (at|away)\b", item.piece.text):
        report.warn(f"{quoted(item.piece.text)} is read with {match.home} at home.", item.line)
    if match.games is None and not item.piece.is_given_up:
        report.warn(f"{match.home} v {match.away} has no score.", item.line)
    return WrittenMatch(item.line, match, item.section, item.week, item.piece.is_given_up)


def _unless_listed(
    told: list[WrittenMatch], listed: list[WrittenMatch], report: Report
) -> Iterator[WrittenMatch]:
    """A report often tells of a match that is also in the list, and it must not count twice."""
    rivals: dict[object, list[tuple[str, int]]] = defaultdict(list)
    for each in listed:
        for side, rival in _sides(each.match):
            rivals[side].append((rival, each.row))
    for each in told:
        # A report may call one of the teams “Plucky Crown”.
        lines = (
            line
            for side, said in _sides(each.match)
            for rival, line in rivals[side][:_MOST_TEAMS_SEARCHED]
            if rival in said or said in rival
        )
        if line := next(lines, None):
            why = f"This repeats a result on line {line}, and is left out."
            report.pass_over(each.row, why)
            report.warn(why, each.row)
        else:
            yield each


def _without_rankings(matches: list[WrittenMatch], report: Report) -> list[WrittenMatch]:
    """Where a league takes any score, “Crown 24, Globe 20, Swan 18, Ship 11” passes for two."""
    kept = []
    for line, group in groupby(matches, key=lambda each: each.row):
        together = list(group)
        scores = [each.match.games for each in together if each.match.games]
        figures = [games for score in scores for games in score]
        if len(set(map(sum, scores))) > 1 and figures == sorted(figures, reverse=True):
            id_ = question_id("ranking", " ".join(each.match.home for each in together))
            question = "These figures fall like the points of a table. Are they results?"
            choices = {"count": "They are results", SKIP: "Leave them out"}
            if report.ask(id_, question, choices, line) == SKIP:
                report.pass_over(line, ANSWERED)
                continue
        kept += together
    return kept


def _sides(match: MatchRecord) -> list[tuple[object, str]]:
    """Each team with its games and the date, and the team that it played."""
    teams = name_key(match.home), name_key(match.away)
    sides = zip(teams, match.games or (), teams[::-1], strict=False)
    return [((team, games, match.date), rival) for team, games, rival in sides]


def _teams_by_score(matches: list[WrittenMatch]) -> dict[frozenset[float], set[str]]:
    teams: dict[frozenset[float], set[str]] = defaultdict(set)
    for match in (each.match for each in matches if each.match.games):
        if len(named := teams[frozenset(match.games or ())]) < _MOST_TEAMS_SEARCHED:
            named.update((name_key(match.home), name_key(match.away)))
    return teams


def _may_be_a_match(items: Sequence[_Item], at: int, familiar: set[str], report: Report) -> bool:
    """Whether words with no score may still be a result, as “Swan gave Ship the points” is.

    They are if they tell of a walkover, or if they have two names and stand among the results.
    """
    piece = items[at].piece
    if piece.readings or piece.is_doubtful or labels.is_plain(piece.text):
        return False
    if cells.WALKOVER.search(piece.text):
        is_of_a_score = at > 0 and any(reading.games for reading in items[at - 1].piece.readings)
        return not (piece.is_note and is_of_a_score)
    if _WON_AND_LOST.fullmatch(piece.text):
        return True
    if piece.is_note or not (names := _TWO_NAMES.fullmatch(piece.text)):
        return False
    around = [item for item in items[max(at - 1, 0) : at + 2] if item.piece.readings]
    is_among_results = len(around) == 2 and around[1].line - around[0].line <= 2
    are_teams = all(name_key(name) in familiar or report.knows(name) for name in names.groups())
    return is_among_results or (are_teams and at > 0 and bool(items[at - 1].piece.readings))


def _account_for_words(
    item: _Item, teams: dict[frozenset[float], set[str]], report: Report, *, is_a_table_row: bool
) -> None:
    """Skip what is not a result, and ask about any of it that holds what may be a score."""
    text = item.piece.text
    if labels.is_plain(text) and not item.piece.is_note:
        report.pass_over(item.line, "It is a heading.")
    elif _BYE.search(text) and not item.piece.is_doubtful:
        report.pass_over(item.line, "It is a bye.")
    elif item.piece.is_doubtful and not (
        is_a_table_row or _TABLE_ROW.search(text) or _retells(text, teams)
    ):
        _ask_if_a_result(item, f"{quoted(text)} may hold a result, but cannot be read.", report)
    else:
        why = (
            f"The note {quoted(text)} is"
            if item.piece.is_note
            else f"{quoted(text)} is not a result, and is"
        )
        report.pass_over(item.line, f"{why} left out.")
        report.warn(f"{why} left out.", item.line)


def _retells(text: str, teams: dict[frozenset[float], set[str]]) -> bool:
    """Whether every score in a sentence is that of a listed match, one of whose teams it names."""
    scores = [found.groups() for found in DASHED.finditer(text) if "nil" not in found[0].lower()]
    named = (teams.get(frozenset(map(cells.games_won, score)), ()) for score in scores)
    key = name_key(text)
    return bool(scores) and all(any(team in key for team in each) for each in named)


def _ask_if_a_result(item: _Item, question: str, report: Report) -> None:
    choices = {EDIT: "Type it like Crown 6 Globe 3", SKIP: "It is not a result"}
    if report.ask(question_id("result", item.piece.text), question, choices, item.line):
        report.pass_over(item.line, ANSWERED)


def _unshouted(name: str) -> str:
    """Papers print winners in capitals. A word with no vowel, like RBL, is left as initials."""
    if not name.isupper():
        return name
    return " ".join(w.capitalize() if re.search("[AEIOUY]|^ST", w) else w for w in name.split())
