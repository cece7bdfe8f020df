import pytest

from league.accounts.services import accounts
from league.clubs.services import clubs
from league.models import Club, User

OWNER = {
    "club": "The Crown",
    "name": "Owner",
    "email": "O@Example.org",
    "password": "right bower 9",
}
pytestmark = pytest.mark.django_db


def test_the_first_link_makes_the_owner_once(client):
    link, spare = (f"/welcome/{accounts.issue_link(None)}/" for _ in range(2))
    assert "Start a club night" in client.post(link, OWNER, follow=True).text
    client.logout()
    for used in (link, spare):
        assert client.post(used, {**OWNER, "email": "x@example.org"}).status_code == 404
    signing_in = {"username": "o@example.ORG", "password": OWNER["password"]}
    assert client.post("/sign-in/", signing_in).status_code == 302


def test_a_weak_password_is_refused_and_the_link_still_works(client):
    link = f"/welcome/{accounts.issue_link(None)}/"
    page = client.post(link, {**OWNER, "password": "password"}).text
    assert "too common" in page
    assert 'value="The Crown"' in page
    assert client.post(link, OWNER).status_code == 302


def test_the_first_owner_takes_a_club_that_a_command_made(client):
    clubs.club_called("The Crown")
    client.post(f"/welcome/{accounts.issue_link(None)}/", OWNER)
    assert Club.objects.get().members.get().user == User.objects.get()


def test_a_link_resets_a_lost_password(client, owner):
    client.post(f"/welcome/{accounts.issue_link(owner)}/", {"password": "left bower 10"})
    assert User.objects.get().check_password("left bower 10")
