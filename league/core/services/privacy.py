"""The one filter between what users type and anything public.

Typed text is stored with names as they are published. Pages, feeds and downloads then need no
filter of their own, and cannot forget it.
"""

import json
import uuid
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from league.core.errors import Invalid
from league.core.queries import typed_text
from league.core.queries.typed_text import ADDRESSES, PUBLIC, Columns, rewritten, texts_in
from league.core.services import undo_log
from league.core.services.naming import free_slug
from league.core.services.transactions import bump_revision, open_journal
from league.models import Change, Club, Entrant, Event, FormerName, Player, ShortenedText
from league.models.clubs import Named
from league.models.journal import Journal, ModelClass, in_batches
from league.text.names import name_key
from league.text.redaction import Redactor

Rewrite = Callable[[str], str]


def filter_written_text(journal: Journal) -> None:
    """Shorten the full names in whatever a write has stored, if its club publishes short ones."""
    written = {model: list(journal.before.get(model, ())) for model in PUBLIC}
    without_reasons = {line.pk for line in journal.lines if not line.reason}  # as a hand's is
    written[Change] = [pk for pk in written[Change] if pk not in without_reasons]
    has_new_names = journal.before.get(Player) or journal.before.get(FormerName)
    if not (journal.club_id and (any(written.values()) or has_new_names)):
        return
    if has_new_names:
        shorten_everywhere(Club.objects.get(pk=journal.club_id))
    elif shorten := typed_text.short_names(journal.club_id):
        remembering = _remembering(journal.club_id, shorten)
        for model, ids in written.items():
            for batch in in_batches(ids):
                rows = model._default_manager.filter(pk__in=batch)
                rewrite_rows(rows, PUBLIC[model], remembering)


def shorten_everywhere(club: Club) -> None:
    """Shorten the full names in all of a club's public text, if it publishes short ones."""
    if shorten := typed_text.short_names(club.pk):
        changed = rewrite_everywhere(club, _remembering(club.pk, shorten), PUBLIC)
        if hide_in_addresses(club, shorten) or changed:
            bump_revision(club, same_results=True)


def restore_full_names(club: Club) -> None:
    """Put back each text that was shortened, and has not been edited since, as it was typed."""
    shortened = ShortenedText.objects.filter(club=club)
    originals = dict(shortened.values_list("shortened", "original"))
    rewrite_everywhere(club, lambda text: originals.get(text, text), PUBLIC)
    shortened.delete()


def _remembering(club_id: int, shorten: Redactor) -> Rewrite:
    def rewrite(text: str) -> str:
        if (shortened := shorten(text)) != text:
            known = ShortenedText.objects.filter(club=club_id)
            original = known.filter(shortened=text).values_list("original", flat=True).last()
            known.create(club_id=club_id, shortened=shortened, original=original or text)
        return shortened

    return rewrite


def hide_in_addresses(club: Club, redact: Redactor) -> bool:
    """Replace names in the addresses that were made from them. Returns whether any changed."""
    changed = False
    for model in ADDRESSES:
        rows = typed_text.rows_with_text(club.pk, model, ("slug",))
        for pk, slug in rows.values_list("pk", "slug"):
            if (hidden := slugify(redact(slug))) != slugify(slug):
                readdress(model, pk, hidden)
                changed = True
    club.refresh_from_db(fields=["name", "slug"])
    return changed


def readdress(model: ModelClass, pk: int, name: str) -> None:
    """Give a row a new address, made from this name."""
    rows = model._default_manager.all()
    rows.filter(pk=pk).update(slug=free_slug(name, rows, "renamed"))
    if model is Event:
        # An older night's address is its id in calendars, and a deleted one may have had this one.
        rows.filter(pk=pk, calendar_id=None).update(calendar_id=uuid.uuid4())


def rewrite_everywhere(club: Club, rewrite: Rewrite, columns: Columns) -> bool:
    """Rewrite these columns throughout a club. Returns whether anything changed."""
    changed = [
        rewrite_rows(typed_text.rows_with_text(club.pk, model, own), own, rewrite)
        for model, own in columns.items()
    ]
    return any(changed)


def forget_undos_naming(club: Club, redact: Redactor) -> None:
    """Delete what undo has kept of these names, so that undoing cannot bring them back."""

    def names_them(rows: str) -> bool:
        return any(redact(text) != text for text in set(texts_in(json.loads(rows))))

    undo_log.forget(undo_log.operations_holding(club.pk, names_them))


def rewrite_rows(rows: QuerySet[Any], columns: tuple[str, ...], rewrite: Rewrite) -> bool:
    """Rewrite these columns of some rows. Returns whether anything changed."""
    model = rows.model
    updates: dict[int, dict[str, Any]] = {}
    rewrite = cache(rewrite)  # the same texts come round night after night
    for pk, *values in rows.values_list("pk", *columns).iterator():
        for column, value in zip(columns, values, strict=True):
            if (new := rewritten(value, rewrite)) != value:
                updates.setdefault(pk, {})[column] = _fitted(model, column, new)
    for pk, values in updates.items():
        if issubclass(model, Named) and "name" in values:
            values["name_key"] = name_key(values["name"])
        try:
            with transaction.atomic():
                model._default_manager.filter(pk=pk).update(**values)
        except IntegrityError:
            noun, name = model._meta.verbose_name, values.get("name", "")
            raise Invalid(f"That would make a second {noun} called “{name}”.") from None
        # A name in other words is no change of place, for anyone to be told of or to undo.
        if before := open_journal().before[model].get(pk):
            before |= {column: rewritten(before[column], rewrite) for column in columns}
    return bool(updates)


def _fitted(model: ModelClass, column: str, value: Any) -> Any:
    if (model, column) == (Entrant, "labels"):  # they match their prizes without regard to case
        return sorted({label.casefold() for label in value})
    most = getattr(model._meta.get_field(column), "max_length", None)
    return value[:most] if isinstance(value, str) else value
