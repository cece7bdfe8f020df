"""Forms for house rules, and for questions to the referee."""

from typing import Any

from django import forms

from league.http.forms import settings
from league.http.forms.base import Form, name_field
from league.http.forms.editing import EditForm
from league.play.games.queries.referee import QUESTIONS
from scoring import Rules
from scoring.cards import Suit
from scoring.variants import heeded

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
        # Bid euchre has none of the settings that open two of the parts.
        of_bids = {"tricks": "Bids and their points", "dealer_bids_first": "Bidding"}
        return self.in_parts(_PARTS if "made" in self.fields else _PARTS | of_bids)

    def rules(self) -> Rules:
        return settings.read_into(self.start, self.cleaned_data)


class QuestionForm(Form):
    """Asks the referee who won a trick, or whether a card was a renege."""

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
