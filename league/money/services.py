"""Services that set an event's prize rules and record who has paid."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, confirm_loss, refuse_if_stale
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.models import Entrant, Event, SignUp
from league.play.checkin.services import door, waiting_list
from league.play.events.queries.entrants import entrants_by_name
from league.text.history_actions import Action
from league.text.names import name_key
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
        before = {"rules": event.prizes, "paid": list(event.entrants.filter(paid=True))}
        after = {"rules": rules, "paid": list(event.entrants.filter(pk__in=paid))}
        record(event, Action.PRIZES, by=by, paid=len(set(paid)), before=before, after=after)
        _set_labels(event, labels)
        _take_fees(event, paid)
        event.prizes = rules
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


def _take_fees(event: Event, paid: Collection[int]) -> None:
    """Mark exactly these entrants as paid.

    Which price was paid is stored on a sign-up, so whoever lacks one gets one.
    """
    two_prices = event.prizes is not None and event.prizes.door_fee is not None
    for entrant in event.entrants.filter(pk__in=paid, paid=False):
        rows = list(entrant.sign_ups.all())
        if two_prices and not rows:
            door.row_for(entrant)
        elif rows and sum(row.people for row in rows) < event.side_size:
            people = waiting_list.people_of(rows[0])
            partner = [p for p in entrant.players if not {p.name_key, name_key(p.name)} & people]
            name = waiting_list.line_for(partner, "" if partner else entrant.title)
            event.sign_ups.create(
                name=name, people=1, state=rows[0].state, vouched=True, entrant=entrant
            )
    event.sign_ups.filter(entrant__paid=True).exclude(entrant__in=paid).update(paid="")
    when = SignUp.Paid.AT_THE_DOOR if two_prices else SignUp.Paid.AHEAD
    event.sign_ups.filter(entrant__in=paid, paid="").update(paid=when)
    event.entrants.update(paid=False)
    event.entrants.filter(pk__in=paid).update(paid=True)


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
