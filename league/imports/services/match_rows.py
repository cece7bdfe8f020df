"""Storing a file's matches and results, many at a time."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import F

from league.core.errors import Conflict
from league.core.services import history
from league.core.services.actors import Actor
from league.core.services.transactions import batches_with_progress
from league.imports.services.differences import Difference
from league.imports.services.missing_matches import teams_of
from league.imports.services.plans import Step
from league.models import Change, Event, Match, MatchResult, Round, Season
from league.play.rounds.queries.fixtures import division_entries, divisions
from league.pub_leagues.services.weeks import rounds_of
from league.readers.records import MatchRecord
from league.text.history_actions import Action
from league.text.names import name_key

MATCHES_IN_A_TRANSACTION = 200


@dataclass(slots=True)
class SortedMatches:
    """A file's matches, split into `new` ones with their dates and results for `listed` ones.

    `nights` are all the season's dates.
    """

    new: list[tuple[MatchRecord, dt.date]] = field(default_factory=list)
    listed: list[tuple[Match, MatchRecord]] = field(default_factory=list)
    nights: list[dt.date] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)


def store(season: Season, found: SortedMatches, change: Change, step: Step, by: Actor) -> None:
    """Store the new matches, and the results of listed ones, which are entered by `change`."""
    entries = {name_key(entry.name): entry for entry in division_entries(season)}
    needs_weeks = found.new and found.nights
    for (division,), _ in batches_with_progress(divisions(season) if needs_weeks else (), 1):
        with step(0):
            _add_weeks(division, found.nights)
    weeks = {(week.event_id, week.date): week for week in rounds_of(season)}
    unlisted = change
    if any(record.has_result for record, _ in found.new):
        with step(0):
            # This line tells these matches from the fixture list's, if a later file drops one.
            unlisted = history.record(season, Action.MATCHES_ADDED, by=by, shown=False)
    for batch, share in batches_with_progress(found.new, MATCHES_IN_A_TRANSACTION):
        added = []
        for record, date in batch:
            home, away = (entries[team] for team in teams_of(record))
            added.append((Match(round=weeks[home.event_id, date], home=home, away=away), record))
        with step(share):
            Match.objects.bulk_create(match for match, _ in added)
            _enter_results(added, unlisted)
    for scored, _ in batches_with_progress(found.listed, MATCHES_IN_A_TRANSACTION):
        with step(1):
            now = Match.objects.filter(pk__in=[match.pk for match, _ in scored])
            if set(now.values_list("pk", "revision")) != {(m.pk, m.revision) for m, _ in scored}:
                raise Conflict("A match was changed while this was being imported. Read it again.")
            _enter_results(scored, change)
            _date_as_played(scored)


def _add_weeks(division: Event, nights: Sequence[dt.date]) -> None:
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


def _date_as_played(scored: Sequence[tuple[Match, MatchRecord]]) -> None:
    """Give a match its result's date, if it had none or was listed for another."""
    for match, record in scored:
        is_as_listed = record.date == match.round.date and not match.postponed
        if record.date and not (match.moved_to or is_as_listed):
            Match.objects.filter(pk=match.pk).update(moved_to=record.date)
