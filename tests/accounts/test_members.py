import logging
import re

import pytest
from django.test import Client

from league.accounts.services import accounts, members
from league.clubs.services import clubs
from league.core.errors import Conflict
from league.http.links import link
from league.models import Member, User
from league.server.logs import WithoutSecrets
from tests.nights import night, sheets

PERSON = {"name": "Sam", "email": "Sam@example.org", "password": "left bower 9"}


def invitation(organiser, club, role="scorer"):
    page = organiser.post(link("members", club), {"label": "Sam", "role": role})
    return re.search(r"/join/[\w-]+/", page.text)[0]


def sign_in(password, username="sam@example.org", **more):
    return (
        Client().post("/sign-in/", {"username": username, "password": password}, **more).status_code
    )


def test_an_invitation_works_once_and_one_person_can_be_in_two_clubs(
    club, owner, organiser, client
):
    first = invitation(organiser, club)
    client.post(first, PERSON)
    assert Client().get(first).status_code == 404
    client.post(invitation(organiser, clubs.create_club("The Globe", owner=owner), "organiser"))
    roles = Member.objects.filter(user__email="sam@example.org").values_list("club__name", "role")
    assert set(roles) == {("The Crown", "scorer"), ("The Globe", "organiser")}


def test_a_revoked_invitation_opens_nothing(club, organiser, client):
    path = invitation(organiser, club)
    organiser.post(link("revoke-invitation", club, club.invitations.get().pk))
    assert client.post(path, PERSON).status_code == 404


def test_an_invitation_cannot_take_over_an_address_that_is_in_use(club, organiser, client):
    page = client.post(invitation(organiser, club), PERSON | {"email": "OWNER@example.org"})
    assert "Someone already signs in with that address" in page.text
    assert club.invitations.exists()


def test_a_club_keeps_its_last_owner(club):
    with pytest.raises(Conflict, match="needs an owner"):
        members.set_role(club.members.get(), "scorer")


def test_an_owner_resets_a_password_only_for_someone_wholly_in_their_clubs(club, organiser, client):
    client.post(invitation(organiser, club), PERSON)
    sam = club.members.get(role="scorer")
    page = organiser.post(link("change-member", club, sam.pk), {"step": "password"})
    Client().post(re.search(r"/welcome/[\w-]+/", page.text)[0], {"password": "a new one 77"})
    assert sign_in("a new one 77") == 302
    clubs.create_club("Sam’s own", owner=sam.user)
    page = organiser.post(link("change-member", club, sam.pk), {"step": "password"}, follow=True)
    assert "rights beyond your clubs" in page.text


def test_open_sign_up_is_a_setting(club, client, settings):
    assert client.post("/sign-up/", PERSON | {"club": "New"}).status_code == 404
    settings.OPEN_SIGN_UP = True
    client.post("/sign-up/", PERSON | {"club": "New"})
    user = User.objects.get(email="sam@example.org")
    assert (user.memberships.get().role, user.is_host) == ("owner", False)


def test_guessing_one_password_locks_out_nobody_else_in_the_pub(db):
    for email in ("sam@example.org", "pat@example.org"):
        accounts.new_user(**PERSON | {"email": email}).save()
    assert [sign_in("wrong", "SAM@example.org") for _ in range(10)][-2:] == [200, 429]
    assert sign_in(PERSON["password"]) == 429
    assert sign_in(PERSON["password"], "pat@example.org") == 302
    assert sign_in(PERSON["password"], REMOTE_ADDR="192.0.2.7") == 302


def test_one_tables_flood_of_writes_holds_up_no_other_table(club, client):
    noisy, quiet = (f"/t/{sheet.game.table.key}/sync/" for sheet in sheets(night(club, 8)))
    statuses = [client.post(noisy, "nonsense", "application/json").status_code for _ in range(241)]
    assert statuses[-2:] == [400, 429]
    assert client.post(quiet, {"writes": []}, "application/json").status_code == 200


def test_a_body_past_the_limit_is_refused_unread(api, client):
    answer = api.post("/api/v1/events/", {"name": "x" * 1_000_000})
    assert (answer.status_code, "1 MB" in answer.json()["detail"]) == (413, True)
    assert client.post("/sign-in/", {"username": "x" * 1_000_000}).status_code == 413


def test_the_log_holds_no_link_token_or_password(club):
    token = accounts.issue_token(club, "Tests")
    said = f"/t/k3y-_/sync/ /team/k3y/ /welcome/k3y/ /join/k3y/ {token} redis://:k3y@localhost/0"
    line = WithoutSecrets().format(logging.makeLogRecord({"msg": said}))
    assert line == "/t/…/sync/ /team/…/ /welcome/…/ /join/…/ upcard_… redis://…@localhost/0"
