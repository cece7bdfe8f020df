"""Mail, as a real SMTP server on loopback receives it."""

import datetime as dt
import re
from dataclasses import replace
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.core.cache import cache
from django.test import Client

from league.clubs.services import clubs
from league.core.services import job_runner
from league.corrections.services import anonymising, undo
from league.http.links import link
from league.models import Event, Job, OutgoingEmail, SignUp, Team
from league.notifications import services as notifications
from league.play.checkin.services import sign_ups
from league.play.events.services import events
from league.play.rounds.queries.fixtures import team_details
from league.play.rounds.services import rounds
from league.pub_leagues.services import matches, seasons, teams
from league.stages.services.cups import start_cup
from league.text.history_actions import Action
from scoring import preset
from tests import nights
from tests.nights import BY, add_players, draw_next
from tests.pages import Tab
from tests.running import free_port
from tests.seasons import fixture, result, season_of


class Postbox:
    def __init__(self):
        self.received, self.refusals = [], []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        if self.refusals:
            return self.refusals.pop(0)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def take(self):
        """Each new letter's address and text."""
        Job.objects.update(not_before=None)
        job_runner.run_due_jobs()
        new, self.received = self.received, []
        return [(letter["To"], " ".join(letter.get_content().split())) for letter in new]


@pytest.fixture
def post(settings, db):
    server = Controller(box := Postbox(), hostname="127.0.0.1", port=free_port())
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "http://scores.example.org"
    settings.EMAIL_BACKEND = "league.mail.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield box
    server.stop()


@pytest.fixture
def night(club):
    rules = preset("progressive")
    wanted = {"rules": rules, "planned_rounds": 3, "places": 1, "sign_up_open": True}
    return events.create_event(club, name="Friday", by=BY, **wanted)


def path_in(text, start):
    return re.search(rf"http://scores\.example\.org(/{start}/\S+)", text)[1]


def test_a_sign_up_gets_its_link_and_hears_when_it_is_off_the_waiting_list(post, night, client):
    first = sign_ups.sign_up(night, "Ann", "01632 960001", by=BY)
    sign_ups.sign_up(night, "Zoë", "text me, or zoe@example.org", by=BY)
    [(to, text)] = post.take()
    assert (to, text.startswith("You are on the waiting list for Friday")) == (
        "zoe@example.org",
        True,
    )
    assert "Zoë" in client.get(path_in(text, "signed-up")).text

    for _ in range(2):
        sign_ups.cancel(first, by=BY)
    [(to, text)] = post.take()
    assert text.startswith("You are off the waiting list")
    assert {(letter.to, letter.body) for letter in OutgoingEmail.objects.all()} == {("", "")}


def test_a_corrected_address_gets_the_link_but_that_is_no_way_to_write_to_many(post, night):
    row = sign_ups.sign_up(night, "Ann", "ann@exmaple.org", by=BY)
    for name in ("ann", "anne", "bob", "cat"):
        sign_ups.change(row, contact=f"{name}@example.org", by=sign_ups.the_person())
    sent = dict(post.take())
    assert list(sent) == ["ann@exmaple.org", "ann@example.org", "anne@example.org"]
    assert row.key in sent["ann@example.org"]


def test_a_busy_server_is_tried_again_and_the_letter_goes_once(post, night):
    post.refusals = ["451 Try later"] * 5
    sign_ups.sign_up(night, "Ann", "ann@example.org", by=BY)
    assert [len(post.take()) for _ in range(8)] == [0, 0, 0, 0, 0, 1, 0, 0]


def test_a_letter_that_is_refused_for_good_is_given_up_and_shown(post, night, client, organiser):
    post.refusals = ["550 5.1.1 No"]
    sign_ups.sign_up(night, "Ann", "ann@example.org", by=BY)
    assert post.take() + post.take() == []
    assert client.get("/healthz").json()["jobs_failed"] == 1
    assert "have not been told" in Tab(organiser, link("console", night)).text
    told = Tab(organiser, link("unsent-messages", night.club)).text
    assert "refused this" in told
    assert "Ann: ann@example.org" in told


