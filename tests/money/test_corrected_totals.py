"""Totals change a game's score, and nothing else that its hands recorded."""

import pytest

from league.http.links import link
from league.money.queries.prizes import prizes_of
from league.play.events.services import entrants
from league.play.games.services import hands, results
from scoring import Hand, Outcome
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, lone_march, march, night, settle, sheets, table
from tests.pages import Tab

FAILED_LONER = Hand(Outcome.EUCHRED, 1, alone=(1,))
HANDS = (lone_march(0), FAILED_LONER, march(2), march(2))


def played(club, *, substitute=False):
    """Seat 0 makes a loner, and perhaps then leaves. Their side wins 10–0."""
    event = night(club, rounds=1, prizes=PrizeRules(euchre_fine=25, loner_stake=100))
    (sheet,) = sheets(event)
    for number, hand in enumerate(HANDS, 1):
        hands.record_hand(sheet.game, hand, number=number, key=str(number), by=BY)
        if substitute and number == 1:
            leaver = event.entrants.get(pk=sheet.seats[0].entrant)
            entrants.withdraw(leaver, game="substitute", substitute="Zoe", by=BY)
    return event, sheet


def charged(event):
    money = prizes_of(event, private=True)
    return money["fines"], money["stakes"], money["doubts"]


@pytest.mark.parametrize("substitute", [False, True])
def test_saving_the_totals_as_they_stand_changes_nothing(club, organiser, substitute):
    event, sheet = played(club, substitute=substitute)
    before = table(event)
    Tab(organiser, link("game", event, sheet.game.pk)).press("Correct the totals")
    assert sheets(event)[0].result.kind == "totals"
    assert table(event) == before
    assert before[sheet.names[0]]["loners_made"] == 1
    assert charged(event) == (50, 200, [])


def test_a_new_score_keeps_the_loners_unless_it_says_otherwise(club, api):
    event, sheet = played(club)
    path = f"/api/v1/games/{sheet.game.pk}/"
    api.put(f"{path}result/", {"score": [10, 2], "revision": api.get(path).json()["revision"]})
    row = table(event)[sheet.names[0]]
    assert (row["points_against"], row["loners_made"]) == (2, 1)
    settle(sheet, (10, 2), loners=())
    assert table(event)[sheet.names[0]]["loners_made"] == 0
    assert charged(event) == (50, 100, [])


def test_a_void_game_has_no_fines(club):
    event, sheet = played(club)
    results.end_game(sheet.game, "void", seen=sheets(event)[0].game.revision, by=BY)
    assert charged(event) == (0, 0, [])
