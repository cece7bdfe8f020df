"""Keeping the standings stored, and what an organiser may add to them."""

from contextlib import suppress

from league.limits import MAX_SCORE
from league.models import Adjustment, Change, Entrant, Event, Job, PlayOff, StoredStandings
from league.queries.revisions import stamp
from league.queries.standings import current_standings
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing, record_change
from scoring.wording import counted


def recompute(job: Job) -> None:
    for event in Event.objects.filter(pk=job.target).select_related("club"):
        _store(event)


def recompute_club(job: Job) -> None:
    """After a change, such as a rename, that reaches all of a club's or a season's events."""
    stored = dict(StoredStandings.objects.filter(event__club=job.target).values_list("pk", "stamp"))
    for event in Event.objects.filter(club=job.target).select_related("club").order_by("-pk"):
        if stored.get(event.pk) != stamp(event):
            _store(event)


def _store(event: Event) -> None:
    fresh = {"stamp": stamp(event), "table": current_standings(event)}
    with suppress(Conflict), editing(event):  # the event may have been deleted meanwhile
        if stamp(event) == fresh["stamp"]:
            StoredStandings.objects.update_or_create(event=event, defaults=fresh)


def adjust(entrant: Entrant, points: int, *, reason: str, by: str) -> Adjustment:
    """Give points or, with a negative number, take them. The reason is published."""
    if not 0 < abs(points) <= MAX_SCORE:
        raise Invalid(f"Give or take from 1 to {MAX_SCORE} points.", "points")
    if not reason.strip():
        raise Invalid("Give a reason: it is shown under the table.", "reason")
    summary = f"{entrant}: {counted(abs(points), 'point')} {'given' if points > 0 else 'taken'}"
    with editing(entrant.event):
        change = record_change(entrant.event, summary, by=by, reason=reason)
        return Adjustment.objects.create(entrant=entrant, points=points, entered=change)


def record_play_off(winner: Entrant, loser: Entrant, *, by: str) -> PlayOff:
    if winner == loser:
        raise Invalid("A play-off needs two different sides.", "loser")
    with editing(winner.event):
        play_off = PlayOff(winner=winner, loser=loser)
        play_off.entered = record_change(winner.event, str(play_off), by=by)
        both = [winner, loser]
        PlayOff.objects.filter(winner__in=both, loser__in=both).supersede(play_off.entered)
        play_off.save()
        return play_off


def cancel(event: Event, ruling: Adjustment | PlayOff, *, by: str) -> None:
    with editing(event):
        change = record_change(event, f"Cancelled: {ruling}", by=by, kind=Change.Kind.CORRECTION)
        type(ruling).objects.filter(pk=ruling.pk).supersede(change)
