"""A file's matches: which are on a season's fixture list already, and storing the rest."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.db.models import F

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.transactions import batches_with_progress
from league.imports.services.differences import REASON, Difference
from league.imports.services.plans import Report, Step
from league.limits import MAX_MATCHES_IN_A_SEASON, MAX_NIGHTS_IN_A_SEASON
from league.models import Change, Event, Match, MatchResult, Round, Season
from league.play.games.queries.matches import MatchSheet, match_sheets
from league.play.rounds.queries.fixtures import division_entries, divisions, week_dates
from league.pub_leagues.services.matches import award_match, enter_score, reschedule
from league.readers.records import MatchRecord
from league.text.history_sentences import day
from league.text.names import name_key
from scoring.paper import dashed
from scoring.wording import counted

WEEK = dt.timedelta(weeks=1)
MATCHES_IN_A_TRANSACTION = 200
Listed = Mapping[tuple[str, str], list[MatchSheet]]


@dataclass(slots=True)
class SortedMatches:
    """A file's matches, split into `new` ones with their dates and results for `listed` ones.

    `nights` are all the season's dates.
    """

    new: list[tuple[MatchRecord, dt.date]] = field(default_factory=list)
    listed: list[tuple[Match, MatchRecord]] = field(default_factory=list)
    nights: list[dt.date] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)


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
    for record in [_as_listed(record, listed) for record in records]:
        _check_teams(record, division_of)
        if (sheet := _take(listed[_teams(record)], record)) is None:
            new.append(record)
        elif difference := _difference(sheet, record, by):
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


def store(season: Season, found: SortedMatches, change: Change, step: Step) -> None:
    entries = {name_key(entry.name): entry for entry in division_entries(season)}
    weeks: dict[tuple[int, dt.date | None], Round] = {}
    for (division,), _ in batches_with_progress(divisions(season) if found.new else (), 1):
        with step(0):
            weeks |= {(division.pk, week.date): week for week in _weeks(division, found.nights)}
    for batch, share in batches_with_progress(found.new, MATCHES_IN_A_TRANSACTION):
        added = []
        for record, date in batch:
            home, away = (entries[team] for team in _teams(record))
            added.append((Match(round=weeks[home.event_id, date], home=home, away=away), record))
        with step(share):
            Match.objects.bulk_create(match for match, _ in added)
            _enter_results(added, change)
    for scored, _ in batches_with_progress(found.listed, MATCHES_IN_A_TRANSACTION):
        with step(1):
            now = Match.objects.filter(pk__in=[match.pk for match, _ in scored])
            if set(now.values_list("pk", "revision")) != {(m.pk, m.revision) for m, _ in scored}:
                raise Conflict("A match was changed while this was being imported. Read it again.")
            _enter_results(scored, change)


def _difference(sheet: MatchSheet, record: MatchRecord, by: Actor) -> Difference | None:
    """Return how a row would change a listed match's date, or a result that it has already."""
    match = sheet.match
    if record.is_given_up:
        return _walkover_difference(sheet, record.walkover, by)
    if record.games is None:
        if sheet.started or record.date in (None, sheet.date, match.round.date):
            return None
        assert record.date is not None
        was = f", not {day(sheet.date)}" if sheet.date else ""
        move = partial(reschedule, match, record.date, reason=REASON, by=by)
        return Difference(f"{match} is on {day(record.date)}{was}.", move)
    if sheet.score == record.games and sheet.finished:
        return None
    if not (sheet.finished or sheet.cards):
        return None
    was = dashed(sheet.score) if sheet.finished else "as on the card that is waiting"
    correct = partial(enter_score, match, record.games, seen=match.revision, reason=REASON, by=by)
    return Difference(f"{match} is {dashed(record.games)}, not {was}.", correct, loses=True)


def _walkover_difference(sheet: MatchSheet, winner: int | None, by: Actor) -> Difference | None:
    match, result = sheet.match, sheet.result
    if not sheet.started or (
        result and result.kind != MatchResult.Kind.SCORE and result.winner == winner
    ):
        return None
    was = dashed(sheet.score) if sheet.finished else "as it has been scored so far"
    award = partial(award_match, match, winner, seen=match.revision, reason=REASON, by=by)
    now = "a double forfeit" if winner is None else f"a walkover to {sheet.sides[winner].name}"
    return Difference(f"{match} is {now}, not {was}.", award, loses=True)


def _teams(record: MatchRecord) -> tuple[str, str]:
    return name_key(record.home), name_key(record.away)


def _check_teams(record: MatchRecord, division_of: Mapping[str, str]) -> None:
    home, away = _teams(record)
    if home == away:
        raise Invalid(f"{record.home} cannot play itself.", "file")
    if name_key(one := division_of[home]) != name_key(other := division_of[away]):
        raise Invalid(f"{record.home} is in {one}, but {record.away} is in {other}.", "file")


def _as_listed(record: MatchRecord, listed: Listed) -> MatchRecord:
    """Turn a result round if the fixture list has the other team at home.

    A result is often written winner first. If it has a date, that says who was at home.
    """

    def that_night(one: str, other: str) -> bool:
        sheets = listed.get((one, other), [])
        return any(record.date in (sheet.date, sheet.match.round.date) for sheet in sheets)

    home, away = _teams(record)
    if record.date and record.has_result and that_night(away, home) and not that_night(home, away):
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
        home, away = _teams(record)
        week = max(weeks_played[home], weeks_played[away])
        dates.append(record.date or start + week * WEEK)
        weeks_played[home] = weeks_played[away] = week + (record.date is None)
    if undated := sum(record.date is None for record in records):
        report.doubts.append(
            f"No date is given for {counted(undated, 'match', 'matches')}: "
            f"listed week by week from {start.day} {start:%B %Y}."
        )
    return dates


def _weeks(division: Event, nights: Sequence[dt.date]) -> list[Round]:
    """Give the division a week for each of these, numbered in order."""
    weeks = {week.date: week for week in division.rounds.all()}
    # Out of the way first, as no two of a division's weeks may share a number even for a moment.
    division.rounds.update(number=F("number") + len(nights) + 1)
    for number, date in enumerate(nights, 1):
        week = weeks.setdefault(date, Round(event=division, date=date))
        week.number, week.released = number, True
        week.half = week.half if week.pk else 1 + (2 * number > len(nights) + 1)
    Round.objects.bulk_update([week for week in weeks.values() if week.pk], ["number"], 200)
    Round.objects.bulk_create(week for week in weeks.values() if not week.pk)
    Event.objects.filter(pk=division.pk).update(planned_rounds=len(nights))
    return list(weeks.values())


def _kind_of(record: MatchRecord) -> MatchResult.Kind:
    if record.is_double_forfeit:
        return MatchResult.Kind.DOUBLE_FORFEIT
    return MatchResult.Kind.SCORE if record.games else MatchResult.Kind.WALKOVER


def _enter_results(matches: Sequence[tuple[Match, MatchRecord]], change: Change) -> None:
    scored = [(match, record) for match, record in matches if record.has_result]
    MatchResult.objects.bulk_create(
        MatchResult(
            match=match,
            kind=_kind_of(record),
            games=record.games or [],
            winner=record.walkover,
            entered=change,
        )
        for match, record in scored
    )
    settled = Match.objects.filter(pk__in=[match.pk for match, _ in scored])
    settled.update(settled=True, revision=F("revision") + 1)
    for match, record in scored:
        if record.date and match.postponed and not match.moved_to:
            Match.objects.filter(pk=match.pk).update(moved_to=record.date)
