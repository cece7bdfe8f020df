"""Keeping the standings stored, and what an organiser may add to them."""

from contextlib import suppress
from typing import Any

from league.core.errors import Conflict, Invalid
from league.core.queries.revisions import results_stamp, stamp
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.limits import MAX_SCORE
from league.models import Adjustment, Change, Entrant, Event, Job, PlayOff, StoredStandings
from league.play.games.services.after_scoring import after_result
from league.play.standings.queries.careers import careers_to_store
from league.play.standings.queries.standings import Ledger, current_standings
from league.play.standings.queries.tables import StandingsTable
from league.text.history_actions import Action
from scoring.standings.criteria import play_off


def recompute(job: Job) -> None:
    """Run the job that stores one event's standings."""
    event = Event.objects.filter(pk=job.target).select_related("club", "season").first()
    if event is None:
        return
    if event.is_closed:
        _store_afresh(event)
    else:
        _store(event, current_standings(event))


def recompute_club(job: Job) -> None:
    """Run the job that follows a change to all of a club's or season's events."""
    store_outdated(job.target)


def store_outdated(club: int) -> None:
    """Store a club's outdated standings.

    A finished night whose results stand is left alone: only its own page shows its names.
    """
    rows = StoredStandings.objects.filter(event__club=club)
    stamps = {pk: own for pk, *own in rows.values_list("pk", "stamp", "results_stamp")}
    events = Event.objects.filter(club=club).select_related("club", "season")
    for event in events.order_by("-pk"):
        of_table, of_results = stamps.get(event.pk, ("", ""))
        results_stand = of_results == results_stamp(event.pk, event.results_revision, event.club)
        if not (results_stand and (event.finished or of_table == stamp(event))):
            _store_afresh(event)


def _store_afresh(event: Event) -> None:
    ledger = Ledger(event)
    _store(event, ledger.table(), careers_to_store(ledger) if event.is_closed else None)


def _store(event: Event, table: StandingsTable, careers: dict[str, Any] | None = None) -> None:
    stored = StoredStandings(event=event, stamp=stamp(event), table=table, careers=careers)
    stored.results_stamp = results_stamp(event.pk, event.results_revision, event.club)
    with suppress(Conflict), lock_and_refresh(event):  # the event may have been deleted meanwhile
        if stamp(event) == stored.stamp:
            stored.save()


def adjust(entrant: Entrant, points: int, *, reason: str, by: Actor) -> Adjustment:
    """Give points or, with a negative number, take them. The reason is published."""
    if not 0 < abs(points) <= MAX_SCORE:
        raise Invalid(f"Give or take from 1 to {MAX_SCORE} points.", "points")
    if not reason.strip():
        raise Invalid("Give a reason: it is shown under the standings.", "reason")
    event = entrant.event
    with lock_and_refresh(event):
        change = record(
            event, Action.POINTS, by=by, about=entrant, reason=reason, who=entrant, after=points
        )
        adjustment = Adjustment.objects.create(entrant=entrant, points=points, entered=change)
        after_result(event)
        return adjustment


def record_play_off(winner: Entrant, loser: Entrant, *, by: Actor) -> PlayOff:
    """Record who won a play-off between two level entrants, replacing any earlier one."""
    if winner == loser:
        raise Invalid("A play-off needs two different sides.", "loser")
    event, both = winner.event, [winner, loser]
    with lock_and_refresh(event):
        earlier = PlayOff.objects.live().filter(winner__in=both, loser__in=both)
        if same := earlier.filter(winner=winner).first():
            return same
        _check_level(winner, loser)
        change = record(event, Action.PLAY_OFF, by=by, winner=winner, loser=loser)
        earlier.supersede(change)
        ruling = PlayOff.objects.create(winner=winner, loser=loser, entered=change)
        after_result(event)
        return ruling


def cancel(event: Event, ruling: Adjustment | PlayOff, *, by: Actor) -> None:
    """Cancel a point adjustment or a play-off."""
    with lock_and_refresh(event):
        row = type(ruling).objects.live().filter(pk=ruling.pk)
        if not row.exists():
            return
        kind = Change.Kind.CORRECTION
        if isinstance(ruling, Adjustment):
            who = ruling.entrant
            change = record(
                event,
                Action.POINTS_CANCELLED,
                by=by,
                kind=kind,
                about=who,
                who=who,
                before=ruling.points,
            )
        else:
            change = record(
                event,
                Action.PLAY_OFF_CANCELLED,
                by=by,
                kind=kind,
                winner=ruling.winner,
                loser=ruling.loser,
            )
        row.supersede(change)
        after_result(event)


def _check_level(winner: Entrant, loser: Entrant) -> None:
    """Refuse a play-off between entrants who are not level by the rules alone.

    An earlier play-off is ignored, as it may have parted them already.
    """
    ledger = Ledger(winner.event)
    ledger.play_off = play_off([])
    tables = [
        {row.tally.entrant: row.rank for row in ledger.rows(*span).get(winner.group, [])}
        for span in [(None, 0), *ledger.halves().values()]
    ]
    if not any(winner.pk in ranks and ranks[winner.pk] == ranks.get(loser.pk) for ranks in tables):
        raise Conflict(
            f"{winner} and {loser} are not level, so a play-off would change nothing. "
            "To move one of them, give or take points."
        )
