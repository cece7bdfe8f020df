"""An event's prize list. Who has paid is for its organisers: the public see only the sums."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from league.models import Event
from league.money.queries.charges import Charges, charges_of, lone_makers
from league.play.checkin.queries.fees import fees_due, fees_paid, paid_entrants
from league.play.standings.queries.standings import Ledger
from league.text.names import name_key
from scoring.standings.named_prizes import Claims, WonBy
from scoring.standings.prizes import PrizeList, PrizeRules, share_out
from scoring.wording import money

SUMS = ("takings", "kept", "left_over")
SOURCES = ("fees", "fines", "stakes")


def prizes_of(event: Event, *, private: bool = False) -> dict[str, Any] | None:
    """Return the event's prize list and takings, or None if it has no prize rules.

    Amounts are in hundredths. What each entrant owes is included only if `private` is set.
    """
    if event.prizes is None:
        return None
    ledger, currency = Ledger(event), event.club.currency
    entrants = ledger.entrants
    fees = fees_paid(event)
    charges = charges_of(ledger, event.prizes)
    lists = _by_group(ledger, event.prizes, fees, charges)
    pot, kept, left_over = (
        sum(getattr(each, part) for each in lists.values()) for part in ("pot", "kept", "left_over")
    )
    has_fee = event.prizes.fee or event.prizes.door_fee
    unpaid = entrants.keys() - paid_entrants(event) if has_fee and private else set()
    own = {prize.title for prize in event.own_prizes}

    def title(group: str, words: str) -> str:
        return f"{group}: {words if words in own else words.lower()}" if group else words

    prizes = [
        {
            "title": title(group, prize.title),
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
    sums |= {"fees": fees.total(), "fines": charges.fines.total(), "stakes": charges.stakes.total()}
    found = {"pot": money(pot, currency) if pot else "", "prizes": prizes, **sums}
    if private:
        found |= {
            "accounts": _accounts(ledger, lists.values(), charges),
            "doubts": charges.doubts,
        }
    return found


def _by_group(
    ledger: Ledger, rules: PrizeRules, fees: Counter[int], charges: Charges
) -> dict[str, PrizeList[int]]:
    """Return each group's prize list.

    Each group has its own pots, from its own entrants, and an equal part of any sum kept.
    """
    groups, named = ledger.rows() or {"": []}, ledger.event.own_prizes
    first = next(iter(groups))

    def total_for(group: str, amounts: Counter[int]) -> int:
        """Return the group's part of the amounts.

        Someone who paid and left may be in no group, and their money goes to the first.
        """
        homes = {pk: e.group for pk, e in ledger.entrants.items() if e.group in groups}
        return sum(amount for pk, amount in amounts.items() if homes.get(pk, first) == group)

    by_order = any(prize.won_by is WonBy.LAST_LONER for prize in named)
    labels = {pk: entrant.labels for pk, entrant in ledger.entrants.items()}
    claims = Claims(labels, lone_makers(ledger) if by_order else ())
    return {
        group: share_out(
            rules.but(kept_sum=(rules.kept_sum + index) // len(groups)),
            rows,
            total_for(group, fees),
            fines=total_for(group, charges.fines),
            stakes=total_for(group, charges.stakes),
            named=named,
            claims=claims,
        )
        for index, (group, rows) in enumerate(groups.items())
    }


def _accounts(
    ledger: Ledger, lists: Iterable[PrizeList[int]], charges: Charges
) -> list[dict[str, Any]]:
    """Return what each entrant has won and has yet to pay.

    A balance below zero is owed to the club.
    """
    due, won = fees_due(ledger.event), Counter[int]()
    for prize_list in lists:
        for prize in prize_list.prizes:
            won.update(dict.fromkeys(prize.winners, prize.each))
    accounts = []
    for entrant in sorted(ledger.entrants.values(), key=lambda entrant: name_key(entrant.name)):
        pk = entrant.pk
        owed = {
            "fee": due[pk] if entrant.ranked else 0,
            "fines": charges.fines[pk],
            "stakes": charges.stakes[pk],
        }
        balance = won[pk] - sum(owed.values())
        accounts.append(
            {"id": pk, "name": entrant.name, "won": won[pk], **owed, "balance": balance}
        )
    return accounts
