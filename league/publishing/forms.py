"""The form for a seating chart with no event."""

from typing import Any

from league.http.forms.base import Form, figure_field
from league.limits import MAX_ROUNDS
from league.pairing.rotation import full_rounds

MOST_ON_A_CHART = 200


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
