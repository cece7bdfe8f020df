"""A whole night with no account: started, found again, run, kept or expired."""

import datetime as dt

import pytest
from django.test import Client
from django.utils import timezone

from league.clubs.services import clubs
from league.guest_nights import services as guest_nights
from league.http.links import link
from league.models import Club, Event, Payment, Player
from league.play.casual import services as casual
from scoring import preset
from tests.nights import BY, night, settle, sheets, table
from tests.pages import Tab
from tests.world import routes

pytestmark = pytest.mark.django_db


def start(client, **typed):
    console = Tab(client, "/night/").press("Start, and seat round 1", **typed)
    return console, Event.objects.latest("pk")


def keep_page(client, event):
    return Tab(client, f"/night/{event.club.guest_key}/keep/")


def test_a_head_count_is_enough_to_seat_round_one(client):
    console, event = start(client, head_count=9, players="Ann\nBob")
    assert console.address == link("console", event)
    assert len(sheets(event)) == 2
    assert set(table(event)) == {"Ann", "Bob", *(f"Player {n}" for n in range(3, 10))}
    assert "unless kept" in console.text


def test_more_names_than_the_head_count_are_refused(client):
    page = Tab(client, "/night/").press("Start, and seat", head_count=1, players="Ann\nBob")
    assert "There are 2 names" in page.text
    assert not Club.objects.exists()


def test_it_takes_its_date_from_where_it_is_played(client):
    # At any hour, one of these is on another date than UTC.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        _, event = start(client, head_count=4, time_zone=zone)
        assert event.date == clubs.today(event.club)
        assert event.name.endswith(f"{event.date.day} {event.date:%B %Y}")


def test_the_device_finds_its_nights_and_games_again_and_no_other_does(client):
    _, event = start(client, head_count=4)
    pad = Tab(client, "/play/").press("Start scoring").address
    for address in ("/", "/night/", "/play/"):
        found = [a["href"] for a in Tab(client, address).page.select(".unkept a")]
        assert found == [pad, f"/night/{event.club.guest_key}/"]
        assert event.club.slug not in Client().get(address).text
        assert event.club.guest_key not in Client().get(address).text


def test_only_its_private_link_runs_it(client):
    _, event = start(client, head_count=4)
    other = Client()
    start(other, head_count=4)
    assert other.get(link("console", event)).url.startswith("/sign-in/")
    assert other.get(f"/t/{event.tables.get().key}/keep/").url.startswith("/sign-in/")
    public = other.get(event.get_absolute_url())
    assert "noindex" in public.text
    assert event.club.guest_key not in public.text
    assert Tab(other, f"/night/{event.club.guest_key}/").address == link("console", event)


def test_its_link_opens_nothing_of_a_club_but_the_night(client):
    _, event = start(client, head_count=4)
    keep, opened = f"/night/{event.club.guest_key}/keep/", set()
    for route in routes():
        if route.pattern.startswith("run/<slug:club>/") and "events/<slug" not in route.pattern:
            address = "/" + route.pattern.replace("<slug:club>", event.club.slug)
            while "<" in address:
                address = address[: address.index("<")] + "1" + address[address.index(">") + 1 :]
            if getattr(client.post(address), "url", "") != keep:
                opened.add(route.name)
    assert opened == {"club", "club-manifest", "tonight", "undo"}
    for name in ("notice", "repeat", "repeats"):
        assert client.post(link(name, event)).url == keep


def test_a_numbered_player_can_be_given_a_name(client):
    _, event = start(client, head_count=4)
    Tab(client, link("entrant", event, event.entrants.first().pk)).press("Save", name="Ann Smith")
    assert "Ann Smith" in table(event)


