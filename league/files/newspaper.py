"""League results typed as a newspaper prints them, under lines that give a date or a division."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from league.files import cells
from league.files.dates import read_dates, written_date
from league.files.matches import Check, check_match, settle_matches
from league.files.names import name_key, tidy
from league.files.readings import Reading, readings
from league.files.records import MatchRecord
from league.files.report import BadRow, Report, quoted
from scoring import ScoringError

_RANK = r"\d{1,2}|[a-z]|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten"
_DIVISION = re.compile(
    rf"(?:(?:division|div\.?|section|group|pool|league) (?:{_RANK})"
    r"|\w+ (?:division|section))(?= ?[:.]| [-–—] |$)",
    re.IGNORECASE,
)
_BYE = re.compile(r"(?:^|[ (])byes?[.)]?$|^byes?(?::| vs?\.? | [-–—] )", re.IGNORECASE)
_BEFORE_A_DATE = re.compile(r"^(?:results?|played|week \d+|date)\W+(?:(?:for|from|on) )?", re.I)
_BULLET = re.compile(r"^[-–•*·] ")
_MOST_GAMES = 30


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
    items, date_lines = _items(lines)
    asides = [item for item in items if not item.readings]
    items = [item for item in items if item.readings]
    for aside in asides:
        report.warn(f"{quoted(aside.text)} is not a result, and is left out.", aside.line)
    dates = read_dates(date_lines, report, titles=" ".join(aside.text for aside in asides))
    known = {team for item in items if len(item.readings) == 1 for team in _teams(item.readings[0])}
    matches = {}
    for place, item in enumerate(items):
        with report.reading(item.line):
            reading = _likeliest(item, known, check)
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


def _items(lines: Sequence[tuple[int, str]]) -> tuple[list[_Item], dict[int, str]]:
    items, dates = [], {}
    division, date_line = "", 0
    for number, line in lines:
        for part in line.split(";"):
            text = _BULLET.sub("", tidy(part))
            if heading := _DIVISION.match(text):
                division, text = heading[0], text[heading.end() :].lstrip(" :.-–—")
            opening, _, rest = text.partition(": ")
            for date, after in ((text, ""), (opening, rest)):
                if written_date(date := _BEFORE_A_DATE.sub("", date)):
                    dates[date_line := number], text = date, after
                    break
            items += [
                _Item(number, result, readings(result), division, date_line)
                for result in _results(text)
                if any(map(str.isalnum, result)) and not _is_bye(result)
            ]
    return items, dates


def _results(text: str) -> Iterator[str]:
    """Commas and full stops part results, but also the two halves of one, or a note."""
    pieces = re.split(r"(?<=[,.]) ", text)
    results = [""]
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        starts_one = readings(piece) or readings(f"{piece} {following}") or _BYE.search(piece)
        if starts_one and (readings(results[-1]) or _is_bye(results[-1])):
            results.append("")
        results[-1] = f"{results[-1]} {piece}".strip()
    yield from results


def _is_bye(text: str) -> bool:
    return bool(_BYE.search(text.rstrip(",")))


def _teams(reading: Reading) -> tuple[str, str]:
    return name_key(reading.home), name_key(reading.away)


def _likeliest(item: _Item, known: set[str], check: Check) -> Reading:
    def merit(reading: Reading) -> tuple[bool, int, int]:
        familiar = sum(team in known for team in _teams(reading))
        return _is_possible(reading, check), familiar, -reading.strain

    best, *others = sorted(item.readings, key=merit, reverse=True)
    if others and merit(others[0]) == merit(best) and _is_possible(best, check):
        raise BadRow(
            f"{quoted(item.text)} could be {best.home} against {best.away}, or {others[0].home} "
            f"against {others[0].away}. Put a dash in the score, like Crown 6-3 Globe."
        )
    return best


def _is_possible(reading: Reading, check: Check) -> bool:
    if reading.games is None:
        return True
    try:
        check(*reading.games)
    except ScoringError:
        return False
    return max(reading.games) <= _MOST_GAMES


def _check(match: MatchRecord, check: Check, item: _Item) -> None:
    try:
        check_match(match, check)
    except ScoringError as refusal:
        raise BadRow(f"{quoted(item.text)}: {refusal}") from refusal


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
