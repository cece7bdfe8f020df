"""Drawing partners by lot for round 1, and parting them again if that round is taken back."""

from league.clubs.services.deletion import forget_rulings
from league.core.errors import Conflict
from league.core.services.actors import Actor, confirm_loss
from league.core.services.transactions import requires_lock
from league.models import Event
from league.play.checkin.queries.people import People
from league.play.checkin.queries.sides import awaits_partner_draw, drawn_entrant_ids, sides_by_lot
from league.play.events.services import entrants
from league.play.events.services.planning import replan
from league.play.rounds.services.rounds import discard_drafts
from league.text.history_actions import Action
from scoring.wording import listed


@requires_lock
def draw_partners(event: Event, *, by: Actor) -> bool:
    """Make sides of those who are here, if partners are drawn. Return whether any side changed.

    A preview's sides stay for as long as the same people are here.
    """
    if not awaits_partner_draw(event):
        return False
    people = People(event)
    drawn, lot = drawn_entrant_ids(people), sides_by_lot(people)
    chosen = [e for pk, e in people.entrants.items() if pk not in drawn and not e.withdrawn]
    if len(chosen) + len(lot.entrants) < 2:
        raise Conflict(f"It takes at least {2 * event.side_size} players to draw partners.")
    standing = {frozenset(people.entrants[pk].players) for pk in drawn}
    if standing == {frozenset(entrant.players) for entrant in lot.entrants}:
        return False
    if lot.left_over:
        left_out = (
            f"{listed(lot.left_over)} arrived last, and would have nobody to play with. "
            "Add someone, or go ahead without them."
        )
        confirm_loss(by, [left_out], "The numbers do not work out")
    part_drawn_sides(event)
    entrants.enter(event, lot.entrants, by=by, action=Action.PARTNERS_DRAWN)
    return True


@requires_lock
def part_drawn_sides(event: Event) -> None:
    """Delete the sides that the lot made, unless play has begun. Each person keeps their fee."""
    if not (awaits_partner_draw(event) and (drawn := drawn_entrant_ids(People(event)))):
        return
    sides = event.entrants.filter(pk__in=drawn)
    if ruled_on := sides.filter(adjustments__superseded=None, adjustments__isnull=False).first():
        raise Conflict(f"Partners would be drawn again. First cancel the ruling on {ruled_on}.")
    discard_drafts(event)
    forget_rulings(sides)
    event.sign_ups.filter(entrant__in=drawn).update(entrant=None)
    sides.delete()
    replan(event)
