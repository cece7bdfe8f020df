"""An event's prize list, as the pages and the API give it.

The public see only sums, and only prizes that have been won. The rest is for organisers.
"""

from collections import Counter
from dataclasses import asdict
from typing import Any

from league.models import Event
from league.money.queries.accounts import accounts_of
from league.money.queries.pots import Pot
from league.play.checkin.queries.fees import fees_due, fees_paid
from scoring.standings.named_prizes import WonBy, games_played
from scoring.standings.prizes import Prize, PrizeList, Sum
from scoring.wording import counted, listed, money

# What a night's total does not tell.
_NEEDS = {
    WonBy.HIGHEST_GAME: "the card round by round",
    WonBy.WINS: "each table’s score",
    WonBy.LAST_LONER: "every hand",
}


def without_prizes(event: Event) -> dict[str, Any]:
    """Return the answer for an event that has no prize rules. The club keeps any fees."""
    lists = ("prizes", "added", "left_over_reasons", "jackpots", "notes")
    return {
        "pot": "",
        "final": event.finished,
        **{name: [] for name in lists},
        **dict.fromkeys(("takings", "fees", "kept", "kept_from_takings"), fees_paid(event).total()),
        **dict.fromkeys(("left_over", "fines", "stakes", "cups"), 0),
    }


def published_prizes(event: Event) -> dict[str, Any] | None:
    """Return the prize list for a public page, or None until the whole tournament is over."""
    found = prizes_of(event) if event.finished else None
    return found if found and found["final"] else None


def prizes_of(event: Event, *, private: bool = False) -> dict[str, Any] | None:
    """Return the prize list and the takings of the event's pot, or None if it has no prize rules.

    Amounts are in hundredths. With `private`, it has the prizes as they stand, and what each
    entrant owes.
    """
    if event.pot_holder.prizes is None:
        return None
    pot, currency = Pot(event), event.club.currency
    shows_private_stage = event.published and not all(s.published for s in pot.tournament.stages)
    is_final = pot.is_final and (private or not shows_private_stage)
    awarded = pot.prize_list
    if not (private or is_final):
        awarded = PrizeList(awarded.pot, awarded.kept, unspent=(Sum("Not yet won", awarded.pot),))
    found = {
        "pot": money(awarded.pot, currency) if awarded.pot else "",
        "final": is_final,
        "prizes": [_prize(pot, prize, currency) for prize in awarded.prizes],
        "takings": awarded.pot + awarded.kept,
        "kept": awarded.kept - sum(part.amount for part in awarded.added),
        "kept_from_takings": awarded.kept,
        "added": [asdict(part) for part in awarded.added],
        "left_over": awarded.left_over,
        "left_over_reasons": [asdict(part) for part in awarded.left_over_reasons],
        "jackpots": _jackpots(pot, awarded),
        "fees": pot.fees.total(),
        "fines": pot.fines,
        "stakes": pot.charges.stakes.total(),
        "cups": pot.cups,
        "notes": _notes(pot) if private or is_final else [],
    }
    if private:
        _add_private_parts(found, pot)
    return found


def _prize(pot: Pot, prize: Prize[int], currency: str) -> dict[str, Any]:
    title = prize.title
    if prize.group:
        is_own_wording = prize.named and not prize.named.preset
        title = f"{prize.group}: {title if is_own_wording else title.lower()}"
    return {
        "title": title,
        "winners": [pot.tournament.entrants[winner].name for winner in prize.winners],
        "amount": prize.each,
        "each": money(prize.each, currency) if prize.each else "",
        "detail": prize.detail,
    }


def _jackpots(pot: Pot, awarded: PrizeList[int]) -> list[dict[str, Any]]:
    """Return what each jackpot that has no winner holds, with this night's part."""
    won = {prize.title for prize in awarded.prizes}
    held = Counter[str]()
    for prize in pot.tournament.named:
        if prize.rolls_over and prize.title not in won:
            held[prize.title] = pot.jackpots.get(prize.title.casefold(), 0)
    for prize, amount in awarded.rolled:
        held[prize.title] += amount
    return [{"title": title, "amount": amount} for title, amount in (+held).items()]


def _notes(pot: Pot) -> list[str]:
    """Return what explains a list that differs from the table, or lacks a prize."""
    notes, tournament = [], pot.tournament
    for contest in tournament.contests.values():
        played = [row.tally.entrant for row in contest.rows if games_played(row)]
        unplaced = [pk for pk in played if pk in contest.claims.unplaced]
        if names := [tournament.entrants[pk].name for pk in unplaced]:
            notes.append(f"Not placed for prizes, after missing rounds: {listed(names)}.")
    cards = (card for ledger in tournament.ledgers.values() for card in ledger.played.cards)
    if any(card.total is not None for card in cards):
        notes += [
            f"A card’s total cannot win “{prize.title}”, which needs {_NEEDS[prize.won_by]}."
            for prize in tournament.named
            if prize.won_by in _NEEDS
        ]
    won = {prize.named for prize in pot.prize_list.prizes}
    for prize in tournament.named if pot.is_final else ():
        if prize not in won and prize.number is not None:
            notes.append(f"Nobody won “{prize.title}”. The hidden number was {prize.number}.")
    return notes


def _add_private_parts(found: dict[str, Any], pot: Pot) -> None:
    tournament = pot.tournament
    due = {pk: fee for stage in tournament.first_stages for pk, fee in fees_due(stage).items()}
    fees = Counter({pk: fee for pk, fee in due.items() if tournament.entrants[pk].ranked})
    if fees.total():
        owing = counted(len(+fees), pot.event.entrant_noun)
        found["notes"].append(
            f"The pot holds only the fees that are ticked as paid, on the Prizes page. "
            f"{money(fees.total(), pot.event.club.currency)} is still to come from {owing}."
        )
    for shown, prize in zip(found["prizes"], pot.prize_list.prizes, strict=True):
        shown["unpaid"] = [tournament.entrants[w].name for w in prize.winners if fees[w]]
    found["accounts"] = [
        {
            "id": own.entrant.pk,
            "name": own.entrant.name,
            "won": own.won,
            "fee": fees[own.entrant.pk],
            "fines": own.fines,
            "stakes": own.stakes,
            "paid_out": own.paid_out,
            "collected": own.collected,
            "balance": own.balance - fees[own.entrant.pk],
            "due": own.due,
            "to_hand_over": own.to_hand_over,
            "to_collect": own.to_collect,
            "event": own.entrant.event_id,
        }
        for own in accounts_of(pot)
    ]
    found["doubts"] = pot.charges.doubts + [
        f"“{prize.title}” has no hidden number yet, so nobody wins it."
        for prize in tournament.named
        if prize.has_number and prize.number is None
    ]
    if not any(entrant.players for entrant in tournament.entrants.values()):
        found["doubts"] += [
            f"No team has named its pairs, so nobody wins “{prize.title}”."
            for prize in tournament.named
            if prize.won_by is WonBy.TEAM_PAIR
        ]
