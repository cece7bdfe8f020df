"""Read, from one database, all that must outlive its replacement. Nothing here writes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session
from django.utils import timezone

from league.archives.services.restoring.access import Access, read_access
from league.clubs.services.players import is_anonymous
from league.core.services.security_facts import TICK, Decision, Kind, decisions_about, rows_of
from league.models import Change, Club, OutgoingEmail, Player, SecurityFact, Unsubscribe, User

Facts = dict[tuple[str, str], SecurityFact]  # by kind and subject


@dataclass(frozen=True)
class Snapshot:
    """What must outlive a database. The defaults describe one that is empty or unreadable."""

    facts: Facts = field(default_factory=dict)
    access: Access = field(default_factory=Access)
    user_uids: dict[str, str] = field(default_factory=dict)  # by id, as a session has it
    sessions: list[Session] = field(default_factory=list)
    emails: list[OutgoingEmail] = field(default_factory=list)


def take() -> Snapshot:
    return Snapshot(
        facts=current_facts(),
        access=read_access(),
        user_uids=user_uids(),
        sessions=list(Session.objects.filter(expire_date__gt=timezone.now())),
        emails=list(OutgoingEmail.objects.all()),
    )


def user_uids() -> dict[str, str]:
    return {str(pk): str(uid) for pk, uid in User.objects.values_list("pk", "uid")}


def recorded_facts() -> Facts:
    return {(fact.kind, fact.subject): fact for fact in SecurityFact.objects.all()}


def current_facts() -> Facts:
    """Return the recorded facts, brought up to date with the rows as they stand.

    So a change counts even if no service recorded it: an undo, say, or one before an upgrade.
    """
    facts = recorded_facts()
    as_of = Change.objects.values_list("at", flat=True).first() or timezone.now()
    for kind, subject, value in list(_standing_decisions(facts)):
        fact = facts.get((kind, subject))
        if fact is None:
            facts[kind, subject] = SecurityFact(
                kind=kind, subject=subject, value=value, at=as_of, is_baseline=True
            )
        elif fact.value != value:
            fact.value, fact.at, fact.is_baseline = value, max(as_of, fact.at + TICK), False
    return facts


def _standing_decisions(recorded: Facts) -> Iterator[Decision]:
    clubs = Club.objects.filter(expires_at=None)
    for row in (*User.objects.all(), *rows_of(clubs)):
        yield from decisions_about(row)
    for recipient in Unsubscribe.objects.values_list("recipient", flat=True):
        yield Kind.UNSUBSCRIBED, recipient, True
    for player in Player.objects.filter(club__in=clubs):
        uid = str(player.uid)
        if is_anonymous(player) or (Kind.ANONYMISED, uid) in recorded:
            yield Kind.ANONYMISED, uid, is_anonymous(player)
        if (Kind.MERGED, uid) in recorded:  # and yet here they are, so the merge was undone
            yield Kind.MERGED, uid, None
