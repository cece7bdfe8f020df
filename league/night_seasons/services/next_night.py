"""Repeating a club night (“Same as last week”), with its regulars expected."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from uuid import uuid4

from django.db.models import Q

from league.clubs.services.clubs import today
from league.clubs.services.players import is_anonymous
from league.core.errors import Conflict
from league.core.services.actors import Actor
from league.core.services.naming import redated
from league.core.services.transactions import bump_revision, lock_and_refresh, requires_lock
from league.models import Event, Player, Series, SignUp
from league.night_seasons.queries.schedules import Schedule
from league.night_seasons.queries.series import day_after, season_after, series_of
from league.play.checkin.queries.people import People, listed_players
from league.play.events.queries.entrants import entrants_by_id
from league.play.events.services import events
from league.play.standings.queries.pairs_league import pairs_of

WEEK = dt.timedelta(weeks=1)
NIGHTS_REMEMBERED = 3  # someone who misses a week or two is still a regular
NO_LATER_DATE = "The calendar has no week after that night’s. Check its dates."
_COPIED_FIELDS = (
    *("format", "rules", "credits", "options", "prizes", "rank_by", "published"),
    *("starts_at", "place", "notes", "sign_up_open", "places", "closes_at"),
)


def repeat_night(last: Event, *, by: Actor) -> Event:
    """Create and return the next night: on its series' next date, or else on the same weekday.

    A night has only one next night, so asking again returns that one.
    """
    with lock_and_refresh(last):
        if not last.is_repeatable:
            raise Conflict("Only a club night or a tournament can be repeated.")
        series = series_of(last)
        following = Q(series=series, pk__gt=last.pk) if series else Q(previous=last)
        if made := last.club.events.filter(following).order_by("pk").first():
            return made
        date = _next_date(last, series)
        later = date - last.date
        if last.closes_on and dt.date.max - last.closes_on < later:
            raise Conflict(NO_LATER_DATE)
        event = events.create_event(
            last.club,
            name=redated(last.name, last.date, date),
            date=date,
            closes_on=last.closes_on and last.closes_on + later,
            planned_rounds=None if last.rounds_follow_format else last.planned_rounds,
            season=season_after(last) if series else last.season,
            previous=last,
            series=series,
            series_date=date if series else None,
            # A hidden number was published at the end of its night.
            named_prizes=[prize.but(number=None).as_dict() for prize in last.own_prizes],
            by=by,
            **{column: getattr(last, column) for column in _COPIED_FIELDS},
        )
        expect_regulars(event)
        bump_revision(last)  # its console leads to the next night
        return event


def _next_date(last: Event, series: Series | None) -> dt.date:
    schedule = Schedule.of(series) if series else Schedule(Series.Every.WEEK, last.date)
    earliest = max(day_after(last), today(last.club))
    date = schedule.first_from(earliest, series.dates_off if series else ())
    if date is None or date <= last.date:
        raise Conflict(NO_LATER_DATE)
    return date


@requires_lock
def expect_regulars(event: Event) -> None:
    """Add a league's pairs, or those who came lately, to the check-in list as expected."""
    sides: Iterable[tuple[str, Sequence[Player]]] = _regulars(event.previous)
    if event.season and event.season.is_pairs_league:
        sides = ((pair.title, pair.players) for pair in pairs_of(event.season))
    people, rows = People(event), []
    for title, players in sides:
        party = uuid4()
        shared = {"event": event, "title": title, "party": party, "state": SignUp.State.EXPECTED}
        side = party if len(players) > 1 else None
        own = [SignUp(player=player, side=side, **shared) for player in players]
        own = own or [SignUp(**shared)]
        if not any(people.others_like(row) or people.entered_as(row) for row in own):
            rows += own
    SignUp.objects.bulk_create(rows)


def _regulars(night: Event | None) -> Iterator[tuple[str, Sequence[Player]]]:
    """Yield the title and the players of each side that came lately.

    Two who were paired at the door come back singly.
    """
    listed: set[object] = set()
    for _ in range(NIGHTS_REMEMBERED):
        if night is None:
            return
        singly = set(night.sign_ups.filter(side=None).values_list("entrant", flat=True))
        for entrant in entrants_by_id(night).values():
            sides: list[tuple[str, Sequence[Player]]] = [(entrant.title, listed_players(entrant))]
            if entrant.pk in singly and not entrant.title:
                sides = [("", [player]) for player in entrant.players]
            for title, players in sides:
                who: set[object] = {*players} or {title}
                if not (who & listed or any(map(is_anonymous, players))):
                    listed |= who
                    yield title, players
        night = night.previous
