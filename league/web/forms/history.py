from typing import Any

from django import forms
from django.db.models import QuerySet

from league.models import Player
from league.web.forms.base import Form, figure_field


class FilterForm(Form):
    table = figure_field("Table", 9999, least=1, required=False)
    round = figure_field("Round", 32_000, least=1, required=False)

    def __init__(self, *args: Any, players: QuerySet[Player], weeks: bool) -> None:
        super().__init__(*args)
        choices = [("", "Anyone"), *players.values_list("pk", "full_name")]
        self.fields["player"] = forms.TypedChoiceField(
            label="Player", choices=choices, coerce=int, empty_value=None, required=False
        )
        self.fields["round"].label = "Week" if weeks else "Round"
        self.order_fields(["player", "round", "table"])
