"""A night that is scored from the totals on numbered cards."""

import pytest

from league.core.errors import Conflict
from league.http.links import link
from league.models import Event
from league.money.queries.prizes import prizes_of
from league.money.services import name_prizes
from league.night_seasons.services import nights
from league.pairing.options import DrawOptions
from league.play.events.services import entrants, events
from league.play.games.services import own_cards
from league.play.rounds.queries.autopilot import round_due
from league.play.rounds.services import draws
from league.play.standings.queries.season_of_nights import season_standings
from scoring.standings.prize_sets import SETS
from scoring.standings.season import SeasonRules
from tests.nights import BY, night, settle, sheets, table, tournament
from tests.pages import Tab
from tests.readers.samples import read_games


def paper_night(club, players=4, **more):
    return night(club, players, **{"rules": "progressive", "format": "winners-move"} | more)


def hand_in(event, *totals):
    for entrant, total in zip(event.entrants.order_by("card"), totals, strict=False):
        own_cards.enter_total(entrant, total, loners=entrant.card % 3, by=BY)


def numbers(event):
    return {entrant.name: entrant.card for entrant in event.entrants.all()}


def winners(event):
    return {p["title"]: p["winners"] for p in prizes_of(event, private=True)["prizes"]}


def test_each_arrival_gets_the_lowest_free_number_and_two_can_exchange(club, organiser):
    event = paper_night(club, drawn=0)
    entrants.withdraw(event.entrants.get(card=2), by=BY)
    entrants.add_entrants(event, ["Eve", "Fay"], by=BY)
    entrants.give_card(event.entrants.get(card=1), 5, by=BY)
    assert numbers(event) == {"Ann": 5, "Eve": 2, "Cat": 3, "Dan": 4, "Fay": 1}
    assert "Eve Card 2" in Tab(organiser, link("entrants", event)).text


@pytest.mark.parametrize(
    ("format", "drawn"),
    [("winners-move", 0), ("winners-move", 1), ("rotation", 2), ("own-cards", 0)],
)
def test_totals_alone_rank_the_night_and_finish_it_with_no_warning(club, api, format, drawn):
    event = paper_night(club, format=format, drawn=drawn)
    address = f"/api/v1/events/{event.pk}"
    for entrant in api.get(f"{address}/entrants/").json():
        card = {"total": 20 + entrant["card"], "loners": 2}
        assert api.put(f"{address}/entrants/{entrant['id']}/card/", card).status_code == 204
    answer = api.get(f"{address}/standings/").json()
    first = answer["standings"][0]
    assert (first["name"], first["total"], first["played"], first["loners_made"]) == (
        "Dan",
        24,
        3,
        2,
    )
    assert answer["warnings"] == []
    events.finish_event(event, by=BY)


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({}, "either"),
        ({"total": 5, "rounds": ["5", "0", "0"]}, "either"),
        ({"total": 710}, "at most 96, not 710"),
        ({"total": -1}, "at least 0"),
        ({"total": 7, "loners": 2}, "too low to hold 2 loners"),
        ({"total": 7, "sat_out": 3}, "at most 2 can be sat out"),
        ({"total": 99999, "reason": "Why not"}, "at most 9,999"),
    ],
)
def test_a_total_that_cannot_be_right_is_refused(club, api, card, cause):
    event = paper_night(club, drawn=0)
    address = f"/api/v1/events/{event.pk}/entrants/{event.entrants.first().pk}/card/"
    answer = api.put(address, card)
    assert answer.status_code == 400
    assert cause in answer.text


def test_totals_cannot_rank_a_knockout(club):
    with pytest.raises(Conflict, match="who wins each game"):
        own_cards.enter_total(tournament(club, "knockout").entrants.first(), 20, by=BY)


def test_cards_are_typed_and_corrected_with_no_script(club, organiser):
    event = paper_night(club, 8)
    page = Tab(organiser, link("totals", event)).press("Save", card=4, total=17, loners=1)
    assert "1 of 8 in. Still out: 1 to 3 and 5 to 8." in page.text
    assert "Nobody here has card 9." in page.press("Save", card=9, total=30).text
    asked = page.press("Save", card=4, total=71, loners=1)
    assert "Dan has a card in already: 17 in all." in asked.text
    assert table(event)["Dan"]["total"] == 17
    assert "Saved: card 4, Dan, 71 with 1 loner." in asked.press("Save").text
    assert "There is no card from Ann" in page.press("Finish without them").text


def test_a_winners_card_is_checked_round_by_round(club, organiser):
    hand_in(event := paper_night(club), 30, 20, 10, 9)
    offer = Tab(organiser, link("totals", event)).page.find("a", string="Check")
    asked = Tab(organiser, offer["href"]).press("Save the card", round_1=9, round_2=9, round_3=9)
    assert "add up to 27, but Ann’s total was entered as 30" in asked.text
    assert "✓ Checked" in asked.press("Go ahead").text
    assert table(event)["Ann"]["total"] == 27


