"""Check-in: who is here, and who has paid. Whoever is here becomes an entrant."""

from django.utils import timezone

from league.clubs.queries import doubts_about
from league.core.errors import Conflict
from league.core.services import security_facts
from league.core.services.actors import Actor, warn
from league.core.services.history import mention_of, record
from league.core.services.transactions import lock_and_refresh
from league.models import Entrant, Event, SignUp
from league.models.fields import new_link_key
from league.models.names import with_names
from league.play.checkin.queries.door import is_drawn, unvouched
from league.play.checkin.services import sign_ups, waiting_list
from league.play.events.services import entrants
from league.text.history_actions import Action
from league.text.names import name_key

State = SignUp.State


def check_in(row: SignUp, *, by: Actor, as_name: str = "") -> None:
    """Check someone in on a helper's word, and match them to the club's player of that name.

    It may go over the cap. `as_name` is the player whom a misspelt name is taken for.
    """
    with lock_and_refresh(row.event):
        waiting_list.refresh_sign_up(row)
        if row.state == State.HERE and row.vouched:
            return
        if as_name:
            _take_over_fee(row, as_name, by)
            sign_ups.change(row, name=as_name, by=by)
        _arrive(row, by, vouched=True)


def walk_in(event: Event, name: str, *, by: Actor) -> SignUp:
    """Check in whoever has this name, on the list or not."""
    with lock_and_refresh(event):
        if booked := _booking_with_substitute(event, name):
            check_in(booked, by=by, as_name=name)
            return booked
        row = _find_or_build_sign_up(event, name)
        if row.pk is None:
            doubts = doubts_about(event.club, row.names, listed=False)
            warn(by, doubts, "Is this someone new?")
            row.state = State.CANCELLED  # undoing a mistaken check-in goes back to this
            row.save()
        check_in(row, by=by)
        return row


def check_self_in(event: Event, who: SignUp | str) -> SignUp:
    """Check in someone who used the code at the door, or add them to the waiting list.

    It never goes over the cap, and never takes a player's record without a helper's word.
    """
    with lock_and_refresh(event):
        row = who if isinstance(who, SignUp) else _find_or_build_sign_up(event, who)
        if row.pk:
            waiting_list.refresh_sign_up(row)
        if row.state in (State.HERE, State.WAITING):
            return row
        has_place = State.IN in (row.state, waiting_list.state_for(event, row.people))
        if has_place or event.finished:
            row.save()
            _arrive(row, sign_ups.the_person(), vouched=row.vouched or _needs_no_confirmation(row))
        else:
            row.state = State.WAITING
            row.save()
            record(event, Action.SIGNED_UP, by=sign_ups.the_person(), about=row, who=row)
        return row


def check_out(row: SignUp, *, by: Actor) -> None:
    """Undo a check-in. Someone who was paired with them on arrival waits for the next to come."""
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if row.state != State.HERE:
            return
        if (entrant := row.entrant) and is_drawn(entrant):
            raise Conflict(f"{row} has been drawn in a round. Say that they have left instead.")
        record(event, Action.CHECKED_OUT, by=by, about=row, who=row)
        row.state = _state_before_arriving(row)
        row.arrived_at = None
        row.save()
        if entrant:
            entrant.sign_ups.update(entrant=None)
            Entrant.objects.filter(pk=entrant.pk).update(paid=False)
            entrants.withdraw(entrant, by=by)
        _enter_arrivals(event, by)
        waiting_list.move_up(event)


def set_paid(row: SignUp, paid: str, *, by: Actor) -> None:
    """Record a fee as paid or unpaid. `paid` says when, or is empty if they have not."""
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if row.paid == paid:
            return
        record(event, Action.PAID, by=by, about=row, who=row, before=row.paid, after=paid)
        row.paid = paid
        if paid and row.state == State.EXPECTED and not row.entrant_id:
            sign_ups.refuse_if_listed(row)
            row.state = State.IN
        elif not (paid or row.booked) and row.state == State.IN:
            row.state = State.EXPECTED
        row.save()
        if not paid:
            waiting_list.move_up(event)
        if row.entrant_id:
            all_paid = not event.sign_ups.filter(entrant=row.entrant_id, paid="").exists()
            event.entrants.filter(pk=row.entrant_id).update(paid=all_paid)


def row_for(entrant: Entrant) -> SignUp:
    """Return the entrant's sign-up, creating one if they were entered by name."""
    event = entrant.event
    with lock_and_refresh(event):
        current = event.entrants.filter(pk=entrant.pk).first()
        if current is None or event.is_league:
            raise Conflict("That name is no longer on the list.")
        return event.sign_ups.filter(entrant=current).first() or event.sign_ups.create(
            name=waiting_list.line_for(current.players, current.title),
            people=event.side_size,
            state=State.EXPECTED if current.withdrawn else State.HERE,
            vouched=True,
            paid=SignUp.Paid.AHEAD if current.paid else "",
            entrant=current,
        )


