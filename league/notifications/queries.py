"""Works out from a write's journal whose date, time or place it changed.

The words that they are sent are in `mail/messages.py`.
"""

import datetime as dt
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from league.core.queries.row_changes import read_rows
from league.mail import messages
from league.models import Club, Entrant, Event, Match, Round, Season, SignUp, Team
from league.models.journal import Journal, ModelClass
from league.play.checkin.queries.people import grouped, name_of
from league.text.history_actions import Action
from league.text.mentions import SIGN_UP, mention

State = SignUp.State
_COMING = (State.IN, State.WAITING)
# Or changing a contact would be a way for anyone to write to any number of strangers.
CHANGES_THAT_SEND_A_LINK = 2


class Person(NamedTuple):
    """`path` leads to their own private page."""

    name: str
    contact: str
    path: str
    is_captain: bool = False


class News(NamedTuple):
    """One thing to tell one person.

    `for_all` says the same to a whole group. With none, it is not worth passing on by hand.
    `about` names the night, the match or the place in the list, which later news overtakes.
    """

    person: Person
    subject: str
    text: str
    for_all: str = ""
    about: str = ""


class Booking(NamedTuple):
    """When and where a match is played. It has no date while it is postponed, or not yet drawn."""

    date: dt.date | None
    time: dt.time
    venue: int | None
    is_off: bool
    sides: tuple[int, int]


def news_in(journal: Journal) -> list[News]:
    if not any(
        journal.before.get(model) for model in (Event, SignUp, Season, Round, Match, Team, Entrant)
    ):
        return []
    return [
        *_of_nights(journal),
        *_of_sign_ups(journal),
        *_of_undrawn_ties(journal),
        *_of_matches(journal),
    ]


def _of_nights(journal: Journal) -> Iterator[News]:
    """For those who signed up for a night that has moved, or has been deleted."""
    were = {pk: row for pk, row in journal.before[Event].items() if row and not row["match_rules"]}
    now = Event.objects.in_bulk(were)
    for pk, row in were.items():
        was, event = Event(**row), now.get(pk)
        if was.finished or (event and _when_and_where(event) == _when_and_where(was)):
            continue
        if max(was.date, (event or was).date) < _today(was.club_id):
            continue
        if event:
            subject, text = messages.night_changed(event)
            listed = list(event.sign_ups.all())
        else:
            subject, text = messages.night_cancelled(was)
            gone = journal.before[SignUp].values()
            listed = [SignUp(**each) for each in gone if each and each["event_id"] == pk]
        coming = (
            each
            for each in listed
            if each.state in _COMING or (each.booked and each.state == State.HERE)
        )
        for party in grouped((each.party, each) for each in coming).values():
            person = _person(party, has_link=event is not None)
            yield News(person, subject, text, text, about=mention("event", pk))


def _of_sign_ups(journal: Journal) -> Iterator[News]:
    """For those who have just asked for a place, gained or lost one, or corrected their address."""
    actions = {line.action for line in journal.lines}
    touched = SignUp.objects.filter(pk__in=journal.before[SignUp], state__in=_COMING)
    for party in grouped((row.party, row) for row in touched.select_related("event")).values():
        row, person = party[0], _person(party)
        event, was, about = row.event, journal.before[SignUp][row.pk], mention(SIGN_UP, row.pk)
        subject, standing = messages.signed_up(event, waiting=row.state == State.WAITING)
        if was is None:
            if Action.SIGNED_UP in actions:
                yield News(person, subject, standing)
        elif (was["state"], row.state) == (State.WAITING, State.IN):
            subject, text = messages.off_the_waiting_list(event)
            yield News(person, subject, text, text, about)
        elif (was["state"], row.state) == (State.IN, State.WAITING):
            yield News(person, subject, standing, standing, about)
        elif row.booked and row.contact != was["contact"] and _may_send_link(row, journal):
            yield News(person, subject, standing)


def _may_send_link(row: SignUp, journal: Journal) -> bool:
    if any(line.actor for line in journal.lines):  # a member or a token, and no stranger
        return True
    about = mention(SIGN_UP, row.pk)
    changes = row.event.changes.filter(action=Action.SIGN_UP_CHANGED, about=about)
    return changes.count() <= CHANGES_THAT_SEND_A_LINK


def _of_undrawn_ties(journal: Journal) -> Iterator[News]:
    """For both captains of each dated cup tie whose draw has been taken back."""

    @cache
    def as_it_was(model: ModelClass, pk: int) -> Any:
        row = journal.before[model].get(pk)
        return model(**row) if row else model._default_manager.get(pk=pk)

    released = [pk for pk, row in journal.before[Round].items() if row and row["released"]]
    # A round in the trash belongs to no league.
    of_leagues = Round.objects.filter(released=True, event__match_rules__isnull=False)
    undrawn = set(released) - set(of_leagues.filter(pk__in=released).values_list("pk", flat=True))
    for round_ in (as_it_was(Round, pk) for pk in sorted(undrawn)):
        cup = as_it_was(Event, round_.event_id)
        if not cup.is_league or cup.is_division:
            continue
        ties = {
            pk for pk, row in journal.before[Match].items() if row and row["round_id"] == round_.pk
        }
        ties.update(Match.objects.filter(round=round_.pk).values_list("pk", flat=True))
        for tie in (as_it_was(Match, pk) for pk in sorted(ties)):
            date = tie.moved_to or (None if tie.postponed else round_.date)
            if tie.settled or date is None or date < _today(cup.club_id):
                continue
            sides = [as_it_was(Entrant, pk).team_id for pk in (tie.home_id, tie.away_id)]
            text = messages.draw_taken_back(cup, date)
            for team in Team.objects.filter(pk__in=sides):
                subject = messages.fixture_subject(team)
                yield News(captain_of(team), subject, text, text, f"match {tie.pk}")


