import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.services import players
from league.http.links import link
from league.models import Event
from league.play.events.services import events
from league.play.games.services import hands, results
from tests.nights import BY, NAMES, lone_march, made, march, night, settle, sheets, table


def test_a_private_event_exists_only_for_its_organisers(client, organiser, club):
    event = night(club, published=False)
    pages = [event.get_absolute_url(), link("public-game", event, sheets(event)[0].game.pk)]
    assert [organiser.get(page).status_code for page in pages] == [200, 200]
    assert [client.get(page).status_code for page in pages] == [404, 404]
    assert client.get(f"/api/v1/events/{event.pk}/standings/").status_code == 404
    assert event.name not in client.get(club.get_absolute_url()).text


def test_an_unchanged_page_costs_one_query(client, organiser, club, django_assert_num_queries):
    address = night(club).get_absolute_url()
    etag = client.get(address).headers["ETag"]
    for visitor in (client, organiser):
        with django_assert_num_queries(1):
            assert visitor.get(address, headers={"If-None-Match": etag}).status_code == 304


def test_the_page_after_a_hand_reads_only_that_game(client, club, django_assert_num_queries):
    event = night(club)
    client.get(event.get_absolute_url())
    results.add_hands(sheets(event)[0].game, [lone_march(0)], after=0, by=BY)
    with django_assert_num_queries(7):  # the stamp, the event, the history, and four of the game
        assert "1 hand played" in client.get(event.get_absolute_url()).text


def test_a_hand_or_a_rename_shows_on_the_next_load(client, club):
    event = night(club)
    game, address = sheets(event)[0].game, event.get_absolute_url()
    etag = client.get(address).headers["ETag"]
    hands.record_hand(game, march(0), number=1, key="k", by=BY)
    page = client.get(address, headers={"If-None-Match": etag})
    assert "1 hand played" in page.text
    players.rename_player(club.players.first(), "<b>Al</b>", by=BY)
    page = client.get(address, headers={"If-None-Match": page.headers["ETag"]})
    assert "&lt;b&gt;Al&lt;/b&gt;" in page.text
    assert "<b>Al" not in page.text


@pytest.mark.parametrize(
    "page",
    ["public-event", "seats", "race", "screen", "console", "entrants", "history", "scorecards"],
)
def test_queries_do_not_grow_with_the_room(organiser, club, page):
    def queries(players):
        event = night(club, players, drawn=2)
        for sheet in sheets(event):
            settle(sheet, (10, 3))
        with CaptureQueriesContext(connection) as captured:
            assert organiser.get(link(page, event)).status_code == 200
        return len(captured)

    assert queries(5) == queries(18)


def test_ticked_and_pasted_players_both_come(organiser, club):
    events.delete_event(night(club, drawn=0), by=BY)
    form = {"name": "Friday", "format": "rotation", "rules": "british", "rounds": 3}
    form |= {"sit_out": "fixed", "sit_out_points": 5, "tables": "four"}
    form |= {"ticked": [p.pk for p in club.players.all()[:2]], "players": " eve \n\nCat\n"}
    organiser.post(link("new-event", club), form)
    event = Event.objects.get()
    assert list(table(event)) == ["Ann", "Bob", "Cat", "eve"]
    assert (event.rules.target, event.credits.sit_out_points) == (11, 5)


def test_a_refused_total_keeps_what_was_typed_and_offers_to_accept_it(organiser, club):
    event = night(club)
    address = link("game", event, (game := sheets(event)[0].game).pk)
    typed = {"form": "totals", "seen": game.revision, "score_0": 14, "score_1": 2}
    page = organiser.post(address, typed).text
    assert "14–2 does not end a game to 10" in page
    assert 'value="14"' in page
    assert "Let this total stand" in page
    organiser.post(address, {**typed, "accept_odd": "on", "reason": "As signed"})
    assert sheets(event)[0].score == "14–2"


def test_a_paper_card_goes_in_hand_by_hand_and_a_bad_row_is_named(organiser, club):
    event = night(club)
    address = link("game", event, sheets(event)[0].game.pk)
    card = {"form": "hands", "hands-after": 0, "hands-1_0": 1, "hands-1_call": "0", "hands-2_1": 3}
    assert "Hand 2: A hand is worth 1, 2 or 4" in organiser.post(address, card).text
    assert sheets(event)[0].hands == ()
    asked = organiser.post(address, {**card, "hands-2_1": 4})
    assert "hand 2: a loner with no caller" in asked.text
    organiser.post(address, {**card, "hands-2_1": 4, "agreed": asked.context["hands"].agreed})
    assert (sheets(event)[0].score, sheets(event)[0].hands[0]) == ("1–4", made(0))


def test_own_cards_are_typed_one_after_another(organiser, club):
    event = night(club, rules="progressive", format="own-cards", drawn=0)
    card = {"entrant": event.entrants.first().pk, "round_1": 9, "round_2": "S", "round_3": 7}
    page = organiser.post(link("own-cards", event), card, follow=True).text
    assert "Still to come: Bob, Cat and Dan" in page
    assert table(event)[NAMES[0]]["total"] == 24


def test_a_night_is_listed_on_its_clubs_pages(club, organiser, client):
    night(club)
    assert "Tuesday" in organiser.get("/run/the-crown/").text
    assert "Tuesday" in client.get("/c/the-crown/").text


@pytest.mark.parametrize("way", ["players", "file"])
def test_a_spreadsheets_heading_and_other_columns_do_not_become_players(organiser, club, way):
    event = night(club, [], drawn=0)
    rows = "First name\tSurname\tPaid\nAnn\tHill\tyes\nBob\tDale\tno\n"
    sent = rows if way == "players" else SimpleUploadedFile("names.tsv", rows.encode())
    page = organiser.post(link("entrants", event), {way: sent}, follow=True)
    assert list(table(event)) == ["Ann Hill", "Bob Dale"]
    assert "This column is not used: “Paid”." in page.text


def test_a_night_can_be_seated_as_it_is_set_up(organiser, club):
    form = {"name": "Friday", "format": "rotation", "rules": "british", "rounds": 3, "draw": ""}
    form |= {"sit_out": "none", "sit_out_points": 0, "tables": "four", "players": "A\nB\nC\nD"}
    assert "Round 1 of 3" in organiser.post(link("new-event", club), form, follow=True).text
