import datetime as dt

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from league.accounts.services import accounts, members
from league.clubs.services import clubs
from league.models import Member, SignInLink, User

MEMBERS, INVITATIONS = "/api/v1/members/", "/api/v1/invitations/"
KIT = {"label": "Kit", "role": "organiser"}


def token_of(user, club):
    secret = accounts.issue_token(club, f"{user}’s", made_by=user)
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def join(club, name, role):
    user = User.objects.create(email=f"{name.lower()}@example.org", name=name)
    return Member.objects.create(club=club, user=user, role=role)


@pytest.fixture
def owners(owner, club):
    return token_of(owner, club)


@pytest.fixture
def helper(club):
    return join(club, "Hal", "scorer")


def test_a_member_is_listed_promoted_and_removed(owners, helper, club):
    listed = {"id": helper.pk, "name": "Hal", "email": "hal@example.org", "role": "scorer"}
    path = f"{MEMBERS}{helper.pk}/"
    assert owners.get(MEMBERS).json()[0] == listed
    assert owners.put(path, {"role": "host"}).status_code == 400
    assert owners.put(path, {"role": "organiser"}).json() == listed | {"role": "organiser"}
    assert club.changes.get(action="role").by == "API (Owner’s)"
    assert [owners.delete(path).status_code for _ in range(2)] == [204, 404]


def test_an_invitation_is_shown_once_and_lets_one_person_in(owners, client, club, owner):
    made, again = (
        owners.post(INVITATIONS, KIT, headers={"Idempotency-Key": "kit"}) for _ in range(2)
    )
    assert (made.status_code, made["Cache-Control"]) == (201, "no-store")
    shown = made.json()
    assert again.json() == shown
    url = shown.pop("url")
    assert owners.get(INVITATIONS).json() == [shown]
    assert club.invitations.get().made_by == owner
    client.post(url, {"name": "Kit", "email": "kit@example.org", "password": "two bowers"})
    assert club.members.get(user__name="Kit").role == "organiser"
    assert owners.get(INVITATIONS).json() == []


def test_a_revoked_or_lapsed_invitation_is_not_listed(owners, client, club):
    made, _ = (owners.post(INVITATIONS, KIT).json() for _ in range(2))
    assert owners.delete(f"{INVITATIONS}{made['id']}/").status_code == 204
    assert client.get(made["url"]).status_code == 404
    club.invitations.update(expires_at=timezone.now() - dt.timedelta(seconds=1))
    assert owners.get(INVITATIONS).json() == []


def test_only_a_token_from_one_of_the_clubs_owners_is_let_in(api, club, helper):
    members.invite(club, **KIT)
    one, invitation = f"{MEMBERS}{helper.pk}/", f"{INVITATIONS}{club.invitations.get().pk}/"
    clubs.create_club("The Globe", owner=helper.user)
    rival = token_of(helper.user, helper.user.memberships.get(role="owner").club)
    own = [("put", one), ("delete", one), ("post", f"{one}password-link/"), ("delete", invitation)]
    lists = [("get", MEMBERS), ("get", INVITATIONS), ("post", INVITATIONS)]

    def statuses(caller, calls):
        return {getattr(caller, method)(path, KIT).status_code for method, path in calls}

    assert statuses(APIClient(), own + lists) == {401}
    assert statuses(api, own + lists) == {403}  # as `upcard token` makes it
    assert statuses(token_of(helper.user, club), own + lists) == {403}
    assert statuses(rival, own) == {404}
    assert (len(rival.get(MEMBERS).json()), rival.get(INVITATIONS).json()) == (1, [])


def test_a_password_link_lets_its_member_choose_again(owners, helper, client, owner):
    url = owners.post(f"{MEMBERS}{helper.pk}/password-link/").json()["url"]
    assert SignInLink.objects.get().made_by == owner
    client.post(url, {"password": "two bowers"})
    assert User.objects.get(name="Hal").check_password("two bowers")


def test_not_even_the_hosts_token_gets_a_link_that_opens_more_than_its_club(
    owners, helper, owner, club
):
    User.objects.filter(pk=owner.pk).update(is_host=True)
    globe = clubs.create_club("The Globe", owner=owner)
    Member.objects.create(club=globe, user=helper.user, role="scorer")
    globe.members.filter(user=owner).delete()
    for member in club.members.all():
        assert owners.post(f"{MEMBERS}{member.pk}/password-link/").status_code == 409
    assert not SignInLink.objects.exists()


def test_an_owner_goes_with_all_that_their_token_made_once_that_is_agreed(owners, club, owner):
    path = f"{MEMBERS}{club.members.get().pk}/"
    assert "needs an owner" in owners.delete(path).json()["detail"]
    join(club, "Ida", "owner")
    owners.post(INVITATIONS, KIT)
    asked = owners.put(path, {"role": "scorer"})
    assert asked.status_code == 409
    assert asked.json()["consequences"] == ["The invitation for Kit.", "The API token “Owner’s”."]
    assert club.members.get(user=owner).role == "owner"
    agreed = {"Upcard-Agreed": asked.json()["agreed"]}
    assert owners.put(path, {"role": "scorer"}, headers=agreed).json()["role"] == "scorer"
    assert (owners.get(MEMBERS).status_code, club.invitations.count()) == (401, 0)


def test_a_role_that_has_changed_since_it_was_read_is_left_alone(owners, helper):
    seen = {"Upcard-Seen": owners.get(MEMBERS)["Upcard-Seen"]}
    members.set_role(helper, "organiser")
    assert owners.delete(f"{MEMBERS}{helper.pk}/", headers=seen).status_code == 409
