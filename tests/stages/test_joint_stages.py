"""Stages with several sources, and what sides, teams and records do from one stage to the next."""

import pytest
from django.test import Client

from league.core.errors import Conflict
from league.http.links import link
from league.models import Event
from league.pairing.intake import Intake
from league.pairing.options import DrawOptions
from league.play.events.services import events
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.qualifying import misseeding
from league.pub_leagues.services import matches
from league.stages.services.stages import start_stage
from tests.nights import BY, NAMES, draw_next, night, settle, sheets, table, tournament, win
from tests.pages import Tab
from tests.real_events.doors import Running, ok
from tests.seasons import result, season_of
from tests.stages.test_next_stages import card, cards, fresh, names, order, stage


@pytest.fixture
def flights(club):
    """Two knockouts of two pairs. Ann and Dan win the cup, and Eve and Hal the plate."""
    first = cards(club)
    both = stage(first, "knockout", "Cup", through=4), stage(first, "knockout", "Plate", first=5)
    for each in both:
        (game,) = sheets(each, draw_next(each))
        settle(game, (10, 4))
    return first, *both


def final_of(source, *others):
    wanted = {"name": "Final", "format": "knockout", "intake": Intake(through=1)}
    return start_stage(source, also_from=[other.pk for other in others], by=BY, **wanted)


def test_a_final_follows_a_correction_in_any_of_its_sources(flights):
    first, cup, plate = flights
    final = final_of(plate, cup)
    assert names(final) == ["Ann & Dan", "Eve & Hal"]
    draw_next(final)
    settle(sheets(plate)[0], (4, 10))
    assert sheets(final)[0].sides == ("Ann & Dan", "Fay & Gus")
    fay = first.entrants.get(members__name="Fay")
    assert "Ann & Dan" in Tab(Client(), link("my-night", first, fay.pk)).text

    settle(sheets(final)[0], (4, 10))
    events.finish_event(final, by=BY)
    assert order(first) == [*enumerate(["Fay & Gus", "Ann & Dan", "Bob & Cat", "Eve & Hal"], 1)]
    settle(sheets(plate)[0], (10, 4))
    assert "no longer follows the standings" in misseeding(fresh(final))


def test_a_final_stays_in_its_tournament_when_a_source_is_deleted(flights):
    first, cup, plate = flights
    final = final_of(cup, plate)
    events.delete_event(fresh(cup), by=BY)
    assert (fresh(final).qualifier, names(final)) == (plate, ["Ann & Dan", "Eve & Hal"])
    assert "Final" in Tab(Client(), first.get_absolute_url()).text


def test_only_a_stage_beside_the_source_can_join_it(flights, api, club):
    first, cup, plate = flights
    for other in (first, tournament(club, "knockout", "AB", drawn=0)):
        wanted = {"name": "Final", "to": 1, "also_from": [other.pk]}
        answer = api.post(f"/api/v1/events/{cup.pk}/stages/", wanted)
        assert (answer.status_code, "played beside Cup" in answer.json()["detail"]) == (400, True)
    events.finish_event(plate, by=BY)
    unplayed = stage(fresh(first), "knockout", "Again", first=5)
    with pytest.raises(Conflict, match="round 1 in Again"):
        final_of(cup, unplayed)


def test_wins_carry_over_and_still_decide(club):
    swiss = tournament(club, "swiss", "ABCD", rounds=1)
    win(swiss, "AB")
    second_day = stage(swiss, "round-robin", rounds=1, carry_points=True)
    for sheet in sheets(second_day, draw_next(second_day)):
        settle(sheet, (10, 9) if sheet.sides[0] < sheet.sides[1] else (9, 10))
    own = {name: sum(name == min(s.sides)[0] for s in sheets(second_day)) for name in "ABCD"}
    rows = table(second_day)
    assert {name: (row["played"], row["won"]) for name, row in rows.items()} == {
        name: (2, own[name] + (name in "AB")) for name in "ABCD"
    }
    assert fresh(second_day).rank_by[0] == "wins"


def test_a_leagues_teams_play_a_round_robin_with_their_points(club, api, organiser):
    season = season_of(club, "ABCD")
    for home, away in ("AB", "AC", "BC", "CD"):
        result(home, away, 6, 3)
    before = table(season.divisions.get())
    form = Tab(organiser, link("after-season", season) + "?choice=second-day")
    form.press("Set up the final", through=3, date="2027-12-30")
    final, met = Running(api, organiser), []
    for number in (1, 2, 3):
        final.page("console").press("Draw")
        (sheet,) = match_sheets(fresh(final.event), round__number=number)
        home, away = (side.name for side in sheet.sides)
        score = {f"score_{sheet.match.pk}": "6-3" if home > away else "3-6"}
        final.page("cup-round", number).press("Save", **score)
        met.append(min(home, away) + max(home, away))
    final.page("console").press("Finish")
    assert sorted(met) == ["AB", "AC", "BC"]
    assert {name: row["won"] for name, row in table(final.event).items()} == {
        "A": 2,
        "B": 2,
        "C": 3,
    }
    assert table(final.event)["A"]["league_points"] >= before["A"]["league_points"] > 0
    assert table(season.divisions.get()) == before
    for page in ("public-event", "screen", "race"):
        assert final.page(page).response.status_code == 200


