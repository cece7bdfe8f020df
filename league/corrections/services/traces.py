"""Finds a person's names in the history and in what Undo has kept, before any lock is taken."""

import json
from collections.abc import Collection, Iterator
from functools import cache
from uuid import UUID

from django.db.models import Max, QuerySet, TextField
from django.db.models.functions import Cast

from league.core.queries.history import LineSearch, names_in
from league.core.queries.typed_text import texts_in
from league.core.services import undo_log
from league.models import Change, Club
from league.text.mentions import MENTION, marker
from league.text.redaction import Redactor

_CONTACT_COLUMNS = ('"contact"', '"phone"', '"email"', '"jpeg"')


class Traces:
    """Where a club's longest tables hold any of these `names`, or a text that is `reworded`."""

    def __init__(self, club: Club, names: Collection[str], reworded: Collection[str]) -> None:
        self.names, self._club = names, club
        self._reworded = {*reworded, *map(str.casefold, reworded)}
        self._whole_names = Redactor(dict.fromkeys(names, ""))
        everyone = names_in(club.pk)
        self._among_others = Redactor(dict.fromkeys(names, ""), others=everyone)
        self.mark = marker(everyone)  # which is slow to make for a large club
        self._may_point_to_them = cache(self._has_part_of_a_name)
        self._last_record = club.undo_records.aggregate(last=Max("pk", default=0))["last"]
        self._operations = undo_log.operations_holding(club.pk, self._may_hold_their_details)
        self.lines = LineSearch(club.pk, self._lines_to_rewrite)

    def operations(self) -> set[UUID]:
        """Return those whose undoing could bring back a part of a name, a contact or a photo."""
        holds = self._may_hold_their_details
        return self._operations | undo_log.operations_holding(
            self._club.pk, holds, after=self._last_record
        )

    def _lines_to_rewrite(self, lines: QuerySet[Change]) -> Iterator[int]:
        @cache
        def would_change(data: str, prose: str) -> bool:
            texts = (*texts_in(json.loads(data)), prose)
            return any(t in self._reworded or self._whole_names(t) != t for t in texts)

        # Without their players' ids, ten years of hands are the same few lines over and over.
        rows = lines.values_list("pk", Cast("data", TextField()), "prose").iterator()
        for pk, data, prose in rows:
            if would_change(MENTION.sub("[[]]", data), prose and MENTION.sub("[[]]", prose)):
                yield pk

    def _may_hold_their_details(self, stored: str) -> bool:
        if any(column in stored for column in _CONTACT_COLUMNS):
            return True
        return any(map(self._may_point_to_them, texts_in(json.loads(stored))))

    def _has_part_of_a_name(self, text: str) -> bool:
        redact = self._among_others
        return redact(text) != text or redact.has_part_of(self.names, text)
