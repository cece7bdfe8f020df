"""Forms for one match: the secretary's ruling, its date, its line-ups and an objection."""

from typing import Any

from django import forms

from league.http.forms.base import (
    Form,
    LinesField,
    date_field,
    name_field,
    reason_field,
)
from league.http.forms.editing import EditForm
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.fixtures import squad
from league.pub_leagues.forms.scores import POSTPONED, ScoreField, as_typed
from league.pub_leagues.queries.line_ups import line_up
from scoring.paper import dashed


class RulingForm(Form):
    SCORE, NOBODY, CLEAR = "score", "nobody", "clear"

    seen = forms.IntegerField(widget=forms.HiddenInput)
    ruling = forms.ChoiceField(label="Result", widget=forms.RadioSelect, initial=SCORE)
    reason = reason_field()

    def __init__(self, *args: Any, sheet: MatchSheet) -> None:
        initial = {"seen": sheet.match.revision, "games": as_typed(sheet).strip(POSTPONED)}
        super().__init__(*args, initial=initial)
        self.fields["games"] = ScoreField("Score, like 6-3", sheet)
        self.fields["games"].widget.attrs["class"] = "figure wide"
        choices = [(self.SCORE, "It was played, to the score below")]
        choices += [(str(side), f"Walkover to {team}") for side, team in enumerate(sheet.sides)]
        choices.append((self.NOBODY, "Neither team turned up: both lose"))
        if sheet.result and sheet.played.finished:
            games = dashed(sheet.played.games)
            choices.append(
                (self.CLEAR, f"Reopen it: clear my result, so its games count ({games})")
            )
        elif sheet.result or sheet.cards or sheet.match.settled or sheet.has_card_scores:
            choices.append((self.CLEAR, "Reopen it: clear my result and any cards"))
        self.fields["ruling"].choices = choices  # type: ignore[attr-defined]
        self.order_fields(["ruling", "games"])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("ruling") == self.SCORE and isinstance(data.get("games"), str):
            self.add_error("games", "Type the score, like 6-3.")
        return data


class DateForm(Form):
    date = date_field("New date", required=False, help_text="Leave it empty if none is fixed yet.")


class LotsForm(Form):
    """Who is here for one team, to be drawn into pairs."""

    def __init__(self, *args: Any, sheet: MatchSheet, team: int) -> None:
        super().__init__(*args, prefix=f"lots-{team}")
        self.team, self.name, own = team, sheet.sides[team].name, sheet.sides[team].team
        self.fields["here"] = LinesField(
            6,
            label="Who is here",
            help_text="One on each line. Take out anyone who is away.",
            initial=[player.name for player in squad(own)] if own else [],
        )


class ObjectionForm(Form):
    objection = reason_field("What is wrong", required=True)


class LineUpForm(EditForm):
    """A box for each place. Registered players are suggested, and anyone may be typed."""

    def __init__(self, *args: Any, sheet: MatchSheet) -> None:
        super().__init__(*args)
        self.sheet, self.places = sheet, line_up(sheet)
        for side, places in enumerate(self.places):
            for place, seat in enumerate(places):
                field = name_field(
                    f"{sheet.sides[side]}, pair {place // 2 + 1}, player {place % 2 + 1}",
                    required=False,
                    initial=seat and seat.name,
                    widget=forms.TextInput(attrs={"list": f"squad-{side}", "autocomplete": "off"}),
                )
                self.fields[f"place_{side}_{place}"] = field

    @property
    def teams(self) -> list[dict[str, Any]]:
        return [
            {
                "name": entrant.name,
                "squad": squad(entrant.team) if entrant.team else [],
                "pairs": [
                    [self[f"place_{side}_{place + turn}"] for turn in (0, 1)]
                    for place in range(0, len(self.places[side]), 2)
                ],
            }
            for side, entrant in enumerate(self.sheet.sides)
        ]

    def names(self) -> list[list[str]]:
        """Return each team's names. A place that was not sent stays as it is."""

        def name(field: str) -> str:
            return str(
                self.cleaned_data[field] if field in self.data else self[field].initial or ""
            )

        return [
            [name(f"place_{side}_{place}") for place in range(len(places))]
            for side, places in enumerate(self.places)
        ]
