"""Check-in: who is here, and who has paid. Whoever is here becomes an entrant."""

from contextlib import suppress
from typing import Any

from django.db.models import RestrictedError
from django.utils import timezone

from league.clubs.services.players import players_called
from league.core.errors import Conflict
from league.core.services import security_facts
from league.core.services.actors import Actor, confirm_loss, warn
from league.core.services.history import mention_of, record
from league.core.services.transactions import lock_and_refresh, requires_lock
from league.models import Event, Player, SignUp
from league.models.fields import new_link_key
from league.play.checkin.queries.door import is_drawn, unvouched
from league.play.checkin.queries.fees import Fee, fees_held
from league.play.checkin.queries.people import People
from league.play.checkin.queries.sides import entrants_due
from league.play.checkin.services import entries, sign_ups, waiting_list
from league.play.checkin.services.fees import set_fees
from league.play.events.services import entrants
from league.text.history_actions import Action

State = SignUp.State
# The state of a row that is made at the door, until it is checked in.
UNLISTED = ""


def check_in(row: SignUp, *, by: Actor, as_name: str = "", alone: bool = False) -> None:
    """Check someone in on a helper's word, with their partner unless they come `alone`.

    It may go over the cap. `as_name` is the player whom a misspelt name is taken for.
    """
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        if as_name and not row.is_vouched_for:
            row.name = as_name
        for each in _with_partner(row, alone):
            arrive(each, by=by)
        enter_arrivals(event, by=by)
        waiting_list.refresh_sign_up(row)


def check_out(row: SignUp, *, by: Actor, alone: bool = False) -> None:
    """Undo a check-in. Whoever they were to play with waits for them, or for the next to come.

    A walk-in is taken off the list, and off the club's players if they were new.
    """
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        leaving = [each for each in _with_partner(row, alone) if each.state == State.HERE]
        if not leaving:
            return
        leave_draw(row, by=by)
        for each in leaving:
            _undo_arrival(each, by)
        enter_arrivals(event, by=by)
        waiting_list.move_up(event)


def set_paid(row: SignUp, tariff: str, *, by: Actor, alone: bool = False) -> None:
    """Take a side's fee, or one person's share `alone`. With no tariff, give it back.

    A regular who has paid holds a place.
    """
    event = row.event
    with lock_and_refresh(event):
        waiting_list.refresh_sign_up(row)
        rows, held = _with_partner(row, alone), fees_held(event)
        was = held.get(row.pk, Fee()).tariff
        if tariff and was in ("", tariff):  # a partner who has paid is not asked again
            rows = [each for each in rows if not held.get(each.pk, Fee()).tariff]
        changed = set_fees(event, rows, tariff, by=by)
        if not changed:
            return
        who = waiting_list.mentions_of(changed)
        record(event, Action.PAID, by=by, about=rows[0], who=who, before=was, after=tariff)
        for each in changed:
            if tariff and each.state == State.EXPECTED and not each.entrant_id:
                sign_ups.refuse_if_listed(People(event), [each])
                each.state = State.IN
            elif not (tariff or each.booked) and each.state == State.IN:
                each.state = State.EXPECTED
            each.save(update_fields=["state"])
        waiting_list.move_up(event)


def vouch_for_all(event: Event, *, by: Actor) -> bool:
    """Confirm everyone who checked themselves in, as the first draw takes all who are here.

    Return whether that changed who is in the first draw.
    """
    doubtful = unvouched(event)
    if not doubtful:
        return False
    book = People(event).book
    likely = book.likely(row.name for row in doubtful if not book.find(row.name))
    taken = [
        f"{row} checked in, and will be taken as {player.full_name}."
        for row in doubtful
        if (player := book.find(row.name))
    ]
    warn(by, taken, "Are these the club’s own players?")
    new = [
        f"{name} checked in, and will be a new player. If it is {player.full_name}, say so at "
        "the door."
        for name, player in likely.items()
    ]
    confirm_loss(by, new, "Are these new to the club?")
    for row in doubtful:
        arrive(row, by=by)
    enter_arrivals(event, by=by)
    return not event.rounds.exists()


