"""Services that set an event's prize rules and record who has paid."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, confirm_loss, refuse_if_stale
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.models import Entrant, Event, Payment
from league.play.checkin.queries.fees import Fee, fees_held, paid_entrants
from league.play.checkin.services import entries
from league.play.checkin.services.fees import set_fees
from league.play.events.queries.entrants import entrants_by_id, entrants_by_name
from league.text.history_actions import Action
from scoring.standings.named_prizes import NamedPrize, check_named, relabelled
from scoring.standings.prizes import PrizeRules
from scoring.wording import listed


def set_prizes(
    event: Event,
    rules: PrizeRules | None,
    *,
    paid: Collection[int],
    by: Actor,
    labels: Mapping[str, Collection[int]] = MappingProxyType({}),
) -> None:
    """Save the prize rules, who has paid, and who is in each prize category.

    `paid` holds the ids of all the entrants who have paid. Anyone new to it pays what they were
    shown as owing, which is the fee at the door once the event has one.

    `labels` holds the ids of all who are in a category, or who drew a prize, by its name.
    """
    with lock_and_refresh(event):
        _refuse_leagues(event)
        if event.entrants.filter(pk__in=paid).count() < len(set(paid)):
            raise Invalid("One of those who paid is not in this event.", "paid")
        refuse_if_stale(by, event.changes.filter(action=Action.PAID))
        entrants, were_paid = entrants_by_id(event), paid_entrants(event)
        before = {"rules": event.prizes, "paid": [entrants[pk] for pk in were_paid]}
        after = {"rules": rules, "paid": [entrants[pk] for pk in sorted(set(paid))]}
        record(event, Action.PRIZES, by=by, paid=len(set(paid)), before=before, after=after)
        _set_labels(event, labels)
        two_prices = event.prizes is not None and event.prizes.door_fee is not None
        tariff = Payment.Tariff.AT_THE_DOOR if two_prices else Payment.Tariff.AHEAD
        event.prizes = rules
        _take_fees(event, [entrants[pk] for pk in set(paid)], tariff, by)
        unticked = event.sign_ups.filter(entrant__in=set(were_paid).difference(paid))
        set_fees(event, list(unticked), "", by=by)
        if not rules:
            event.named_prizes = []
        event.save(update_fields=["prizes", "named_prizes"])


def name_prizes(
    event: Event,
    named: Sequence[NamedPrize],
    *,
    by: Actor,
    old_titles: Mapping[str, str] | None = None,
) -> None:
    """Replace the event's named prizes, which are given out in this order.

    `old_titles` holds each prize's old title by its new one, so that its ticks follow a rename.
    """
    check_named(named)
    with lock_and_refresh(event):
        _refuse_leagues(event)
        if list(named) != event.own_prizes:
            record(event, Action.NAMED_PRIZES, by=by, before=event.own_prizes, after=list(named))
            _move_labels(event, relabelled(event.own_prizes, named, old_titles), by)
            event.named_prizes = [prize.as_dict() for prize in named]
            event.prizes = event.prizes or PrizeRules(places=0)
            event.save(update_fields=["prizes", "named_prizes"])


def _refuse_leagues(event: Event) -> None:
    if event.is_league:
        raise Conflict("Prize lists are for club nights and pairs tournaments.")


def _take_fees(event: Event, entrants: Sequence[Entrant], tariff: str, by: Actor) -> None:
    """Take the fee from each of these entrants' people who has not paid it."""
    held = fees_held(event)
    rows = entries.rows_for(event, entrants)
    set_fees(event, [row for row in rows if not held.get(row.pk, Fee()).tariff], tariff, by=by)


def _move_labels(event: Event, moves: Mapping[str, str], by: Actor) -> None:
    """Rename the entrants' categories, asking first if any would be lost."""
    entrants = [entrant for entrant in entrants_by_name(event) if entrant.labels]
    ending = {p.label: p.asked for p in event.own_prizes if p.label and p.label not in moves}
    lost = [
        f"{asked}: {listed(holders)}."
        for label, asked in ending.items()
        if (holders := [entrant.name for entrant in entrants if label in entrant.labels])
    ]
    confirm_loss(by, lost)
    for entrant in entrants:
        entrant.labels = sorted({moves[label] for label in entrant.labels if label in moves})
    Entrant.objects.bulk_update(entrants, ["labels"], batch_size=200)


def _set_labels(event: Event, labels: Mapping[str, Collection[int]]) -> None:
    entrants, known = event.entrants.in_bulk(), {prize.label for prize in event.own_prizes}
    for name, holders in labels.items():
        label = name.casefold()
        if not label or label not in known:
            raise Invalid(f"No prize has a category called “{name[:60]}”.", "labels")
        if not entrants.keys() >= set(holders):
            raise Invalid(f"One of those in “{name}” is not in this event.", "labels")
        for pk, entrant in entrants.items():
            others = [own for own in entrant.labels if own != label]
            entrant.labels = sorted([*others, label] if pk in holders else others)
    if labels:
        Entrant.objects.bulk_update(entrants.values(), ["labels"], batch_size=200)
