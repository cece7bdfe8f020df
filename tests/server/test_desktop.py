"""Upcard with no window: stopping it, starting the demo, and starting only once."""

import sys

import pytest
from django.core.management import CommandError, call_command

from league.accounts.services import accounts
from league.models import Member, User
from league.server import desktop, installation, open_browser
from league.server.demo_process import demo
from tests.pages import Tab


@pytest.fixture
def stops(settings, monkeypatch):
    settings.DESKTOP, calls = True, []
    monkeypatch.setattr(desktop, "stop_soon", lambda: calls.append("stop"))
    return calls


def test_an_organiser_at_the_laptop_stops_it_after_a_question(stops, club, organiser):
    assert Tab(organiser, "/").page.find("a", href="/stop/").text == "Stop Upcard"
    question = Tab(organiser, "/stop/")
    assert stops == []
    assert "Upcard has stopped" in question.press("Stop Upcard").text
    assert stops == ["stop"]


@pytest.mark.parametrize("page", ["stop", "demo"])
def test_no_phone_scorer_or_stranger_may(stops, club, organiser, client, page):
    def status(sender, **where):
        return sender.post(f"/{page}/", {"form": page}, **where).status_code

    assert status(organiser, REMOTE_ADDR="192.168.1.9") == 404
    client.logout()
    assert status(client) == 302
    scorer = User.objects.create(email="scorer@example.org", name="Scorer")
    Member.objects.create(club=club, user=scorer, role="scorer")
    client.force_login(scorer)
    assert (status(client), "Stop Upcard" in Tab(client, "/").text) == (403, False)
    assert (stops, demo.link) == ([], None)


def test_the_first_page_offers_the_demo_a_restore_and_a_stop_only_on_a_laptop(
    stops, db, client, settings
):
    address, offers = f"/welcome/{accounts.issue_link(None)}/", ("Try the demo", "Stop Upcard")
    assert all(offer in Tab(client, address).text for offer in (*offers, "Restore a backup"))
    settings.PUBLIC_URL = "http://scores.example.org"
    assert not any(offer in Tab(client, address).text for offer in offers)


def test_a_demo_that_cannot_start_says_why(db, client, monkeypatch):
    failing = [sys.executable, "-c", "raise SystemExit('CommandError: The disk is full.')"]
    monkeypatch.setattr(installation, "own_command", lambda: failing)
    monkeypatch.setattr(demo, "link", None)
    Tab(client, "/demo/").press("Try the demo")
    demo.link.exception(30)
    assert "The demo could not start. The disk is full." in Tab(client, "/demo/?starting").text


def test_a_data_folder_is_claimed_once(tmp_path):
    assert (desktop.claim(tmp_path), desktop.claim(tmp_path)) == (True, False)


def test_a_new_version_does_not_open_an_old_one_that_is_running(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "port").write_text("8123")
    old = open_browser.Running(accounts.instance_mark(), version="")
    monkeypatch.setattr(open_browser, "running_on", lambda port: old)
    with pytest.raises(CommandError, match=r"Another version .* http://127.0.0.1:8123/"):
        call_command("serve", open=True)
