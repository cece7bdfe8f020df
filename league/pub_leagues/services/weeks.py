"""The nights of a season's weeks."""

import datetime as dt
from collections.abc import Collection, Mapping

from django.db.models import F, QuerySet

from league.core.services.transactions import requires_lock
from league.models import Match, Round, Season
from league.pairing.fixtures import week_of
from league.pairing.fixtures.nights import redated
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.fixtures import Week, weeks
from league.text.history_sentences import day
from scoring.wording import counted


def rounds_of(season: Season) -> QuerySet[Round]:
    return Round.objects.filter(event__in=season.divisions)


def are_weekly(season: Season) -> bool:
    """Return whether the weeks follow from the first night and the weeks off.

    An import's may not.
    """
    listed = weeks(season, released=True)
    return _new_dates(season, listed) == [week.date for week in listed]


@requires_lock
def date_weeks(season: Season, were_off: Collection[dt.date] = ()) -> list[str]:
    """Move what is unplayed to fit the weeks off. Returns what that does to single matches."""
    listed = weeks(season)
    notices: list[str] = []
    newly_off = set(season.dates_off) - set(were_off)
    lost = newly_off | {w.date for w in listed if week_of(w.date) in map(week_of, newly_off)}
    for week, date in zip(listed, _new_dates(season, listed), strict=True):
        rounds_of(season).filter(number=week.number).update(date=date)
        notices += filter(None, (_follow(sheet, date, lost) for sheet in week.matches))
    number_weeks(season)
    return notices


def moved_weeks(
    before: Mapping[int, dt.date], after: Mapping[int, dt.date], today: dt.date
) -> tuple[list[str], list[str]]:
    """Sum up a change of the weeks' dates: what moves, and what lands on a date gone by."""
    moved = [number for number, date in after.items() if before.get(number) != date]
    if not moved:
        return [], []
    first, last = moved[0], max(after)
    summary = [
        f"{counted(len(moved), 'week')} of fixtures would move, starting with week {first}: "
        f"from {day(before[first])} to {day(after[first])}.",
    ]
    if before[last] != after[last]:
        summary.append(f"The last night would be {day(after[last])}, not {day(before[last])}.")
    gone_by = [
        f"Week {number} would be on {day(after[number])}, which has gone by."
        for number in moved
        if after[number] < today
    ]
    return summary, gone_by


@requires_lock
def number_weeks(season: Season) -> None:
    """Number the weeks by date, alike in every division."""
    rounds = list(rounds_of(season))
    dates = sorted({week.date for week in rounds if week.date})
    numbers = {date: number for number, date in enumerate(dates, 1)}
    if any(week.number != numbers.get(week.date or dt.date.min) for week in rounds):
        # Out of the way first, as no two of a division's weeks may share a number for a moment.
        rounds_of(season).update(number=F("number") + max(week.number for week in rounds))
        for date, number in numbers.items():
            rounds_of(season).filter(date=date).update(number=number)
    season.divisions.update(planned_rounds=max(len(dates), 1))


def _new_dates(season: Season, listed: list[Week]) -> list[dt.date]:
    off = {week_of(date) for date in season.dates_off}
    played = [week.date for week in listed if _was_played(week, lost=week_of(week.date) in off)]
    return redated([week.date for week in listed], played, season.starts_on, season.dates_off)


def _was_played(week: Week, *, lost: bool) -> bool:
    """Return whether a week counts as played.

    One early walkover does not hold a week in place, nor one match that beat the snow.
    """
    played = sum(sheet.started and not sheet.match.postponed for sheet in week.matches)
    left = sum(sheet.outstanding and not sheet.started for sheet in week.matches)
    return played > 0 and left <= (0 if lost else played)


def _follow(sheet: MatchSheet, night: dt.date, lost: Collection[dt.date]) -> str:
    """Fit a match to its week's new `night`, and return anything to tell the secretary."""
    match, notice = sheet.match, ""
    was = postponed, date = match.postponed, match.moved_to
    if night != match.round.date and sheet.started:
        date = sheet.date
    elif not sheet.started and date in lost:
        notice = f"{match} was moved to {day(date)}, which is now off." if date else ""
        date = None
    if night != match.round.date and not sheet.started and postponed and date is None:
        postponed, notice = False, f"{match} is no longer postponed: it moves to {day(night)}."
    if date == night:
        postponed, date = False, None
    if (postponed, date) != was:
        Match.objects.filter(pk=match.pk).update(postponed=postponed, moved_to=date)
    return notice