def vouch_for_all(event: Event, *, by: Actor) -> bool:
    """Confirm everyone who checked themselves in, as the first draw takes all who are here.

    Return whether that changed who is in the first draw.
    """
    doubtful = unvouched(event)
    taken = [f"{row} checked in, and will be taken as the player of that name." for row in doubtful]
    warn(by, taken, "Are these the club’s own players?")
    for row in doubtful:
        check_in(row, by=by)
    return bool(doubtful) and not event.rounds.exists()


def replace_door_link(event: Event, *, by: Actor) -> None:
    """Revoke the self-check-in link by giving the event a new one."""
    with lock_and_refresh(event):
        if event.is_league:
            raise Conflict("A league’s matches have no door.")
        record(event, Action.DOOR_LINK, by=by)
        event.door_key = new_link_key()
        event.save(update_fields=["door_key"])
        security_facts.remember(event)


def _state_before_arriving(row: SignUp) -> str:
    """Return the state that undoing a check-in goes back to.

    A mistaken check-in must neither lose a place nor jump the waiting list.
    """
    arrivals = row.event.changes.filter(action=Action.CHECKED_IN, about=mention_of(row))
    states = (data.get("was") for data in arrivals.values_list("data", flat=True))
    was = next((state for state in states if state != State.HERE), None)
    if was in (State.IN, State.WAITING, State.CANCELLED):
        return str(was)
    return State.IN if row.booked or row.paid else State.EXPECTED


def _take_over_fee(row: SignUp, name: str, by: Actor) -> None:
    """Move to this sign-up a fee that was paid under the correctly spelt name.

    A regular may have paid on their own line, and then signed up under a misspelling.
    """
    meant = sign_ups.new_row(row.event, name)
    for own in sign_ups.alike(meant):
        is_only_paid = own.state == State.IN and own.paid and not own.booked
        if (
            is_only_paid
            and not row.paid
            and waiting_list.people_of(own) == waiting_list.people_of(meant)
        ):
            set_paid(row, own.paid, by=by)
            set_paid(own, "", by=by)


def _booking_with_substitute(event: Event, name: str) -> SignUp | None:
    """Return the league pair that has paid or booked, and has come with a substitute."""
    if not event.kind.of_a_season or (row := sign_ups.new_row(event, name)).people < 2:
        return None
    people = waiting_list.people_of(row)
    held = [other for other in sign_ups.alike(row) if other.state in sign_ups.HOLDING]
    is_one = (
        len(held) == 1 and held[0].state == State.IN and waiting_list.people_of(held[0]) != people
    )
    return held[0] if is_one else None


def _find_or_build_sign_up(event: Event, name: str) -> SignUp:
    """Return the sign-up with this name, or a new one that is not yet saved."""
    row = sign_ups.new_row(event, name)
    row.state = State.EXPECTED
    if entrant := sign_ups.entered_as(row):
        if row.people == 2 and len(waiting_list.keys_of(entrant) & waiting_list.people_of(row)) < 2:
            raise Conflict(f"One of those two is here already, in {entrant}.", "name")
        return row_for(entrant)
    same = [
        other
        for other in sign_ups.alike(row)
        if waiting_list.people_of(other) == waiting_list.people_of(row)
    ]
    if not same:
        sign_ups.refuse_if_listed(row)
    return min(same, key=lambda other: other.state not in sign_ups.HOLDING, default=row)


def _needs_no_confirmation(row: SignUp) -> bool:
    """Return whether each name is new to the club, or is that of an expected regular."""
    event = row.event
    regulars = waiting_list.by_people(event.sign_ups.filter(vouched=True))
    doubtful = waiting_list.people_of(row).difference(*regulars.values())
    known = event.club.players.values_list("name", "full_name")
    return not any(name_key(name) in doubtful for names in known for name in names)


def _arrive(row: SignUp, by: Actor, *, vouched: bool) -> None:
    event = row.event
    if event.finished:
        raise Conflict(f"{event} has finished.")
    if not row.entrant_id:
        sign_ups.refuse_if_listed(row)
    record(event, Action.CHECKED_IN, by=by, about=row, who=row, was=row.state)
    row.state = State.HERE
    row.vouched = vouched
    row.arrived_at = row.arrived_at or timezone.now()
    row.save()
    if left := row.entrant:
        entrants.add_entrants(
            event, [with_names(waiting_list.line_for(left.players, left.title))], by=by
        )
    _enter_arrivals(event, by)
    waiting_list.refresh_sign_up(row)


def _enter_arrivals(event: Event, by: Actor) -> None:
    """Make entrants of those who have checked in.

    Those who come alone to a pairs event are paired in order of arrival.
    """
    ready = event.sign_ups.filter(state=State.HERE, vouched=True, entrant=None)
    rows = list(ready.order_by("arrived_at", "pk"))
    alone = [row.name for row in rows if row.people < event.side_size]
    lines = [row.name for row in rows if row.people == event.side_size]
    lines += map(" & ".join, zip(alone[::2], alone[1::2], strict=False))
    if lines:
        entrants.add_entrants(event, with_names(lines), by=by)
