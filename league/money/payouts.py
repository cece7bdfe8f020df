"""Services that record prizes handed over, fines collected and the tables' cups."""

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.payments import record_payment
from league.core.services.transactions import lock_and_refresh, refresh
from league.models import Event, Payment
from league.money.queries.accounts import Account, accounts_of
from league.money.queries.pots import Pot, cups_of
from league.money.queries.tournaments import stages_of
from league.text.history_actions import Action
from scoring.standings.named_prizes import MAX_AMOUNT
from scoring.wording import money


def settle_up(
    event: Event, *, by: Actor, entrant_id: int | None = None, expected: int | None = None
) -> list[Account]:
    """Record that one entrant, or everyone, has had their prizes and paid their fines.

    Only what is outstanding is recorded, so a repeat adds nothing. `expected` is what the sender
    was shown as due from the club, less what was due to it. Returns the accounts as they stood.
    """
    with lock_and_refresh(event):
        pot = Pot(_pot_holder(event))
        accounts = accounts_of(pot)
        if entrant_id is not None:
            (wanted,) = pot.tournament.by_entrant({entrant_id: 1})
            accounts = [account for account in accounts if account.entrant.pk == wanted]
            if not accounts:
                raise Invalid("That entrant is not in this event.", "entrant")
        accounts = [account for account in accounts if not account.is_settled]
        if accounts and expected not in (None, sum(account.due for account in accounts)):
            raise Conflict("The amounts have changed since you saw them. Nothing was recorded.")
        for account in accounts:
            _settle(pot.event, account, by)
        return accounts


def set_cups(event: Event, amount: int, *, by: Actor) -> None:
    """Record what the tables' cups held, as one sum. It replaces any sum entered before."""
    if not 0 <= amount <= MAX_AMOUNT:
        raise Invalid(f"The cups hold from 0 to {money(MAX_AMOUNT, event.club.currency)}.", "cups")
    with lock_and_refresh(event):
        before = cups_of(event)
        if amount == before:
            return
        holder, currency = _pot_holder(event), event.club.currency
        was, now = money(before, currency), money(amount, currency)
        record(holder, Action.CUPS, by=by, about="cups", before=was, after=now)
        Payment.objects.filter(event__in=stages_of(holder), kind=Payment.Kind.CUPS).delete()
        if amount:
            record_payment(Payment.Kind.CUPS, amount, by=by, club=holder.club, event=holder)


def _pot_holder(event: Event) -> Event:
    holder = event.pot_holder
    refresh(holder)
    if holder.prizes is None:
        raise Conflict("This event has no prizes or fines. Save some first.")
    return holder


def _settle(event: Event, account: Account, by: Actor) -> None:
    entrant = account.entrant
    for kind, action, amount in (
        (Payment.Kind.PAYOUT, Action.HANDED_OVER, account.to_hand_over),
        (Payment.Kind.FINES, Action.COLLECTED, account.to_collect),
    ):
        if amount:
            shown = money(amount, event.club.currency)
            record(event, action, by=by, about=entrant, who=entrant, amount=shown)
            record_payment(kind, amount, by=by, club=event.club, event=event, entrant=entrant)
