"""Stores a request's answer in the same transaction as its writes, so that a retry gets it too."""

import datetime as dt
import hashlib
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.utils import timezone
from nacl.secret import SecretBox

from league.core.errors import Conflict
from league.models import IdempotencyRecord
from league.models.journal import current_journal

KEPT = dt.timedelta(days=30)
# How long a repeat waits for a first request that is running here, or may be on another server.
WAIT_FOR_THIS_SERVER = dt.timedelta(seconds=20)
WAIT_FOR_ANOTHER_SERVER = dt.timedelta(seconds=2)


@dataclass
class IdempotencyKey:
    """One attempt at a request that may be sent again.

    Only the sender knows `secret`. `request` is a digest of what they sent. `answer_so_far` makes
    what a retry gets if the server stops while the request is waiting for a job.
    """

    secret: bytes
    request: str
    answer_so_far: Callable[[], bytes]
    attempt: str = field(default_factory=lambda: secrets.token_hex(16))
    transaction: ExitStack | None = None
    committed_early: bool = False

    @property
    def key(self) -> str:
        return hashlib.sha256(b"key" + self.secret).hexdigest()

    @property
    def box(self) -> SecretBox:
        """An answer may show a token, so it is stored encrypted under the sender's secret."""
        return SecretBox(hashlib.sha256(b"answer" + self.secret).digest())


_current: ContextVar[IdempotencyKey | None] = ContextVar("idempotency_key", default=None)
_running: set[str] = set()


@contextmanager
def handling_request(idempotency_key: IdempotencyKey) -> Iterator[None]:
    """Run a request whose writes stay uncommitted until `commit`, and are otherwise rolled back."""
    token = _current.set(idempotency_key)
    _running.add(idempotency_key.attempt)
    try:
        yield
    finally:
        _roll_back(idempotency_key)
        _running.discard(idempotency_key.attempt)
        _current.reset(token)


@contextmanager
def outside_request() -> Iterator[None]:
    """Let writes commit by themselves, as those to another database must."""
    token = _current.set(None)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def joining_request(begin: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    """Put a write in the request's transaction, which its first write opens with `begin`."""
    idempotency_key = _current.get()
    if idempotency_key is None or idempotency_key.transaction or idempotency_key.committed_early:
        yield
        return
    idempotency_key.transaction = ExitStack()
    try:
        idempotency_key.transaction.enter_context(begin())
        own = {"request": idempotency_key.request, "attempt": idempotency_key.attempt}
        record, _ = IdempotencyRecord.objects.get_or_create(key=idempotency_key.key, defaults=own)
        if record.attempt != idempotency_key.attempt:
            raise Conflict("This has been sent already.")
        yield
    except BaseException:
        _roll_back(idempotency_key)  # so that the lock is not held while the error is rendered
        raise


def commit(idempotency_key: IdempotencyKey, answer: bytes | None, *, final: bool = True) -> None:
    """Commit the writes with their answer. With none, the key is not used up."""
    open_transaction, idempotency_key.transaction = idempotency_key.transaction, None
    with open_transaction or ExitStack():
        own = IdempotencyRecord.objects.filter(
            key=idempotency_key.key, attempt=idempotency_key.attempt
        )
        if answer is None:
            own.delete()
        else:
            own.update(answer=bytes(idempotency_key.box.encrypt(answer)), is_final=final)


def commit_early(answer_so_far: bytes | None = None) -> None:
    """Commit what the request has written, before it waits for slow work."""
    idempotency_key = _current.get()
    if idempotency_key and idempotency_key.transaction and not current_journal():
        commit(idempotency_key, answer_so_far or idempotency_key.answer_so_far(), final=False)
        idempotency_key.committed_early = True


def find(idempotency_key: IdempotencyKey) -> IdempotencyRecord | None:
    return IdempotencyRecord.objects.filter(key=idempotency_key.key).first()


def first_answer(idempotency_key: IdempotencyKey) -> bytes | None:
    """Return what the first attempt answered. None if an earlier version kept no answer."""
    while (record := find(idempotency_key)) and not record.is_final:
        wait = WAIT_FOR_THIS_SERVER if record.attempt in _running else WAIT_FOR_ANOTHER_SERVER
        if timezone.now() > record.at + wait:
            break
        time.sleep(0.05)
    if record is None or record.answer is None:
        return None
    return idempotency_key.box.decrypt(bytes(record.answer))


def drop_expired() -> None:
    expired = IdempotencyRecord.objects.filter(at__lt=timezone.now() - KEPT)
    if expired.exists():
        expired.delete()


class _RollBack(Exception):
    """Handed to the open transaction, as if it had been raised within it."""


def _roll_back(idempotency_key: IdempotencyKey) -> None:
    open_transaction, idempotency_key.transaction = idempotency_key.transaction, None
    if open_transaction:
        open_transaction.__exit__(_RollBack, _RollBack(), None)
