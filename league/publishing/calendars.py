"""A team's matches, and a club's nights, as iCalendar feeds."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

import icalendar
from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone

from league.models import Club, Event, Season, Team
from league.play.checkin.queries.notices import fee_of
from league.play.games.queries.match_sheet import MatchSheet, State
from league.play.rounds.queries.fixtures import team_matches
from scoring.paper import dashed

MATCH_LENGTH = dt.timedelta(hours=3)
_OFF = (State.POSTPONED, State.WITHDRAWN, State.WALKOVER, State.DOUBLE_FORFEIT)
_GOOGLE_CALENDAR = "https://calendar.google.com/calendar/render"


class Subscription(NamedTuple):
    """A feed's address, and the links that hand it to a calendar."""

    address: str
    webcal: str
    google: str


def team_calendar(team: Team) -> bytes:
    dated = ((sheet, sheet.date or sheet.match.round.date) for sheet in team_matches(team))
    entries = [_match_entry(sheet, date, team) for sheet, date in dated if date]
    return _calendar(f"{team}, {team.season}", entries)


def nights_calendar(title: str, events: Iterable[Event], address: str) -> bytes:
    """Return an iCalendar feed of events. `address` is the server's, for each night's link."""
    return _calendar(title, [_night_entry(event, address) for event in events])


def subscription(subject: Club | Season, path: str) -> Subscription | None:
    """Return the links that subscribe to a feed, or None if no calendar could fetch it."""
    if isinstance(subject, Season):
        is_public = subject.published and not subject.club.is_private
    else:
        is_public = not subject.is_private
    if not (settings.PUBLIC_URL and is_public):
        return None
    address = settings.PUBLIC_URL + path
    webcal = f"webcal://{address.partition('://')[2]}"
    # Android has nothing that opens webcal:, and Google's page takes no other scheme.
    return Subscription(address, webcal, f"{_GOOGLE_CALENDAR}?{urlencode({'cid': webcal})}")


def as_response(feed: bytes) -> HttpResponse:
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


def _calendar(title: str, entries: Iterable[icalendar.Event]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Upcard//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", title)
    for entry in entries:
        calendar.add_component(entry)
    if not calendar.subcomponents:
        calendar.add_component(_utc_zone())  # RFC 5545 requires at least one component
    return bytes(calendar.to_ical())


def _utc_zone() -> icalendar.Timezone:
    standard = icalendar.TimezoneStandard()
    standard.add("dtstart", dt.datetime(1970, 1, 1))  # noqa: DTZ001 (it must be a local time)
    standard.add("tzoffsetfrom", dt.timedelta())
    standard.add("tzoffsetto", dt.timedelta())
    zone = icalendar.Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(standard)
    return zone


def _night_entry(event: Event, address: str) -> icalendar.Event:
    entry = icalendar.Event()
    # A night from 0.2.0 or earlier keeps the id that calendars have, or they would show it twice.
    entry.add("uid", f"{event.calendar_id or '.'.join(event.address)}@upcard")
    entry.add("sequence", event.structure_revision)
    entry.add("dtstamp", timezone.now())
    if event.starts_at is None or event.date.year in (dt.MINYEAR, dt.MAXYEAR):
        entry.add("dtstart", event.date)
    else:
        start = _in_utc(event.date, event.starts_at, event.club)
        entry.add("dtstart", start)
        entry.add("dtend", start + MATCH_LENGTH)
    entry.add("summary", event.name)
    entry.add("description", "\n".join(filter(None, [fee_of(event), event.notes])))
    if address:
        entry.add("url", address + event.get_absolute_url())
    if event.place:
        entry.add("location", event.place)
    return entry


def _in_utc(date: dt.date, time: dt.time, club: Club) -> dt.datetime:
    return dt.datetime.combine(date, time, ZoneInfo(club.time_zone)).astimezone(dt.UTC)


def _match_entry(sheet: MatchSheet, date: dt.date, team: Team) -> icalendar.Event:
    """Return a match's calendar entry.

    It keeps its id when it moves, so a calendar does not add another.
    """
    season, match = team.season, sheet.match
    start = _in_utc(date, season.match_time, season.club)
    outcome = sheet.state.label or dashed(sheet.score)
    entry = icalendar.Event()
    entry.add("uid", f"{match.calendar_id}@upcard")
    entry.add("sequence", match.revision)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    entry.add("dtend", start + MATCH_LENGTH)
    entry.add("summary", f"{match} ({outcome})" if outcome else str(match))
    entry.add("description", f"{season}, {sheet.event}")
    # With no date of its own, the entry is on the night that the match was postponed from.
    is_off = sheet.state in _OFF or sheet.date is None
    entry.add("status", "CANCELLED" if is_off else "CONFIRMED")
    if match.pub:
        entry.add("location", match.pub.name)
    return entry
