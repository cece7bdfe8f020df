"""Forms that start a knockout, play-offs or a cup."""

from typing import Any

from django import forms

from league.http.forms.base import Form, LinesField, date_field, figure_field, name_field
from league.limits import MAX_ENTRANTS
from league.models import Season, Team


class KnockoutForm(Form):
    name = name_field("Name")
    date = date_field("Date", required=False)
    through = figure_field("How many go through, from each group", MAX_ENTRANTS, least=1)
    best_of = figure_field("Games in a match", 9, least=1, initial=1)
    double = forms.BooleanField(label="Double elimination: lose twice to go out", required=False)
    pairs = LinesField(
        4,
        label="The pairs, best first",
        help_text="One on each line, like “Ann & Bob”. They play in place of those in the table.",
        required=False,
    )

    tucked_title = "Choose the pairs yourself"
    tucked_away = ("pairs",)


class PlayOffsForm(KnockoutForm):
    through = figure_field("How many pairs go through", MAX_ENTRANTS, least=2)
    date = date_field("Date")


class CupForm(Form):
    """Starts a cup or play-offs for a league's teams."""

    name = name_field("Name", initial="Knockout cup")
    date = date_field("Night of the first round")
    through = figure_field(
        "For play-offs: how many go through from each division",
        MAX_ENTRANTS,
        least=1,
        required=False,
        help_text="They are seeded by their places. Leave it empty for a cup drawn by lot.",
    )
    double = forms.BooleanField(label="Double elimination: lose twice to go out", required=False)
    teams = forms.ModelMultipleChoiceField(
        Team.objects.none(),
        label="With none ticked, all play",
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "ticks"}),
    )

    tucked_title = "Only some teams in the cup"
    tucked_away = ("teams",)

    def __init__(self, *args: Any, season: Season) -> None:
        super().__init__(*args)
        playing = season.teams.exclude(entries__withdrawn=True)
        self.fields["teams"].queryset = playing  # type: ignore[attr-defined]


class PlayersCupForm(Form):
    """Starts a league's cup for pairs or singles."""

    name = name_field(
        "Name", required=False, help_text="Leave it for “Pairs cup” or “Singles cup”."
    )
    date = date_field("Night of the first round")
    singles = forms.TypedChoiceField(
        label="It is for",
        choices=[(0, "Pairs"), (1, "Singles")],
        coerce=lambda typed: typed == "1",
        widget=forms.RadioSelect,
        initial=0,
    )
    players = LinesField(
        label="Who has entered", help_text="One on each line: “Ann & Bob”, or “Ann”."
    )
    best_of = figure_field("Games in a tie", 9, least=1, initial=3, help_text="3 is best of three.")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        usual = "Singles cup" if data.get("singles") else "Pairs cup"
        return data | {"name": data.get("name") or usual}
