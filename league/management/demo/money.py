"""Simulated entries in the cash book."""

import datetime as dt

from league.cash_book import services as cash_book
from league.cash_book.queries.periods import midnight
from league.clubs.services.clubs import today
from league.management.demo.nights import BIRDS, BY
from league.models import Club, Payment
from league.money.payouts import settle_up

Kind = Payment.Kind
DUES = 1000
# How many days ago, the kind, the amount and the note.
ENTRIES = (
    (30, Kind.INCOME, 8450, "In the tin at the start (simulated)"),
    (14, Kind.RAFFLE, 2300, "Simulated raffle"),
    (7, Kind.EXPENSE, 1280, "New cards (simulated)"),
    (0, Kind.EXPENSE, 2000, "Hire of the room (simulated)"),
)


def simulate_cash_book(club: Club) -> None:
    """Record a raffle, expenses, dues that most have paid, and one debt."""
    now = today(club)
    for night in club.events.filter(date__lt=now, payments__isnull=False).distinct():
        if night.finished:
            settle_up(night, by=BY)
        # It was simulated just now, but its money belongs to its own evening.
        night.payments.update(at=midnight(club, night.date).replace(hour=19))
    for days_ago, kind, amount, note in ENTRIES:
        date = now - dt.timedelta(days=days_ago)
        cash_book.add_entry(club, kind, amount, note=note, date=date, by=BY)
    members = list(club.players.filter(full_name__in=BIRDS).values_list("pk", flat=True))[:6]
    cash_book.charge(club, members, DUES, "Simulated dues", by=BY)
    for member in members[:4]:
        cash_book.add_entry(club, Kind.DUES, DUES, player=member, by=BY)
    cash_book.charge(club, members[:1], 300, "Missed a night (simulated)", by=BY)
