"""An undo takes its side effects with it, or says what has changed since."""

import datetime as dt

import pytest

from league.core.errors import Conflict
from league.core.queries.history import hand_facts
from league.core.services import job_runner
from league.corrections.queries import with_undos
from league.corrections.services import undo as undoing
from league.corrections.services.merging import merge_players
from league.http.links import link
from league.imports import services as imports
from league.models import Event, Match, Player, UndoRecord
from league.play.checkin.services import walk_ins
from league.play.events.services import entrants, events
from league.play.games.services import hands, pads, results
from league.play.rounds.queries.rounds import round_sheet, round_sheets
from league.pub_leagues.services import matches
from scoring import preset
from tests.nights import BY, draw_next, lone_march, made, night, settle, sheets, table
from tests.pages import Tab
from tests.seasons import fixture, season_of
from tests.uploads import imported


def undo(club, action):
    undoing.undo(club.changes.filter(action=action).first(), by=BY)


def seating(event):
    return [sheet.seating for sheet in round_sheets(Event.objects.get(pk=event.pk))]


def test_a_substitute_who_was_sitting_out_gets_her_sit_out_back(club):
    event = night(club, 5)
    settle(sheets(event)[0], (9, 10))
    draw_next(event)
    (resting,) = round_sheet(event, 2).sitting_out
    before, drawn = table(event), seating(event)
    leaver = event.entrants.get(pk=sheets(event, 2)[0].seats[0].entrant)
    entrants.withdraw(leaver, game="substitute", substitute=resting.name, by=BY)
    assert table(event)[resting.name]["total"] < before[resting.name]["total"]
    undo(club, "left")
    assert (table(event), seating(event)) == (before, drawn)


def test_a_walk_in_who_opened_a_table_is_undone_while_the_others_play_on(club):
    event = night(club, 11)
    drawn = seating(event)
    walk_ins.walk_in(event, "Zed", by=BY)
    assert len(sheets(event)) == 3
    hands.record_hand(sheets(event)[0].game, made(0), number=1, key="k", by=BY)
    undo(club, "checked-in")
    assert seating(event) == drawn
    assert (sheets(event)[0].score, club.players.filter(name="Zed").exists()) == ("1–0", False)


def test_once_the_new_table_has_scored_the_undo_names_that_hand(club):
    event = night(club, 11)
    walk_ins.walk_in(event, "Zed", by=BY)
    hands.record_hand(sheets(event)[2].game, made(0), number=1, key="k", by=BY)
    with pytest.raises(Conflict, match="later change: Hand 1"):
        undo(club, "checked-in")


def test_a_departure_is_not_undone_from_under_a_later_draw(club):
    event = night(club, 9)
    entrants.withdraw(event.entrants.first(), by=BY)
    draw_next(event)
    with pytest.raises(Conflict, match="later change: Round 2 was drawn"):
        undo(club, "left")
    undo(club, "drawn")
    undo(club, "left")
    assert not event.entrants.filter(withdrawn=True).exists()


def test_undoing_the_last_result_drops_the_draw_that_was_made_from_it(club):
    event = night(club, 8, format="winners-move")
    for sheet in sheets(event):
        settle(sheet, (10, 4))
    job_runner.run_due_jobs()
    assert event.rounds.count() == 2
    undo(club, "game-result")
    assert event.rounds.count() == 1


def test_a_correction_is_undone_after_the_next_round_is_out(club):
    event = night(club, 8, format="winners-move")
    for sheet in sheets(event):
        settle(sheet, (10, 4))
    job_runner.run_due_jobs()
    settle(sheets(event)[0], (4, 10))
    draw_next(event)
    drawn = seating(event)
    undo(club, "game-result")
    assert (sheets(event)[0].score, seating(event)) == ("10–4", drawn)


def test_undoing_an_imported_result_leaves_its_match_postponed(club):
    season = season_of(club)
    matches.reschedule(fixture("A", "B"), None, by=BY)
    upload = imported(club, "Date,Home,Away,Score\n2027-12-07,A,B,6-3\n", season=season.pk)
    assert fixture("A", "B").moved_to == dt.date(2027, 12, 7)
    imports.undo(upload, by=BY)
    match = Match.objects.get(pk=fixture("A", "B").pk)
    assert (match.postponed, match.moved_to, match.settled) == (True, None, False)


def test_undoing_an_import_keeps_a_member_who_was_merged_into_one_of_its_players(club):
    imported(club, "Name\nJon Smith\n")
    games = "A1,A2,B1,B2,Points A,Points B\nJohn Smith,Bob,Cat,Dan,10,6\n"
    upload = imported(club, games, answers={"name:john-smith": "new"})
    merge_players(*(club.players.get(name=name) for name in ("Jon Smith", "John Smith")), by=BY)
    imports.undo(upload, by=BY)
    assert list(Player.objects.values_list("name", flat=True)) == ["John Smith"]


@pytest.mark.parametrize("how", ["undone", "cleared"])
def test_a_finished_night_that_loses_a_result_asks_and_is_reopened(club, organiser, how):
    event = night(club, rounds=1)
    settle(sheets(event)[0], (10, 4))
    events.finish_event(event, by=BY)
    if how == "undone":
        asked = Tab(organiser, link("history", event)).press("Undo: Totals")
        assert "This reopens Tuesday" in asked.text
        assert Event.objects.get().finished
        asked.press("Go ahead")
    else:
        game = sheets(event)[0].game
        results.clear_result(game, seen=game.revision, by=BY)
    assert not Event.objects.get().finished


def test_undoing_again_and_again_never_says_undone_twice(club, organiser):
    settle(sheets(event := night(club))[0], (4, 10))
    page, said = Tab(organiser, link("history", event)), []
    for _ in range(3):
        page = page.press("Undo: ")
        said.append(club.changes.first().summary)
        assert "Undone: Undone" not in page.text
    assert said == [f"{word}: Totals: 4–10" for word in ("Undone", "Done again", "Undone")]


def test_in_round_three_a_phone_cannot_reopen_its_first_game(club):
    event = night(club, rules=preset("north-american").but(target=4), drawn=3)
    game, hand = sheets(event)[0].game, {"game": sheets(event)[0].game.pk, "number": 1}
    hand["hand"] = hand_facts(lone_march(0))
    pads.deliver(game.table, [hand | {"action": "hand", "key": "a"}])
    (notice,) = pads.deliver(game.table, [hand | {"action": "undo", "key": "b"}])
    assert "only the organiser" in notice
    assert sheets(event)[0].finished


def test_what_was_recorded_under_other_tables_is_not_offered(club):
    settle(sheets(night(club))[0], (10, 4))
    assert with_undos(club.changes.all())[0][1]
    UndoRecord.objects.update(schema="an earlier one")
    assert not any(can_undo for _, can_undo in with_undos(club.changes.all()))
