"""A form or a request that is sent again has the effect of one."""

import datetime as dt
import re
import zlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from league.accounts.services import accounts
from league.archives.services import archives
from league.http.links import link
from league.models import Club, IdempotencyRecord
from tests.nights import at_once, night, table
from tests.pages import Tab
from tests.uploads import imported

FOUR = "Ann\nBob\nCat\nDan"


def test_a_double_click_makes_one_night_and_a_fresh_form_makes_another(club, organiser):
    form = Tab(organiser, link("new-event", club))
    first, second = (form.press("Set up the night", players=FOUR) for _ in range(2))
    assert (club.events.count(), first.address) == (1, second.address)
    Tab(organiser, link("new-event", club)).press("Set up the night", players=FOUR)
    assert club.events.count() == 2


@pytest.mark.django_db(transaction=True)
def test_clicks_that_arrive_together_make_one_night_and_end_on_its_page(club, organiser):
    address, data = Tab(organiser, link("new-event", club)).request("Set up", players=FOUR)
    browsers = [Client() for _ in range(4)]
    for browser in browsers:
        browser.cookies.update(organiser.cookies)
    answers = at_once(*(lambda b=browser: b.post(address, data) for browser in browsers))
    assert {answer["Location"] for answer in answers} == {link("console", club.events.get())}


def test_a_reloaded_page_shows_the_same_token_which_the_database_cannot(club, organiser):
    form = Tab(organiser, link("tokens", club))
    shown = {re.search(r"upcard_\S+", form.press("Make", name="TV").text)[0] for _ in range(2)}
    assert (len(shown), club.tokens.count()) == (1, 1)
    with pytest.raises(zlib.error):
        zlib.decompress(IdempotencyRecord.objects.get().answer)


def test_an_archive_sent_twice_is_restored_once_under_a_name_of_its_own(club, organiser):
    form, archive = Tab(organiser, "/run/new/restore/"), archives.export_club(club)
    for _ in range(2):
        form.press("Restore it", file=SimpleUploadedFile("crown.zip", archive))
    assert sorted(map(str, Club.objects.all())) == ["The Crown", "The Crown (restored)"]


def penalty(api, event, key, points=-2):
    path = f"/api/v1/events/{event.pk}/entrants/{event.entrants.first().pk}/adjustments/"
    return api.post(path, {"points": points, "reason": "Late"}, headers={"Idempotency-Key": key})


def test_a_key_takes_a_penalty_once_and_is_refused_with_another_body(club, api):
    event = night(club)
    answers = [penalty(api, event, "a"), penalty(api, event, "a"), penalty(api, event, "a", -3)]
    assert [answer.status_code for answer in answers] == [204, 204, 422]
    assert table(event)["Ann"]["total"] == -2


def test_a_refused_request_does_not_use_up_its_key(club, api):
    event = night(club)
    assert [penalty(api, event, "a", n).status_code for n in (0, -1)] == [400, 204]


def test_a_key_belongs_to_its_caller(club, api):
    event = night(club)
    other = APIClient(headers={"Authorization": f"Bearer {accounts.issue_token(club, 'Other')}"})
    penalty(api, event, "a"), penalty(other, event, "a")
    assert table(event)["Ann"]["total"] == -4


def test_a_write_whose_answer_was_lost_with_its_server_is_not_made_again(club, api):
    event = night(club)
    penalty(api, event, "a")
    IdempotencyRecord.objects.update(answer=None, at=timezone.now() - dt.timedelta(minutes=1))
    assert penalty(api, event, "a").status_code == 409
    assert table(event)["Ann"]["total"] == -2


def test_a_body_in_chunks_is_refused_and_not_dropped(club, api):
    answer = api.generic("PATCH", "/api/v1/club/", HTTP_TRANSFER_ENCODING="chunked")
    assert answer.status_code == 411


GAMES = "Round,Side A,Side B,Points A,Points B\n1,Ann & Bob,Cat & Dan,10,4\n"


@pytest.mark.parametrize("choices", [{"rules": "british"}, {"same_as": {"Ann": "Anne"}}])
def test_games_imported_again_another_way_add_nothing_unless_asked(club, choices):
    imported(club, GAMES)
    again = imported(club, GAMES, **choices)
    assert (club.events.count(), again.report["added"]) == (1, [])
    imported(club, GAMES, again=True)
    assert club.events.count() == 2
