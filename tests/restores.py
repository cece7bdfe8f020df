"""Steps for tests that replace the whole database. It must be SQLite, in no transaction."""

from django.test import Client

from league.accounts.services import accounts, members
from league.archives.services.restoring.replace import restore_backup
from league.models import Member

PASSWORD = "two bowers and an ace"


def restore(path, **options):
    """Restore a backup, and return what it says of access."""
    return restore_backup(path, name=path.name, **options).changes


def join(club, name, role="scorer", password=PASSWORD):
    invitation = members.find_invitation(members.invite(club, label=name, role=role))
    user = accounts.new_user(name=name, email=f"{name}@example.org", password=password)
    members.accept(invitation, user)
    return user


def remove(club, name):
    members.set_role(club.members.get(user__name=name), None)


def roles():
    return dict(Member.objects.values_list("user__name", "role"))


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client
