"""A night's fees, and the rules for its prizes."""

from collections.abc import Collection

from league.history.actions import Action
from league.models import Event, SignUp
from league.services.actors import refuse_if_stale
from league.services.history import record
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing
from scoring.standings.prizes import PrizeRules


def set_prizes(event: Event, rules: PrizeRules | None, *, paid: Collection[int], by: str) -> None:
    """`paid` holds the ids of all the entrants who have."""
    with editing(event):
        if event.league:
            raise Conflict("Prize lists are for club nights and pairs tournaments.")
        if event.entrants.filter(pk__in=paid).count() < len(set(paid)):
            raise Invalid("One of those who paid is not in this event.", "paid")
        refuse_if_stale(by, event.changes.filter(action=Action.PAID))
        before = {"rules": event.prizes, "paid": list(event.entrants.filter(paid=True))}
        after = {"rules": rules, "paid": list(event.entrants.filter(pk__in=paid))}
        record(event, Action.PRIZES, by=by, paid=len(set(paid)), before=before, after=after)
        event.prizes = rules
        event.save(update_fields=["prizes"])
        listed = event.sign_ups.exclude(entrant=None)
        listed.filter(entrant__paid=True).exclude(entrant__in=paid).update(paid="")
        listed.filter(entrant__in=paid, paid="").update(paid=SignUp.Paid.AHEAD)
        event.entrants.update(paid=False)
        event.entrants.filter(pk__in=paid).update(paid=True)
