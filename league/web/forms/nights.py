"""Seasons of club nights, and prizes."""

from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q

from league.history.sentences import day
from league.models import Club, Event, Season
from league.queries.entrants import entrants_by_name
from league.web.forms import settings
from league.web.forms.base import name_field, ticks_field
from league.web.forms.editing import EditForm
from scoring.standings.prizes import MAX_AMOUNT, PrizeRules
from scoring.standings.season import SeasonRules


class NightsSeasonForm(EditForm):
    name = name_field("Name of the season")
    published = forms.BooleanField(label="Published", required=False, initial=True)

    def __init__(self, *args: Any, club: Club, season: Season | None) -> None:
        super().__init__(*args)
        self.fields |= settings.fields_for((season and season.nights) or SeasonRules())
        free = Q(season=None) | Q(season=season)
        nights = club.events.filter(free, league__isnull=True).order_by("-date")
        if choices := [(night.pk, f"{night.name} ({day(night.date)})") for night in nights]:
            self.fields["nights"] = ticks_field("Nights in it so far", choices, wide=True)
        if season:
            own = list(season.events.values_list("pk", flat=True))
            self.initial = {"name": season.name, "published": season.published, "nights": own}
        self.order_fields([*(name for name in self.fields if name != "published"), "published"])

    def season_details(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in ("name", "published")} | {
            "rules": settings.read_into(SeasonRules(), data),
            "nights": data.get("nights", []),
        }


class MoneyField(forms.DecimalField):
    """Typed in pounds or dollars, and kept in hundredths."""

    def __init__(self, like: forms.Field, currency: str) -> None:
        super().__init__(
            label=f"{like.label} ({currency})" if currency else like.label,
            help_text=like.help_text,
            required=like.required,
            initial=None if like.initial is None else Decimal(like.initial).scaleb(-2),
            min_value=Decimal(0),
            max_value=Decimal(MAX_AMOUNT // 100),
            decimal_places=2,
            widget=forms.TextInput(attrs={"inputmode": "decimal", "class": "figure wide"}),
        )

    def clean(self, value: Any) -> Any:
        amount = super().clean(value and value.strip(" £$€"))
        return None if amount is None else int(amount * 100)


class PrizesForm(EditForm):
    tucked_title = "Other prizes"
    tucked_away = ("most_loners", "highest_game", "last_place")

    def __init__(self, *args: Any, event: Event) -> None:
        entrants = entrants_by_name(event)
        super().__init__(*args, initial={"paid": [e.pk for e in entrants if e.paid]})
        self.fields |= settings.fields_for(event.prizes or PrizeRules())
        for name in ("fee", "door_fee", "most_loners", "highest_game", "last_place"):
            self.fields[name] = MoneyField(self.fields[name], event.club.currency)
        choices = [(entrant.pk, entrant.name) for entrant in entrants]
        self.fields["paid"] = ticks_field("Who has paid (never published)", choices)

    def rules(self) -> PrizeRules:
        return settings.read_into(PrizeRules(), self.cleaned_data)
