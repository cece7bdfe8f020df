"""What a night's notice says: whether people can sign up, and how much room is left."""

import datetime as dt
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from league.models import Event, SignUp
from scoring.wording import money

State = SignUp.State


class Notice(NamedTuple):
    """The fee, closing time and free places that an event's notice shows.

    None of it depends on the time of day, so it can be cached with its page.
    """

    fee: str
    closes: dt.datetime | None
    places_left: int | None
    waiting: int


def notice_of(event: Event) -> Notice:
    room = room_left(event)
    waiting = _parties(event.sign_ups.filter(state=State.WAITING))
    if room is None:
        left = None
    elif waiting:
        left = 0
    else:
        left = max(room, 0) // event.chosen_side_size
    return Notice(fee_of(event), closing_time(event), left, waiting)


def fee_of(event: Event) -> str:
    """Return the fee in words, or an empty string if the event is free."""
    if not (rules := event.prizes) or not (rules.fee or rules.door_fee):
        return ""
    each = "" if event.entrant_noun == "player" else f" a {event.entrant_noun}"
    ahead = money(rules.fee, event.club.currency) + each if rules.fee else "Free"
    if rules.at_the_door == rules.fee:
        return ahead
    return f"{ahead} ahead, {money(rules.at_the_door, event.club.currency)} at the door"


def closing_time(event: Event) -> dt.datetime | None:
    """Return when sign-up closes by the club's clock, or None if no time is set."""
    if not (event.closes_on or event.closes_at):
        return None
    return dt.datetime.combine(event.closes_on or event.date, event.closes_at or dt.time(23, 59))


def why_closed(event: Event) -> str:
    """Return why sign-up is closed, or an empty string while it is open."""
    now = timezone.localtime(timezone=ZoneInfo(event.club.time_zone)).replace(tzinfo=None)
    if not event.sign_up_open:
        return "This event is not taking sign-ups."
    if event.finished or event.date < now.date():
        return "This event is over."
    if event.rounds.filter(released=True).exists():
        return "Play has begun, so sign-up has closed. Ask at the door."
    if (closing := closing_time(event)) and closing <= now:
        return "Sign-up has closed. Ask the organiser."
    return ""


def is_over(event: Event) -> bool:
    """Return whether it is too late to come: the day has passed, or the last round is out."""
    today = timezone.localdate(timezone=ZoneInfo(event.club.time_zone))
    if event.finished or event.date < today:
        return True
    return event.rounds.filter(released=True, number__gte=event.planned_rounds).exists()


def room_left(event: Event) -> int | None:
    """Return how many more people fit, or None if there is no limit.

    It counts people, so that someone who comes alone takes only their share of a side's place.
    """
    if event.places is None:
        return None
    entered = event.entrants.filter(withdrawn=False, ranked=True).count()
    coming = event.sign_ups.filter(state__in=(State.IN, State.HERE), entrant=None)
    return (event.places - entered) * event.side_size - sum(row.size for row in coming)


def place_in_queue(sign_up: SignUp) -> int:
    """Return the sign-up's position on the waiting list, counting from 1."""
    return _parties(sign_up.event.sign_ups.filter(state=State.WAITING, pk__lte=sign_up.pk))


def _parties(rows: QuerySet[SignUp]) -> int:
    return rows.order_by().values("party").distinct().count()
