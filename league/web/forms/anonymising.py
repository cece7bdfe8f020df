"""The confirmation of anonymising, on which leftover text can be reworded."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms

from league.services.anonymising import Leftover
from league.web.forms.base import Form


class AnonymiseForm(Form):
    def __init__(self, *args: Any, leftovers: Sequence[Leftover]) -> None:
        super().__init__(*args)
        # A box is named for its text, so an old tab cannot write over text that has changed.
        self.texts = {}
        for each in leftovers:
            name = f"text_{hashlib.sha256(each.text.encode()).hexdigest()[:12]}"
            is_long = "\n" in each.text or len(each.text) > 40
            self.texts[name] = each.text
            self.fields[name] = forms.CharField(
                label=each.where,
                initial=each.text,
                max_length=each.most,
                required=False,
                widget=forms.Textarea(attrs={"rows": 3}) if is_long else forms.TextInput,
            )

    def edits(self) -> dict[str, str]:
        return {
            text: self.cleaned_data[name]
            for name, text in self.texts.items()
            if name in self.data and self.cleaned_data[name].split() != text.split()
        }
