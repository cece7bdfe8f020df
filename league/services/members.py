"""Who may help to run a club."""

import datetime as dt
import secrets

from django.conf import settings
from django.utils import timezone

from league.models import Club, Invitation, Member, SignInLink, User
from league.services import accounts
from league.services.naming import clean_name
from league.services.refusals import Conflict
from league.services.writing import editing

INVITATION_LIFETIME = dt.timedelta(days=14)
OWNER = Member.Role.OWNER


def invite(club: Club, *, label: str, role: str) -> str:
    """The link's secret, which is shown once."""
    secret = secrets.token_urlsafe(24)
    with editing(club):
        club.invitations.filter(expires_at__lt=timezone.now()).delete()
        club.invitations.create(
            label=clean_name(label, "label"),
            role=role,
            digest=accounts.digest(secret),
            expires_at=timezone.now() + INVITATION_LIFETIME,
        )
    return secret


def find_invitation(secret: str) -> Invitation | None:
    unexpired = Invitation.objects.filter(expires_at__gt=timezone.now())
    return unexpired.filter(digest=accounts.digest(secret)).first()


def revoke_invitation(invitation: Invitation) -> None:
    with editing(invitation.club):
        invitation.delete()


def accept(invitation: Invitation, user: User) -> None:
    """`user` may be new, and not yet saved. Someone who is a member already never loses rights."""
    club = invitation.club
    with editing(club):
        if not club.invitations.filter(pk=invitation.pk).delete()[0]:
            raise Conflict("This invitation has been used, or revoked.")
        if user.pk is None:
            accounts.save_user(user)
        member, _ = club.members.get_or_create(user=user, defaults={"role": invitation.role})
        if not member.may(invitation.role):
            club.members.filter(pk=member.pk).update(role=invitation.role)
        # Another club's owner may hold one, and must not be able to follow them in here.
        SignInLink.objects.filter(user=user).delete()


def set_role(member: Member, role: str | None) -> None:
    """With no role, they are no longer a member."""
    club = member.club
    with editing(club):
        own = club.members.filter(pk=member.pk)
        if role != OWNER and not club.members.filter(role=OWNER).exclude(pk=member.pk).exists():
            raise Conflict("A club needs an owner. Make someone else one first.")
        if role is None:
            own.delete()
        else:
            own.update(role=role)


def password_link(member: Member, *, asked_by: User) -> str:
    """Whoever holds the link becomes that person, so it must open nothing that they do not own."""
    owned = asked_by.memberships.filter(role=OWNER).values("club")
    beyond = member.user.is_host or member.user.memberships.exclude(club__in=owned).exists()
    if beyond and not asked_by.is_host:
        raise Conflict(
            f"{member.user} has rights beyond your clubs. Whoever runs this Upcard can make the "
            "link, with “upcard link”."
        )
    return accounts.issue_link(member.user)


def may_add_clubs(user: User) -> bool:
    return bool(
        settings.OPEN_SIGN_UP or user.is_host or user.memberships.filter(role=OWNER).exists()
    )
