"""Checking an archive's rows, and storing them with new ids."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from django.db.models import Field, JSONField, Model

from league.archives.queries import columns_of
from league.archives.services.archive_upgrades import Row
from league.core.queries.club_tables import TABLES
from league.core.queries.history import MENTIONS_IN
from league.core.services.transactions import unjournaled, write_transaction, yield_lock
from league.models import Change, Player
from league.text.history_sentences import sentence
from league.text.mentions import FULL_NAME, mention, replaced
from scoring.standings.season import SeasonRules

ROWS_IN_A_TRANSACTION = 500
NewIds = dict[type[Model], dict[int, int]]
_BY_KIND = {str(model._meta.model_name): model for model in TABLES} | {FULL_NAME: Player}


def store_rows(
    model: type[Model], rows: Iterable[Row], ids: NewIds, overrides: Mapping[str, Any]
) -> None:
    """Store one table's rows, and note their new ids. A missing column takes its default."""
    own, columns = ids.setdefault(model, {}), columns_of(model)
    inward = [column for column, field in columns.items() if field.related_model is model]
    readers = {name: _reader(field, ids) for name, field in columns.items() if name != "id"}
    for batch in _in_batches(rows, inward):
        built = []
        for row in batch:
            values = {name: read(row[name]) for name, read in readers.items() if name in row}
            if model is Change and values.get("action") and not values.get("prose"):
                sentence(values["action"], values["data"])  # it must be fit to show
            built.append(model(**{**values, **overrides}))
        with write_transaction(), unjournaled():
            stored = model._default_manager.bulk_create(built)
        yield_lock()
        own |= {row["id"]: instance.pk for row, instance in zip(batch, stored, strict=True)}


def _in_batches(rows: Iterable[Row], inward: Sequence[str]) -> Iterator[list[Row]]:
    """Yield the rows in batches.

    A row may refer to an earlier one of its own table, which must have its new id by then.
    """
    batch: dict[int, Row] = {}
    for row in rows:
        if len(batch) == ROWS_IN_A_TRANSACTION or any(
            row.get(column) in batch for column in inward
        ):
            yield list(batch.values())
            batch = {}
        batch[row["id"]] = row
    yield list(batch.values())


def _reader(field: "Field[Any, Any]", ids: NewIds) -> Callable[[Any], Any]:
    """Return what checks a column's value, and gives it the new id of anything that it names."""
    if isinstance(field.related_model, type):
        known = ids.setdefault(field.related_model, {})  # every reference is to the archive's own
        return lambda pk: None if pk is None else known[pk]
    has_mentions = field.name in MENTIONS_IN.get(field.model, ())

    def read(value: Any) -> Any:
        if value is not None:
            value = field.to_python(value)
            if value not in field.empty_values:
                field.validate(value, None)
                field.run_validators(value)
        if isinstance(value, SeasonRules):
            return value.but(divisions=value.divisions.renumbered(ids.get(Player, {})))
        return replaced(value, partial(_mentioned, ids)) if has_mentions else value

    # A long table has the same few values in most columns.
    return read if isinstance(field, JSONField) else lru_cache(1000, typed=True)(read)


def _mentioned(ids: NewIds, kind: str, pk: int) -> str:
    """Return a mention with its new id.

    Members and tokens are not archived, and a row may have gone. Those mention nothing.
    """
    model = _BY_KIND.get(kind)
    return mention(kind, ids.get(model, {}).get(pk, 0) if model else 0)
