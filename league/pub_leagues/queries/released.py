"""A season's released weeks and matches, from the cache, so a result costs one division's reading.

They are shared between requests, so they are only for showing: never give one to a service.
"""

from collections.abc import Iterable
from typing import NamedTuple

from league.models import Event, Match, Season
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.fixtures import Week, by_week, divisions, team_events
from league.play.standings.queries.in_play import played_so_far

# About six divisions' worth. Any more makes a page too long to read or to print.
MOST_FIXTURES_LISTED = 600


class ListedDivisions(NamedTuple):
    """The divisions whose fixtures a page lists and, if that is not all, those to choose from."""

    shown: list[Event]
    choices: list[Event]


def released_weeks(events: Iterable[Event]) -> list[Week]:
    return by_week(sheet for event in events for sheet in played_so_far(event).rounds)


def released_week(season: Season, number: int) -> Week:
    """Return one of the weeks that `week_dates` lists."""
    rounds = (sheet for event in divisions(season) for sheet in played_so_far(event).rounds)
    (week,) = by_week(sheet for sheet in rounds if sheet.round.number == number)
    return week


def released_matches(season: Season) -> list[MatchSheet]:
    """Return every released match between teams, cups included."""
    rounds = (sheet for event in team_events(season) for sheet in played_so_far(event).rounds)
    return [match for sheet in rounds for match in sheet.matches]


def divisions_to_list(season: Season, slug: str = "") -> ListedDivisions:
    """Return the division with this slug or, with none, every one unless they are too many."""
    every = divisions(season)
    if slug:
        return ListedDivisions([division for division in every if division.slug == slug], every)
    if Match.objects.filter(round__event__in=every).count() > MOST_FIXTURES_LISTED:
        return ListedDivisions(every[:1], every)
    return ListedDivisions(every, [])
