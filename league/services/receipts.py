"""A request's receipt is stored by its first write, so of two that are the same, one writes."""

import datetime as dt
import hashlib
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.utils import timezone

from league.models import Receipt
from league.services.refusals import Conflict

KEPT = dt.timedelta(days=30)
LONGEST_WAIT = dt.timedelta(seconds=20)


@dataclass(frozen=True, slots=True)
class Slip:
    """`secret` is known only to the sender. `request` is a digest of what they sent."""

    secret: bytes
    request: str
    attempt: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def key(self) -> str:
        return hashlib.sha256(b"key" + self.secret).hexdigest()

    def sealed(self, data: bytes, attempt: str) -> bytes:
        """An answer may show a token, so it is stored under the secret. Sealing again opens it."""
        pad = hashlib.shake_256(attempt.encode() + self.secret).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))


_in_hand: ContextVar[Slip | None] = ContextVar("slip", default=None)


@contextmanager
def handling(slip: Slip) -> Iterator[None]:
    outer = _in_hand.set(slip)
    try:
        yield
    finally:
        _in_hand.reset(outer)


def note_write() -> None:
    """Call it within the write's transaction."""
    if slip := _in_hand.get():
        own = {"request": slip.request, "attempt": slip.attempt}
        if Receipt.objects.get_or_create(key=slip.key, defaults=own)[0].attempt != slip.attempt:
            raise Conflict("This has been sent already.")


def find(slip: Slip) -> Receipt | None:
    return Receipt.objects.filter(key=slip.key).first()


def keep_answer(slip: Slip, answer: bytes | None) -> None:
    """With none, the request was refused after all, and its key is not used up."""
    own = Receipt.objects.filter(key=slip.key)
    if answer is None:
        own.delete()
    else:
        own.update(answer=slip.sealed(answer, slip.attempt))
    Receipt.objects.filter(at__lt=timezone.now() - KEPT).delete()


def first_answer(slip: Slip) -> bytes | None:
    """It may still be on its way. None if its server stopped between writing and answering."""
    while (receipt := find(slip)) and receipt.answer is None:
        if timezone.now() > receipt.at + LONGEST_WAIT:
            break
        time.sleep(0.05)
    if receipt is None or receipt.answer is None:
        return None
    return slip.sealed(bytes(receipt.answer), receipt.attempt)
