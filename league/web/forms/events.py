from typing import Any

from django import forms
from django.db.models import QuerySet

from league.limits import MAX_ROUNDS
from league.models import Club, Entrant, Event, Format, Player
from league.pairing.options import DrawOptions
from league.queries.clubs import rule_sets
from league.web.forms import settings
from league.web.forms.base import (
    Form,
    LinesField,
    date_field,
    figure_field,
    name_field,
    reason_field,
)
from scoring.rules import MAX_HANDS
from scoring.standings import Credits

PARTNERS_CHANGE = (
    Format.ROTATION,
    Format.OWN_CARDS,
    Format.WINNERS_MOVE,
    Format.WINNERS_STAY,
    Format.SEAT_STEPS,
    Format.FEDERATION_STEPS,
    Format.RANDOM,
)


class ArrivalsForm(Form):
    ticked = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label="Tick who is here",
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "ticks"}),
    )
    players = LinesField(label="Players", help_text="One name on each line.", required=False)

    def __init__(self, *args: Any, known: QuerySet[Player], pairs: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pairs or not known.exists():
            del self.fields["ticked"]
        else:
            self.fields["ticked"].queryset = known  # type: ignore[attr-defined]
            self.fields["players"].label = "New players"
            self.fields["players"].widget.attrs["rows"] = 3
        if pairs:
            self.fields["players"].label = "Pairs"
            self.fields["players"].help_text = "One pair on each line, like “Ann & Bob”."

    def names(self) -> list[str]:
        ticked = [player.name for player in self.cleaned_data.get("ticked", ())]
        return [*ticked, *self.cleaned_data["players"]]


class NewEventForm(ArrivalsForm):
    name = name_field("Name")
    rules = forms.ChoiceField(label="Rules", widget=forms.RadioSelect, initial="progressive")
    rounds = figure_field("Rounds", MAX_ROUNDS, least=1, initial=6)
    format = forms.ChoiceField(
        label="Who plays with whom",
        choices=[(f.value, f.label) for f in PARTNERS_CHANGE],
        initial=Format.ROTATION,
    )
    hands = figure_field(
        "Hands in a game",
        MAX_HANDS,
        least=1,
        required=False,
        help_text="Leave empty to end games as the rules above do.",
    )
    private = forms.BooleanField(label="Keep it private: only organisers see it", required=False)

    field_order = ["name", "ticked", "players", "format", "rules", "rounds"]
    tucked_title = "House rules"
    tucked_away = ("hands", "sit_out", "sit_out_points", "tables", "minutes", "private")

    def __init__(self, *args: Any, club: Club, **kwargs: Any) -> None:
        super().__init__(*args, known=club.players.all(), pairs=False, **kwargs)
        self.rule_sets = rule_sets(club)
        choices = [(key, f"{s.label}. {s.summary}") for key, s in self.rule_sets.items()]
        self.fields["rules"].choices = choices  # type: ignore[attr-defined]
        self.fields |= settings.fields_for(Credits(), ["sit_out", "sit_out_points"])
        self.fields |= settings.fields_for(DrawOptions(), ["tables", "minutes"])

    def event_details(self) -> dict[str, Any]:
        data = self.cleaned_data
        rules = self.rule_sets[data["rules"]].rules
        return {
            "name": data["name"],
            "names": self.names(),
            "format": data["format"],
            "rules": rules.but(target=None, hands=data["hands"]) if data["hands"] else rules,
            "planned_rounds": data["rounds"],
            "credits": settings.read_into(Credits(), data),
            "options": settings.read_into(DrawOptions(), data),
            "published": not data["private"],
        }


class EventSettingsForm(Form):
    name = name_field("Name")
    date = date_field("Date")
    rounds = figure_field("Rounds", MAX_ROUNDS, least=1)
    published = forms.BooleanField(label="Published: anyone can see its page", required=False)

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        shown = {"name": event.name, "date": event.date, "published": event.published}
        super().__init__(*args, initial={**shown, "rounds": event.planned_rounds}, **kwargs)
        self.event = event
        self.fields |= settings.fields_for(event.options, ["tables", "minutes"])
        self.fields |= settings.ranking_fields(event.rank_by)
        self.fields |= settings.fields_for(event.credits)

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in ("name", "date", "published")} | {
            "planned_rounds": data.get("rounds", self.event.planned_rounds),
            "rank_by": settings.read_ranking(data),
            "credits": settings.read_into(self.event.credits, data),
            "options": settings.read_into(self.event.options, data),
        }


class EntrantChoice(forms.TypedChoiceField):
    def __init__(self, entrants: list[Entrant], **options: Any) -> None:
        by_id = {str(entrant.pk): entrant for entrant in entrants}
        choices = [("", "Choose…"), *((pk, entrant.name) for pk, entrant in by_id.items())]
        super().__init__(choices=choices, coerce=by_id.get, empty_value=None, **options)


class AdjustmentForm(Form):
    points = figure_field("Points", 999, -999, help_text="To take two away, type -2.")
    reason = reason_field("Reason", required=True, help_text="It is shown under the table.")

    def __init__(self, *args: Any, entrants: list[Entrant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"entrant": EntrantChoice(entrants, label="Who"), **self.fields}


class PlayOffForm(Form):
    def __init__(self, *args: Any, entrants: list[Entrant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["winner"] = EntrantChoice(entrants, label="Winner")
        self.fields["loser"] = EntrantChoice(entrants, label="Loser")
