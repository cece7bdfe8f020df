"""The fields in which a file's questions are answered."""

from collections.abc import Mapping
from typing import Any

from django import forms

from league.readers.questions import EDIT

PREFIX = "answer-"


def question_field(question: Mapping[str, Any]) -> forms.ChoiceField:
    """Return a question as radio buttons. A row is corrected elsewhere, in a box of its own."""
    choices = [(c["value"], c["label"]) for c in question["choices"] if c["value"] != EDIT]
    return forms.ChoiceField(
        label=question["text"],
        choices=choices,
        widget=forms.RadioSelect,
        initial=question.get("answer"),
        required=False,
    )


def answers_sent(data: Mapping[str, Any]) -> dict[str, str]:
    """Return the answers in a form's data, by their questions' ids."""
    return {
        name.removeprefix(PREFIX): data[name]
        for name in data
        if name.startswith(PREFIX) and data[name]
    }
