"""The rows that an operation changed: their stored form, and what they reach."""

import datetime as dt
import hashlib
import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder

from league.models import (
    Change,
    Event,
    Game,
    GameResult,
    Match,
    Round,
    Season,
    Seat,
    SitOut,
    Stint,
    StoredHand,
    Table,
    UnsentMessage,
)
from league.models.journal import (
    UNJOURNALED_COLUMNS,
    Journal,
    JournaledModel,
    ModelClass,
    Row,
    column_names,
    in_batches,
)
from scoring.settings import Settings

# A later draft rewrites it, and that is no reason to refuse an undo.
SELF_RENEWING_COLUMNS = frozenset({"fairness"})
# These come by the thousand, or are only by-products. A footprint has their game, if anything.
_LEFT_OUT_OF_FOOTPRINTS = (
    *(Game, Seat, Stint, StoredHand, GameResult),
    *(SitOut, Table, Change, UnsentMessage),
)
_HOLDERS = ("event_id", "match_id", "game_id")
_COLUMNS_THAT_ALL_SCORES_OBEY = {"rules", "match_rules", "finished", "closed"}


@dataclass
class TableChanges:
    """What happened to one table's rows. `changed` has each column's old and new value, by id."""

    added: set[int] = field(default_factory=set)
    removed: dict[int, Row] = field(default_factory=dict)
    changed: dict[int, dict[str, list[Any]]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)

    def extend(self, stored: dict[str, Any]) -> None:
        """Add what a later transaction of the same operation did."""
        self.added.update(stored["added"])
        for pk, columns in stored["changed"]:
            if pk not in self.added:
                known = self.changed.setdefault(pk, {})
                for column, (old, new) in columns.items():
                    known[column] = [known[column][0] if column in known else old, new]
        for row in stored["removed"]:
            if row["id"] in self.added:
                self.added.remove(row["id"])
            else:
                earlier = self.changed.pop(row["id"], {})
                self.removed[row["id"]] = row | {name: old for name, (old, _) in earlier.items()}

    def stored(self) -> dict[str, Any]:
        return {
            "added": sorted(self.added),
            "removed": list(self.removed.values()),
            "changed": list(self.changed.items()),
        }


RowChanges = defaultdict[ModelClass, TableChanges]


def changes_in(journal: Journal) -> tuple[RowChanges, set[str]]:
    """Return how the rows now differ from a journal, and the footprint of those changes."""
    changes, footprint = RowChanges(TableChanges), set[str]()
    for model, before in journal.before.items():
        name, table = model._meta.model_name, changes[model]
        holders = [column for column in column_names(model) if column in _HOLDERS]
        # History stays, whatever is undone.
        new = [pk for pk, row in before.items() if row is None and model is not Change]
        for row in read_rows(model, new, ["id", *holders]):
            table.added.add(row["id"])
            footprint |= _footprint(model, row)
            if model in (Event, Season):
                footprint.add(f"everything in {name} {row['id']}")
        old = {pk: as_json(row) for pk, row in before.items() if row is not None}
        now = {row["id"]: as_json(row) for row in read_rows(model, list(old))}
        for pk, row in old.items():
            if pk not in now:
                table.removed[pk] = row
                footprint |= _footprint(model, row)
            elif columns := _differences(row, now[pk]):
                table.changed[pk] = columns
                footprint |= _footprint(model, row, columns.keys() - SELF_RENEWING_COLUMNS)
    return changes, footprint


def stored_form(changes: RowChanges) -> dict[str, Any]:
    return {model._meta.label: table.stored() for model, table in changes.items() if table}


def merged(transactions: Iterable[dict[str, Any]]) -> RowChanges:
    """Read the stored changes of several transactions, in order, as those of one."""
    changes = RowChanges(TableChanges)
    for stored in transactions:
        for label, table in stored.items():
            changes[apps.get_model(label)].extend(table)
    return changes


def read_rows(model: ModelClass, ids: Iterable[int], columns: Iterable[str] = ()) -> Iterator[Row]:
    for batch in in_batches(list(ids)):
        rows = model._default_manager.filter(pk__in=batch).order_by()
        yield from rows.values(*(columns or column_names(model)))


def as_json(row: Row) -> Row:
    plain: Row = json.loads(json.dumps(row, cls=RowEncoder))
    return plain


@cache
def schema_digest() -> str:
    """Return a digest of the journaled columns, so that an upgrade voids what it would misread."""
    models = (model for model in apps.get_models() if issubclass(model, JournaledModel))
    layout = sorted((model._meta.label, sorted(column_names(model))) for model in models)
    return hashlib.sha256(repr(layout).encode()).hexdigest()[:16]


def _differences(old: Row, new: Row) -> dict[str, list[Any]]:
    return {
        column: [value, new[column]]
        for column, value in old.items()
        if value != new[column] and column not in UNJOURNALED_COLUMNS
    }


def _footprint(model: ModelClass, row: Row, columns: set[str] | None = None) -> set[str]:
    """Name what a change to these columns reaches. With none, the row was added or removed."""
    name, pk = model._meta.model_name, row["id"]
    if model is Change:
        return set()
    found = set()
    if model not in _LEFT_OUT_OF_FOOTPRINTS:
        found = {f"row {name} {pk} {column}" for column in (["*"] if columns is None else columns)}
    if game := pk if model is Game else row.get("game_id"):
        found.add(f"game {game}")
    elif match := pk if model is Match else row.get("match_id"):
        found.add(f"match {match}")
    if event := pk if model is Event else row.get("event_id"):
        found.add(f"event {event}")
    if model is Round and columns and "released" in columns:
        found.add(f"scores in event {row['event_id']} round {row['number']}")
    if model in (Event, Season) and columns and columns & _COLUMNS_THAT_ALL_SCORES_OBEY:
        found.add(f"scores in {name} {pk}")
    return found


class RowEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        if isinstance(o, dt.datetime):
            return o.isoformat()  # Django's own drops the microseconds
        if isinstance(o, bytes | memoryview):
            return b64encode(o).decode()
        return o.as_dict() if isinstance(o, Settings) else super().default(o)
