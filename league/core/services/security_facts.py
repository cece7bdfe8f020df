"""Record the decisions about access and privacy that must outlive a restore.

A service calls `remember` after it changes a row's access or privacy, and `record` for what
leaves no row behind, such as a removal. A row's absence never counts as a decision.
`services.restoring` applies the facts to a restored database.
"""

import datetime as dt
import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.models import (
    Club,
    Event,
    Member,
    Player,
    Season,
    SecurityFact,
    SignUp,
    Table,
    Team,
    User,
)
from league.models.history import HAND_LINE
from league.models.journal import in_batches
from league.text.mentions import mention

Kind = SecurityFact.Kind
Decision = tuple[str, str, Any]  # a kind, a subject and a value
Remembered = User | Member | Club | Season | Event | Team | Table
TICK = dt.timedelta(microseconds=1)


def record(kind: str, subject: object, value: Any = True, *, renew: bool = False) -> None:
    """Store a decision, in the caller's transaction. A repeat is dated afresh only to `renew`."""
    now = timezone.now()
    fact, is_new = SecurityFact.objects.get_or_create(
        kind=kind, subject=str(subject), defaults={"value": value, "at": now}
    )
    if not is_new and (renew or fact.value != value):
        # It must outrank the one before, even if the clock has been put back.
        fact.value, fact.at, fact.is_baseline = value, max(now, fact.at + TICK), False
        fact.save()


def remember(*rows: Remembered) -> None:
    """Record the access and privacy that these rows have now."""
    decisions = [decision for row in rows for decision in decisions_about(row)]
    for batch in in_batches(decisions):
        wanted = {(kind, subject): value for kind, subject, value in batch}
        known = SecurityFact.objects.filter(
            kind__in={kind for kind, _ in wanted}, subject__in={subject for _, subject in wanted}
        )
        values = {(fact.kind, fact.subject): fact.value for fact in known}
        new = []
        for (kind, subject), value in wanted.items():
            if (kind, subject) not in values:
                new.append(SecurityFact(kind=kind, subject=subject, value=value, at=timezone.now()))
            elif values[kind, subject] != value:
                record(kind, subject, value)
        SecurityFact.objects.bulk_create(new, ignore_conflicts=True)


def record_role(member: Member, role: str | None) -> None:
    """Record a role. With none, it is a removal, of any earlier account at that address too."""
    record(Kind.ROLE, membership_subject(member), role, renew=True)
    if role is None:
        record(Kind.REMOVED_ADDRESS, address_subject(member), renew=True)


def record_merge(twin: Player, into: Player) -> None:
    """Record that two players are one, so that anonymising either covers both in a backup."""
    record(Kind.MERGED, twin.uid, str(into.uid))


def decisions_about(row: Remembered) -> Iterator[Decision]:
    match row:
        case User():
            columns = ("name", "email", "password", "is_host")
            yield Kind.ACCOUNT, str(row.uid), {name: getattr(row, name) for name in columns}
        case Member():
            yield Kind.ROLE, membership_subject(row), row.role
        case Club():
            privacy = {"audience": row.audience, "short_names": row.short_names}
            yield Kind.PRIVACY, str(row.uid), privacy
        case Team() | Table():
            yield Kind.LINK_KEY, str(row.uid), row.key
        case Season():
            yield Kind.PRIVACY, page_subject(row), {"published": row.published}
        case Event():
            subject = page_subject(row)
            yield Kind.PRIVACY, subject, {"published": row.published}
            if row.door_key:
                yield Kind.LINK_KEY, subject, row.door_key


def rows_of(clubs: QuerySet[Club]) -> Iterable[Remembered]:
    """Return all that has access or privacy of its own in these clubs."""
    return [
        *clubs,
        *Member.objects.filter(club__in=clubs).select_related("club", "user"),
        *Season.objects.filter(club__in=clubs).select_related("club"),
        *Event.objects.filter(club__in=clubs).select_related("club"),
        *Team.objects.filter(season__club__in=clubs),
        *Table.objects.filter(event__club__in=clubs),
    ]


def membership_subject(member: Member) -> str:
    return f"{member.club.uid}/{member.user.uid}"


def address_subject(member: Member) -> str:
    return f"{member.club.uid}/{hashlib.sha256(member.user.email.encode()).hexdigest()}"


def sign_up_subject(row: SignUp) -> str:
    return f"sign-up/{hashlib.sha256(row.key.encode()).hexdigest()}"


def page_subject(row: Season | Event) -> str:
    """Identify a season or an event by the instant of its first line of history.

    A slug is given out again after a deletion or a restore, and changes if it holds a hidden name.
    """
    lines = row.changes.all()
    if isinstance(row, Season):
        its_own = Q(season=row) | Q(about=mention("season", row.pk))
        lines = row.club.changes.filter(~HAND_LINE, its_own, event=None)
    first = lines.order_by("pk").values_list("at", flat=True).first()
    made = first.isoformat() if first else row.slug
    return f"{row.club.uid}/{row._meta.model_name}/{made}"
