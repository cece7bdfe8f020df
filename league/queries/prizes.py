"""An event's prize list. Who has paid is for its organisers: the public see only the sums."""

from collections import Counter
from typing import Any

from league.models import Event, SignUp
from league.queries.standings import Ledger
from scoring.standings.prizes import share_out

SUMS = ("takings", "kept", "left_over")


def prizes_of(event: Event, *, private: bool = False) -> dict[str, Any] | None:
    """Each group has its own pot, from its own entrants' fees. Amounts are in hundredths."""
    if event.prizes is None:
        return None
    ledger, currency = Ledger(event), event.club.currency
    entrants, groups = ledger.entrants, ledger.rows() or {"": []}
    # Someone who paid and left may be in no group, and their fee goes to the first.
    first = next(iter(groups))
    takings: Counter[str] = Counter()
    for pk, amount in fees_paid(event).items():
        own = entrants[pk].group if pk in entrants else first
        takings[own if own in groups else first] += amount
    lists = {group: share_out(event.prizes, rows, takings[group]) for group, rows in groups.items()}
    pot, kept, left_over = (
        sum(getattr(each, part) for each in lists.values()) for part in ("pot", "kept", "left_over")
    )
    unpaid = {pk for pk, entrant in entrants.items() if event.prizes.fee and not entrant.paid}
    prizes = [
        {
            "title": f"{group}: {prize.title.lower()}" if group else prize.title,
            "winners": [entrants[winner].name for winner in prize.winners],
            "amount": prize.each,
            "each": money(prize.each, currency) if prize.each else "",
            "detail": prize.detail,
        }
        | ({"unpaid": [entrants[w].name for w in prize.winners if w in unpaid]} if private else {})
        for group, awarded in lists.items()
        for prize in awarded.prizes
    ]
    sums = dict(zip(SUMS, (pot + kept, kept, left_over), strict=True))
    return {"pot": money(pot, currency) if pot else "", "prizes": prizes, **sums}


def fees_paid(event: Event) -> Counter[int]:
    """By entrant, with 0 for those who paid and never came. One of a pair pays half."""
    paid: Counter[int] = Counter()
    if rules := event.prizes:
        for row in event.sign_ups.exclude(paid=""):
            fee = rules.fee if row.paid == SignUp.Paid.AHEAD else rules.at_the_door
            paid[row.entrant_id or 0] += fee * row.people // event.side_size
        for pk in event.entrants.filter(paid=True, sign_ups=None).values_list("pk", flat=True):
            paid[pk] += rules.fee
    return paid


def money(hundredths: int, currency: str) -> str:
    return f"{currency}{hundredths // 100:,}.{hundredths % 100:02}"
