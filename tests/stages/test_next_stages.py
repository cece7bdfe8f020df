"""Any places of any table, sent on to any format."""

import datetime as dt
from collections import Counter
from random import Random

import pytest
from django.test import Client

from league.core.errors import Conflict, Invalid
from league.http.links import link
from league.models import Event, OwnCard, Seat
from league.night_seasons.services import nights
from league.pairing.intake import Intake, Partnering
from league.play.events.queries.entrants import entrants_by_name
from league.play.events.services import events
from league.play.games.queries.games import game_sheets
from league.play.games.services import own_cards, results
from league.play.rounds.queries.qualifying import misseeding
from league.play.rounds.queries.stages import stages_with, table_codes
from league.play.standings import services as standings
from league.play.standings.queries.final_order import final_order
from league.play.standings.queries.season_of_nights import season_standings
from league.stages.queries.sequels import formats_after
from league.stages.services.stages import start_stage
from scoring.standings.season import SeasonRules
from tests.nights import (
    BY,
    NAMES,
    draw_next,
    meetings,
    night,
    pairs_league,
    play_week,
    settle,
    sheets,
    table,
    tournament,
    win,
)
from tests.pages import Tab
from tests.real_events.doors import Running, ok, recipe
from tests.seasons import result, season_of


def fresh(event):
    return Event.objects.get(pk=event.pk)


def stage(source, format, name="Next", rounds=None, **intake):
    return start_stage(
        source, name=name, format=format, intake=Intake(**intake), rounds=rounds, by=BY
    )


def names(event):
    return [entrant.name for entrant in entrants_by_name(event) if not entrant.withdrawn]


def order(event):
    event = fresh(event)
    return [(place.rank, place.name) for place in final_order(event, stages_with(event))]


def card(event, name, points):
    entrant = next(each for each in entrants_by_name(fresh(event)) if each.name == name)
    earlier = OwnCard.objects.live().filter(entrant=entrant).values_list("pk", flat=True).first()
    own_cards.enter_card(entrant, [points], replaces=earlier, reason="A long game", by=BY)


def cards(club, count=8, **more):
    """A night that finishes in the order of the names, on 20, 19, 18 and so on."""
    event = night(club, count, rounds=1, drawn=0, format="own-cards", **more)
    for index, name in enumerate(NAMES[:count]):
        card(event, name, 20 - index)
    return event


@pytest.fixture
def flights(club):
    """Of eight singles, four are paired for a cup and four play a plate. Both are drawn."""
    first = cards(club)
    cup = stage(first, "knockout", "Cup", through=4)
    plate = stage(first, "rotation", "Plate", rounds=1, first=5, carry_points=True)
    draw_next(plate)
    draw_next(cup)
    return first, cup, plate


def test_flights_have_their_own_tables_and_one_set_of_codes(flights, client):
    _, cup, plate = flights
    assert [sheets(each)[0].game.table.number for each in (cup, plate)] == [1, 2]
    for each in flights:
        pads = [client.get(f"/t/{code.key}/sync/").json() for code in table_codes(each)]
        assert [pad["state"]["current"] for pad in pads] == [
            sheets(s)[0].game.pk for s in (cup, plate)
        ]


def test_a_player_is_followed_into_their_flight_and_the_tv_shows_both(flights):
    first, cup, plate = flights
    for name, number in (("Dan", 1), ("Eve", 2)):
        entrant = first.entrants.get(members__name=name)
        assert f"Table {number}" in Tab(Client(), link("my-night", first, entrant.pk)).text
    assert "Eve" in Tab(Client(), link("pick-name", cup)).text
    assert "Table 2" in Tab(Client(), link("seats", cup)).text
    tv = Tab(Client(), link("screen", cup))
    assert "Cup: Who sits where" in tv.text
    assert "Plate: Who sits where" in tv.text
    polled = {"If-None-Match": f"W/{tv.page.select_one('[data-live]')['data-live']}"}
    assert Client().get(tv.address, headers=polled).status_code == 304
    settle(sheets(plate)[0], (10, 4))
    assert Client().get(tv.address, headers=polled).status_code == 200


def test_a_correction_exchanges_players_between_unplayed_flights_with_their_points(flights):
    first, cup, plate = flights
    card(first, "Eve", 18 + 3)
    assert names(cup) == ["Ann & Bob", "Eve & Cat"]
    assert sorted(sheets(plate)[0].names) == ["Dan", "Fay", "Gus", "Hal"]
    assert table(plate)["Dan"]["total"] == 17


def test_neither_flight_changes_while_one_has_a_score(flights):
    first, cup, plate = flights
    settle(sheets(cup)[0], (10, 4))
    card(first, "Eve", 21)
    assert (names(cup), names(plate)) == (["Ann & Dan", "Bob & Cat"], NAMES[4:8])
    assert "now send it Dan" in misseeding(fresh(plate))
    game = sheets(cup)[0].game
    results.clear_result(game, seen=game.revision, by=BY)
    assert names(plate) == ["Dan", "Fay", "Gus", "Hal"]


