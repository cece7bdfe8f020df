"""Services that take entry fees and give them back."""

from collections.abc import Sequence

from league.core.services.actors import Actor
from league.core.services.payments import record_payment
from league.core.services.transactions import requires_lock
from league.models import Event, Payment, SignUp
from league.play.checkin.queries.fees import Fee, fees_held, share_of


@requires_lock
def set_fees(event: Event, rows: Sequence[SignUp], tariff: str, *, by: Actor) -> list[SignUp]:
    """Take these people's fees at today's price or, with no tariff, give back what they paid.

    Return those for whom that changed anything.
    """
    held, changed = fees_held(event), []
    paid = {row for row in event.sign_ups.filter(pk__in=held) if held[row.pk].tariff}
    paid -= {row for row in rows if held.get(row.pk, Fee()).tariff != tariff}  # they start again
    for row in rows:
        fee = held.get(row.pk, Fee())
        if fee.tariff == tariff:
            continue
        whose = {"club": event.club, "event": event, "sign_up": row}
        if fee.tariff:
            record_payment(Payment.Kind.REFUND, fee.amount, by=by, **whose)
        if tariff:
            partners_paid = sum(_play_together(row, other) for other in paid - {row})
            amount = share_of(row, tariff, partners_paid=partners_paid)
            record_payment(Payment.Kind.FEE, amount, by=by, tariff=tariff, **whose)
            paid.add(row)
        changed.append(row)
    return changed


@requires_lock
def hand_on_fee(leaver: SignUp, stand_in: SignUp) -> None:
    """Count a leaver's fee as their stand-in's. If the stand-in has paid, each keeps their own."""
    if not fees_held(leaver.event).get(stand_in.pk, Fee()).amount:
        leaver.payments.update(sign_up=stand_in)


def _play_together(row: SignUp, other: SignUp) -> bool:
    if row.entrant_id:
        return row.entrant_id == other.entrant_id
    return row.side is not None and row.side == other.side