def test_people_can_stop_their_mail_and_start_it_again(post, night):
    first, visitor = sign_ups.sign_up(night, "Ann", by=BY), Client(enforce_csrf_checks=True)
    sign_ups.sign_up(night, "Bob", "bob@example.org", by=BY)
    stop = path_in(post.take()[0][1], "mail")
    assert "Stop my mail" in visitor.get(stop).text
    assert visitor.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    sign_ups.cancel(first, by=BY)
    assert post.take() == []
    Tab(visitor, stop).press("Start my mail again")
    sign_ups.sign_up(night, "Robert", "BOB@example.org", by=BY)
    assert len(post.take()) == 1
    assert visitor.get(stop.replace("/mail/", "/mail/0")).status_code == 404


def test_anonymising_takes_back_a_letter_that_has_not_gone(post, night, club):
    sign_ups.sign_up(night, "Ann", "ann@example.org", by=BY)
    anonymising.anonymise(add_players(club, ["Ann"])[0], by=BY)
    assert post.take() == []


def test_a_lost_password_is_reset_by_mail_and_strangers_learn_nothing(post, owner, client):
    page = Tab(client, "/lost-password/")
    told = [page.press("Send me a link", email=to).text for to in (owner.email, "x@example.org")]
    page.press("Send me a link", email=owner.email)
    assert told[0] == told[1]
    [(to, text)] = post.take()
    Tab(client, path_in(text, "welcome")).press("Save and sign in", password="a new one 99")
    owner.refresh_from_db()
    assert (to, owner.check_password("a new one 99")) == (owner.email, True)


def test_an_invitation_sent_twice_goes_once(post, club, organiser, client):
    page = Tab(organiser, link("members", club))
    for _ in range(2):
        page.press("Make the link", label="Bob", email="bob@example.org")
    [(_, text)] = post.take()
    assert "Join The Crown" in client.get(path_in(text, "join")).text


@pytest.fixture
def winter(club):
    """Its first night was three days ago."""
    season = season_of(club, "ABCD", starts_on=clubs.today(club) - dt.timedelta(days=3))
    for team in Team.objects.all():
        Team.objects.filter(pk=team.pk).update(email=f"{team.name.lower()}@example.org")
    return season


def first_night(season):
    return list(season.events.get().rounds.get(number=1).matches.all())


def test_captains_whose_card_is_missing_are_reminded_once(post, winter, client):
    played, missing = first_night(winter)
    result(played.home.name, played.away.name, 6, 3)
    for _ in range(2):
        cache.clear()
        notifications.chase_cards()
    sent = dict(post.take())
    assert sent.keys() == {missing.home.team.email, missing.away.team.email}
    assert OutgoingEmail.objects.count() == 2
    assert str(missing) in Tab(client, path_in(sent[missing.home.team.email], "team")).text


def test_both_captains_hear_of_a_moved_match(post, winter, club):
    day = clubs.today(club) + dt.timedelta(days=2)
    for _ in range(2):
        matches.reschedule(fixture("A", "B"), day, by=BY)
    sent = post.take()
    assert sorted(to for to, _ in sent) == ["a@example.org", "b@example.org"]
    assert f"has moved to {day.day} {day:%B %Y}" in sent[0][1]


def test_without_mail_there_is_a_text_to_copy(night, winter, organiser):
    first = sign_ups.sign_up(night, "Ann", by=BY)
    row = sign_ups.sign_up(night, "Bob", "bob@example.org", by=BY)
    sign_ups.cancel(first, by=BY)
    text = Tab(organiser, link("listed-sign-up", night, row.pk)).text
    assert "You are off the waiting list" in text
    assert SignUp.objects.get(pk=row.pk).key in text
    matches.reschedule(match := fixture("A", "B"), None, by=BY)
    assert "is postponed" in Tab(organiser, link("match", match.event, match.pk)).text
    assert (OutgoingEmail.objects.count(), organiser.get("/lost-password/").status_code) == (0, 404)


