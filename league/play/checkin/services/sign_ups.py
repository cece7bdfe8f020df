"""Signing up for an event, and changing or cancelling a sign-up. None of it needs an account."""

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.naming import clean_name, refuse_twins, split_pair
from league.core.services.transactions import lock_and_refresh, make_irreversible
from league.limits import MAX_CONTACT_LENGTH, MAX_SIGN_UPS
from league.models import Entrant, Event, SignUp
from league.play.checkin.queries.notices import room_left, why_closed
from league.play.checkin.services import waiting_list
from league.play.events.queries.entrants import entrants_by_id
from league.text.history_actions import Action
from league.text.mentions import escaped
from league.text.names import tidy

State = SignUp.State
HOLDING = (State.IN, State.WAITING, State.HERE)


def the_person() -> Actor:
    """Return the actor for someone who acts on their own sign-up.

    It has no name of its own, because theirs is stored only once, on the sign-up.
    """
    return Actor("the player", agreed=None)


def sign_up(event: Event, name: str, contact: str = "", *, by: Actor) -> SignUp:
    """Give someone a place if there is room, or else put them on the waiting list."""
    with lock_and_refresh(event):
        if closed := why_closed(event):
            raise Conflict(closed)
        row = new_row(event, name)
        refuse_if_listed(row)
        row.contact = _clean_contact(contact)
        row.booked = True
        row.state = waiting_list.state_for(event, row.people)
        row.save()
        record(event, Action.SIGNED_UP, by=by, about=row, who=row)
        return row


def change(row: SignUp, *, by: Actor, name: str | None = None, contact: str | None = None) -> None:
    """Change a sign-up's name or contact. It keeps its place, or its position in the queue."""
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if row.state == State.CANCELLED and not by.organises:
            raise Conflict("This sign-up is cancelled.")
        was = row.name, row.contact
        if name is not None and tidy(name) != str(row):
            _rename(row, name)
        if contact is not None:
            row.contact = _clean_contact(contact)
        if (row.name, row.contact) != was:
            record(event, Action.SIGN_UP_CHANGED, by=by, about=row, who=row)
            row.save()
            waiting_list.move_up(event)


def cancel(row: SignUp, *, by: Actor, forget_contact: bool = False) -> None:
    """Cancel a sign-up, and give its place to the first who is waiting."""
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if row.state == State.CANCELLED:
            return
        if row.state == State.HERE or row.entrant_id:
            raise Conflict("This name has checked in, so only the door can take it off.")
        if forget_contact:
            make_irreversible()
        record(event, Action.SIGN_UP_CANCELLED, by=by, about=row, who=row)
        row.state = State.CANCELLED
        if forget_contact:
            row.contact = ""
        row.save()
        waiting_list.move_up(event)


def restore(row: SignUp, *, by: Actor) -> None:
    """Undo a cancellation. If their place has been taken, they wait in their old order."""
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if row.state == State.CANCELLED:
            refuse_if_listed(row)
            record(event, Action.SIGN_UP_RESTORED, by=by, about=row, who=row)
            row.state = waiting_list.state_for(event, row.people) if row.booked else State.EXPECTED
            row.save()
            waiting_list.move_up(event)


def new_row(event: Event, typed: str) -> SignUp:
    """Return an unsaved sign-up for the typed name. Refuse if the list is full."""
    if event.sign_ups.count() >= MAX_SIGN_UPS:
        raise Conflict(f"The list is full: it holds {MAX_SIGN_UPS:,} names.")
    row = SignUp(event=event)
    give_name(row, typed)
    return row


def alike(row: SignUp) -> list[SignUp]:
    """Return the event's other sign-ups that name any of this one's people."""
    people, others = waiting_list.people_of(row), row.event.sign_ups.exclude(pk=row.pk)
    return [other for other, own in waiting_list.by_people(others).items() if own & people]


def entered_as(row: SignUp) -> Entrant | None:
    """Return the entrant, not withdrawn, who includes any of this sign-up's people."""
    people = waiting_list.people_of(row)
    here = (e for e in entrants_by_id(row.event).values() if not e.withdrawn)
    return next((entrant for entrant in here if waiting_list.keys_of(entrant) & people), None)


def refuse_if_listed(row: SignUp) -> None:
    """Refuse a sign-up if any of its people has a place, is waiting or is entered."""
    if any(other.state in HOLDING for other in alike(row)) or entered_as(row):
        raise Conflict(
            "That name is on the list already. If that is someone else, add something to tell "
            "you apart. To change a sign-up, use the link that came with it.",
            "name",
        )


def _rename(row: SignUp, typed: str) -> None:
    if (row.state == State.HERE and row.vouched) or row.entrant_id:
        raise Conflict("This name has checked in, so it stays as it is.", "name")
    people_before = row.people
    give_name(row, typed)
    refuse_if_listed(row)
    row.vouched = False
    room = room_left(row.event)
    if row.state == State.IN and room is not None and row.people - people_before > max(room, 0):
        raise Conflict("There is no room for a partner just now.", "name")


def give_name(row: SignUp, typed: str) -> None:
    """Set a sign-up's name and number of people from typed text, without saving."""
    try:
        title, pair = split_pair(typed) if row.event.side_size == 2 else ("", [])
        people = [clean_name(name) for name in pair or [typed]]
        refuse_twins(people, "name")
    except Invalid as error:
        raise Invalid(str(error), "name") from None
    prefix = f"{title}: " if pair and title else ""
    row.name = escaped(prefix + " & ".join(people))
    row.people = len(people)


def _clean_contact(contact: str) -> str:
    if len(contact) > MAX_CONTACT_LENGTH:
        raise Invalid(f"Keep the contact within {MAX_CONTACT_LENGTH} characters.", "contact")
    return tidy(contact)
