"""Forms that take players or teams as a paste or a file, and ask about anything in doubt."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages

from league.http.forms.base import Form
from league.http.request import UpcardRequest
from league.imports.forms.questions import PREFIX, answers_sent, question_field
from league.readers.kinds import FileKind
from league.readers.questions import Question
from league.readers.reading import Contents, review_file
from league.readers.records import UnreadableFile
from league.readers.review import FileMapping, Review
from scoring import Rules

MOST_REMARKS = 5


class ListForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.remarks: list[str] = []

    def read(self, field: str, written: bytes, kind: FileKind, box: str) -> Contents:
        """Read a list, or else show its faults and questions and return empty contents.

        A browser forgets a file when its form comes back, so its rows then go in the text `box`.
        """
        try:
            review = self.review(written, kind)
        except UnreadableFile as unreadable:
            self.add_error(field, forms.ValidationError(list(unreadable.problems)))
            return Contents(kind)
        if review.is_settled:
            self.remarks += review.contents.warnings
            return review.contents
        if field != box and not self.data.get(box, "").strip():
            self.resubmit_with(**{box: "\n".join("\t".join(row.cells) for row in review.rows)})
        for problem in review.problems:
            self.add_error(field, problem)
        self.ask(review.questions, box)
        return Contents(kind)

    def review(self, written: bytes, kind: FileKind) -> Review:
        answers = answers_sent(self.data)
        review = review_file(
            written, FileMapping(kind=kind), rules=Rules(), check=lambda *_: None, answers=answers
        )
        for id_ in review.answered:  # to be sent again, if the form comes back for another reason
            self.fields[PREFIX + id_] = forms.CharField(widget=forms.HiddenInput, required=False)
        return review

    def ask(self, questions: Sequence[Question], box: str) -> None:
        """Show these questions under the text box, and hold the form until they are answered."""
        asked = {PREFIX + each.id: question_field(asdict(each)) for each in questions}
        before = list(self.fields)[: list(self.fields).index(box) + 1]
        self.fields |= asked
        self.order_fields([*before, *asked])
        for name in asked:
            self.add_error(name, "Choose an answer, or correct the list above.")

    def is_valid_telling(self, request: UpcardRequest) -> bool:
        """Validate the form, and show the list's warnings as messages on the next page."""
        valid = self.is_valid()
        for remark in self.remarks[:MOST_REMARKS]:
            messages.warning(request, remark)
        if more := len(self.remarks[MOST_REMARKS:]):
            messages.warning(request, f"The list has {more} more like these. Check its names.")
        return valid
