"""The cash book's lines and totals, in hundredths. All of it is read from payments."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, Sum

from league.cash_book.queries.periods import Period, day_after, midnight
from league.core.queries.payments import NIGHT_KINDS, deleted_event_of, person_of, with_people
from league.models import Club, Event, Payment
from league.text.history_sentences import day


@dataclass(frozen=True)
class Entry:
    """One payment as it is shown. `at` is by the club's clock."""

    payment: Payment
    person: str
    at: dt.datetime

    @property
    def taken(self) -> int:
        return max(self.payment.signed_amount, 0)

    @property
    def paid_out(self) -> int:
        return max(-self.payment.signed_amount, 0)

    @property
    def is_of_a_night(self) -> bool:
        return self.payment.kind in NIGHT_KINDS

    @property
    def has_time(self) -> bool:
        """Whether its time of day is known. A typed date, or an earlier version, gives none."""
        return self.is_of_a_night and bool(self.payment.taken_by)

    @property
    def purpose(self) -> str:
        """The night that it belongs to, or else what was typed, or else its kind."""
        payment = self.payment
        if payment.event:
            return payment.event.name
        if self.is_of_a_night:
            return deleted_event_of(payment) or "A deleted event"
        return payment.note or payment.get_kind_display()


@dataclass
class Line:
    """A whole night, or one other payment. `balance` is what the club held after it."""

    entries: list[Entry]
    balance: int = 0

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @property
    def event(self) -> Event | None:
        return self.first.payment.event

    @property
    def date(self) -> dt.date:
        """The night's own date, kept within the days on which its money changed hands."""
        earliest, latest = self.first.at.date(), self.entries[-1].at.date()
        return min(max(self.event.date, earliest), latest) if self.event else latest

    @property
    def title(self) -> str:
        return self.first.purpose

    @property
    def detail(self) -> str:
        """What the title and the date leave unsaid."""
        if self.event:
            notes = [] if self.event.date == self.date else [f"For {day(self.event.date)}"]
            if self.awaits_payouts:
                notes.append("No prizes handed over")
            return " · ".join(notes)
        if self.first.is_of_a_night:
            return "Deleted"
        kind = self.first.payment.get_kind_display() if self.first.payment.note else ""
        return " · ".join(filter(None, [self.first.person, kind]))

    @property
    def awaits_payouts(self) -> bool:
        """Whether a finished night has prizes for places, and none is recorded as paid."""
        event = self.event
        if not (event and event.finished and event.prizes and event.prizes.places):
            return False
        if any(entry.payment.kind == Payment.Kind.PAYOUT for entry in self.entries):
            return False
        return not event.payments.filter(kind=Payment.Kind.PAYOUT).exists()  # in another period

    @property
    def taken(self) -> int:
        return sum(entry.taken for entry in self.entries)

    @property
    def paid_out(self) -> int:
        return sum(entry.paid_out for entry in self.entries)


@dataclass(frozen=True)
class Book:
    """The cash book for a period."""

    period: Period
    brought_forward: int
    lines: list[Line]

    @property
    def taken(self) -> int:
        return sum(line.taken for line in self.lines)

    @property
    def paid_out(self) -> int:
        return sum(line.paid_out for line in self.lines)

    @property
    def carried_forward(self) -> int:
        return self.brought_forward + self.taken - self.paid_out

    @property
    def by_kind(self) -> list[tuple[Payment.Kind, int]]:
        """The total of each kind of payment that occurs. Money out is below zero."""
        totals = Counter[str]()
        for line in self.lines:
            for entry in line.entries:
                totals[entry.payment.kind] += entry.payment.signed_amount
        found = [(kind, totals[kind]) for kind in Payment.Kind if totals[kind]]
        return sorted(found, key=lambda pair: pair[1] < 0)


def cash_book(club: Club, period: Period) -> Book:
    """Return the period's lines, oldest first. Money counts on the day that it changed hands."""
    start, end = midnight(club, period.start), day_after(club, period.end)
    groups = defaultdict(list)
    for entry in entries_of(club, club.payments.filter(at__gte=start, at__lt=end)):
        groups[_line_key(entry)].append(entry)
    lines = sorted(map(Line, groups.values()), key=lambda line: line.date)
    balance = brought_forward = net_total(club.payments.filter(at__lt=start))
    for line in lines:
        balance += line.taken - line.paid_out
        line.balance = balance
    return Book(period, brought_forward, lines)


def line_holding(payment: Payment) -> Line:
    """Return the whole line that a payment is part of, whatever the dates of the rest."""
    club = payment.club
    (own,) = entries_of(club, club.payments.filter(pk=payment.pk))
    entries = entries_of(club, club.payments.filter(event=payment.event_id))
    return Line([entry for entry in entries if _line_key(entry) == _line_key(own)])


def net_total(payments: QuerySet[Payment]) -> int:
    """Return the money in less the money out."""
    totals = payments.order_by().values_list("kind").annotate(total=Sum("amount"))
    return sum(-total if kind in Payment.OUTGOING else total for kind, total in totals)


def entries_of(club: Club, payments: QuerySet[Payment]) -> list[Entry]:
    """Return the payments in order of time, without those who were let in for nothing."""
    zone = ZoneInfo(club.time_zone)
    payments = payments.exclude(amount=0).order_by("at", "pk").prefetch_related("event")
    return [
        Entry(payment, person_of(payment), payment.at.astimezone(zone))
        for payment in with_people(payments)
    ]


def _line_key(entry: Entry) -> tuple[str, object]:
    if entry.payment.event_id:
        return "event", entry.payment.event_id
    return ("deleted", entry.purpose) if entry.is_of_a_night else ("payment", entry.payment.pk)
