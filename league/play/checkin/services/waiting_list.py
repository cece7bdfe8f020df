"""The waiting list, which keeps sign-ups within the cap."""

from collections.abc import Iterable

from league.core.errors import Conflict
from league.core.services.actors import UPCARD
from league.core.services.history import mention_of, record
from league.core.services.transactions import requires_lock
from league.models import Event, SignUp
from league.play.checkin.queries.notices import is_over, room_left
from league.play.checkin.queries.people import grouped
from league.text.history_actions import Action
from league.text.mentions import Marked

State = SignUp.State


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
    for party in grouped((row.party, row) for row in waiting).values():
        if room is not None:
            room -= len(party)
            if room < 0:
                return
        event.sign_ups.filter(pk__in=[row.pk for row in party]).update(state=State.IN)
        record(event, Action.MOVED_UP, by=UPCARD, about=party[0], who=mentions_of(party))


def mentions_of(rows: Iterable[SignUp]) -> Marked:
    """Return these people as a line of history names them."""
    return Marked(" & ".join(map(mention_of, rows)))


@requires_lock
def refresh_sign_up(row: SignUp) -> None:
    """Reload a sign-up, keeping its locked event. Refuse if it has been deleted."""
    if not SignUp.objects.filter(pk=row.pk).exists():
        raise Conflict("That name is no longer on the list.")
    event = row.event
    row.refresh_from_db()
    row.event = event
