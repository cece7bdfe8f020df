"""League results typed as a newspaper prints them, under lines that give a date or a division."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from league.files import cells
from league.files.dates import read_dates, written_date
from league.files.matches import Check, check_match, settle_matches
from league.files.names import name_key, tidy
from league.files.readings import MAX_LENGTH, Reading, readings
from league.files.records import MatchRecord
from league.files.report import BadRow, Report, quoted
from league.files.sheet import check_length
from scoring import ScoringError

_BYE = re.compile(r"(?:^|[ (])byes?[.)]?$|^byes?(?::| vs?\.? | [-–—] )", re.IGNORECASE)
_BEFORE_A_DATE = re.compile(r"^(?:(?:results?|played|week \d+|date|for|from|on)\W+)+", re.I)
_END_OF_A_DATE = re.compile(r"(?:\d{4}|/\d\d|:),?$")
_AFTER_A_HEADING = " :.-–—"
_MOST_DATE_WORDS = 6
_MOST_GAMES = 30
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000


@dataclass(frozen=True, slots=True)
class _Item:
    """What stands between two semicolons, with the headings in force above it."""

    line: int
    text: str
    readings: list[Reading]
    division: str
    date_line: int


def read_newspaper(
    lines: Sequence[tuple[int, str]], check: Check, report: Report
) -> tuple[MatchRecord, ...]:
    check_length(sum(line.count(";") + 1 for _, line in lines))
    items, date_lines = _items(lines)
    asides = [item for item in items if not item.readings]
    items = [item for item in items if item.readings]
    for aside in asides:
        _leave_out(aside, report)
    dates = read_dates(date_lines, report, titles=" ".join(aside.text for aside in asides))
    known = {team for item in items if len(item.readings) == 1 for team in _teams(item.readings[0])}
    matches = {}
    for place, item in enumerate(items):
        with report.reading(item.line):
            reading = _likeliest(item, known, check)
            if cells.is_bye(reading.home) or cells.is_bye(reading.away):
                continue
            if reading.is_prose and not is_possible(reading, check):
                _leave_out(item, report)
                continue
            match = MatchRecord(
                home=_unshouted(cells.team_name(reading.home, "home team")),
                away=_unshouted(cells.team_name(reading.away, "away team")),
                games=reading.games,
                date=dates.get(item.date_line),
                division=_unshouted(cells.division(item.division)),
            )
            _check(match, check, item)
            _warn_of_leftovers(match, reading.note, item.line, report)
            matches[item.line, place] = match
    return settle_matches(matches, report)


def sample_readings(lines: Sequence[tuple[int, str]]) -> list[list[Reading]]:
    """How each thing said in the first lines reads as a match, dates and divisions aside."""
    sample = [(number, line[:_SAMPLE_WIDTH]) for number, line in lines if line.strip()]
    return [item.readings for item in _items(sample[:_SAMPLE_LINES])[0]]


def _items(lines: Sequence[tuple[int, str]]) -> tuple[list[_Item], dict[int, str]]:
    items, dates = [], {}
    division, date_line = "", 0
    for number, line in lines:
        for part in line.split(";"):
            date, text = _opening_date(tidy(part))
            if heading := cells.DIVISION_HEADING.match(text):
                division, text = heading[0], text[heading.end() :].lstrip(_AFTER_A_HEADING)
            if not date:
                date, text = _opening_date(text)
            if date:
                dates[date_line := number] = date
            items += [
                _Item(number, result, readings(result), division, date_line)
                for result in _results(cells.LIST_MARK.sub("", text))
                if any(map(str.isalnum, result)) and not _is_bye(result)
            ]
    return items, dates


def _opening_date(text: str) -> tuple[str, str]:
    """The date that the text opens with, if any, and the rest."""
    words = _BEFORE_A_DATE.sub("", text).split(" ", _MOST_DATE_WORDS)
    for length in range(min(len(words), _MOST_DATE_WORDS), 0, -1):
        date, rest = " ".join(words[:length]), " ".join(words[length:])
        # “Sun 5 4 21 Club” opens like a date too, so one that runs on must end unmistakably.
        if (not rest or _END_OF_A_DATE.search(date)) and written_date(date.rstrip(":")):
            return date.rstrip(":"), rest.lstrip(_AFTER_A_HEADING)
    return "", text


def _results(text: str) -> Iterator[str]:
    """Commas and full stops part results, but also the two halves of one, or a note."""
    pieces = re.split(r"(?<=[,.]) ", text)
    result = pieces[0]
    for index, piece in enumerate(pieces[1:], start=1):
        openings = (piece, " ".join(pieces[index : index + 2]))
        if len(result) > MAX_LENGTH or (_is_whole(result) and any(map(_is_whole, openings))):
            yield result
            result = piece
        else:
            result += f" {piece}"
    yield result


def _is_whole(text: str) -> bool:
    return _is_bye(text) or any("," not in reading.home for reading in readings(text))


def _is_bye(text: str) -> bool:
    return bool(_BYE.search(text.rstrip(",")))


def _teams(reading: Reading) -> tuple[str, str]:
    return name_key(reading.home), name_key(reading.away)


def _likeliest(item: _Item, known: set[str], check: Check) -> Reading:
    def merit(reading: Reading) -> tuple[bool, int, int]:
        familiar = sum(team in known for team in _teams(reading))
        return is_possible(reading, check), familiar, -reading.strain

    best, *others = sorted(item.readings, key=merit, reverse=True)
    if others and merit(others[0]) == merit(best) and is_possible(best, check):
        raise BadRow(
            f"{quoted(item.text)} could be {best.home} against {best.away}, or {others[0].home} "
            f"against {others[0].away}. Put a dash in the score, like Crown 6-3 Globe."
        )
    return best


def is_possible(reading: Reading, check: Check) -> bool:
    if reading.games is None:
        return True
    try:
        check(*reading.games)
    except ScoringError:
        return False
    # Large numbers in a sentence are seldom a score, unless the league will take nothing smaller.
    return max(reading.games) <= _MOST_GAMES or not reading.is_prose


def _check(match: MatchRecord, check: Check, item: _Item) -> None:
    try:
        check_match(match, check)
    except ScoringError as refusal:
        raise BadRow(f"{quoted(item.text)}: {refusal}") from refusal


def _leave_out(item: _Item, report: Report) -> None:
    report.warn(f"{quoted(item.text)} is not a result, and is left out.", item.line)


def _warn_of_leftovers(match: MatchRecord, note: str, line: int, report: Report) -> None:
    fixture = f"{match.home} v {match.away}"
    if match.games is None:
        report.warn(f"{fixture} has no score{f' ({note})' if note else ''}.", line)
    elif note:
        report.warn(f"The note {quoted(note)} after {fixture} is left out.", line)


def _unshouted(name: str) -> str:
    """Papers print winners in capitals. A word with no vowel, like RBL, is left as initials."""
    if not name.isupper():
        return name
    return " ".join(w.capitalize() if re.search("[AEIOUY]|^ST", w) else w for w in name.split())
