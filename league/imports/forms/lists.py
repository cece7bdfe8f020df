"""Forms that take players or teams as a paste or a file, with no preview before they are stored."""

from typing import Any

from django import forms
from django.contrib import messages

from league.http.forms.base import Form
from league.http.request import UpcardRequest
from league.readers.kinds import FileKind
from league.readers.reading import Contents, read_list
from league.readers.records import UnreadableFile

MOST_REMARKS = 5


class ListForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.remarks: list[str] = []

    def read(self, field: str, written: bytes, kind: FileKind) -> Contents:
        """Read a list. If that fails, add an error to the field and return empty contents."""
        try:
            contents = read_list(written, kind)
        except UnreadableFile as unreadable:
            self.add_error(field, forms.ValidationError(list(unreadable.problems)))
            return Contents(kind)
        self.remarks += contents.warnings
        return contents

    def is_valid_telling(self, request: UpcardRequest) -> bool:
        """Validate the form, and show the list's warnings as messages on the next page."""
        valid = self.is_valid()
        for remark in self.remarks[:MOST_REMARKS]:
            messages.warning(request, remark)
        if more := len(self.remarks[MOST_REMARKS:]):
            messages.warning(request, f"The list has {more} more like these. Check its names.")
        return valid
