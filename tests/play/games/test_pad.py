import pytest
from django.urls import reverse

from league.clubs.services import players
from league.models import Dispute, Player, StoredHand
from league.play.events.services import events
from league.play.games.services import hands, pads
from league.play.rounds.services import draws, rounds
from tests.nights import BY, made, march, night, settle, sheets


@pytest.fixture
def event(club):
    return night(club, 8)


def send(client, sheet, *writes, table=None):
    address = reverse("pad-sync", args=[(table or sheet.game.table).key])
    queue = [{"action": "hand", "game": sheet.game.pk, **write} for write in writes]
    return client.post(address, {"writes": queue}, content_type="application/json")


def hand(number, outcome="made", maker=0):
    return {"key": f"pad{number}", "number": number, "hand": {"outcome": outcome, "maker": maker}}


def paths(button, trail=()):
    if "scored" in button:
        yield trail, button["scored"]
    for option in button.get("options", ()):
        yield from paths(option, (*trail, option["label"]))


def test_a_queue_sent_twice_is_stored_once(client, event):
    sheet = sheets(event)[0]
    undo = {**hand(2), "action": "undo", "key": "undo"}
    for _ in range(2):
        assert send(client, sheet, hand(1), hand(2), undo).json()["notices"] == []
    assert sheets(event)[0].hands == (made(0),)


def test_a_second_phone_with_the_same_hand_moves_on_quietly(client, event):
    sheet = sheets(event)[0]
    hands.record_hand(sheet.game, made(0), number=1, key="first", by=BY)
    assert send(client, sheet, hand(1), hand(2, maker=1)).json()["notices"] == []
    assert sheets(event)[0].score == "1–1"


@pytest.mark.parametrize(("accept", "score"), [(True, "3–0"), (False, "0–2")])
def test_a_queue_that_conflicts_goes_to_the_organiser(client, organiser, event, accept, score):
    sheet = sheets(event)[0]
    hands.record_hand(sheet.game, march(1), number=1, key="first", by=BY)
    send(client, sheet, hand(1), hand(2))
    (notice,) = send(client, sheet, hand(1), hand(2), hand(3)).json()["notices"]
    assert "0–2" in notice
    assert "Settle the dispute" in organiser.get(reverse("console", args=event.address)).text
    pads.settle_dispute(Dispute.objects.get(), accept=accept, by=BY)
    assert sheets(event)[0].score == score


def test_a_queued_hand_never_lands_in_the_tables_next_game(client, event):
    sheet = sheets(event)[0]
    settle(sheet, (10, 3))
    draws.request_round(event, 2, by=BY)
    answer = send(client, sheet, hand(1)).json()
    assert answer["state"]["game"]["title"] == "Round 2"
    assert (StoredHand.objects.count(), Dispute.objects.get().game) == (0, sheet.game)


def test_hands_for_a_round_that_was_taken_back_reach_the_history(client, event):
    sheet = sheets(event)[0]
    rounds.take_back(event, 1, by=BY)
    assert "taken back" in send(client, sheet, hand(1, "march")).json()["notices"][0]
    assert "March" in event.changes.first().summary


def test_a_pad_is_sent_its_buttons_again_only_when_they_change(client, event):
    sheet = sheets(event)[0]
    key = send(client, sheet).json()["state"]["game"]["menuKey"]
    address = f"{reverse('pad-sync', args=[sheet.game.table.key])}?menu={key}"
    hands.record_hand(sheet.game, made(0), number=1, key="first", by=BY)
    assert "menu" not in client.get(address).json()["state"]["game"]
    players.rename_player(Player.objects.get(pk=sheet.seats[0].player), "Morwenna", by=BY)
    menu = client.get(address).json()["state"]["game"]["menu"]
    assert ("Morwenna", "Made it") in dict(paths(menu))


def test_a_link_scores_only_its_own_table(client, event):
    own, other = sheets(event)
    send(client, other, hand(1), table=own.game.table)
    assert not StoredHand.objects.exists()


def test_a_revoked_link_opens_nothing(client, event):
    sheet = sheets(event)[0]
    events.replace_table_link(event.tables.get(number=1), by=BY)
    assert send(client, sheet, hand(1)).status_code == 404
    assert client.get(reverse("pad", args=[sheet.game.table.key])).status_code == 404


@pytest.mark.parametrize("body", ["", "[]", '{"writes": [{"action": "hand"}]}', "[" * 100_000])
def test_an_unreadable_queue_is_refused(client, event, body):
    address = reverse("pad-sync", args=[event.tables.first().key])
    assert client.post(address, body, content_type="application/json").status_code == 400


@pytest.mark.parametrize(("rules", "british"), [("british", True), ("north-american", False)])
def test_the_pad_offers_what_the_rules_allow_in_two_taps_or_three(client, club, rules, british):
    (sheet,) = sheets(night(club, rules=rules))
    menu = send(client, sheet).json()["state"]["game"]["menu"]
    worth = {trail: scored["points"] for trail, scored in paths(menu)}
    caller, defender = sheet.names[:2]
    assert worth[caller, "Made it"] == [1, 0]
    assert worth[caller, f"{caller} alone", "March"] == [4, 0]
    assert worth["Renege", caller, "Nobody was alone"] == [0, 2]
    assert worth.get((caller, f"{defender} alone", "Euchred")) == ([0, 4] if british else None)
    assert (("Thrown in",) in worth) is british
