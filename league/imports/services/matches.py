"""A file's matches: which are on a season's fixture list already, and which are new."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from league.core.errors import Invalid
from league.core.services.actors import Actor
from league.imports.services.differences import Difference
from league.imports.services.match_rows import SortedMatches
from league.imports.services.match_updates import is_moved, match_difference, replacement_difference
from league.imports.services.missing_matches import Row, replacements, teams_of
from league.imports.services.plans import Report, abridged_list
from league.limits import MAX_MATCHES_IN_A_SEASON, MAX_NIGHTS_IN_A_SEASON
from league.models import Season
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.fixtures import divisions, week_dates
from league.readers.records import MatchRecord
from league.text.history_sentences import day
from league.text.names import name_key
from scoring.wording import counted

WEEK = dt.timedelta(weeks=1)
Listed = Mapping[tuple[str, str], list[MatchSheet]]


def sort_out(
    season: Season | None,
    starts_on: dt.date,
    records: Sequence[MatchRecord],
    division_of: Mapping[str, str],
    report: Report,
    by: Actor,
) -> SortedMatches:
    """Compare a file's matches with the fixture list, and report what is new."""
    listed: defaultdict[tuple[str, str], list[MatchSheet]] = defaultdict(list)
    for division in divisions(season) if season else ():
        for fixture in match_sheets(division, round__released=True):
            listed[name_key(fixture.match.home.name), name_key(fixture.match.away.name)] += [
                fixture
            ]
    total = sum(map(len, listed.values()))
    found = SortedMatches()
    new = []
    same = 0
    rows = _take_listed(records, listed)
    for record, _ in rows:
        _check_teams(record, division_of)
    _point_out_double_bookings(rows, report)
    found.differences, rows = _split_off_replacements(rows, listed, report, by)
    moved = {sheet.match.pk for record, sheet in rows if sheet and is_moved(sheet, record)}
    for record, sheet in rows:
        if sheet is None:
            new.append(record)
        elif difference := match_difference(sheet, record, moved, by):
            found.differences.append(difference)
        elif not record.has_result or sheet.finished:
            same += 1
        else:
            found.listed.append((sheet.match, record))
    if total + len(new) > MAX_MATCHES_IN_A_SEASON:
        raise Invalid(f"A season holds at most {MAX_MATCHES_IN_A_SEASON:,} matches.", "file")
    nights = list(week_dates(season).values()) if season else []
    dates = _dates(new, max(nights, default=starts_on - WEEK) + WEEK, report)
    found.new, found.nights = list(zip(new, dates, strict=True)), sorted({*dates, *nights})
    if len(found.nights) > MAX_NIGHTS_IN_A_SEASON:
        raise Invalid(f"A season holds at most {MAX_NIGHTS_IN_A_SEASON:,} match nights.", "file")
    results = len(found.listed) + sum(record.has_result for record in new)
    counts = {"fixture": len(new), "result": results}
    report.added += [f"{counted(count, noun)}." for noun, count in counts.items() if count]
    if same:
        report.matched.append(f"{counted(same, 'match', 'matches')} with nothing new.")
    return found


def _split_off_replacements(
    rows: Sequence[Row], absent: Listed, report: Report, by: Actor
) -> tuple[list[Difference], list[Row]]:
    """Return the differences that drop stored matches, and the rows that are no part of them."""
    found = replacements(rows, [sheet for sheets in absent.values() for sheet in sheets])
    replacing = {index for each in found for index in each.rows}
    if replacing:
        report.doubts.append(
            "Some rows take the place of matches that are here, and are added only if that change "
            "is made. If the old match and the new one both stand, put both in the file."
        )
    differences = [
        replacement_difference(each.old, [rows[index] for index in sorted(each.rows)], by)
        for each in found
    ]
    return differences, [row for index, row in enumerate(rows) if index not in replacing]


def _point_out_double_bookings(rows: Sequence[Row], report: Report) -> None:
    dated = [record for record, _ in rows if record.date]
    booked = Counter((team, each.date) for each in dated for team in (each.home, each.away))
    twice = [f"{team} on {day(date)}" for (team, date), n in booked.items() if date and n > 1]
    if twice:
        report.doubts.append(f"These play more than once on one date: {abridged_list(twice)}.")


def _check_teams(record: MatchRecord, division_of: Mapping[str, str]) -> None:
    home, away = teams_of(record)
    if home == away:
        raise Invalid(f"{record.home} cannot play itself.", "file")
    if name_key(one := division_of[home]) != name_key(other := division_of[away]):
        raise Invalid(f"{record.home} is in {one}, but {record.away} is in {other}.", "file")


def _take_listed(records: Sequence[MatchRecord], listed: Listed) -> list[Row]:
    """Return each row with the listed match that it means, which is taken out of `listed`."""
    records = [_as_listed(record, listed) for record in records]
    # A row with its match's own date chooses first, or another meeting might take that match.
    order = sorted(
        range(len(records)), key=lambda n: not _is_listed(listed, teams_of(records[n]), records[n])
    )
    taken = {n: _take(listed.get(teams_of(records[n]), []), records[n]) for n in order}
    return [Row(record, taken[n]) for n, record in enumerate(records)]


def _is_listed(listed: Listed, teams: tuple[str, str], record: MatchRecord) -> bool:
    """Return whether these teams, home and away, are listed for a row's date."""
    return any(record.date in (s.date, s.match.round.date) for s in listed.get(teams, ()))


def _as_listed(record: MatchRecord, listed: Listed) -> MatchRecord:
    """Turn a result round if the fixture list has the other team at home.

    A result is often written winner first. If it has a date, that says who was at home.
    """
    home, away = teams_of(record)
    is_turned = record.date and record.has_result and _is_listed(listed, (away, home), record)
    if is_turned and not _is_listed(listed, (home, away), record):
        return record.reversed()
    return record


def _take(sheets: list[MatchSheet], record: MatchRecord) -> MatchSheet | None:
    """Remove and return the listed match that a row most likely means."""

    def unlikeness(sheet: MatchSheet) -> tuple[bool, bool, bool]:
        same_night = record.date in (sheet.date, sheet.match.round.date)
        return not same_night, sheet.score != record.games, sheet.finished

    best = min(sheets, key=unlikeness, default=None)
    # Played out on another night to another score, it is a second meeting and not a correction.
    if best is None or (record.date and all(unlikeness(best))):
        return None
    sheets.remove(best)
    return best


def _dates(records: Sequence[MatchRecord], start: dt.date, report: Report) -> list[dt.date]:
    """Return each match's date.

    A match with no date goes in the week after each of its teams' last.
    """
    weeks_played: defaultdict[str, int] = defaultdict(int)
    dates = []
    for record in records:
        home, away = teams_of(record)
        week = max(weeks_played[home], weeks_played[away])
        dates.append(record.date or start + week * WEEK)
        weeks_played[home] = weeks_played[away] = week + (record.date is None)
    if undated := sum(record.date is None for record in records):
        report.doubts.append(
            f"No date is given for {counted(undated, 'match', 'matches')}: "
            f"listed week by week from {start.day} {start:%B %Y}."
        )
    return dates
