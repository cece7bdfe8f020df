"""League results typed as a newspaper prints them, under lines that give a date or a division."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from league.readers import cells
from league.readers.dates import read_dates
from league.readers.doubtful_names import warn_of_brackets, warn_of_stray_words
from league.readers.layouts.matches import Check, check_match, settle_matches
from league.readers.readings import Reading, readings
from league.readers.records import MatchRecord
from league.readers.report import BadRow, Report, quoted
from league.readers.sheet import Row, check_length
from league.readers.typed.items import DateHeading, Item, items_of
from league.readers.typed.labels import announces_a_cup
from league.readers.typed.words import is_sentence
from league.text.names import name_key
from scoring import ScoringError

_MOST_GAMES = 30
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000
_MARGIN = re.compile(r"(\d{1,3}|[A-Z]) (?=[A-Z])")


def read_newspaper(
    lines: Sequence[tuple[int, str]], check: Check, report: Report
) -> tuple[MatchRecord, ...]:
    check_length(sum(line.count(";") + 1 for _, line in lines))
    items = list(items_of(lines, report))
    dates = _dates(items, report)
    chosen = _without_a_margin(_told_once(_chosen(items, check, report), report))
    matches, written = {}, []
    for place, (item, reading) in enumerate(chosen):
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
            written += [(item.line, reading.home), (item.line, reading.away)]
    warn_of_brackets(written, report)
    prose = [(item.line, item.label if item.readings else item.text) for item in items]
    warn_of_stray_words(written, prose, report)
    _warn_of_rankings(chosen, report)
    return settle_matches(matches, report)


def sample_readings(lines: Sequence[tuple[int, str]]) -> list[list[Reading]]:
    """How each thing said in the first lines reads as a match, dates and divisions aside."""
    sample = [(number, line[:_SAMPLE_WIDTH]) for number, line in lines if line.strip()]
    return [item.readings for item in items_of(sample[:_SAMPLE_LINES], Report()) if item.text]


def typed_among(rows: Sequence[Row], check: Check) -> list[Row]:
    """Those of the first rows that read as results."""
    return [
        row
        for row in rows[:_SAMPLE_LINES]
        for said in [sample_readings([(row.number, ", ".join(row.filled))])]
        if any(r.games and not r.is_prose and is_possible(r, check) for rs in said for r in rs)
    ]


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
                more = " Any results under it count in the league." * announces_a_cup(item.text)
                report.warn(f"{quoted(item.text)} {why}, and is left out.{more}", item.line)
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


def _without_a_margin(chosen: list[tuple[Item, Reading]]) -> list[tuple[Item, Reading]]:
    """Figures or letters that count up before the home teams are those of weeks or of tables."""
    margins = [found for _, reading in chosen if (found := _MARGIN.match(reading.home))]
    marks, hosts = [m[1] for m in margins], {m.string[m.end() :] for m in margins}
    if (
        len(margins) < len(chosen)
        or len(hosts) < 2
        or (marks[0] not in "1A" and set(marks[1:]) != {marks[0]})
    ):
        return chosen
    return [
        (replace(item, label=f"{item.label} {margin[1]}"), replace(r, home=r.home[margin.end() :]))
        for (item, r), margin in zip(chosen, margins, strict=True)
    ]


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
        report.warn(f"The note {quoted(note)} beside {fixture} is left out.", item.line)


def _warn_of_rankings(chosen: list[tuple[Item, Reading]], report: Report) -> None:
    """Where a league takes any score, “Crown 24, Globe 20, Swan 18, Ship 11” passes for two."""
    for line, together in groupby(chosen, key=lambda pair: pair[0].line):
        scores = [reading.games for item, reading in together if reading.games and "," in item.text]
        figures = [games for score in scores for games in score]
        if len(set(map(sum, scores))) > 1 and figures == sorted(figures, reverse=True):
            report.warn("These are read as results, but fall like the points of a table.", line)


def _unshouted(name: str) -> str:
    """Papers print winners in capitals. A word with no vowel, like RBL, is left as initials."""
    if not name.isupper():
        return name
    return " ".join(w.capitalize() if re.search("[AEIOUY]|^ST", w) else w for w in name.split())
