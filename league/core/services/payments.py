"""Recording money as it changes hands."""

from typing import Any

from league.core.services.actors import Actor
from league.core.services.transactions import requires_lock
from league.models import Payment


@requires_lock
def record_payment(kind: str, amount: int, *, by: Actor, **columns: Any) -> Payment:
    """Store a sum that `by` took or gave just now. `columns` say whose it is, and for what."""
    return Payment.objects.create(kind=kind, amount=amount, taken_by=by.name, **columns)
