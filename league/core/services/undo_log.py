"""Stores what each write changed, for `undoing` to put back."""

from collections.abc import Callable, Collection
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from league.core.queries.row_changes import changes_in, schema_digest, stored_form
from league.models import UndoRecord
from league.models.journal import Journal, in_batches


def save(journal: Journal, *, continued: bool) -> None:
    """Store a write's changes, if it made a line of history or continues an operation."""
    if not (journal.reversible and journal.club_id and (journal.lines or continued)):
        return
    changes, footprint = changes_in(journal)
    if journal.lines or any(changes.values()):
        UndoRecord.objects.create(
            club_id=journal.club_id,
            operation=journal.operation,
            undoes=journal.undoes,
            schema=schema_digest(),
            footprint=sorted(footprint),
            rows=stored_form(changes),
        )


def operations_holding(
    club_id: int, is_sensitive: Callable[[str], bool], after: int = 0
) -> set[UUID]:
    """Return the operations that hold something which must not be kept, or come back.

    Only the records `after` that id are read.
    """
    records = UndoRecord.objects.filter(club=club_id, pk__gt=after)
    stored = records.values_list("operation", Cast("rows", TextField())).iterator()
    return {operation for operation, rows in stored if is_sensitive(rows)}


def forget(operations: Collection[UUID]) -> None:
    for batch in in_batches(list(operations)):
        UndoRecord.objects.filter(operation__in=batch).delete()
