"""Services that keep the rows of the door's list in step with the event's entrants."""

from collections.abc import Sequence

from django.utils import timezone

from league.core.services.transactions import requires_lock
from league.models import Entrant, Event, Player, SignUp
from league.play.checkin.queries.people import People, grouped, missing_rows, people_of
from league.play.checkin.services.fees import hand_on_fee

State = SignUp.State


@requires_lock
def link(event: Event, arrivals: Sequence[Entrant]) -> None:
    """Link entrants to their people's rows and mark those as here, however they were entered."""
    if not event.sign_ups.exists():
        return
    people = People(event)
    for entrant in arrivals:
        for person in people_of(entrant):
            rows = [row for row in people.rows_of(person) if _is_free_for(row, entrant)]
            if rows:
                row = min(rows, key=lambda row: (row.entrant_id is None, not _was_asked_for(row)))
                _attach(row, entrant, person if isinstance(person, Player) else None)
                absorb(row, [other for other in rows if other != row])
    event.sign_ups.filter(entrant__in=arrivals).update(state=State.HERE)


@requires_lock
def absorb(row: SignUp, duplicates: Sequence[SignUp]) -> None:
    """Delete the rows on which the same person was only expected, keeping what they paid."""
    for other in duplicates:
        if not (_was_asked_for(other) or other.entrant_id):
            other.payments.update(sign_up=row)
            other.delete()


@requires_lock
def rows_for(event: Event, entrants: Sequence[Entrant]) -> list[SignUp]:
    """Return a row for each of these entrants' people, adding any who were entered by name."""
    listed = event.sign_ups.filter(entrant__in=entrants)
    own = grouped((row.entrant_id, row) for row in listed)
    SignUp.objects.bulk_create(
        row for entrant in entrants for row in missing_rows(entrant, own.get(entrant.pk, []))
    )
    return list(listed.select_related("player"))


@requires_lock
def follow_members(entrant: Entrant) -> None:
    """After a pair has changed, give each newcomer the place and the fee of whom they replace."""
    event = entrant.event
    rows = list(entrant.sign_ups.exclude(player=None))
    replaced = [row for row in rows if entrant.players and row.player not in entrant.players]
    entrant.sign_ups.update(title=entrant.title)
    event.sign_ups.filter(pk__in=[row.pk for row in replaced]).update(
        entrant=None, side=None, state=State.CANCELLED
    )
    if not entrant.withdrawn:
        link(event, [entrant])
    if replaced:
        newcomers = [row for row in rows_for(event, [entrant]) if row not in rows]
        for leaver, newcomer in zip(replaced, newcomers, strict=False):
            hand_on_fee(leaver, newcomer)


def _was_asked_for(row: SignUp) -> bool:
    return row.booked or row.state in (State.HERE, State.WAITING)


def _is_free_for(row: SignUp, entrant: Entrant) -> bool:
    is_gone = row.state == State.CANCELLED and not row.payments.exists()
    return row.entrant_id in (None, entrant.pk) and not is_gone


def _attach(row: SignUp, entrant: Entrant, player: Player | None) -> None:
    row.name, row.player, row.title = "", player, entrant.title
    if row.entrant_id is None:
        row.entrant = entrant
        row.arrived_at = row.arrived_at or timezone.now()
    row.save()
