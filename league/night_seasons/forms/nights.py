"""The form for a season of club nights."""

import csv
from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q

from league.clubs.queries import doubts_about
from league.clubs.services.clubs import today
from league.http.forms import settings
from league.http.forms.base import LinesField, name_field, ticks_field
from league.http.forms.sentences import SentenceForm
from league.limits import MAX_ENTRANTS
from league.models import Club, Season
from league.night_seasons.queries.series import repeating_nights_to_come
from league.text.history_sentences import day
from scoring.sentences import Section, aside
from scoring.standings import CRITERIA
from scoring.standings.season import SeasonRules
from scoring.standings.season_settings import TIE_BREAKS
from scoring.wording import listed

_TIE_BREAK_FIELDS = 3


class NightsSeasonForm(SentenceForm):
    name = name_field("Name of the season")
    published = forms.BooleanField(
        label="Anyone can see its standings", required=False, initial=True
    )
    divisions = LinesField(
        rows=5,
        label="Divisions",
        help_text="One on each line, like “East: Ann, Bob, Cat”. Leave it empty for one table.",
        required=False,
    )

    headline = ("rule", "tie_breaks", "divisions", "published")
    consequences_title = "Are these the same people?"

    def __init__(self, *args: Any, club: Club, season: Season | None) -> None:
        super().__init__(*args)
        rules = (season and season.ranking_rules) or SeasonRules()
        self.is_draft = season is None
        self._rules, self._is_published = rules, season is None or season.published
        self._divisions = [division.name for division in rules.divisions.listed]
        self.add_settings(settings.fields_for(rules))
        self.add_settings(_tie_break_fields(rules), together_as="tie_breaks")
        self.as_settings("divisions", "published")
        self.fields["divisions"].initial = _division_lines(club, rules)
        repeating = list(repeating_nights_to_come(club, today(club)).values_list("pk", flat=True))
        free = Q(season=None) | Q(season=season) | Q(pk__in=repeating)
        nights = club.events.filter(free, match_rules__isnull=True).order_by("-date")
        counting = (night for night in nights if not night.ends_season)
        if choices := [(night.pk, f"{night.name} ({day(night.date)})") for night in counting]:
            self.fields["nights"] = ticks_field("Nights in it so far", choices, wide=True)
        if season:
            own = list(season.events.values_list("pk", flat=True))
            self.initial = {"name": season.name, "published": season.published, "nights": own}
        elif len(repeating) == 1:
            self.initial = {"nights": repeating}

    def reword(self) -> None:
        if self.is_draft:
            self._rules, self._is_published = self._chosen_rules(), self.cleaned_data["published"]
            self._divisions = [name for name, _ in self.cleaned_data["divisions"]]

    def sections(self) -> Iterable[Section]:
        rules, divisions = self._rules, listed(self._divisions)
        audience = "Anyone" if self._is_published else "Only organisers"
        lines = [
            aside(rules.basis, "rule", "best", "least_nights", "first_place_points"),
            aside(rules.ties or "Those who are level share a place.", "tie_breaks"),
            aside(
                f"Its divisions are {divisions}." if divisions else "It has no divisions.",
                "divisions",
            ),
            aside(f"{audience} can see its standings.", "published"),
        ]
        return [Section.of("The season", lines)]

    def clean_divisions(self) -> list[tuple[str, list[str]]]:
        divisions = []
        for line in self.cleaned_data["divisions"]:
            name, colon, players = line.partition(":")
            if not colon or len(players) >= csv.field_size_limit():
                raise forms.ValidationError(f"Write “{line[:40]}” like “East: Ann, Bob, Cat”.")
            cells = next(csv.reader([players.strip()], skipinitialspace=True))
            divisions.append((name.strip(), [cell.strip() for cell in cells if cell.strip()]))
        return divisions

    def names_are_clear(self, club: Club) -> bool:
        """Return whether to go on, asking first about names that resemble others."""
        typed = [name for _, names in self.cleaned_data["divisions"] for name in names]
        return not typed or self.agreed_to(doubts_about(club, typed[:MAX_ENTRANTS]))

    def season_details(self) -> dict[str, Any]:
        """Return the keyword arguments for `save_season`."""
        data = self.cleaned_data
        return {name: data[name] for name in ("name", "published", "divisions")} | {
            "rules": self._chosen_rules(),
            "nights": data.get("nights", []),
        }

    def _chosen_rules(self) -> SeasonRules:
        data = self.cleaned_data
        keys = [key for name, key in data.items() if name.startswith("tie_break_") and key]
        return settings.read_into(SeasonRules(), data | {"tie_breaks": keys, "divisions": []})


def _tie_break_fields(rules: SeasonRules) -> dict[str, forms.Field]:
    choices = [("", "Nothing"), *((key, CRITERIA[key].label.capitalize()) for key in TIE_BREAKS)]
    chosen = dict(enumerate(rules.tie_breaks.keys, 1))
    return {
        f"tie_break_{number}": forms.ChoiceField(
            label="then by" if number > 1 else "Break ties by",
            choices=choices,
            required=False,
            initial=chosen.get(number, ""),
        )
        for number in range(1, max(_TIE_BREAK_FIELDS, len(chosen)) + 1)
    }


def _division_lines(club: Club, rules: SeasonRules) -> list[str]:
    players = club.players.in_bulk(rules.divisions.players)
    lines = []
    for name, members in rules.divisions.listed:
        names = (_quoted(players[pk].full_name) for pk in members if pk in players)
        lines.append(f"{name}: {', '.join(names)}")
    return lines


def _quoted(name: str) -> str:
    """Quote a name that would otherwise be read back as two, like “Smith, Ann”."""
    if "," not in name and not name.startswith('"'):
        return name
    return '"{}"'.format(name.replace('"', '""'))
