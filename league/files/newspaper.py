"""League results typed as a newspaper prints them, under lines that give a date or a division."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from league.files import cells
from league.files.dates import read_dates
from league.files.matches import Check, check_match, settle_matches
from league.files.names import name_key
from league.files.readings import Reading, readings
from league.files.records import MatchRecord
from league.files.report import BadRow, Report, quoted
from league.files.sheet import check_length
from league.files.typed_items import DateHeading, Item, items_of
from league.files.typed_words import is_sentence, may_hold_more
from scoring import ScoringError

_MOST_GAMES = 30
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000


def read_newspaper(
    lines: Sequence[tuple[int, str]], check: Check, report: Report
) -> tuple[MatchRecord, ...]:
    check_length(sum(line.count(";") + 1 for _, line in lines))
    items = list(items_of(lines))
    dates = _dates(items, report)
    chosen = _chosen(items, check, report)
    matches = {}
    for place, (item, reading) in enumerate(_told_once(chosen, report)):
        with report.reading(item.line):
            match = MatchRecord(
                home=_unshouted(cells.team_name(reading.home, "home team")),
                away=_unshouted(cells.team_name(reading.away, "away team")),
                games=reading.games,
                date=dates.get(item.date) if item.date else None,
                division=_unshouted(cells.division(item.division)),
            )
            _check(match, check, item)
            _warn_of_leftovers(match, reading, item, report)
            matches[item.line, place] = match
    _warn_of_long_names(matches, report)
    return settle_matches(matches, report)


def sample_readings(lines: Sequence[tuple[int, str]]) -> list[list[Reading]]:
    """How each thing said in the first lines reads as a match, dates and divisions aside."""
    sample = [(number, line[:_SAMPLE_WIDTH]) for number, line in lines if line.strip()]
    return [item.readings for item in items_of(sample[:_SAMPLE_LINES]) if item.text]


def _dates(items: list[Item], report: Report) -> dict[DateHeading, dt.date]:
    """Dates are read one to a line, so those that come second on their lines are read apart."""
    by_place: dict[int, dict[int, DateHeading]] = defaultdict(dict)
    for date in filter(None, (item.date for item in items)):
        by_place[date.place][date.line] = date
    titles = " ".join(item.text for item in items if not item.readings)
    dates: dict[DateHeading, dt.date] = {}
    for headings in by_place.values():
        read = read_dates({line: h.text for line, h in headings.items()}, report, titles=titles)
        dates |= {headings[line]: date for line, date in read.items()}
        titles = " ".join(map(str, read.values()))
    return dates


def _chosen(items: list[Item], check: Check, report: Report) -> list[tuple[Item, Reading]]:
    known = {team for item in items if len(item.readings) == 1 for team in _teams(item.readings[0])}
    chosen = []
    for item in (item for item in items if item.text):
        with report.reading(item.line):
            reading = _likeliest(item, known, check) if item.readings else None
            if reading and (cells.is_bye(reading.home) or cells.is_bye(reading.away)):
                continue
            if reading is None or (reading.is_prose and not is_possible(reading, check)):
                why = f"is taken as part of {item.under}" if item.under else "is not a result"
                report.warn(f"{quoted(item.text)} {why}, and is left out.", item.line)
            elif _runs_on(item, reading, known, check):
                raise BadRow(
                    f"{quoted(item.text)} may hold more than one result. Put a semicolon between."
                )
            else:
                chosen.append((item, reading))
    return chosen


def _runs_on(item: Item, best: Reading, known: set[str], check: Check) -> bool:
    """Whether it could be two results with nothing between them, as two columns paste."""
    if "(" in item.text or (not best.note and known.issuperset(_teams(best))):
        return False
    return any(
        second.games and not second.is_prose and (first is best or _are_alike(first, second, check))
        for first in item.readings
        if first.note
        for second in readings(first.note)
    )


def _are_alike(one: Reading, other: Reading, check: Check) -> bool:
    """Whether both scores could be of one league, even where it takes any score."""
    short, long = sorted(sum(reading.games or ()) for reading in (one, other))
    return long <= 2 * short and is_possible(one, check) and is_possible(other, check)


def _told_once(chosen: list[tuple[Item, Reading]], report: Report) -> list[tuple[Item, Reading]]:
    """A report often tells of a match that is also in the list, and it must not count twice."""
    listed = {
        (side, date): item.line
        for item, reading in chosen
        if not (reading.told or _is_quoted(item))
        for side in _sides(reading)
        for date in (item.date, None)
    }
    kept = []
    for item, reading in chosen:
        # One team is enough to know it by, for a report may call the other “Plucky Crown”.
        lines = [listed[side, item.date] for side in _sides(reading) if (side, item.date) in listed]
        if (reading.told and lines) or (_is_quoted(item) and len(lines) == 2):
            cause = f"seems to repeat a result on line {lines[0]}"
            report.warn(f"{quoted(item.text)} {cause}, and is left out.", item.line)
        else:
            kept.append((item, reading))
    return kept


def _is_quoted(item: Item) -> bool:
    """Whether it stands in a sentence, as in “The shock of the night was Crown 6 Globe 3”."""
    return is_sentence(item.label) and not item.label.endswith(":")


def _sides(reading: Reading) -> list[tuple[str, float]]:
    return list(zip(_teams(reading), reading.games or (), strict=False))


def _teams(reading: Reading) -> tuple[str, str]:
    return name_key(reading.home), name_key(reading.away)


def _likeliest(item: Item, known: set[str], check: Check) -> Reading:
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


def _check(match: MatchRecord, check: Check, item: Item) -> None:
    try:
        check_match(match, check)
    except ScoringError as refusal:
        raise BadRow(f"{quoted(item.text)}: {refusal}") from refusal


def _warn_of_leftovers(match: MatchRecord, reading: Reading, item: Item, report: Report) -> None:
    fixture, note = f"{match.home} v {match.away}", reading.note
    if item.label:
        report.warn(f"The words {quoted(item.label)} before {fixture} are left out.", item.line)
    if reading.doubt:
        report.warn(f"{quoted(item.text)} {reading.doubt}.", item.line)
    if match.games is None:
        report.warn(f"{fixture} has no score{f' ({note})' if note else ''}.", item.line)
    elif note:
        report.warn(f"The note {quoted(note)} after {fixture} is left out.", item.line)


def _warn_of_long_names(matches: dict[tuple[int, int], MatchRecord], report: Report) -> None:
    """Nothing tells “Plucky Crown” from “Old Crown”, unless one comes up again."""
    lines = {team: at[0] for at, m in reversed(matches.items()) for team in (m.home, m.away)}
    uses = Counter(name_key(team) for m in matches.values() for team in (m.home, m.away))
    for team, line in lines.items():
        words = (key := name_key(team)).split()
        shorter = [" ".join(words[start:]) for start in range(1, len(words))]
        holds_another = uses[key] == 1 and any(len(name) > 1 and name in uses for name in shorter)
        if holds_another or may_hold_more(team):
            report.warn(
                f"{quoted(team)} is read as one team’s name. If it is not, remove the other words.",
                line,
            )


def _unshouted(name: str) -> str:
    """Papers print winners in capitals. A word with no vowel, like RBL, is left as initials."""
    if not name.isupper():
        return name
    return " ".join(w.capitalize() if re.search("[AEIOUY]|^ST", w) else w for w in name.split())
