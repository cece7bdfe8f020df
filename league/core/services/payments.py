"""Recording money as it changes hands."""

from typing import Any

from django.db.models import QuerySet

from league.core.queries.payments import note_for_deleted_event, person_of, with_people
from league.core.services.actors import Actor
from league.core.services.transactions import requires_lock
from league.limits import MAX_NOTE_LENGTH
from league.models import Event, Payment, Player
from league.text.history_sentences import day


@requires_lock
def record_payment(kind: str, amount: int, *, by: Actor, **columns: Any) -> Payment:
    """Store a sum that `by` took or gave just now. `columns` say whose it is, and for what."""
    return Payment.objects.create(kind=kind, amount=amount, taken_by=by.name, **columns)


@requires_lock
def detach_payments(events: QuerySet[Event]) -> None:
    """Keep whose each payment is, and which event it was for, before the events are deleted."""
    for event in events:
        payments = list(with_people(event.payments.all()))
        for payment in payments:
            payment.player = _sole_player(payment)
            person = "" if payment.player else person_of(payment)
            note = note_for_deleted_event(f"{event.name}, {day(event.date)}", person)
            payment.note = note[:MAX_NOTE_LENGTH]
        Payment.objects.bulk_update(payments, ["player", "note"], batch_size=200)


def _sole_player(payment: Payment) -> Player | None:
    if payment.sign_up:
        return payment.sign_up.player
    members = list(payment.entrant.member_rows.all()) if payment.entrant else []
    return members[0].player if len(members) == 1 else payment.player