def _of_matches(journal: Journal) -> Iterator[News]:
    """For both captains of each league match that is still to be played."""
    reached = Q()
    for model, path, columns in _WHAT_A_BOOKING_READS:
        if ids := _changed(journal, model, columns):
            reached |= Q(**{f"{path}__in": ids})
    # An undo can bring back a draw whose captains were told that it is off.
    added = journal.before[Match].items() if journal.undoes else ()
    if brought_back := {pk for pk, row in added if row is None}:
        reached |= Q(pk__in=brought_back)
    if not reached:
        return
    matches = Match.objects.filter(reached, round__released=True, settled=False)
    related = ("round__event__season", "venue", "home__team__venue", "away__team")
    of_teams = matches.filter(round__event__match_rules__isnull=False).select_related(*related)
    today = _today(journal.club_id or 0)
    for match in of_teams.order_by("round__date", "pk"):
        was, now = _booking(match, journal.earlier), _booking(match, getattr)
        if match.pk in brought_back and not match.event.is_division:
            was = was._replace(date=None)
        is_to_come = now.date is None or max(now.date, was.date or now.date) >= today
        if was != now and is_to_come and not (was.is_off and now.is_off):
            text = _match_news(match, was, now)
            for_all = _week_news(match, journal, was, now) or text
            replaced = Entrant.objects.filter(pk__in=set(was.sides) - set(now.sides))
            for side in (match.home, match.away, *replaced):
                if side.team and not (side.withdrawn and now.is_off):
                    subject = messages.fixture_subject(side.team)
                    yield News(captain_of(side.team), subject, text, for_all, f"match {match.pk}")


_WHAT_A_BOOKING_READS: tuple[tuple[ModelClass, str, tuple[str, ...]], ...] = (
    (Match, "pk", ("postponed", "moved_to", "venue_id", "home_id", "away_id")),
    (Round, "round", ("date", "released")),
    (Season, "round__event__season", ("match_time",)),
    (Team, "home__team", ("venue_id",)),
    (Entrant, "home", ("withdrawn",)),
    (Entrant, "away", ("withdrawn",)),
)


def _changed(journal: Journal, model: ModelClass, columns: tuple[str, ...]) -> list[int]:
    """Return the rows in which the write changed any of these columns."""
    were = {pk: row for pk, row in journal.before[model].items() if row}
    now = read_rows(model, were, ("id", *columns))
    return [row["id"] for row in now if any(row[c] != were[row["id"]][c] for c in columns)]


def _booking(match: Match, read: Callable[[Any, str], Any]) -> Booking:
    """`read` gives a column as it is now, or as it was before the write."""
    # A division's fixtures are published as one list, and a cup's become known round by round.
    is_known = match.event.is_division or read(match.round, "released")
    listed = read(match.round, "date") if is_known and not read(match, "postponed") else None
    has_same_hosts = read(match, "home_id") == match.home_id
    hosts_pub = read(match.home.team, "venue_id") if has_same_hosts else None
    return Booking(
        date=read(match, "moved_to") or listed,
        time=read(match.event.season, "match_time"),
        venue=read(match, "venue_id") or hosts_pub,
        is_off=read(match.home, "withdrawn") or read(match.away, "withdrawn"),
        sides=(read(match, "home_id"), read(match, "away_id")),
    )


def _match_news(match: Match, was: Booking, now: Booking) -> str:
    if now.is_off:
        return messages.match_off(match, was.date)
    if now.sides != was.sides:
        return messages.teams_changed(match, now.date, now.time)
    if now.date is None:
        return messages.match_without_a_date(match, was.date)
    if was.date is None and not match.postponed:
        return messages.tie_drawn(match, now.date, now.time)
    return messages.match_rearranged(match, was.date, now.date, now.time)


def _week_news(match: Match, journal: Journal, was: Booking, now: Booking) -> str:
    """Say it once for everyone, where a whole night or a whole season has moved."""
    if was._replace(time=now.time) == now:
        return messages.start_time_changed(now.time)
    night = journal.earlier(match.round, "date"), match.round.date
    if (
        was.date
        and now.date
        and was._replace(date=now.date) == now
        and night == (was.date, now.date)
    ):
        return messages.week_moved(match.event, was.date, now.date)
    return ""


def _when_and_where(event: Event) -> object:
    return event.date, event.starts_at, event.place


def _person(party: list[SignUp], *, has_link: bool = True) -> Person:
    path = reverse("own-sign-up", args=[party[0].key]) if has_link else ""
    return Person(name_of(party), party[0].contact, path)


def captain_of(team: Team) -> Person:
    name = f"{team.captain} ({team})" if team.captain else f"{team}’s captain"
    contact = ", ".join(filter(None, [team.phone, team.email]))
    return Person(name, contact, reverse("captain", args=[team.key]), is_captain=True)


def _today(club_id: int) -> dt.date:
    zone = Club.objects.values_list("time_zone", flat=True).filter(pk=club_id).first()
    return timezone.localdate(timezone=ZoneInfo(zone or "UTC"))
