"""An event's prize list. Who has paid is private: only the pot is shown."""

from typing import Any

from league.models import Event
from league.queries.standings import Ledger
from scoring.standings.prizes import prize_list


def prizes_of(event: Event) -> dict[str, Any] | None:
    """Each group has its own pot, from its own entrants' fees."""
    if event.prizes is None:
        return None
    ledger, currency = Ledger(event), event.club.currency
    entrants, prizes, pot = ledger.entrants, [], 0
    for group, rows in ledger.rows().items():
        paid = sum(entrant.paid for entrant in entrants.values() if entrant.group == group)
        awarded = prize_list(event.prizes, rows, paid)
        pot += awarded.pot
        prizes += [
            {
                "title": f"{group}: {prize.title.lower()}" if group else prize.title,
                "winners": [entrants[winner].name for winner in prize.winners],
                "each": money(prize.each, currency) if prize.each else "",
                "detail": prize.detail,
            }
            for prize in awarded.prizes
        ]
    return {"pot": money(pot, currency) if pot else "", "prizes": prizes}


def money(hundredths: int, currency: str) -> str:
    return f"{currency}{hundredths // 100:,}.{hundredths % 100:02}"
