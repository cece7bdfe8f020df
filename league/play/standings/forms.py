"""Forms for penalties and play-offs."""

from typing import Any

from league.http.forms.base import Form, figure_field, reason_field
from league.limits import MAX_SCORE
from league.models import Entrant
from league.play.events.forms.entrants import EntrantChoice


class AdjustmentForm(Form):
    points = figure_field("Points", MAX_SCORE, -MAX_SCORE, help_text="To take two away, type -2.")
    reason = reason_field("Reason", required=True, help_text="It is shown under the standings.")

    def __init__(self, *args: Any, entrants: list[Entrant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"entrant": EntrantChoice(entrants, label="Who"), **self.fields}


class PlayOffForm(Form):
    def __init__(self, *args: Any, entrants: list[Entrant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["winner"] = EntrantChoice(entrants, label="Winner")
        self.fields["loser"] = EntrantChoice(entrants, label="Loser")