def test_keeping_it_in_a_club_joins_its_players_and_brings_its_money(client, organiser, club):
    night(club, ["Ann Smith", "Bob Jones"], drawn=0)
    clubs.update_club(club, short_names=True, by=BY)
    names = "Ann Smith\nCat Brown"
    _, event = start(client, head_count=4, players=names, fee="5", name="Cat Brown’s night")
    settle(sheets(event)[0], (10, 4))
    ids = list(event.entrants.values_list("pk", flat=True))
    Tab(client, link("prizes", event)).press("Save", paid=ids)
    totals, key = sorted(row["total"] for row in table(event).values()), event.club.guest_key

    console = keep_page(organiser, event).press("Keep it")

    casual.drop_expired()
    event = Event.objects.get(pk=event.pk)
    assert (console.address, list(Club.objects.all())) == (link("console", event), [club])
    assert sorted(row["total"] for row in table(event).values()) == totals
    today = f"{event.date.day} {event.date:%B %Y}"
    assert sorted(Player.objects.values_list("full_name", flat=True)) == [
        *("Ann Smith", "Bob Jones", "Cat Brown"),
        *(f"Player 3 ({today})", f"Player 4 ({today})"),
    ]
    assert sum(Payment.objects.filter(club=club).values_list("amount", flat=True)) == 2000
    assert "Ann S." in Tab(organiser, link("history", event)).text
    assert "Brown" not in client.get(event.get_absolute_url()).text + event.slug
    assert client.get(f"/night/{key}/").status_code == 404
    assert client.get(link("console", event)).url.startswith("/sign-in/")


def test_a_pot_says_why_it_is_empty_until_fees_are_ticked(client):
    _, event = start(client, head_count=4, fee="5")
    page = Tab(client, link("prizes", event))
    assert "is still to come from 4 players" in page.text
    page = page.press("Save", paid=list(event.entrants.values_list("pk", flat=True)))
    assert "still to come" not in page.text


def test_its_old_addresses_lead_to_the_kept_night_but_never_name_a_private_club(
    client, organiser, club
):
    _, old = start(client, head_count=4)
    private, totals = f"/night/{old.club.guest_key}/", link("totals", old)
    keep_page(organiser, old).press("Keep it")
    casual.drop_expired()
    event = Event.objects.get()
    assert organiser.get(private).url == link("console", event)
    assert organiser.get(totals).url == link("totals", event)
    assert organiser.post(totals).status_code == 404
    assert client.get(old.get_absolute_url()).url == event.get_absolute_url()
    assert event.get_absolute_url() in client.get(totals).text
    clubs.update_club(club, audience=Club.Audience.MEMBERS, by=BY)
    for address in (private, totals, old.get_absolute_url()):
        page = client.get(address).text
        assert "This night has moved" in page
        assert club.slug not in page
        assert club.name not in page


def test_a_visitor_in_britain_starts_on_the_british_rules(client):
    Tab(client, "/night/?time_zone=Europe/London").press("Start, and seat round 1", head_count=4)
    assert Event.objects.get().rules == preset("british")


def test_it_can_become_a_new_club_which_stays_unlisted(client, organiser, club):
    _, event = start(client, head_count=4, time_zone="Europe/London")
    keep_page(organiser, event).press("Keep it", name="The Swan")
    club = Event.objects.get(pk=event.pk).club
    assert (club.name, club.audience, club.currency) == ("The Swan", "unlisted", "£")
    assert (club.expires_at, club.members.get().role) == (None, "owner")


def test_a_program_can_start_one_and_keep_it(client, api, club):
    started = client.post("/api/v1/night/", {"head_count": 8}, "application/json").json()
    assert client.get(started["url"]).status_code == 200
    kept = api.post("/api/v1/club/kept-nights/", {"key": started["key"]}, format="json").json()
    assert club.events.get(pk=kept["id"]).entrants.count() == 8


def test_nights_expire_are_limited_and_can_be_turned_off(client, settings, monkeypatch):
    _, event = start(client, head_count=4)
    assert event.club.expires_at - timezone.now() > dt.timedelta(days=13)
    monkeypatch.setattr(guest_nights, "MAX_GUEST_NIGHTS", 1)
    assert "Too many nights" in start(client, head_count=4)[0].text
    Club.objects.update(expires_at=timezone.now())
    casual.drop_expired()
    assert not Event.objects.exists()
    settings.GUEST_NIGHTS = False
    assert client.get("/night/").status_code == 404
    assert "/night/" not in client.get("/").text
