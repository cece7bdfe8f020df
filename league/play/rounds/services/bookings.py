"""When and where a league's matches are played."""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from league.core.errors import Invalid
from league.core.services.actors import Actor, warn
from league.core.services.transactions import requires_lock
from league.models import Club, Event, Match, Round, Season
from league.pairing.formats.knockouts import ties_due
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.match_sheet import State
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.brackets import bracket_of
from league.play.rounds.queries.fixtures import clashes, cups, week_dates
from league.text.history_sentences import day

# For rearranged matches, cups and play-offs.
OVERRUN = dt.timedelta(days=120)
YEAR = dt.timedelta(days=365)
_BOOKING = (
    "postponed",
    "round__event__season__match_time",
    "home__team__name",
    "home__withdrawn",
    "away__team__name",
    "away__withdrawn",
)


@requires_lock
@contextmanager
def rebooking(scope: Season | Club, by: Actor) -> Iterator[Callable[[], list[str]]]:
    """Wrap a change that may move matches: update calendars, and ask about new clashes.

    A change that would put a cup's rounds out of order is refused. A caller with a question of its
    own can call what this yields, to take the new clashes and ask about everything at once.
    """
    path = "round__event__season" if isinstance(scope, Season) else "round__event__season__club"
    matches = Match.objects.filter(**{path: scope}, round__event__match_rules__isnull=False)
    booked, clashed = _bookings(matches), _clashes(scope, by)
    out_of_order = list(_out_of_order(scope))

    def take_new_clashes() -> list[str]:
        new = [clash for clash in _clashes(scope, by) if clash not in clashed]
        clashed.update(dict.fromkeys(new))
        return new

    yield take_new_clashes
    for fault in _out_of_order(scope):
        if fault not in out_of_order:
            raise Invalid(fault, "date")
    moved = [pk for pk, now in _bookings(matches).items() if booked.get(pk, now) != now]
    # A calendar takes a change only from an entry whose revision has gone up.
    Match.objects.filter(pk__in=moved).update(revision=F("revision") + 1)
    warn(by, take_new_clashes(), "This would be overbooked")


def ask_before_cup_draw(cup: Event, number: int, *, by: Actor) -> None:
    """Ask before a cup's round is released that would overbook a pub or a team."""
    if not (cup.is_league and cup.is_cup and cup.season and by.is_person):
        return
    entrants = entrants_by_id(cup)
    sheets = match_sheets(cup, entrants)
    previewed = [sheet.match for sheet in sheets if sheet.match.round.number == number]
    unstored = []
    # Only the first round has a date before it is drawn.
    if number == 1 and not previewed and (bracket := bracket_of(cup, entrants, sheets)):
        round_ = Round(event=cup, number=number, date=cup.date)
        for home, away in (tie.entrants for tie in ties_due(bracket)):
            unstored.append(Match(round=round_, home=entrants[home], away=entrants[away]))
    needed = {
        (match.moved_to or match.round.date, who)
        for match in (*previewed, *unstored)
        for who in (match.pub, match.home.name, match.away.name)
    }
    found = [c for c in clashes(cup.season, unstored) if (c.date, c.subject) in needed]
    warn(by, [str(clash) for clash in found], "This would be overbooked")


def check_in_season(season: Season, date: dt.date) -> None:
    nights = [season.starts_on, *week_dates(season).values()]
    first, last = min(nights), max(nights)
    if not first <= date <= max(last + OVERRUN, first + YEAR):
        runs = f"runs from {day(first)} to {day(last)}" if nights[1:] else f"starts on {day(first)}"
        raise Invalid(f"{day(date)} is outside {season}, which {runs}.", "date")


def _out_of_order(scope: Season | Club) -> Iterator[str]:
    """Yield a message for each cup round or moved tie dated before one that leads to it."""
    if not isinstance(scope, Season):
        return  # a change to a club moves no date
    for cup in cups(scope):
        for first, second in pairwise(each.date for each in cup.rounds.all() if each.date):
            if second < first:
                yield (
                    f"The rounds of {cup} must be in order: one on {day(second)} cannot follow "
                    f"one on {day(first)}."
                )
        latest: dict[int, tuple[dt.date, Match]] = {}
        for sheet in match_sheets(cup) if cup.kind.needs_results else ():
            if sheet.date is None or sheet.state in (State.WALKOVER, State.DOUBLE_FORFEIT):
                continue
            for date, earlier in (latest[side] for side in sheet.ids if side in latest):
                if sheet.date < date:
                    yield (
                        f"{sheet.match} cannot be on {day(sheet.date)}, as it follows {earlier} "
                        f"on {day(date)}."
                    )
            latest |= dict.fromkeys(sheet.ids, (sheet.date, sheet.match))


def _bookings(matches: QuerySet[Match]) -> dict[int, list[Any]]:
    when = Coalesce("moved_to", "round__date")
    where = Coalesce("venue__name", "home__team__venue__name")
    return {pk: booking for pk, *booking in matches.values_list("pk", when, where, *_BOOKING)}


def _clashes(scope: Season | Club, by: Actor) -> dict[str, None]:
    """Return the clashes' messages, but only for someone who could be asked about them."""
    seasons = [scope] if isinstance(scope, Season) else scope.seasons.filter(closed=False)
    out = [season for season in seasons if by.is_person and week_dates(season)]
    return dict.fromkeys(str(clash) for season in out for clash in clashes(season))
