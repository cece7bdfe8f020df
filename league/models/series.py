"""A club night that repeats."""

import datetime as dt

from django.db import models
from django.urls import reverse

from league.models.clubs import Club
from league.models.journal import JournaledModel


class Series(JournaledModel):
    """The schedule of a night that repeats, and the one address that leads to its next night.

    `starts_on` gives the weekday, and which week of the month or of the fortnight. It holds no
    rules or notice, because each night is a copy of the one before.
    """

    class Every(models.TextChoices):
        WEEK = "week"
        FORTNIGHT = "fortnight"
        MONTH = "month"  # such as the first Monday
        END_OF_MONTH = "end-of-month"  # such as the last Monday

    club = models.ForeignKey(Club, models.CASCADE, related_name="series")
    slug = models.SlugField(max_length=70)
    every = models.CharField(max_length=12, choices=Every)
    starts_on = models.DateField()
    weeks_off = models.JSONField(default=list, help_text="A date in each, from Monday to Sunday.")
    stopped = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "series"
        constraints = [models.UniqueConstraint("club", "slug", name="one_series_at_an_address")]

    def __str__(self) -> str:
        return "The repeating night"

    def get_absolute_url(self) -> str:
        return reverse("next-night", args=[self.club.slug, self.slug])

    @property
    def dates_off(self) -> list[dt.date]:
        return [dt.date.fromisoformat(date) for date in self.weeks_off]