def test_a_week_off_gives_each_captain_one_message_with_all_their_matches(post, winter, club):
    second_week = winter.events.get().rounds.get(number=2).date
    seasons.update_season(winter, weeks_off=[second_week], by=BY)
    sent = post.take()
    assert sorted(to for to, _ in sent) == [f"{team}@example.org" for team in "abcd"]
    assert [text.count("has moved to") for _, text in sent] == [5] * 4


def test_a_cup_round_that_is_drawn_moved_or_taken_back_is_news_to_its_captains(post, winter, club):
    day = clubs.today(club) + dt.timedelta(days=9)
    cup = start_cup(winter, name="Cup", date=day, by=BY)
    assert post.take() == []
    draw_next(cup)
    assert [f"is on {day.day} {day:%B}" in text for _, text in post.take()] == [True] * 4
    rounds.set_date(cup, 1, day + dt.timedelta(days=1), by=BY)
    assert len(post.take()) == 4
    rounds.take_back(cup, 1, by=BY)
    assert ["has been taken back" in text for _, text in post.take()] == [True] * 4
    undo.undo(cup.changes.get(action=Action.TAKEN_BACK), by=BY)
    assert [" is on " in text for _, text in post.take()] == [True] * 4
    events.delete_event(cup, by=BY)
    assert ["its ties are off" in text for _, text in post.take()] == [True] * 4


@pytest.mark.parametrize("what", ["time", "pub", "withdrawal"])
def test_whatever_changes_a_match_reaches_the_captains_concerned(post, winter, what):
    team = winter.teams.get(name="A")
    if what == "time":
        seasons.update_season(winter, match_time=dt.time(19, 30), by=BY)
    elif what == "pub":
        teams.update_team(team, replace(team_details(team), venue="The Ship"), by=BY)
    else:
        teams.withdraw_team(team, by=BY)
    sent = dict(post.take())
    words = {"time": "at 19:30", "pub": "at The Ship", "withdrawal": "is off"}[what]
    assert all(words in text for text in sent.values())
    assert len(sent) >= 3


def test_those_who_signed_up_hear_when_a_night_moves_and_when_it_is_deleted(post, night):
    for name in ("ann", "bob"):
        sign_ups.sign_up(night, name, f"{name}@example.org", by=BY)
    post.take()
    events.update_event(night, notes="Bring a pen.", by=BY)
    assert post.take() == []
    events.update_event(night, place="The Ship", starts_at=dt.time(19), by=BY)
    assert ["at 19:00, at The Ship" in text for _, text in post.take()] == [True, True]
    events.delete_event(night, by=BY)
    assert ["is cancelled" in text for _, text in post.take()] == [True, True]


def test_a_moved_nights_name_and_closing_date_go_with_it(club):
    dates = {"date": dt.date(2031, 3, 1), "closes_on": dt.date(2031, 2, 27)}
    event = nights.night(club, drawn=0, **dates)
    events.update_event(event, name="Club night, 1 March 2031", by=BY)
    events.update_event(event, date=dt.date(2031, 3, 11), by=BY)
    assert (event.name, event.closes_on) == ("Club night, 11 March 2031", dt.date(2031, 3, 9))


def test_nobody_moves_up_the_waiting_list_once_the_night_has_gone(post, night):
    first, second = (sign_ups.sign_up(night, name, by=BY) for name in ("Ann", "Bob"))
    Event.objects.update(date=night.date - dt.timedelta(days=1))
    sign_ups.cancel(first, by=BY)
    assert SignUp.objects.get(pk=second.pk).state == "waiting"


def test_without_mail_a_week_off_leaves_one_text_which_an_undo_takes_away(winter, club, organiser):
    second_week = winter.events.get().rounds.get(number=2).date
    seasons.update_season(winter, weeks_off=[second_week], by=BY)
    message = club.unsent_messages.get()
    assert (len(message.people), len(message.text.splitlines())) == (4, 5)
    assert message.text.startswith(f"The matches due on {second_week.day} ")
    undo.undo(club.changes.first(), by=BY)
    assert "have not been told" not in Tab(organiser, link("season", winter)).text
