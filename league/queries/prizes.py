"""An event's prize list. Who has paid is for its organisers: the public see only the sums."""

from collections import Counter
from typing import Any

from league.models import Event
from league.queries.standings import Ledger
from scoring.standings.prizes import prize_list

SUMS = ("takings", "kept", "left_over")


def prizes_of(event: Event, *, private: bool = False) -> dict[str, Any] | None:
    """Each group has its own pot, from its own entrants' fees. Amounts are in hundredths."""
    if event.prizes is None:
        return None
    ledger, currency = Ledger(event), event.club.currency
    entrants, groups = ledger.entrants, ledger.rows() or {"": []}
    # Someone who paid and left may be in no group, and their fee goes to the first.
    first = next(iter(groups))
    paid = Counter(e.group if e.group in groups else first for e in entrants.values() if e.paid)
    lists = {group: prize_list(event.prizes, rows, paid[group]) for group, rows in groups.items()}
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


def money(hundredths: int, currency: str) -> str:
    return f"{currency}{hundredths // 100:,}.{hundredths % 100:02}"
