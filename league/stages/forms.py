"""Forms that start a stage or a cup."""

from typing import Any

from django import forms

from league.http.forms import settings
from league.http.forms.base import (
    Form,
    LinesField,
    date_field,
    figure_field,
    name_field,
    ticks_field,
)
from league.limits import MAX_ENTRANTS, MAX_ROUNDS
from league.models import Event, Season, Team
from league.pairing.brackets import Bracket
from league.pairing.formats import KINDS, Kind
from league.pairing.formats.movements import own_movement
from league.pairing.intake import Intake
from league.pairing.options import DrawOptions, TableSize
from league.play.events.forms.event_settings import AS_NEEDED
from league.play.events.forms.events import season_field
from league.play.events.forms.movements import MovementFields
from league.play.rounds.queries.brackets import round_name
from league.play.rounds.queries.qualifying import SourceTable, ranked_in, unit_of
from league.stages.queries.sequels import can_join, formats_after, is_for_teams, season_of
from league.stages.services.cups import SUGGESTED_BEST_OF

_PLACES = ("beaten_in", "first", "through", "group", "also_from")
_OPTIONS = ("partner_games", "best_of", "tables", "groups")
# The fields that only some formats use. The stylesheet has a selector for each.
BY_FORMAT = ("partners", "movement", *_OPTIONS, "rounds", "carry_points")


class _FormatSelect(forms.Select):
    """Marks each format with the fields that it uses, so that the stylesheet can hide the rest."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-uses"] = " ".join(_used_by(KINDS[value]))
        return option


def _used_by(kind: Kind) -> list[str]:
    """Return those of `BY_FORMAT` that mean anything in this format."""
    used = {*kind.options, *kind.side_options}
    if not kind.lives:
        used |= {"rounds", "carry_points"}
    return [name for name in BY_FORMAT if name in used]


class StageForm(MovementFields):
    """Starts a stage. Its `initial` values are a ready choice."""

    name = name_field("Name")
    date = date_field("Date", required=False)
    first = figure_field("From place", MAX_ENTRANTS, least=1, initial=Intake().first)
    through = figure_field(
        "Down to place",
        MAX_ENTRANTS,
        least=1,
        required=False,
        help_text="Leave it empty for all the rest.",
    )
    rounds = figure_field("Rounds", MAX_ROUNDS, least=1, required=False, help_text=AS_NEEDED)
    pairs = LinesField(
        4,
        label="Or list who plays, best first",
        help_text="One on each line, like “Ann & Bob”. They replace those in the standings.",
        required=False,
    )

    template_name = "stages/stage_form.html"
    tucked_away: tuple[str, ...] = ("tables", "groups", "season", "pairs")

    def __init__(
        self, *args: Any, source: Event | Season, table: SourceTable, initial: dict[str, Any]
    ) -> None:
        super().__init__(*args, initial=initial)
        formats = formats_after(source)
        self.fields["format"] = forms.ChoiceField(
            label="Format", choices=[(k.key, k.label) for k in formats], widget=_FormatSelect
        )
        self.fields |= settings.fields_for(Intake(), ["partners", "carry_points"])
        self.fields |= settings.fields_for(_suggested_options(source), _OPTIONS)
        if season_of(source) is None:
            self.fields |= season_field(source.club)
        self._offer_places(source, table)
        used = {name for kind in formats for name in _used_by(kind)}
        if "movement" in used:
            chosen = {"movement": initial["movement"]} if initial.get("movement") else {}
            self.add_movement_fields(own_movement(_suggested_options(source).updated(chosen)))
        unwanted = set(BY_FORMAT) - used
        if unit_of(source) == ("pair", 2):
            unwanted |= {"partners", "tables"}
        elif ranked_in(source) != "player":
            self.tucked_away = (*self.tucked_away, "partners")
        if is_for_teams(source):
            unwanted |= {"best_of", "pairs"}
        for name in unwanted:
            self.fields.pop(name, None)
        self.order_fields(["name", *_PLACES, "format", *BY_FORMAT])

    def _offer_places(self, source: Event | Season, table: SourceTable) -> None:
        if self.initial.get("beaten_in"):
            del self.fields["first"], self.fields["through"]
            rounds = [each for bracket in table.brackets.values() for each in _rounds_of(bracket)]
            if isinstance(source, Event) and source.kind.lives == 2:
                rounds = rounds[1:] or rounds  # nobody has lost twice after one round
            self.fields["beaten_in"] = forms.TypedChoiceField(
                label="For those who went out in", choices=rounds, coerce=int
            )
        elif "also_from" in self.initial:
            others = [(stage.pk, stage.name) for stage in can_join(source)]
            label = f"Take those places from {source}, and from"
            self.fields["also_from"] = ticks_field(label, others, wide=True)
        elif len(table.groups) > 1:
            self.fields["group"] = forms.TypedChoiceField(
                label="Take those places from",
                choices=[("", "Each of the groups"), *enumerate(table.groups, 1)],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def stage_details(self) -> dict[str, Any]:
        """Return the keyword arguments for `start_stage`, without what its format does not use."""
        kind = KINDS[self.cleaned_data["format"]]
        hidden = set(BY_FORMAT).difference(_used_by(kind))
        data = {name: value for name, value in self.cleaned_data.items() if name not in hidden}
        options = {name: data[name] for name in (*_OPTIONS, "movement") if name in data}
        if kind.fixed_sides and options.get("tables") == TableSize.FOUR_OR_THREE:
            options["tables"] = TableSize.FOUR
        return {name: data.get(name) for name in ("name", "date", "format", "rounds", "season")} | {
            "intake": settings.read_into(Intake(), data),
            "options": options,
            "players": data.get("pairs", ()),
            "also_from": data.get("also_from", ()),
        }


def _suggested_options(source: Event | Season) -> DrawOptions:
    """Return the options that the form starts with: the source's, but for its groups and length."""
    return source.options.but(best_of=1, groups=1) if isinstance(source, Event) else DrawOptions()


def _rounds_of(bracket: Bracket) -> list[tuple[int, str]]:
    return [
        (number, round_name((t.title for t in bracket.ties if t.round == sitting), number))
        for number, sitting in enumerate(bracket.sittings, 1)
    ]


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
    best_of = settings.field_like(DrawOptions, "best_of", SUGGESTED_BEST_OF, label="Games in a tie")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        usual = "Singles cup" if data.get("singles") else "Pairs cup"
        return data | {"name": data.get("name") or usual}
