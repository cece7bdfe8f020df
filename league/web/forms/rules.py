"""House rules, and questions about them."""

from typing import Any

from django import forms

from league.queries.referee import QUESTIONS
from league.web.forms import settings
from league.web.forms.base import Form, name_field
from league.web.forms.editing import EditForm
from scoring import Rules
from scoring.cards import Suit
from scoring.variants import heeded

# Each part runs from the setting named here to the first of the next, as `Rules` declares them.
_PARTS = {
    "target": "The end of a game",
    "made": "Points for a hand",
    "renege": "Reneges",
    "all_pass": "Passing, misdeals and weak hands",
    "benny": "The pack, bidding and going alone",
}


class RulesForm(EditForm):
    name = name_field("Name for these rules")

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.start = rules
        # Which game it is comes with the rules that these start from.
        self.fields |= settings.fields_for(rules, [n for n in heeded(rules) if n != "game"])

    @property
    def parts(self) -> list[dict[str, Any]]:
        parts: list[dict[str, Any]] = []
        for setting in Rules.describe():
            if setting.name in _PARTS:
                parts.append({"title": _PARTS[setting.name], "fields": [], "open": not parts})
            if setting.name not in self.fields:
                continue
            field = self[setting.name]
            parts[-1]["fields"].append(field)
            parts[-1]["open"] |= bool(field.errors) or (
                self.is_bound and field.name in self.changed_data
            )
        return parts

    def rules(self) -> Rules:
        return settings.read_into(self.start, self.cleaned_data)


class QuestionForm(Form):
    question = forms.ChoiceField(
        label="The question", choices=QUESTIONS, widget=forms.RadioSelect, initial="trick"
    )
    trumps = forms.ChoiceField(
        label="Trumps",
        choices=[(suit.value, f"{suit.symbol} {suit.label.capitalize()}") for suit in Suit],
        widget=forms.RadioSelect(attrs={"class": "ticks"}),
    )
    cards = forms.CharField(widget=forms.HiddenInput, max_length=40, required=False)

    def clean_cards(self) -> list[str]:
        return list(self.cleaned_data["cards"].split())