def replace_door_link(event: Event, *, by: Actor) -> None:
    """Revoke the self-check-in link by giving the event a new one."""
    with lock_and_refresh(event):
        if event.is_league:
            raise Conflict("A league’s matches have no door.")
        record(event, Action.DOOR_LINK, by=by)
        event.door_key = new_link_key()
        event.save(update_fields=["door_key"])
        security_facts.remember(event)


@requires_lock
def arrive(row: SignUp, *, by: Actor, vouched: bool = True) -> None:
    """Mark one person as here. If they are `vouched` for, their name becomes a player."""
    event = row.event
    if row.state == State.HERE and (row.is_vouched_for or not vouched):
        return
    if event.finished:
        raise Conflict(f"{event} has finished.")
    people, was = People(event), row.state
    duplicates = people.others_like(row)
    row.state = State.HERE
    row.arrived_at = row.arrived_at or timezone.now()
    is_new = vouched and _vouch_for(row, people)
    row.save()
    if vouched:
        entries.absorb(row, duplicates)
    if not row.entrant_id:
        sign_ups.refuse_if_listed(People(event), [row])
    record(event, Action.CHECKED_IN, by=by, about=row, who=row, was=was, new=is_new)


@requires_lock
def enter_arrivals(event: Event, *, by: Actor) -> None:
    """Make entrants of those who are here.

    Half a pair waits for the other. Those who come alone are paired in order of arrival or,
    where partners are drawn, wait for round 1.
    """
    if wanted := entrants_due(event):
        entrants.enter(event, wanted, by=by)


@requires_lock
def leave_draw(row: SignUp, *, by: Actor) -> None:
    """Take apart the entrant that this person is in. Its people stay on the list as they are."""
    entrant = row.entrant
    if entrant is None:
        return
    if entrant.withdrawn:
        row.event.sign_ups.filter(pk=row.pk).update(entrant=None)
    elif is_drawn(entrant):
        raise Conflict(f"{row} has been drawn in a round. Say that they have left instead.")
    else:
        entries.rows_for(row.event, [entrant])
        entrant.sign_ups.update(entrant=None)
        entrant.event = row.event
        entrants.withdraw(entrant, by=by)
    row.entrant = None


def _with_partner(row: SignUp, alone: bool) -> list[SignUp]:
    return [row] if alone or row.side is None else People(row.event).side_of(row)


def _vouch_for(row: SignUp, people: People) -> bool:
    """Turn a typed name into a player or a team's title. Return whether it made a new player."""
    name, row.name = row.name, ""
    if not name:
        return False
    if row.event.entrant_noun == "team":
        row.title = name
        return False
    known = people.book.find(name)
    row.player = known or players_called(row.event.club, [name], "name")[0]
    return known is None


def _undo_arrival(row: SignUp, by: Actor) -> None:
    """Put someone back as they were, so that a slip neither loses a place nor jumps the queue."""
    event, player = row.event, row.player
    lines = event.changes.filter(action=Action.CHECKED_IN, about=mention_of(row))
    arrivals: list[dict[str, Any]] = list(lines.values_list("data", flat=True))
    was = next((data.get("was") for data in arrivals if data.get("was") != State.HERE), None)
    is_new = bool(arrivals and arrivals[0].get("new"))
    fee = fees_held(event).get(row.pk, Fee())
    record(event, Action.CHECKED_OUT, by=by, about=row, who=row)
    if was not in (State.IN, State.WAITING, State.CANCELLED):
        row.state = State.IN if row.booked or fee.tariff else State.EXPECTED
    else:
        row.state = str(was)
    row.entrant = row.arrived_at = None
    if is_new and player:
        row.name, row.player = player.full_name, None
    if was == UNLISTED and not fee.amount:
        event.sign_ups.filter(pk=row.pk).delete()
    else:
        row.save()
    if is_new and player:
        with suppress(RestrictedError):  # they have been entered in something else since
            Player.objects.filter(pk=player.pk, registrations=None).delete()
