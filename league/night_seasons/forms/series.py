"""The form that makes a night repeat."""

import datetime as dt
from typing import Any

from django import forms

from league.clubs.services.clubs import today
from league.http.forms.editing import EditForm
from league.models import Event, Series
from league.night_seasons.queries.schedules import Schedule, schedules_for, week_of
from league.night_seasons.queries.series import dates_to_come

_AS_IT_IS = "as-it-is"


class SeriesForm(EditForm):
    """Offers the schedules that suit a night's date and, once there is one, its dates."""

    def __init__(self, *args: Any, night: Event, series: Series | None) -> None:
        super().__init__(*args)
        self.series = series
        self.offered: list[dt.date] = []
        ways = {schedule.every.value: str(schedule) for schedule in schedules_for(night.date)}
        if series:
            current = Schedule.of(series)
            if current.falls_on(night.date) and ways.get(series.every) == str(current):
                self.initial["every"] = series.every
            else:
                ways = {_AS_IT_IS: f"{current}, as now"} | ways
                self.initial["every"] = _AS_IT_IS
        self.fields["every"] = forms.ChoiceField(
            label="How often",
            choices=list(ways.items()),
            widget=forms.RadioSelect,
            initial=Series.Every.WEEK.value,
        )
        if series:
            self._add_weeks_off(series)

    def _add_weeks_off(self, series: Series) -> None:
        self.offered = dates_to_come(series, today(series.club))
        self.fields["weeks_off"] = forms.TypedMultipleChoiceField(
            label="Weeks off",
            help_text="Tick each date on which you will not play.",
            choices=[(str(date), f"{date.day} {date:%b %Y}") for date in self.offered],
            coerce=dt.date.fromisoformat,
            required=False,
            widget=forms.CheckboxSelectMultiple(attrs={"class": "ticks"}),
        )
        off = set(map(week_of, series.dates_off))
        self.initial["weeks_off"] = [str(date) for date in self.offered if week_of(date) in off]

    def schedule(self) -> dict[str, Any]:
        """Return the keyword arguments for `save_series`. Weeks off that it does not list stay."""
        every, listed = self.cleaned_data["every"], set(map(week_of, self.offered))
        stored = self.series.dates_off if self.series else []
        unlisted = [date for date in stored if week_of(date) not in listed]
        return {
            "every": None if every == _AS_IT_IS else every,
            "weeks_off": [*unlisted, *self.cleaned_data.get("weeks_off", [])],
        }
