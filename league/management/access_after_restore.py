"""A backup takes the scores back in time. It must not let back in anyone who was put out since."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet

from league.models import (
    ApiToken,
    Change,
    Club,
    Event,
    Invitation,
    Letter,
    MailStop,
    Member,
    SignInLink,
    Table,
    Team,
    User,
)
from league.services import backups


def keep_out_the_removed(alias: str) -> list[str]:
    """Mend the backup that is open as `alias`, and return what whoever restores it should know."""
    SignInLink.objects.using(alias).all().delete()
    Letter.objects.using(alias).update(**Letter.SPENT)  # those that were waiting have gone since
    if _is_an_earlier_copy(alias):
        _mail(alias)
        return [*_credentials(alias), *_members(alias), *_passwords_and_links(alias)]
    tokens = ApiToken.objects.using(alias).select_related("club")
    return [
        "Sign-ins and links are as they were in the backup: revoke again any that were revoked.",
        *(f"{token.described} of {token.club} works." for token in tokens),
    ]


def _is_an_earlier_copy(alias: str) -> bool:
    """Of the database that it replaces, which was then first migrated at the same instant."""
    if not (backups.are_taken() and Path(connection.settings_dict["NAME"]).exists()):
        return False
    first = MigrationRecorder.Migration.objects.filter(app="league").order_by("pk")
    latest = Change.objects.values_list("at")
    try:
        same = first.values_list("applied").first() == first.using(alias).values_list("applied")[0]
        return same and (latest.using(alias).first() or ()) <= (latest.first() or ())
    except DatabaseError:
        return False


def _still_here(rows: QuerySet[Any], alias: str) -> QuerySet[Any]:
    """A club that was deleted comes back whole."""
    return rows.using(alias).filter(club__in=list(Club.objects.values_list("pk", flat=True)))


def _credentials(alias: str) -> Iterator[str]:
    for model in (ApiToken, Invitation):
        standing = list(model.objects.values_list("digest", flat=True))
        for credential in _still_here(model.objects.exclude(digest__in=standing), alias):
            credential.delete()
            yield f"{credential.described} was revoked or used since, and stays so."


def _mail(alias: str) -> None:
    """Nobody is sent anything twice, or after they have stopped it."""
    with suppress(DatabaseError):  # a database from before there was mail
        letters, stops = list(Letter.objects.all()), list(MailStop.objects.all())
        Letter.objects.using(alias).all().delete()
        Letter.objects.using(alias).bulk_create(letters)
        MailStop.objects.using(alias).all().delete()
        MailStop.objects.using(alias).bulk_create(stops)
        Letter.objects.using(alias).update(**Letter.SPENT)


def _members(alias: str) -> Iterator[str]:
    roles = {(club, user): role for club, user, role in Member.objects.values_list(*_MEMBERSHIP)}
    for member in _still_here(Member.objects.all(), alias):
        role = roles.get((member.club_id, member.user_id))
        if role is None:
            member.delete()
            yield f"{member.user} was removed from {member.club} since, and stays out."
        elif role != member.role:
            member.role = role
            member.save()
    # Whoever owns a club now may have joined since, and it must not be left with nobody.
    clubs = list(Club.objects.using(alias).values_list("pk", flat=True))
    for owner in Member.objects.filter(role=Member.Role.OWNER, club__in=clubs):
        person = User.objects.filter(pk=owner.user_id).values(*_PERSON).get()
        user, _ = User.objects.using(alias).get_or_create(pk=owner.user_id, defaults=person)
        members = Member.objects.using(alias)
        members.get_or_create({"role": owner.role}, club_id=owner.club_id, user=user)


def _passwords_and_links(alias: str) -> Iterator[str]:
    for user in User.objects.values("pk", "password"):
        User.objects.using(alias).filter(pk=user["pk"]).update(password=user["password"])
    for model, column in ((Table, "key"), (Team, "key"), (Event, "door_key")):
        keys = dict(model.objects.values_list("pk", column))
        for pk, key in model.objects.using(alias).values_list("pk", column):
            if keys.get(pk, key) != key:
                model.objects.using(alias).filter(pk=pk).update(**{column: keys[pk]})
    yield "Passwords, table codes and captains’ links stay as they are now."


_MEMBERSHIP = ("club", "user", "role")
_PERSON = ("email", "name", "password", "is_host")
