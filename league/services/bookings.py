"""When and where a league's matches are played. Call these under the lock."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from league.history.sentences import day
from league.models import Club, Match, Season
from league.queries.seasons import clashes, week_dates
from league.services.actors import acting, warn
from league.services.refusals import Invalid

# For rearranged matches, cups and play-offs.
OVERRUN, YEAR = dt.timedelta(days=120), dt.timedelta(days=365)
_BOOKING = (
    *("postponed", "round__event__season__match_time", "round__event__club__time_zone"),
    *("home__team__name", "home__withdrawn", "away__team__name", "away__withdrawn"),
)


@contextmanager
def rebooking(scope: Season | Club, by: str) -> Iterator[None]:
    """Around a change that may move matches: calendars are told, and new clashes asked about."""
    path = "round__event__season" if isinstance(scope, Season) else "round__event__season__club"
    matches = Match.objects.filter(**{path: scope}, round__event__league__isnull=False)
    booked, clashed = _bookings(matches), _clashes(scope, by)
    yield
    moved = [pk for pk, now in _bookings(matches).items() if booked.get(pk, now) != now]
    # A calendar takes a change only from an entry whose revision has gone up.
    Match.objects.filter(pk__in=moved).update(revision=F("revision") + 1)
    warn(by, [c for c in _clashes(scope, by) if c not in clashed], "This would be overbooked")


def check_in_season(season: Season, date: dt.date) -> None:
    nights = [season.starts_on, *week_dates(season).values()]
    first, last = min(nights), max(nights)
    if not first <= date <= max(last + OVERRUN, first + YEAR):
        runs = f"runs from {day(first)} to {day(last)}" if nights[1:] else f"starts on {day(first)}"
        raise Invalid(f"{day(date)} is outside {season}, which {runs}.", "date")


def _bookings(matches: QuerySet[Match]) -> dict[int, list[Any]]:
    when, where = (
        Coalesce("moved_to", "round__date"),
        Coalesce("venue__name", "home__team__venue__name"),
    )
    return {pk: booking for pk, *booking in matches.values_list("pk", when, where, *_BOOKING)}


def _clashes(scope: Season | Club, by: str) -> dict[str, None]:
    """Only for someone who could be asked about them."""
    seasons = [scope] if isinstance(scope, Season) else scope.seasons.filter(closed=False)
    out = [season for season in seasons if acting(by).reads and week_dates(season)]
    return dict.fromkeys(str(clash) for season in out for clash in clashes(season))
