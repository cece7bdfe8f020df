"""The form that starts a casual game."""

from django import forms

from league.http.forms.base import Form, name_field
from league.play.casual.services import DEFAULT_RULES, SEATS
from scoring import PRESETS


class GameForm(Form):
    rules = forms.ChoiceField(
        label="Rules",
        choices=[(key, f"{preset.label}. {preset.summary}") for key, preset in PRESETS.items()],
        widget=forms.RadioSelect,
        initial=DEFAULT_RULES,
    )
    north = name_field("Your name", required=False)
    south = name_field("Your partner", required=False)
    east = name_field("On your left", required=False)
    west = name_field("On your right", required=False)

    tucked_title = "Add names, if you like"
    tucked_away = ("north", "south", "east", "west")

    def names(self) -> list[str]:
        """Return the players' names, clockwise from North."""
        return [self.cleaned_data[seat.lower()] for seat in SEATS]
