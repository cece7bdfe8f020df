"""The stored matches that a file has dropped, and the rows that have taken their place.

A file may hold only one week or one division, so a match is not dropped just by being absent.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from league.play.games.queries.match_sheet import MatchSheet
from league.readers.records import MatchRecord
from league.text.names import name_key


class Row(NamedTuple):
    """One of a file's matches, and the stored match that it means, if any."""

    record: MatchRecord
    sheet: MatchSheet | None


@dataclass(slots=True, eq=False)
class Replacement:
    """Stored matches that go, and the rows that come in their place, by their index."""

    old: list[MatchSheet]
    rows: set[int]


def replacements(rows: Sequence[Row], absent: Sequence[MatchSheet]) -> list[Replacement]:
    """Return what the file drops of the `absent` matches, which are those that no row means.

    Matches that share a row are one replacement, as when two have had their opponents swapped.
    """
    arriving = {
        index: record
        for index, (record, sheet) in enumerate(rows)
        if absent and (sheet is None or (record.has_result and not sheet.finished))
    }
    by_team = defaultdict(list)
    for index, record in arriving.items():
        for team in teams_of(record):
            by_team[team].append(index)
    clashing = {
        sheet.match.pk: {
            index
            for team in _teams(sheet)
            for index in by_team[team]
            if arriving[index].date == sheet.date
            # A result leaves an unplayed fixture on the list, to be played on another night.
            if sheet.finished or not (sheet.started or arriving[index].has_result)
        }
        for sheet in absent
        if arriving and sheet.date and not sheet.is_called_off
    }
    played = [sheet for sheet in absent if sheet.finished and not sheet.is_called_off]
    dropped = _covered(rows, played, [sheet for sheet in played if clashing.get(sheet.match.pk)])
    found: list[Replacement] = []
    used: set[int] = set()
    explained = set(chain(*clashing.values()))
    for sheet in absent:
        new = Replacement([sheet], clashing.get(sheet.match.pk, set()))
        if sheet.match.pk in dropped and not new.rows:
            own = sorted(
                index for team in _teams(sheet) for index in by_team[team] if index not in explained
            )
            own.sort(key=lambda index: index in used)
            corrections = (index for index in own if _corrects(arriving[index], sheet))
            new.rows.update(islice(corrections, 1))
        for linked in [each for each in found if each.rows & new.rows] if used & new.rows else ():
            found.remove(linked)
            new = Replacement(linked.old + new.old, linked.rows | new.rows)
        if new.rows or sheet.match.pk in dropped:
            found.append(new)
            used |= new.rows
    return found


def teams_of(record: MatchRecord) -> tuple[str, str]:
    return name_key(record.home), name_key(record.away)


def _teams(sheet: MatchSheet) -> set[str]:
    return {name_key(side.name) for side in sheet.sides}


def _covered(
    rows: Sequence[Row], absent: Sequence[MatchSheet], replaced: Sequence[MatchSheet]
) -> set[int]:
    """Return the ids of the absent results that the file would be expected to hold.

    It covers a division's night if it goes over that night's results again. One that only adds a
    late result does not. It covers the whole division if it goes back to the first night, and has
    at least half of the results.
    """
    repeated = [
        (record, sheet)
        for record, sheet in (rows if absent else ())
        if sheet and sheet.finished and record.has_result
    ]
    again = [sheet for _, sheet in repeated]
    nights = {_night(sheet) for sheet in replaced}
    nights |= {_night(s) for record, s in repeated if record.date and record.date == s.date}
    had, lacks = Counter(map(_night, again)), Counter(map(_night, absent))
    nights |= {night for night, count in had.items() if count > max(lacks[night], 1)}
    dates = {record.date for record, _ in rows}
    whole = set()
    if len(dates) > 1 or None in dates:
        left = _by_division(absent)
        for division, held in _by_division(again).items():
            is_most = len(held) > 1 and len(held) >= len(left[division])
            if is_most and min(held) <= min(left[division], default=dt.date.max):
                whole.add(division)
    return {s.match.pk for s in absent if s.event.pk in whole or _night(s) in nights}


def _night(sheet: MatchSheet) -> tuple[int, dt.date | None]:
    return sheet.event.pk, sheet.date


def _by_division(sheets: Iterable[MatchSheet]) -> defaultdict[int, list[dt.date]]:
    """Return the date of each match, by its division's id."""
    dates = defaultdict(list)
    for sheet in sheets:
        dates[sheet.event.pk].append(sheet.date or dt.date.max)
    return dates


def _corrects(record: MatchRecord, sheet: MatchSheet) -> bool:
    """Return whether a row is a dropped result, though no date says so.

    It has both its teams or, if it has no date, one of them and its score.
    """
    shared = len(_teams(sheet).intersection(teams_of(record))) if record.has_result else 0
    same_score = sorted(record.games or ()) == sorted(sheet.score)
    return shared == 2 or (shared == 1 and record.date is None and same_score)