def test_a_round_sat_out_earns_its_credit_only_if_the_card_says_so(club):
    event = paper_night(club, 5)
    hand_in(event, 20, 20, 20, 20)
    own_cards.enter_total(event.entrants.get(card=5), 20, sat_out=1, by=BY)
    assert [row["total"] for row in table(event).values()] == [30, 20, 20, 20, 20]


def test_finishing_asks_until_the_cards_hold_every_round_sat_out(club, organiser):
    event = paper_night(club, 5)
    hand_in(event, 21, 20, 20, 20, 20)
    page = Tab(organiser, link("totals", event))
    assert "should add up to 3 over all the cards, but it comes to 0" in page.text
    assert "The standings may be wrong" in page.press("Finish").text
    assert not Event.objects.get().finished
    page = Tab(organiser, link("totals", event))
    page = page.press("Save", card=2, total=20, was=20, sat_out=2)
    assert "but it comes to 2" in page.text
    page.press("Save", card=3, total=20, was=20, sat_out=1).press("Finish")
    assert Event.objects.get().finished


def test_an_empty_sat_out_box_follows_the_draw_and_a_typed_one_overrides_it(club, organiser):
    event = paper_night(club, 5, format="rotation")
    page = Tab(organiser, link("totals", event))
    for card in range(1, 6):
        page.press("Save", card=card, total=20)
    assert [row["total"] for row in table(event).values()] == [30, 30, 30, 20, 20]
    card = numbers(event)[name := next(iter(table(event)))]
    page.press("Save", card=card, total=22, was=20)
    assert table(event)[name]["total"] == 33
    page.press("Save", card=card, total=24, was=22, sat_out=0)
    assert table(event)[name]["total"] == 24


def test_a_card_counts_in_place_of_its_owners_games_once_that_is_agreed(club, organiser):
    event = paper_night(club, 8, options=DrawOptions(autopilot=True))
    settle(sheet := sheets(event)[0], (10, 4))
    entrant = event.entrants.get(pk=sheet.seats[0].entrant)
    asked = Tab(organiser, link("totals", event)).press("Save", card=entrant.card, total=25)
    assert "There is a score from 1 game" in asked.text
    asked.press("Go ahead")
    assert [row["total"] for row in table(event).values()][:3] == [25, 10, 4]
    assert round_due(Event.objects.get(pk=event.pk)) is None
    with pytest.raises(Conflict, match="who won each game"):
        draws.request_round(event, 2, by=BY)


def test_totals_count_for_prizes_seasons_and_downloads(club, organiser):
    event = paper_night(club)
    name_prizes(event, SETS["usual"].prizes, by=BY)
    hand_in(event, 30, 20, 10, 9)
    events.finish_event(event, by=BY)
    assert winners(event) == {"Most loners": ["Bob"], "Last place": ["Dan"]}
    assert "cannot win “Highest game”" in prizes_of(event)["notes"][0]
    season = nights.save_season(
        club, None, name="Winter", rules=SeasonRules(), nights=[event.pk], published=True, by=BY
    )
    assert [row["figures"]["total"] for row in season_standings(season)["rows"]] == [30, 20, 10, 9]
    public = organiser.get(link("download-event", event, "cards", "csv")).text
    assert "Card,Name,Round 1,Round 2,Round 3,Total,Loners,Sat out\r\n1,Ann,,,,30,1,0" in public
    exported = organiser.get(link("hands-file", event, "csv")).content
    cards = read_games(exported, event.rules).cards
    assert (cards[0].name, cards[0].total, cards[0].loners) == ("Ann", 30, 1)


def test_prizes_for_women_and_for_men_ask_about_only_those_who_could_win(club, organiser):
    event = paper_night(club, [f"Player {n}" for n in range(1, 33)], drawn=0)
    name_prizes(event, SETS["women-and-men"].prizes, by=BY)
    for entrant in event.entrants.all():
        loners = {15: 5, 16: 4}.get(entrant.card, 0)
        own_cards.enter_total(entrant, 60 - entrant.card, loners=loners, by=BY)
    page, taps = Tab(organiser, link("totals", event)), 0
    while asked := page.page.select_one("li[data-name]"):
        name, taps = asked["data-name"], taps + 1
        page = page.press(f"{name}: {'Women' if int(name.split()[1]) % 2 else 'Men'}")
    won = [int(names[0].split()[1]) for names in winners(event).values()]
    assert won == [1, 3, 31, 15, 2, 4, 32, 16]
    assert taps == 8