def test_the_plate_stays_below_the_cup_in_the_order_and_the_pot(flights, api, organiser):
    first, cup, plate = flights
    running = Running(api, organiser, first)
    paid = [entrant.pk for entrant in entrants_by_name(first)]
    ok(api.put(f"{running.path}prizes/", {"rules": {"fee": 100, "places": 1}, "paid": paid}))
    for each in (cup, plate):
        assert "Final order" not in Tab(Client(), first.get_absolute_url()).text
        settle(sheets(each)[0], (4, 10))
        events.finish_event(each, by=BY)
    card(first, "Eve", 21)
    placed = [name for _, name in order(first)]
    assert placed == ["Bob & Cat", "Ann & Dan", *table(plate)]
    assert running.prizes()[1] == {"First place": (["Bob & Cat"], 800)}
    assert [row["name"] for row in ok(api.get(f"{running.path}stages/"))["final_order"]] == placed
    for each in flights:
        page = Tab(Client(), each.get_absolute_url()).page
        assert [row["data-name"] for row in page.select("#final-order li")] == placed
    last = plate.entrants.get(members__name=placed[-1])
    assert "of 6" in Tab(Client(), link("my-night", plate, last.pk)).text
    assert "Final order" in Tab(Client(), link("screen", cup)).text
    events.update_event(plate, published=False, by=BY)
    assert "Final order" not in Tab(Client(), first.get_absolute_url()).text


def test_a_consolation_and_third_place_run_beside_their_bracket(club, api, organiser, client):
    main = tournament(club, "knockout", "ABCDEFGH")
    with pytest.raises(Conflict, match="Round 1 of the bracket is not over"):
        stage(main, "knockout", beaten_in=1)
    win(main, "ABCD")
    Tab(organiser, link("what-next", main)).press("Set up the consolation")
    plate = Running(api, organiser)
    assert plate.play([1]) == ["EH", "FG"]
    assert [sheet.game.table.number for sheet in sheets(plate.event)] == [3, 4]
    draw_next(main)
    win(main, "AB")
    Tab(organiser, link("what-next", main)).press("Set up the third place")
    third = Running(api, organiser)
    (game,) = third.draw(1)
    code = main.tables.get(number=2).key
    assert (game["table"], client.get(f"/t/{code}/sync/").json()["state"]["current"]) == (
        2,
        game["id"],
    )
    win(main, "D", sheets(main, 2)[0])
    assert meetings(third.event, 1) == ["AC"]
    win(third.event, "C")
    draw_next(main)
    win(main, "D")
    plate.play([2])
    for each in (main, plate.event, third.event):
        events.finish_event(each, by=BY)
    assert order(main) == [*enumerate("DBCAEFG", 1), (7, "H")]


def test_on_a_stepladder_each_winner_meets_the_next_above(club):
    ladder = tournament(club, "stepladder", "ABCD")
    for number in (1, 2, 3):
        assert meetings(ladder, number) == [["CD", "BD", "AD"][number - 1]]
        win(ladder, "D")
        if number < 3:
            draw_next(ladder)
    assert list(table(ladder)) == list("DABC")


def test_a_second_days_plate_is_played_on_points(club, api, organiser):
    """As at Clubs New Zealand's singles, with fewer players."""
    recipe(organiser, club, "Club night, changing partners").press(
        "Set up", players="\n".join(NAMES[:8]), rounds=1
    )
    first = Running(api, organiser)
    high, low = first.draw(1)
    first.totals(high, [12, 3])
    first.totals(low, [10, 5])
    form = Tab(organiser, link("what-next", first.event) + "?choice=plate")
    form.press("Set up the plate", date="2031-03-02", carry_points="on")
    plate = Running(api, organiser)
    (game,) = plate.draw(1)
    plate.totals(game, [10, 4])
    due = Counter()
    for side, points in (
        (high["sides"][1], 3),
        (low["sides"][1], 5),
        *zip(game["sides"], (10, 4), strict=True),
    ):
        due.update({player["name"]: points for player in side})
    assert dict(plate.table("total")) == due
    plate.page("console").press("Finish")
    placed = [name for _, name in order(first.event)]
    assert (len(placed), placed[4:]) == (8, [name for (name,) in plate.table()])


def test_a_seasons_play_offs_pair_neighbours_and_stay_out_of_its_table(club, api, organiser):
    """As in the EuchreVerse league: 3 and 4 meet 5 and 6, and the winners meet 1 and 2."""
    week = cards(club)
    events.finish_event(week, by=BY)
    wanted = {"name": "League", "rules": SeasonRules(), "nights": [week.pk], "published": True}
    season = nights.save_season(club, None, by=BY, **wanted)
    form = Tab(organiser, link("after-season", season))
    form.press("Set up the play-offs", through=6, partners="neighbours", best_of=7)
    final = Event.objects.latest("pk")
    assert meetings(final, draw_next(final)) == ["Cat & DanEve & Fay"]
    card(week, "Gus", 30)
    assert meetings(final, 1) == ["Bob & CatDan & Eve"]
    before = season_standings(season)
    for _ in range(4):
        settle(sheets(final)[-1], (10, 4))
    assert meetings(final, draw_next(final)) == ["Bob & CatGus & Ann"]
    assert season_standings(nights.save_season(club, season, by=BY, **wanted)) == before
    assert fresh(final).season == season