def test_the_form_takes_a_movement_and_ignores_what_its_format_does_not_use(club, organiser):
    first = cards(club)
    form = Tab(organiser, link("what-next", first) + "?choice=second-day")
    form = form.press("One up, one down", format="movement", best_of=3, partner_games=2)
    assert "the other goes down a table" in form.text
    assert club.events.count() == 1
    form.press("Set up the second day").press("Go ahead")
    options = Event.objects.latest("pk").options
    assert options.movement.as_json() == {"winners": [1, -1], "losers": [0, 0]}
    assert (options.best_of, options.partner_games) == (1, 1)


def test_single_players_become_threes_and_follow_a_correction(club, organiser):
    first = cards(club, 12)
    form = Tab(organiser, link("what-next", first))
    assert "multiple of 3" in form.press("Set up", through=8, tables="six").text
    Tab(organiser, link("what-next", first)).press("Set up", through=6, tables="six").press(
        "Go ahead"
    )
    threes = Event.objects.latest("pk")
    assert names(threes) == ["Ann & Dan & Eve", "Bob & Cat & Fay"]
    draw_next(threes)
    card(first, "Gus", 30)
    assert sheets(threes)[0].sides == ("Gus & Cat & Dan", "Ann & Bob & Eve")


@pytest.mark.parametrize(
    ("wanted", "size"),
    [
        ({"format": "knockout"}, 3),
        ({"format": "round-robin", "carry_points": True}, 3),
        ({"format": "rotation", "rounds": 1, "carry_points": True}, 1),
        ({"format": "swiss", "rounds": 1, "options": {"tables": "four"}}, 2),
    ],
)
def test_threes_go_on_whole_or_split_up_and_nobody_is_lost(club, api, wanted, size):
    lines = [" & ".join(NAMES[start : start + 3]) for start in range(0, 12, 3)]
    first = night(club, lines, 1, format="round-robin", options=DrawOptions(tables="six"))
    for sheet, lost_with in zip(sheets(first), (2, 7), strict=True):
        settle(sheet, (10, lost_with))
    winners = sorted(name for sheet in sheets(first) for name in sheet.names[::2])
    ok(api.post(f"/api/v1/events/{first.pk}/stages/", {"name": "Next", "to": 2} | wanted))
    later = Event.objects.latest("pk")
    sides = [name.split(" & ") for name in names(later)]
    assert {len(side) for side in sides} == {size}
    assert sorted(name for side in sides for name in side) == winners
    (game,) = sheets(later, draw_next(later))
    assert len(game.names) == (4 if size == 2 else 6)
    settle(game, (10, 3))
    if wanted.get("carry_points"):
        assert {row["total"] for row in table(later).values()} == {20, 13}
    events.finish_event(later, by=BY)
    assert sorted(" & ".join(name for _, name in order(first)).split(" & ")) == NAMES[:12]


def test_each_flight_is_offered_like_the_one_before_and_the_tv_names_them(club, organiser):
    first = cards(club, 12)
    stage(first, "pods", "Tuesday: flight A", through=4)
    for letter in "BC":
        console = Tab(organiser, link("what-next", first)).press(f"Set up the flight {letter}")
    assert "Who has gone through Ida Jon Kit Lou" in console.text
    last = Event.objects.latest("pk")
    assert (last.format, names(last)) == ("pods", NAMES[8:12])
    draw_next(last)
    assert "Tuesday Flight C Round 1" in Tab(Client(), link("screen", last)).text


def test_a_leagues_teams_play_a_swiss_in_which_a_match_may_be_drawn(club):
    season = season_of(club, "ABCD", games=2, pairs=2)
    for home, away in ("AB", "AC", "BC", "AD", "BD", "CD"):
        result(home, away, 2, 0)
    swiss, met = stage(season, "swiss", rounds=2), set()
    for score in ((1, 1), (2, 0)):
        for sheet in match_sheets(swiss, round__number=draw_next(fresh(swiss))):
            matches.enter_score(sheet.match, score, seen=sheet.match.revision, by=BY)
            met.add(frozenset(sheet.ids))
    events.finish_event(swiss, by=BY)
    assert len(met) == 4
    assert {(row["played"], row["drawn"]) for row in table(swiss).values()} == {(2, 1)}


def test_partners_drawn_across_flights_are_placed_once_and_can_be_undone(club, organiser):
    first = cards(club)
    both = stage(first, "pods", rounds=1, through=4), stage(first, "pods", rounds=1, first=5)
    for each in both:
        settle(sheets(each, draw_next(each))[0], (10, 4))
    form, typed = link("what-next", both[0]) + "?choice=final", {"partners": "drawn"}
    Tab(organiser, form).press("Set up the final", format="knockout", **typed)
    Tab(organiser, link("history", Event.objects.latest("pk"))).press("Undo").press("Go ahead")
    assert (club.events.count(), fresh(both[1]).finished) == (3, False)
    Tab(organiser, form).press("Set up the final", format="knockout", **typed)
    final = Event.objects.latest("pk")
    settle(sheets(final, draw_next(final))[0], (10, 4))
    events.finish_event(final, by=BY)
    placed = order(first)
    assert sorted(" & ".join(name for _, name in placed).split(" & ")) == NAMES[:8]
    assert [rank for rank, _ in placed] == [1, 2, 3, 3, 5, 5]
