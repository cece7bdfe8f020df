"""Repeating a club night (“Same as last week”), with its regulars expected."""

import datetime as dt
from collections.abc import Iterable, Iterator

from league.clubs.services.clubs import today
from league.clubs.services.players import is_anonymous
from league.core.errors import Conflict
from league.core.services.actors import Actor
from league.core.services.naming import redated
from league.core.services.transactions import lock_and_refresh, requires_lock
from league.models import Event, SignUp
from league.play.checkin.services import waiting_list
from league.play.events.queries.entrants import entrants_by_id
from league.play.events.services import events
from league.play.standings.queries.pairs_league import pairs_of

WEEK = dt.timedelta(weeks=1)
NIGHTS_REMEMBERED = 3  # someone who misses a week or two is still a regular
_COPIED_FIELDS = (
    *("format", "rules", "credits", "options", "prizes", "named_prizes", "rank_by", "published"),
    *("starts_at", "place", "notes", "sign_up_open", "places", "closes_at"),
)


def repeat_night(last: Event, *, by: Actor) -> Event:
    """Create and return the next night, on the same day of the week.

    A night has only one next night, so asking again returns that one.
    """
    with lock_and_refresh(last):
        if not last.is_repeatable:
            raise Conflict("Only a club night or a tournament can be repeated.")
        if made := last.club.events.filter(previous=last).first():
            return made
        if dt.date.max - max(last.date, last.closes_on or last.date) < WEEK:
            raise Conflict("The calendar has no week after that night’s. Check its dates.")
        weeks_since = -((last.date - today(last.club)) // WEEK)  # rounded up
        later = WEEK * max(1, weeks_since)
        date = last.date + later
        event = events.create_event(
            last.club,
            name=redated(last.name, last.date, date),
            date=date,
            closes_on=last.closes_on and last.closes_on + later,
            planned_rounds=None if last.rounds_follow_format else last.planned_rounds,
            season=last.season,
            previous=last,
            by=by,
            **{column: getattr(last, column) for column in _COPIED_FIELDS},
        )
        expect_regulars(event)
        return event


@requires_lock
def expect_regulars(event: Event) -> None:
    """Add a league's pairs, or those who came lately, to the check-in list as expected."""
    lines: Iterable[tuple[str, int]] = _regulars(event.previous)
    if event.season and event.season.is_pairs_league:
        held = waiting_list.by_people(event.sign_ups.exclude(state=SignUp.State.CANCELLED))
        listed = set().union(
            *held.values(), *map(waiting_list.keys_of, entrants_by_id(event).values())
        )
        pairs = [pair for pair in pairs_of(event.season) if not waiting_list.keys_of(pair) & listed]
        lines = [(waiting_list.line_for(pair.players, pair.title), 2) for pair in pairs]
    SignUp.objects.bulk_create(
        SignUp(event=event, name=name, people=n, state=SignUp.State.EXPECTED, vouched=True)
        for name, n in lines
    )


def _regulars(night: Event | None) -> Iterator[tuple[str, int]]:
    """Yield the sign-up name and the number of people for each who came lately.

    Two who were paired at the door come back singly.
    """
    listed: set[object] = set()
    for _ in range(NIGHTS_REMEMBERED):
        if night is None:
            return
        singly = set(night.sign_ups.filter(people=1).values_list("entrant", flat=True))
        for entrant in entrants_by_id(night).values():
            apart = entrant.pk in singly
            parties = [[player] for player in entrant.players] if apart else [[*entrant.players]]
            for players in parties:
                who: set[object] = {*players} or {entrant.title}
                if not (who & listed or any(map(is_anonymous, players))):
                    listed |= who
                    yield (
                        waiting_list.line_for(players, "" if apart else entrant.title),
                        len(players) or night.side_size,
                    )
        night = night.previous
