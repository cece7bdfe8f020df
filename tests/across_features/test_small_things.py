import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from league.archives.services import archives
from league.core.errors import Conflict
from league.http.links import link
from league.play.events.services import entrants, events
from league.pub_leagues.services import match_cards
from tests.nights import BY, night, settle, sheets, table
from tests.pages import Tab
from tests.seasons import card, fixture, season_of
from tests.uploads import imported
from tests.world import World, routes


def test_a_pasted_list_is_read_as_it_was_meant(club, organiser):
    Tab(organiser, link("new-event", club)).press("Set up", players="1. Ann\n2. Bob\nCat, Dan, Eve")
    assert list(table(club.events.get())) == ["Ann", "Bob", "Cat", "Dan", "Eve"]


def test_go_ahead_still_draws_if_that_was_the_button_pressed(club, organiser):
    night(club, ["John Smith"], drawn=0)
    form = Tab(organiser, link("new-event", club))
    asked = form.press("seat them now", players="Jon Smith\nBob\nCat\nDan")
    assert "Round 1 of 6" in asked.press("Go ahead").text


def test_a_lone_latecomer_is_shown_as_waiting(club, organiser):
    event = night(club)
    entrants.add_entrants(event, ["Zoe"], by=BY)
    for page in ("console", "public-event"):
        assert "Waiting for the next round: Zoe" in Tab(organiser, link(page, event)).text
    assert "Zoe From the next round" in Tab(organiser, link("seats", event)).text


def test_nobody_is_added_to_a_finished_night(club):
    event = night(club, rounds=1)
    settle(sheets(event)[0], (10, 4))
    events.finish_event(event, by=BY)
    with pytest.raises(Conflict, match="Reopen it"):
        entrants.add_entrants(event, ["Zoe"], by=BY)


def test_settle_it_says_what_is_wrong_with_the_cards(club, client):
    asked = f"/t/{night(club).tables.get().key}/settle/?question=renege&trumps=h&cards=Ah"
    assert "Give three cards" in Tab(client, asked).text


def test_a_captain_is_not_told_to_wait_for_a_card_that_counts(club, client):
    season, match = season_of(club, confirmation=False), fixture("A", "B")
    match_cards.send_card(match, card(6), side=0, by=BY)
    page = Tab(client, f"/team/{season.teams.get(name='A').key}/matches/{match.pk}/").text
    assert ("It is in, and counts." in page, "waiting" in page) == (True, False)


def test_an_import_whose_event_was_deleted_does_not_link_to_it(club, organiser):
    upload = imported(club, "Side A,Side B,Points A,Points B\nAnn & Bob,Cat & Dan,10,4\n")
    assert "See it" in Tab(organiser, link("upload", club, upload.pk)).text
    events.delete_event(club.events.get(), by=BY)
    assert "See it" not in Tab(organiser, link("upload", club, upload.pk)).text


def test_an_archive_or_a_backup_at_the_wrong_form_is_sent_to_the_right_one(club, organiser):
    def sent(page, button, data):
        return Tab(organiser, page).press(button, file=SimpleUploadedFile("file", data)).text

    backup = b"SQLite format 3\0" + bytes(100)
    assert "“Restore one”" in sent(link("files", club), "Read it", archives.export_club(club))
    assert "“upcard restore”" in sent(link("files", club), "Read it", backup)
    assert "“upcard restore”" in sent("/run/new/restore/", "Restore it", backup)


@pytest.mark.rehearsal
def test_every_example_in_the_api_reference_is_a_body_that_its_route_takes(club, api):
    world, schema, refused = World(club), api.get("/api/v1/schema/").json(), []
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            bodies = operation.get("requestBody", {}).get("content", {})
            if "application/json" not in bodies:
                continue
            example = bodies["application/json"]["example"]
            route = next(
                r for r in routes() if re.sub(r"<\w+:(\w+)>", r"{\1}", r.pattern) == path[1:]
            )
            with transaction.atomic():
                answer = getattr(api, method)(world.address(route), world.with_own_ids(example))
                transaction.set_rollback(True)
            refused += [(method, path, answer.json())] if answer.status_code == 400 else []
    assert refused == []
