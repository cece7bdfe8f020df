"""Checking in a typed list of people, at an event whose partners are drawn by lot."""

from collections.abc import Sequence

from django.utils import timezone

from league.clubs.services.players import players_called
from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.naming import people_in, refuse_twins
from league.core.services.transactions import requires_lock
from league.limits import MAX_SIGN_UPS
from league.models import Event, SignUp
from league.play.checkin.queries.people import People
from league.text.history_actions import Action

State = SignUp.State


@requires_lock
def check_in_names(event: Event, lines: Sequence[str], *, by: Actor) -> None:
    """Mark these people as here, each on their own. A line like “Ann & Bob” is two of them."""
    names = [name for line in lines for name in people_in(line) or [line]]
    players = players_called(event.club, names)
    refuse_twins((player.full_name for player in players), "players")
    people, arrivals = People(event), []
    for player in players:
        row = next(iter(people.rows_of(player)), SignUp(event=event, player=player))
        if not (people.entered_as(row) or (row.state == State.HERE and row.is_vouched_for)):
            row.name, row.player, row.state = "", player, State.HERE
            row.arrived_at = row.arrived_at or timezone.now()
            arrivals.append(row)
    if not arrivals:
        return
    if event.finished:
        raise Conflict(f"{event} has finished. Reopen it to add anyone.")
    listed, new = [row for row in arrivals if row.pk], [row for row in arrivals if not row.pk]
    if len(people.rows) + len(new) > MAX_SIGN_UPS:
        raise Invalid(f"An event’s list holds at most {MAX_SIGN_UPS:,} names.", "players")
    for row in listed:
        row.save()
    SignUp.objects.bulk_create(new)
    record(event, Action.ARRIVED, by=by, who=arrivals)
