"""A night's fees, and the rules for its prizes."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from league.history.actions import Action
from league.models import Entrant, Event, SignUp
from league.services.actors import refuse_if_stale
from league.services.history import record
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing
from scoring.standings.named_prizes import NamedPrize, check_named
from scoring.standings.prizes import PrizeRules


def set_prizes(
    event: Event,
    rules: PrizeRules | None,
    *,
    paid: Collection[int],
    by: str,
    labels: Mapping[str, Collection[int]] = MappingProxyType({}),
) -> None:
    """`paid` holds the ids of all the entrants who have.

    `labels` holds those of all who are in a category, or who drew a prize, by its name.
    """
    with editing(event):
        _refuse_leagues(event)
        if event.entrants.filter(pk__in=paid).count() < len(set(paid)):
            raise Invalid("One of those who paid is not in this event.", "paid")
        refuse_if_stale(by, event.changes.filter(action=Action.PAID))
        before = {"rules": event.prizes, "paid": list(event.entrants.filter(paid=True))}
        after = {"rules": rules, "paid": list(event.entrants.filter(pk__in=paid))}
        record(event, Action.PRIZES, by=by, paid=len(set(paid)), before=before, after=after)
        _set_labels(event, labels)
        event.prizes, event.named_prizes = rules, event.named_prizes if rules else []
        event.save(update_fields=["prizes", "named_prizes"])
        listed = event.sign_ups.exclude(entrant=None)
        listed.filter(entrant__paid=True).exclude(entrant__in=paid).update(paid="")
        listed.filter(entrant__in=paid, paid="").update(paid=SignUp.Paid.AHEAD)
        event.entrants.update(paid=False)
        event.entrants.filter(pk__in=paid).update(paid=True)


def name_prizes(event: Event, named: Sequence[NamedPrize], *, by: str) -> None:
    """The whole list, in the order that they are given out."""
    check_named(named)
    with editing(event):
        _refuse_leagues(event)
        if list(named) != event.own_prizes:
            record(event, Action.NAMED_PRIZES, by=by, before=event.own_prizes, after=list(named))
            event.named_prizes = [prize.as_dict() for prize in named]
            event.prizes = event.prizes or PrizeRules(places=0)
            event.save(update_fields=["prizes", "named_prizes"])


def _refuse_leagues(event: Event) -> None:
    if event.league:
        raise Conflict("Prize lists are for club nights and pairs tournaments.")


def _set_labels(event: Event, labels: Mapping[str, Collection[int]]) -> None:
    entrants, known = event.entrants.in_bulk(), {prize.label for prize in event.own_prizes}
    for name, holders in labels.items():
        if not (label := name.casefold()) or label not in known:
            raise Invalid(f"No prize has a category called “{name[:60]}”.", "labels")
        if not entrants.keys() >= set(holders):
            raise Invalid(f"One of those in “{name}” is not in this event.", "labels")
        for pk, entrant in entrants.items():
            others = [own for own in entrant.labels if own != label]
            entrant.labels = sorted(others + [label] * (pk in holders))
    Entrant.objects.bulk_update(entrants.values() if labels else (), ["labels"], batch_size=200)
