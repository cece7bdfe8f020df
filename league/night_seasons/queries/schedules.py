"""The dates on which a night repeats, by dateutil's recurrence rules."""

import calendar
import datetime as dt
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from dateutil import rrule

from league.models import Series

Every = Series.Every
_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True, slots=True)
class Schedule:
    """How often a night repeats, counted from one of its dates."""

    every: Every
    starts_on: dt.date

    @classmethod
    def of(cls, series: Series) -> Self:
        return cls(Every(series.every), series.starts_on)

    def __str__(self) -> str:
        weekday = f"{self.starts_on:%A}"
        match self.every:
            case Every.WEEK:
                return f"Every {weekday}"
            case Every.FORTNIGHT:
                return f"Every other {weekday}"
            case Every.MONTH:
                return f"The {_ORDINALS[_week_of_month(self.starts_on) - 1]} {weekday} of the month"
        return f"The last {weekday} of the month"

    def dates_from(self, earliest: dt.date) -> Iterator[dt.date]:
        """Yield each of its dates from `earliest` on, weeks off included."""
        with suppress(ValueError):  # dateutil raises it in the calendar's last week
            for moment in self._rule().xafter(_midnight(earliest), inc=True):
                yield moment.date()

    def falls_on(self, date: dt.date) -> bool:
        return next(self.dates_from(date), None) == date

    def first_from(self, earliest: dt.date, weeks_off: Collection[dt.date]) -> dt.date | None:
        """Return its first date from `earliest` on that is in no week off."""
        off = set(map(week_of, weeks_off))
        return next((date for date in self.dates_from(earliest) if week_of(date) not in off), None)

    def _rule(self) -> rrule.rrule:
        start = _midnight(self.starts_on)
        if self.every in (Every.WEEK, Every.FORTNIGHT):
            return rrule.rrule(rrule.WEEKLY, start, interval=1 if self.every == Every.WEEK else 2)
        nth = _week_of_month(self.starts_on) if self.every == Every.MONTH else -1
        return rrule.rrule(rrule.MONTHLY, start, byweekday=rrule.weekday(start.weekday(), nth))


def schedules_for(date: dt.date) -> list[Schedule]:
    """Return the ways in which a night on this date can repeat.

    Most months have no fifth Monday, so one of those can only be the last.
    """
    ways = [Every.WEEK, Every.FORTNIGHT]
    if _week_of_month(date) <= len(_ORDINALS):
        ways.append(Every.MONTH)
    if date.day + 7 > calendar.monthrange(date.year, date.month)[1]:
        ways.append(Every.END_OF_MONTH)
    return [Schedule(every, date) for every in ways]


def week_of(date: dt.date) -> dt.date:
    """Return the Monday of the date's week."""
    return date - dt.timedelta(days=date.weekday())


def _week_of_month(date: dt.date) -> int:
    return (date.day - 1) // 7 + 1


def _midnight(date: dt.date) -> dt.datetime:
    return dt.datetime.combine(date, dt.time())
