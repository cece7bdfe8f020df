"""The form for a season of club nights."""

from typing import Any

from django import forms
from django.db.models import Q

from league.clubs.services.clubs import today
from league.http.forms import settings
from league.http.forms.base import name_field, ticks_field
from league.http.forms.editing import EditForm
from league.models import Club, Season
from league.night_seasons.queries.series import repeating_nights_to_come
from league.text.history_sentences import day
from scoring.standings.season import SeasonRules


class NightsSeasonForm(EditForm):
    name = name_field("Name of the season")
    published = forms.BooleanField(label="Published", required=False, initial=True)

    def __init__(self, *args: Any, club: Club, season: Season | None) -> None:
        super().__init__(*args)
        self.fields |= settings.fields_for((season and season.ranking_rules) or SeasonRules())
        repeating = list(repeating_nights_to_come(club, today(club)).values_list("pk", flat=True))
        free = Q(season=None) | Q(season=season) | Q(pk__in=repeating)
        nights = club.events.filter(free, match_rules__isnull=True).order_by("-date")
        if choices := [(night.pk, f"{night.name} ({day(night.date)})") for night in nights]:
            self.fields["nights"] = ticks_field("Nights in it so far", choices, wide=True)
        if season:
            own = list(season.events.values_list("pk", flat=True))
            self.initial = {"name": season.name, "published": season.published, "nights": own}
        elif len(repeating) == 1:
            self.initial = {"nights": repeating}
        self.order_fields([*(name for name in self.fields if name != "published"), "published"])

    def season_details(self) -> dict[str, Any]:
        """Return the keyword arguments for `save_season`."""
        data = self.cleaned_data
        return {name: data[name] for name in ("name", "published")} | {
            "rules": settings.read_into(SeasonRules(), data),
            "nights": data.get("nights", []),
        }
