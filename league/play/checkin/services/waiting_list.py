"""The waiting list, and keeping sign-ups in step with the entrants and the cap."""

from collections.abc import Iterable, Sequence

from django.utils import timezone

from league.core.errors import Conflict
from league.core.services.actors import UPCARD
from league.core.services.history import record
from league.core.services.transactions import requires_lock
from league.models import Entrant, Event, Pair, Player, SignUp
from league.models.names import with_names
from league.play.checkin.queries.notices import is_over, room_left
from league.play.events.queries.entrants import entrants_by_id
from league.text.history_actions import Action
from league.text.mentions import FULL_NAME, escaped, mention
from league.text.names import name_key

State = SignUp.State


def people_of(row: SignUp) -> set[str]:
    """Return the name keys of a sign-up's people."""
    return set(map(name_key, with_names(row.names)))


def by_people(rows: Iterable[SignUp]) -> dict[SignUp, set[str]]:
    """Return the name keys of each sign-up's people, in one query."""
    listed = list(rows)
    names = with_names([row.names for row in listed])
    return {row: set(map(name_key, own)) for row, own in zip(listed, names, strict=True)}


def people_listed(event: Event) -> set[str]:
    """Return the name keys of all who hold a place, are waiting for one, or are entered."""
    rows = event.sign_ups.filter(state__in=(State.IN, State.WAITING, State.HERE))
    entered = (keys_of(e) for e in entrants_by_id(event).values() if not e.withdrawn)
    return set[str]().union(*by_people(rows).values(), *entered)


def keys_of(entrant: Entrant | Pair) -> set[str]:
    """Return every name key that finds this entrant."""
    names = [name for player in entrant.players for name in (player.name, player.full_name)]
    return set(map(name_key, names or [entrant.title]))


def line_for(players: Sequence[Player], title: str = "") -> str:
    """Return a sign-up's name as mentions, so that it follows renaming and anonymising."""
    people = " & ".join(mention(FULL_NAME, player.pk) for player in players)
    return ": ".join(filter(None, [escaped(title), people]))


@requires_lock
def link(event: Event, arrivals: Sequence[Entrant]) -> None:
    """Link new entrants to their sign-ups and mark those as here, however they were entered."""
    listed = list(event.sign_ups.exclude(state=State.CANCELLED, paid=""))
    if not listed:
        return
    free = by_people(row for row in listed if row.entrant_id is None)
    for entrant in arrivals:
        keys = keys_of(entrant)
        own = [row for row in listed if row.entrant_id == entrant.pk]
        alike = [row for row, people in free.items() if people <= keys]
        for row in sorted(alike, key=lambda row: (row.state != State.HERE, not row.booked)):
            people = free.pop(row)
            if sum(each.people for each in own) + row.people <= event.side_size and people <= keys:
                own.append(row)
                keys -= people
                _attach_to_entrant(row, entrant, people)
            elif row.state == State.EXPECTED and not row.paid:
                row.delete()  # a regular who also signed up
        if own:
            _settle_fee(entrant, own)
    event.sign_ups.filter(entrant__in=arrivals).update(state=State.HERE)


@requires_lock
def vacate(leaver: Entrant) -> None:
    """Free the place that a withdrawn entrant's sign-ups held."""
    leaver.sign_ups.update(state=State.EXPECTED)


def state_for(event: Event, people: int) -> str:
    """Return a new sign-up's state: in if there is room and nobody is waiting, else waiting."""
    room, queue = room_left(event), event.sign_ups.filter(state=State.WAITING)
    return State.IN if room is None or (people <= room and not queue.exists()) else State.WAITING


@requires_lock
def move_up(event: Event) -> None:
    """Give free places to those who are waiting.

    Strictly in order: a pair at the head of the list is not passed by someone alone.
    """
    if not (waiting := list(event.sign_ups.filter(state=State.WAITING))):
        return
    if is_over(event):
        return
    room = room_left(event)
    for row in waiting:
        if room is not None:
            if row.people > room:
                return
            room -= row.people
        row.state = State.IN
        row.save(update_fields=["state"])
        record(event, Action.MOVED_UP, by=UPCARD, about=row, who=row)


@requires_lock
def refresh_sign_up(row: SignUp) -> None:
    """Reload a sign-up, keeping its locked event. Refuse if it has been deleted."""
    if not SignUp.objects.filter(pk=row.pk).exists():
        raise Conflict("That name is no longer on the list.")
    event = row.event
    row.refresh_from_db()
    row.event = event


def _attach_to_entrant(row: SignUp, entrant: Entrant, people: set[str]) -> None:
    players = [p for p in entrant.players if {p.name_key, name_key(p.name)} & people]
    row.name = line_for(players, entrant.title if row.people == 2 or not players else "")
    row.entrant = entrant
    row.vouched = True
    row.arrived_at = row.arrived_at or timezone.now()
    row.save()


def _settle_fee(entrant: Entrant, own: list[SignUp]) -> None:
    """Make an entrant and its sign-ups agree on the fee.

    An entrant has paid when all of its people have.
    """
    if Entrant.objects.filter(pk=entrant.pk, paid=True).exists():
        entrant.sign_ups.filter(paid="").update(paid=SignUp.Paid.AHEAD)
    elif all(row.paid for row in own) and sum(r.people for r in own) == entrant.event.side_size:
        Entrant.objects.filter(pk=entrant.pk).update(paid=True)
