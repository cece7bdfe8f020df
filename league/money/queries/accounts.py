"""What each entrant is owed or owes: the prize list and the fines, less what has changed hands."""

from collections import Counter
from dataclasses import dataclass

from league.models import Entrant, Payment
from league.money.queries.pots import Pot
from league.text.names import name_key


@dataclass(frozen=True, slots=True)
class Account:
    """One entrant's money, in hundredths.

    `won` is as things stand, and `payable` is the part that no later game can change. Neither
    includes a donated prize, which does not pass through the club's cash.
    """

    entrant: Entrant
    won: int
    payable: int
    fines: int
    stakes: int
    paid_out: int
    collected: int

    @property
    def balance(self) -> int:
        """What the club would owe if the event ended as it stands."""
        return self.due + self.won - self.payable

    @property
    def due(self) -> int:
        """What the club should hand over now. Below zero, it should collect."""
        return self.payable - self.paid_out - (self.fines + self.stakes - self.collected)

    @property
    def to_hand_over(self) -> int:
        """The prizes that are outstanding, or more if too much was collected."""
        return max(self.payable - self.paid_out, self.due, 0)

    @property
    def to_collect(self) -> int:
        """The fines and stakes that are outstanding, and any prize that a correction took away."""
        return self.to_hand_over - self.due

    @property
    def is_settled(self) -> bool:
        return not (self.to_hand_over or self.to_collect)


def accounts_of(pot: Pot) -> list[Account]:
    """Return every entrant's account, by name."""
    won, payable = Counter[int](), Counter[int]()
    for prize in pot.prize_list.prizes:
        if not prize.is_donated:
            won.update(dict.fromkeys(prize.winners, prize.each))
            payable.update(dict.fromkeys(prize.winners, prize.each if pot.is_won(prize) else 0))
    paid_out, collected = pot.recorded(Payment.Kind.PAYOUT), pot.recorded(Payment.Kind.FINES)
    if not pot.is_final:  # reopening a night asks for no prize back
        payable |= paid_out
    fines, stakes = pot.charges.fines, pot.charges.stakes
    accounts = [
        Account(entrant, won[pk], payable[pk], fines[pk], stakes[pk], paid_out[pk], collected[pk])
        for pk, entrant in pot.tournament.entrants.items()
    ]
    return sorted(accounts, key=lambda account: name_key(account.entrant.name))
