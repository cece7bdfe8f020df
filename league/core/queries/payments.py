"""Whose a payment is, and which event it was for, even after the event is deleted.

A deleted event's name and date are the first line of each of its payments' notes. A second line
names whoever is not one of the club's players, such as a pair.
"""

from django.db.models import QuerySet

from league.models import Payment

Kind = Payment.Kind
# These are recorded at an event. The other kinds are entered in the cash book.
NIGHT_KINDS = (Kind.FEE, Kind.REFUND, Kind.FINES, Kind.CUPS, Kind.PAYOUT)


def with_people(payments: QuerySet[Payment]) -> QuerySet[Payment]:
    """Fetch what `person_of` needs along with the payments."""
    return payments.select_related("player", "sign_up__player").prefetch_related(
        "entrant__team", "entrant__member_rows__player"
    )


def person_of(payment: Payment) -> str:
    """Return who paid or was paid, or an empty string if it was nobody in particular."""
    if payment.sign_up:
        return str(payment.sign_up)
    if entrant := payment.entrant:
        members = sorted(entrant.member_rows.all(), key=lambda member: member.position)
        return " & ".join(member.player.full_name for member in members) or entrant.name
    if payment.player:
        return payment.player.full_name
    return payment.note.partition("\n")[2]


def deleted_event_of(payment: Payment) -> str:
    """Return the name and date of the deleted event at which a payment was recorded."""
    return payment.note.partition("\n")[0]


def note_for_deleted_event(event: str, person: str) -> str:
    return f"{event}\n{person}".rstrip()
