"""A team's matches as an iCalendar feed."""

import datetime as dt
from zoneinfo import ZoneInfo

import icalendar
from django.utils import timezone

from league.models import Team
from league.queries.matches import MatchSheet, State
from league.queries.seasons import team_matches
from scoring.paper import dashed

MATCH_LENGTH = dt.timedelta(hours=3)
_OFF = (State.POSTPONED, State.WITHDRAWN, State.WALKOVER, State.DOUBLE_FORFEIT)


def team_calendar(team: Team) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Upcard//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{team}, {team.season}")
    for sheet in team_matches(team):
        if date := sheet.date or sheet.match.round.date:
            calendar.add_component(_entry(sheet, date, team))
    return bytes(calendar.to_ical())


def _entry(sheet: MatchSheet, date: dt.date, team: Team) -> icalendar.Event:
    """A match keeps its id when it moves, so a calendar moves it and does not add another."""
    season, match = team.season, sheet.match
    local = dt.datetime.combine(date, season.match_time, ZoneInfo(season.club.time_zone))
    start = local.astimezone(dt.UTC)
    outcome = sheet.state.label or dashed(sheet.score)
    entry = icalendar.Event()
    entry.add("uid", f"{match.calendar_id}@upcard")
    entry.add("sequence", match.revision)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    entry.add("dtend", start + MATCH_LENGTH)
    entry.add("summary", f"{match} ({outcome})" if outcome else str(match))
    entry.add("description", f"{season}, {sheet.event}")
    entry.add("status", "CANCELLED" if sheet.state in _OFF else "CONFIRMED")
    if match.pub:
        entry.add("location", match.pub.name)
    return entry
