"""Say who can get in to a database's clubs, and how that differs from another's."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils import timezone

from league.models import ApiToken, Club, Invitation, Member, User


class Right(NamedTuple):
    holder: str
    level: str


@dataclass(frozen=True)
class Access:
    """Who can get in to a database's clubs.

    Each is keyed by uids or by a digest, which mean the same in any database.
    """

    clubs: dict[str, str] = field(default_factory=dict)
    private_clubs: frozenset[str] = frozenset()
    rights: dict[str, Right] = field(default_factory=dict)
    credentials: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class AccessChanges:
    """Who loses and gains access by a restore, as sentences."""

    losses: list[str]
    gains: list[str]

    @property
    def lines(self) -> list[str]:
        return [*self.losses, *self.gains]


def read_access() -> Access:
    clubs = Club.objects.filter(expires_at=None)
    rights = {}
    for host in User.objects.filter(is_host=True):
        rights[str(host.uid)] = Right(f"{host} ({host.email})", "the host of this Upcard")
    for member in Member.objects.select_related("club", "user"):
        user, club = member.user, member.club
        article = "a" if member.role == Member.Role.SCORER else "an"
        level = f"{article} {member.role} of {club}"
        rights[f"{club.uid}/{user.uid}"] = Right(f"{user} ({user.email})", level)
    tokens = ApiToken.objects.select_related("club")
    invitations = Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("club")
    credentials: list[ApiToken | Invitation] = [*tokens, *invitations]
    return Access(
        clubs={str(club.uid): club.name for club in clubs},
        private_clubs=frozenset(str(club.uid) for club in clubs if club.is_private),
        rights=rights,
        credentials={each.digest: f"{each.described}, in {each.club}," for each in credentials},
    )


def compare(before: Access, after: Access) -> AccessChanges:
    losses, gains = [], []
    for uid in before.clubs.keys() - after.clubs.keys():
        losses.append(f"{before.clubs[uid]} is not in the backup, so the whole club goes.")
    for uid in after.clubs.keys() - before.clubs.keys():
        private = ", as a private club" if uid in after.private_clubs else ""
        gains.append(f"{after.clubs[uid]} comes back{private}.")
    for key in before.rights.keys() - after.rights.keys():
        losses.append(f"{before.rights[key].holder} is no longer {before.rights[key].level}.")
    for key in after.rights.keys() - before.rights.keys():
        gains.append(f"{after.rights[key].holder} becomes {after.rights[key].level}.")
    for key in before.rights.keys() & after.rights.keys():
        if (was := before.rights[key]) != (now := after.rights[key]):
            gains.append(f"{was.holder}, {was.level}, becomes {now.holder}, {now.level}.")
    for digest in before.credentials.keys() - after.credentials.keys():
        losses.append(f"{before.credentials[digest]} stops working.")
    for digest in after.credentials.keys() - before.credentials.keys():
        gains.append(f"{after.credentials[digest]} works again.")
    return AccessChanges(sorted(losses), sorted(gains))
