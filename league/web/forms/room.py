"""Changes to the room: places, departures, and knockouts that follow from standings."""

from typing import Any

from django import forms

from league.limits import MAX_ENTRANTS, MAX_ROUNDS
from league.models import Entrant, Match, Season, Team
from league.pairing.rotation import full_rounds
from league.queries.rounds import RoundSheet
from league.services.entrants import Leaving
from league.web.forms import settings
from league.web.forms.base import (
    Form,
    LinesField,
    date_field,
    figure_field,
    name_field,
    ticks_field,
)
from league.web.forms.editing import EditForm
from league.web.forms.events import ArrivalsForm, EntrantChoice
from scoring.standings.fines import Marks

MOST_ON_A_CHART = 200


class DoorForm(ArrivalsForm):
    spare = forms.BooleanField(
        label="They are spares: unranked, and seated only to fill a table", required=False
    )


class EntrantForm(EditForm):
    players = forms.CharField(
        label="The pair", help_text="Change a name to bring in a substitute.", max_length=250
    )
    stays_at = figure_field(
        "Stays at table",
        MAX_ENTRANTS,
        least=1,
        required=False,
        help_text="For someone who cannot move about. It holds from the next round drawn.",
    )
    handicap = figure_field(
        "Handicap", 99, help_text="The points that they start a game on. Partners average theirs."
    )
    ranked = forms.BooleanField(label="Ranked. Untick this for a spare", required=False)

    def __init__(self, *args: Any, entrant: Entrant) -> None:
        initial = {name: getattr(entrant, name) for name in ("stays_at", "handicap", "ranked")}
        people = " & ".join(player.name for player in entrant.players)
        initial["players"] = ": ".join(filter(None, [entrant.title, people]))
        super().__init__(*args, initial=initial)
        if entrant.event.side_size == 1:
            del self.fields["players"]
        if entrant.event.prizes and entrant.event.prizes.charges:
            self.fields |= settings.fields_for(entrant.marks or Marks())
            self.tucked_title = "Fines and stakes that are not in the hands"
            self.tucked_away = tuple(Marks().as_dict())

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        marks = {"marks": settings.read_into(Marks(), data)} if self.tucked_away else {}
        return {name: data[name] for name in ("stays_at", "handicap", "ranked")} | marks


class LeavingForm(Form):
    game = forms.ChoiceField(
        label="What becomes of it", choices=Leaving, widget=forms.RadioSelect, initial="after-it"
    )
    substitute = forms.CharField(
        label="The substitute, if there is one",
        help_text="Someone new, or someone who is sitting out.",
        max_length=250,
        required=False,
    )
    spare = forms.BooleanField(label="Leave a new substitute out of the standings", required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("substitute") and data.get("game") != Leaving.SUBSTITUTE:
            self.add_error("game", "You have named a substitute. Choose that, or clear the name.")
        return data


class SwapForm(Form):
    def __init__(self, *args: Any, entrants: list[Entrant]) -> None:
        super().__init__(*args)
        self.fields["one"] = EntrantChoice(entrants, label="Swap")
        self.fields["other"] = EntrantChoice(entrants, label="with")


class SitOutForm(Form):
    def __init__(self, *args: Any, entrants: list[Entrant]) -> None:
        super().__init__(*args)
        choices = [(entrant.pk, entrant.name) for entrant in entrants]
        self.fields["sit_out"] = ticks_field(
            "Who would like this round off", choices, required=True
        )


class RoundDateForm(EditForm):
    """With a pub for each tie, once the round is out."""

    date = date_field("The night of this round")

    def __init__(self, *args: Any, sheet: RoundSheet) -> None:
        super().__init__(*args, initial={"date": sheet.round.date})
        ties = sheet.matches if sheet.round.released and sheet.round.event.is_cup else []
        self.ties = {f"pub_{tie.match.pk}": tie.match for tie in ties}
        for name, match in self.ties.items():
            self.fields[name] = name_field(
                f"A neutral pub for {match}",
                required=False,
                initial=str(match.venue) if match.neutral else "",
            )

    def pubs(self) -> dict[Match, str]:
        return {
            match: self.cleaned_data[name] for name, match in self.ties.items() if name in self.data
        }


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


class ChartForm(Form):
    players = figure_field("Players", MOST_ON_A_CHART, least=4)
    rounds = figure_field(
        "Rounds",
        MAX_ROUNDS,
        least=1,
        required=False,
        help_text="Leave it empty for everyone to partner everyone.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and data["rounds"] is None:
            data["rounds"] = needed = full_rounds(data["players"])
            if needed > MAX_ROUNDS:
                self.add_error("rounds", f"That takes {needed}. Choose up to {MAX_ROUNDS}.")
        return data
