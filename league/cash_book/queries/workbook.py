"""The cash book as a workbook. Amounts are numbers, with the currency in their headings."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from league.cash_book.queries.balances import balances
from league.cash_book.queries.book import Book, cash_book
from league.cash_book.queries.periods import Period, day_after, local_day, midnight
from league.models import Club
from league.money.queries.pots import jackpots_held
from league.readers.export import to_workbook

Row = list[Any]


def workbook(club: Club, period: Period) -> tuple[bytes, str]:
    """Return the xlsx file for a period, and its name."""
    book = cash_book(club, period)
    sheets = {
        "Cash book": list(_lines(club, book)),
        "Payments": list(_payments(club, book)),
        "Charges": list(_charges(club, period)),
        "Balances": list(_balances(club, period)),
    }
    if jackpots := jackpots_held(club):
        rows = [[title, *_units(amount)] for title, amount in jackpots.items()]
        sheets["Jackpots"] = [["Jackpot", *_headings(club, "Holds now")], *rows]
    dates = period.year or f"{period.start}-to-{period.end}"
    return to_workbook(sheets), f"{club.slug}-cash-book-{dates}.xlsx"


def _lines(club: Club, book: Book) -> Iterator[Row]:
    yield ["Date", "What", "Detail", *_headings(club, "In", "Out", "Balance")]
    yield [book.period.start, "Brought forward", "", None, None, *_units(book.brought_forward)]
    for line in book.lines:
        yield [line.date, line.title, line.detail, *_units(line.taken, line.paid_out, line.balance)]
    totals = _units(book.taken, book.paid_out, book.carried_forward)
    yield [book.period.end, "Totals, and carried forward", "", *totals]


def _payments(club: Club, book: Book) -> Iterator[Row]:
    yield ["Date", "Time", "What", "Kind", "Person", "Recorded by", *_headings(club, "In", "Out")]
    entries = [entry for line in book.lines for entry in line.entries]
    for entry in sorted(entries, key=lambda entry: entry.at):
        yield [
            entry.at.date(),
            f"{entry.at:%H:%M}" if entry.has_time else "",
            entry.purpose,
            entry.payment.get_kind_display(),
            entry.person,
            entry.payment.taken_by,
            *_units(entry.taken, entry.paid_out),
        ]


def _charges(club: Club, period: Period) -> Iterator[Row]:
    yield ["Date", "Member", "What", "Season", *_headings(club, "Amount")]
    start, end = midnight(club, period.start), day_after(club, period.end)
    charges = club.charges.filter(at__gte=start, at__lt=end).select_related("player", "season")
    for charge in charges.order_by("at", "pk"):
        season = charge.season.name if charge.season else ""
        date = local_day(club, charge.at)
        yield [date, charge.player.full_name, charge.note, season, *_units(charge.amount)]


def _balances(club: Club, period: Period) -> Iterator[Row]:
    yield ["Member", *_headings(club, "Charged", "Paid", f"Owes at {period.end}")]
    for balance in balances(club, period.end):
        yield [balance.player.full_name, *_units(balance.charged, balance.paid, balance.owes)]


def _headings(club: Club, *names: str) -> list[str]:
    return [f"{name} ({club.currency})" for name in names]


def _units(*hundredths: int) -> list[Decimal]:
    return [Decimal(amount).scaleb(-2) for amount in hundredths]