def test_a_pairs_league_goes_on_to_any_format_with_its_points(club, api):
    season = pairs_league(club, "ABCD", weeks=1, games=3)
    play_week(season, 1, "ABCD")
    wanted = {"name": "Plate", "format": "round-robin", "from": 3, "carry_points": True}
    plate = Event.objects.get(pk=ok(api.post(f"/api/v1/seasons/{season.pk}/stages/", wanted))["id"])
    draw_next(plate)
    win(plate, "D")
    assert {name: row["total"] for name, row in table(plate).items()} == {"C": 25, "D": 25}
    league = ok(api.get(f"/api/v1/pairs-leagues/{season.pk}/"))
    assert (len(league["nights"]), len(league["play_offs"])) == (1, 1)


def test_one_division_of_a_pub_league_has_a_stage_of_its_own(club, api, organiser):
    season = season_of(club, "AB", "CD")
    result("A", "B", 6, 3)
    result("D", "C", 6, 3)
    second = season.divisions.order_by("pk").last()
    made = ok(api.post(f"/api/v1/events/{second.pk}/stages/", {"name": "Shield"}))
    assert names(Event.objects.get(pk=made["id"])) == ["C", "D"]
    form = Tab(organiser, link("after-season", season))
    form.press("Set up", group=1, date=season.starts_on + dt.timedelta(days=60))
    assert names(Event.objects.latest("pk")) == ["A", "B"]


def test_a_stage_that_cannot_be_is_refused_with_its_cause_and_leaves_nothing(club, api):
    first = cards(club)
    stage(first, "knockout", "Cup", through=4)
    for wanted, cause in [
        ({"from": 6, "to": 5}, "cannot come before"),
        ({"from": 5, "to": 7}, "even number"),
        ({"from": 9}, "at least 2"),
        ({"from": 3, "to": 6}, "Cup was made from these rounds. It has"),
        ({"beaten_in": 1}, "Only a bracket"),
        ({"from": 5, "beaten_in": 1}, "not both"),
        ({"from": 5, "carry_points": True}, "into a bracket"),
        ({"from": 5, "format": "teams"}, "cannot follow"),
        ({"from": 5, "group": 2}, "1 group"),
        ({"from": 5, "options": {"best_of": 2}}, "odd number"),
    ]:
        answer = api.post(f"/api/v1/events/{first.pk}/stages/", {"name": "No", **wanted})
        assert (answer.status_code in (400, 409), cause in answer.json()["detail"]) == (True, True)
    assert club.events.count() == 2


def play_together(stages, random):
    """Play the stages a round at a time, checking that they share no player and no table."""
    while waiting := [
        s for s in map(fresh, stages) if s.rounds.filter(released=True).count() < s.planned_rounds
    ]:
        rounds = [(each, draw_next(each)) for each in waiting]
        games = [
            sheet.game
            for each, number in rounds
            for sheet in sheets(each, number)
            if sheet.game.leg == 1
        ]
        seated = list(
            Seat.objects.filter(game__in=games).exclude(player=None).values_list("player")
        )
        assert len(set(seated)) == len(seated)
        assert len({game.table.number for game in games}) == len(games)
        for each in waiting:
            while open_ := [s for s in game_sheets(each, round__released=True) if not s.finished]:
                settle(open_[0], random.sample([10, random.randrange(10)], 2))
    for each in stages:
        events.finish_event(each, by=BY)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_in_any_chain_of_stages_everyone_has_one_seat_and_one_final_place(club, seed):
    random = Random(seed)
    first = cards(club, 12)

    def next_stage(source, **places):
        kind = random.choice([kind for kind in formats_after(source) if kind.draw])
        carry = not kind.lives and random.random() < 0.5
        partners = random.choice(list(Partnering))
        try:
            return stage(
                source, kind.key, rounds=1, partners=partners, carry_points=carry, **places
            )
        except (Conflict, Invalid):  # a tie across the line, or too few for the format
            return stage(source, "rotation", rounds=1, **places)

    line = random.choice([4, 8])
    flights = [next_stage(first, through=line), next_stage(first, first=line + 1)]
    draw_next(flights[0])
    standings.adjust(entrants_by_name(first)[-1], 30, reason="A card was misread", by=BY)
    taken = [p.name for each in flights for e in entrants_by_name(each) for p in e.players]
    assert sorted(taken) == NAMES[:12]
    assert [misseeding(fresh(each)) for each in flights] == ["", ""]
    for sheet in sheets(flights[0]):
        settle(sheet, (10, 4))
    play_together(flights, random)
    source = random.choice(flights)
    play_together([next_stage(fresh(source))], random)

    placed = final_order(fresh(first), stages_with(fresh(first)))
    people = [player.name for place in placed for player in place.entrant.players]
    assert sorted(people) == NAMES[:12]
    assert set(people[:line]) == {"Lou", *NAMES[: line - 1]}
