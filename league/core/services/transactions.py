"""What every write has in common: the lock, the journal and the revisions."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import F
from django.dispatch import Signal

from league.core.errors import Conflict, Invalid
from league.core.queries import cache as memory
from league.core.queries.prepared import prepared
from league.core.services import idempotency, jobs
from league.limits import MAX_NOTE_LENGTH
from league.models import Club, Event, Game, Job, Match, Season, SignUp
from league.models.clubs import DELETED
from league.models.journal import Journal, current_journal, journaling
from league.text.names import tidy

P = ParamSpec("P")
T = TypeVar("T")
Subject = Club | Season | Event | Match | Game

# SQLite's own lock makes writers poll and sleep; queueing here is fair, and many times quicker.
_one_writer = threading.RLock()
_operation: ContextVar[UUID | None] = ContextVar("operation", default=None)

# Sent with a write's `journal` while its transaction is still open. See `receivers.py`.
before_commit = Signal()


@contextmanager
def write_transaction() -> Iterator[None]:
    """Make one transaction, with a journal of the rows that it changes. It can be nested."""
    if outer := current_journal():
        with _savepoint(outer):
            yield
        return
    journal = Journal(operation=_operation.get() or uuid4())
    with idempotency.joining_request(_transaction), _transaction(), journaling(journal):
        yield
        if not transaction.get_rollback():
            jobs.check_claim()
            before_commit.send(Journal, journal=journal, continued=_operation.get() is not None)


@contextmanager
def _transaction() -> Iterator[None]:
    queue = _one_writer if connection.vendor == "sqlite" else nullcontext()
    with queue, memory.suspended(), transaction.atomic():
        yield


@contextmanager
def _savepoint(journal: Journal) -> Iterator[None]:
    lines = len(journal.lines)
    try:
        with transaction.atomic():
            yield
    except BaseException:
        del journal.lines[lines:]
        raise


def requires_lock(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a step of a larger write, which must already hold its club's lock."""

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        journal = current_journal()
        if journal is None or journal.club_id is None:
            raise AssertionError(f"Call {function.__name__} within lock_club.")
        return function(*args, **kwargs)

    return checked


def open_journal() -> Journal:
    """Return the journal of the write in progress."""
    journal = current_journal()
    assert journal is not None, "This must be called within a write."
    return journal


@contextmanager
def continuing(operation: UUID | str | None) -> Iterator[None]:
    """Count the writes within as more of that operation, so that they are undone with it."""
    token = _operation.set(UUID(str(operation)) if operation else None)
    try:
        yield
    finally:
        _operation.reset(token)


def make_irreversible() -> None:
    """Mark the write as one that cannot be undone, and so need not be journaled in full."""
    journal = open_journal()
    journal.reversible = False
    journal.only = (Event, SignUp)  # for those who signed up to be told


@contextmanager
def unjournaled() -> Iterator[None]:
    """Keep these rows out of the journal, because Undo never needs them one by one.

    That holds for the trash, and for the games of an event or a draft that the operation adds.
    """
    journal = open_journal()
    watched, journal.only = journal.only, ()
    try:
        yield
    finally:
        journal.only = watched


@contextmanager
def lock_club(subject: Subject) -> Iterator[None]:
    """Hold the write lock of the subject's club for one transaction."""
    with write_transaction():
        club_id = open_journal().club_id = lineage_of(subject)["club_id"]
        if connection.features.has_select_for_update:
            list(Club.objects.select_for_update(no_key=True).filter(pk=club_id).values_list("pk"))
        yield


@contextmanager
def lock_and_refresh(subject: Subject) -> Iterator[None]:
    """Hold the lock, with `subject` and its event read afresh."""
    with lock_club(subject):
        try:
            for row in (
                (subject.event, subject) if isinstance(subject, Game | Match) else (subject,)
            ):
                refresh(row)
        except ObjectDoesNotExist:
            raise Conflict("Someone has just removed this.") from None
        yield


@contextmanager
def dry_run(subject: Subject) -> Iterator[None]:
    """Run a write and roll it back, to see whether it would be refused.

    It does not open the request's transaction, which would keep the lock until the answer is made.
    """
    with idempotency.outside_request(), lock_and_refresh(subject):
        yield
        transaction.set_rollback(True)


def batches_with_progress(items: Sequence[T], size: int) -> Iterator[tuple[Sequence[T], float]]:
    """Yield each batch of long work, with the share that is done after it."""
    for start in range(0, len(items), size):
        if start:
            yield_lock()
        yield items[start : start + size], min(1, (start + size) / len(items))


def yield_lock() -> None:
    """Pause between two transactions, or the lock is taken again before any waiter wakes."""
    time.sleep(0.005)


def clean_reason(reason: str) -> str:
    if len(reason) > MAX_NOTE_LENGTH:
        raise Invalid(f"Keep the reason within {MAX_NOTE_LENGTH} characters.", "reason")
    return tidy(reason)


def bump_revision(subject: Subject, *, same_results: bool = False) -> None:
    """Raise the revision of `subject`, of all that holds it, and of the events that it holds.

    `same_results` promises that no rank, figure or game has changed in the events that it holds.
    """
    lineage = lineage_of(subject)
    with connection.cursor() as cursor:  # the ORM would take as long as all the rest of a hand
        for model in (Club, Season, Event, Match, Game):
            if pk := lineage.get(f"{model.__name__.lower()}_id"):
                counters = _event_counters(subject) if model is Event else ["revision"]
                columns = ", ".join(f"{name} = {name} + 1" for name in counters)
                cursor.execute(f"update {model._meta.db_table} set {columns} where id = %s", [pk])
    if isinstance(subject, Club):
        subject.seasons.update(revision=F("revision") + 1)
    if isinstance(subject, Club | Season):
        counters = _event_counters(subject, same_results)
        if subject.events.update(**{name: F(name) + 1 for name in counters}):
            jobs.request(Job.Task.STANDINGS_OF_CLUB, lineage["club_id"])
    else:
        jobs.request_standings(lineage["event_id"])


def _event_counters(subject: Subject, same_results: bool = False) -> list[str]:
    counters = ["revision"]
    if not isinstance(subject, Game):
        counters.append("structure_revision")
    if not same_results:
        counters.append("results_revision")
    return counters


def lineage_of(subject: Subject) -> dict[str, Any]:
    match subject:
        case Game():
            return lineage_of(subject.event) | {"match_id": subject.match_id, "game_id": subject.pk}
        case Match():
            return lineage_of(subject.event) | {"match_id": subject.pk}
        case Event():
            holders = {"club_id": subject.club_id, "season_id": subject.season_id}
            return holders | {"event_id": subject.pk}
        case Season():
            return {"club_id": subject.club_id, "season_id": subject.pk}
    return {"club_id": subject.pk}


def refresh(row: Subject) -> None:
    """Read a row's own columns again, and keep the related rows that it has loaded."""
    columns, read = _own_columns(type(row))
    if not (found := read(row.pk)):
        raise row.DoesNotExist
    vars(row).update(zip(columns, found[0], strict=True))
    if isinstance(row, Club) and row.expires_at == DELETED:
        raise row.DoesNotExist


@cache
def _own_columns(model: type[Subject]) -> tuple[list[str], Callable[[int], list[Any]]]:
    columns = [field.attname for field in model._meta.concrete_fields if not field.is_relation]
    return columns, prepared(lambda pk: model.objects.filter(pk=pk).values_list(*columns))
