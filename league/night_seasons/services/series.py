"""Services for a night that repeats by itself: its schedule, its weeks off, and its next night."""

import datetime as dt
import logging
from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.utils import timezone

from league.clubs.services.clubs import today
from league.core.errors import SERVICE_ERRORS, Conflict, Invalid
from league.core.services.actors import UPCARD, Actor
from league.core.services.history import record
from league.core.services.naming import free_slug
from league.core.services.transactions import bump_revision, lock_and_refresh, make_irreversible
from league.limits import MAX_WEEKS_OFF
from league.models import Event, Series
from league.night_seasons.queries.schedules import Schedule, schedules_for, week_of
from league.night_seasons.queries.series import (
    DAY,
    day_after,
    latest_nights,
    nights_to_come,
    series_of,
    unplayed,
)
from league.night_seasons.services.next_night import NO_LATER_DATE, repeat_night
from league.play.events.services import events
from league.text.history_actions import Action
from league.text.history_sentences import day
from scoring.wording import listed

logger = logging.getLogger(__name__)

# After this many in a row, the club is taken to have stopped meeting.
MAX_UNPLAYED_NIGHTS = 2


def save_series(
    night: Event,
    *,
    by: Actor,
    every: str | None = None,
    weeks_off: Collection[dt.date] | None = None,
) -> Series:
    """Make a night repeat, or change how it does. One that had stopped starts again.

    `every` is counted from this night's date. Whatever is None stays as it is. A night that is set
    up already moves to suit, and if there is none then the next is set up now.
    """
    with lock_and_refresh(night):
        if not night.can_have_series:
            raise Conflict("Only a club night or a tournament can repeat. A league has its weeks.")
        series = series_of(night) or _series_of_later_night(night) or Series(club=night.club)
        before = _snapshot(series) if series.pk else None
        if every is not None:
            _set_schedule(series, night, every)
        elif not series.pk:
            raise Invalid("Say how often it repeats.", "every")
        if weeks_off is not None:
            _set_weeks_off(series, weeks_off)
        series.stopped = False
        series.slug = series.slug or free_slug("next", night.club.series.all(), "next")
        series.save()
        has_joined = _join(series, night)
        if has_joined or before != _snapshot(series):
            after = _snapshot(series)
            record(night, Action.REPEATS, by=by, about=series, before=before, after=after)
        _move_nights_to_come(series, by)
        if not nights_to_come(series, today(night.club)).exists():
            repeat_night(series.events.latest("pk"), by=by)
        return series


def stop_series(night: Event, *, by: Actor) -> None:
    """Set up no more nights. One that is set up already stays, as people may have signed up."""
    with lock_and_refresh(night):
        series = series_of(night)
        if series and not series.stopped:
            _stop(series, night, by)


def set_up_due_nights() -> None:
    """Set up the next night of each series whose latest is over. The server's sweep calls this."""
    # No club's date is more than a day ahead of the server's.
    maybe_over = Q(finished=True) | Q(date__lt=timezone.now().date() + DAY)
    for last in latest_nights().filter(maybe_over).select_related("club"):
        if _is_over(last):
            try:
                _follow(last)
            except SERVICE_ERRORS as error:
                logger.warning("The night after %s could not be set up: %s", last, error)
                _give_up(last, str(error))


def _follow(last: Event) -> None:
    with lock_and_refresh(last.club):
        # An organiser, or another server, may have got here first.
        night = latest_nights().filter(pk=last.pk).first()
        if night is None or night.series is None or not _is_over(night):
            return
        # Undoing this would only make it due again. Deleting the night makes a week off.
        make_irreversible()
        recent = list(night.series.events.order_by("-pk")[:MAX_UNPLAYED_NIGHTS])
        empty = unplayed(Event.objects.filter(pk__in=[each.pk for each in recent]))
        if empty.count() == MAX_UNPLAYED_NIGHTS:
            _give_up(night, f"Nobody played on its last {MAX_UNPLAYED_NIGHTS} nights.")
        else:
            repeat_night(night, by=UPCARD)


def _give_up(last: Event, reason: str) -> None:
    with lock_and_refresh(last.club):
        make_irreversible()
        if series := series_of(last):
            _stop(series, last, UPCARD, reason)


def _stop(series: Series, night: Event, by: Actor, reason: str = "") -> None:
    series.stopped = True
    series.save(update_fields=["stopped"])
    record(night, Action.REPEATS_STOPPED, by=by, about=series, reason=reason)


def _is_over(night: Event) -> bool:
    return night.finished or night.date < today(night.club)


def _snapshot(series: Series) -> dict[str, Any]:
    return {
        "schedule": str(Schedule.of(series)),
        "starts_on": series.starts_on,
        "weeks_off": series.weeks_off,
        "stopped": series.stopped,
    }


def _set_schedule(series: Series, night: Event, every: str) -> None:
    if series.every == every and Schedule.of(series).falls_on(night.date):
        return
    offered = [schedule.every for schedule in schedules_for(night.date)]
    if every not in offered:
        ways = listed((f"“{way}”" for way in offered), "or")
        raise Invalid(f"A night on {day(night.date)} can repeat every {ways}.", "every")
    series.every = every
    series.starts_on = night.date
    Event.objects.filter(pk=night.pk).update(series_date=night.date)


def _set_weeks_off(series: Series, dates: Collection[dt.date]) -> None:
    """Store one date for each week off, and forget the weeks that have gone."""
    this_week = week_of(today(series.club))
    by_week = {week_of(date): date for date in dates if date >= this_week}
    if len(by_week) > MAX_WEEKS_OFF:
        raise Invalid(f"A night can have at most {MAX_WEEKS_OFF} weeks off.", "weeks_off")
    series.weeks_off = sorted(date.isoformat() for date in by_week.values())


def _with_later_nights(night: Event) -> list[Event]:
    """Return the night and the copies that “Same as last week” has made from it, in order."""
    nights = [night.club.events.get(pk=night.pk)]
    while following := night.club.events.filter(previous=nights[-1]).first():
        nights.append(following)
    return nights


def _series_of_later_night(night: Event) -> Series | None:
    return next((each.series for each in _with_later_nights(night) if each.series), None)


def _join(series: Series, night: Event) -> bool:
    """Put a night and its copies in the series. Return whether any was not in it."""
    joining = [each for each in _with_later_nights(night) if each.series_id is None]
    for each in joining:
        each.series = series
        each.series_date = each.date
        each.save(update_fields=["series", "series_date"])
        bump_revision(each)
    return bool(joining)


def _move_nights_to_come(series: Series, by: Actor) -> None:
    """Move each unplayed night to the first free date after the night before it.

    One that an organiser has moved stays there, while the date that it stands for still holds.
    """
    now = today(series.club)
    for night in unplayed(nights_to_come(series, now)).order_by("pk"):
        earliest = min(now, night.series_date or now)
        if before := series.events.filter(pk__lt=night.pk).order_by("pk").last():
            earliest = max(earliest, day_after(before))
        date = Schedule.of(series).first_from(earliest, series.dates_off)
        if date is None:
            raise Conflict(NO_LATER_DATE)
        if date != night.series_date:
            events.update_event(night, date=date, by=by)
            series.events.filter(pk=night.pk).update(series_date=date)
