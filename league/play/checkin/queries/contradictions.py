"""What can never be true of a door's list and its fees, but an undo out of order might make so."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count

from league.models import Event, Player, SignUp
from league.play.checkin.queries.fees import FEE_KINDS


def contradictions(event: Event) -> dict[tuple[str, int | None], str]:
    """Return each contradiction, by its kind and whose it is, as a reason to refuse an undo."""
    found: dict[tuple[str, int | None], str] = {}
    for pk in _refunded_too_much(event):
        found["refund", pk] = "That fee has been given back since. Undo that first."
    entered = event.sign_ups.filter(entrant__withdrawn=False).select_related("player")
    for row in entered.exclude(state=SignUp.State.HERE):
        found["absent", row.pk] = f"{row} has been entered with a partner since. Undo that first."
    playing = Player.objects.filter(entries__event=event, entries__withdrawn=False)
    for player in playing.annotate(times=Count("entries")).filter(times__gt=1):
        found["twice", player.pk] = f"{player.full_name} would be entered twice in {event}."
    return found


def _refunded_too_much(event: Event) -> Iterator[int | None]:
    """Yield the id of each sign-up that was, at any point, given back more than it had paid."""
    paid = Counter[int | None]()
    for payment in event.payments.filter(kind__in=FEE_KINDS):
        paid[payment.sign_up_id] += payment.signed_amount
        if paid[payment.sign_up_id] < 0:
            yield payment.sign_up_id
