"""What each member owes the club: what they were charged, less the dues that they paid."""

import datetime as dt
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from league.cash_book.queries.periods import day_after, local_day
from league.models import Charge, Club, Payment, Player


class Balance(NamedTuple):
    player: Player
    charged: int
    paid: int

    @property
    def owes(self) -> int:
        """Below zero if they have paid more than they were charged."""
        return self.charged - self.paid

    @property
    def credit(self) -> int:
        return -self.owes


class StatementLine(NamedTuple):
    """A charge or a payment on one member's account."""

    date: dt.date
    row: Charge | Payment

    @property
    def is_charge(self) -> bool:
        return isinstance(self.row, Charge)


def balances(club: Club, until: dt.date | None = None) -> list[Balance]:
    """Return the balance of everyone who was charged or paid dues, by name, now or at a date."""
    charges, dues = club.charges.all(), club.payments.filter(kind=Payment.Kind.DUES)
    if until:
        end = day_after(club, until)
        charges, dues = charges.filter(at__lt=end), dues.filter(at__lt=end)
    charged, paid = _by_player(charges), _by_player(dues)
    return [
        Balance(player, charged.get(player.pk, 0), paid.get(player.pk, 0))
        for player in club.players.all()
        if player.pk in charged or player.pk in paid
    ]


def balance_of(player: Player) -> Balance:
    charged, paid = _by_player(player.charges.all()), _by_player(_dues_of(player))
    return Balance(player, charged.get(player.pk, 0), paid.get(player.pk, 0))


def statement(player: Player) -> list[StatementLine]:
    """Return a member's charges and dues, oldest first."""
    rows: list[Charge | Payment] = [*player.charges.select_related("season"), *_dues_of(player)]
    rows.sort(key=lambda row: row.at)
    return [StatementLine(local_day(player.club, row.at), row) for row in rows]


def _dues_of(player: Player) -> QuerySet[Payment]:
    return player.payments.filter(kind=Payment.Kind.DUES)


def _by_player(rows: QuerySet[Charge] | QuerySet[Payment]) -> dict[int, int]:
    return dict(rows.order_by().values_list("player").annotate(total=Sum("amount")))
