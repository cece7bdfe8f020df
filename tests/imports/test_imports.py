import csv
import datetime as dt
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from league.clubs.services import clubs
from league.core.errors import Conflict, Invalid
from league.core.services import job_runner
from league.corrections.services import undo
from league.imports import services as imports
from league.imports.queries.exports import event_file
from league.imports.services import Choices, games
from league.models import Event, Match, Season, SitOut, Upload
from league.pairing.options import DrawOptions
from league.play.events.queries.entrants import entrants_by_name
from league.play.games.services import results
from league.play.rounds.queries.fixtures import team_details, week_dates
from league.play.standings import services as standings
from league.pub_leagues.services import fixtures, seasons
from league.readers.export import hand_rows, to_csv, to_workbook
from tests.nights import (
    BY,
    draw_next,
    made,
    march,
    night,
    settle,
    sheets,
    table,
    tournament,
    win,
)
from tests.seasons import league_table, result, season_of
from tests.shared_data import shared_file

GAMES = b"Round,Player 1,Player 2,Player 3,Player 4,Score\n1,Ann,Bob,Cat,Dan,10-4\n"


def preview(club, data, **choices):
    upload = imports.start(club, "Old results.csv", data, Choices(**choices), by=BY)
    job_runner.run_due_jobs()
    return Upload.objects.get(pk=upload.pk)


def bring_in(club, data, **choices):
    upload = preview(club, data, **choices)
    assert upload.report["problems"] == []
    imports.store(upload)
    job_runner.run_due_jobs()
    return Upload.objects.get(pk=upload.pk)


def newest(club):
    return club.events.latest("pk")


def saved_as(form, text):
    rows = list(csv.reader(io.StringIO(text)))
    if form == "xlsx":
        return to_workbook({"Scores": rows})
    delimiter, encoding = form
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([["Euchre night"], [], *rows])
    return file.getvalue().encode(encoding)


@pytest.mark.parametrize("form", [("\t", "utf-16"), (";", "cp1252"), (",", "utf-8-sig"), "xlsx"])
def test_the_real_night_gives_its_published_table_and_only_once_however_it_is_saved(club, form):
    clean = shared_file("club-night/scorecards.csv").read_text(encoding="utf-8")
    rules = {"rules": "progressive", "hands": 12}
    first = bring_in(club, saved_as(form, clean), **rules)
    totals = [(name, row["total"]) for name, row in table(newest(club)).items()]
    assert totals[:5] == [("Oak", 68), ("Teak", 66), ("Walnut", 65), ("Aspen", 63), ("Cypress", 63)]
    again = bring_in(club, clean.encode(), **rules)
    assert (again.report["added"], again.report["url"]) == ([], first.report["url"])
    assert (club.events.count(), club.players.count()) == (1, 24)


def test_typed_results_give_the_same_season_as_their_spreadsheet(club):
    tables = []
    for name in ("typed-results.txt", "typed-results.csv"):
        bring_in(club, shared_file(f"pub-league/{name}").read_bytes(), name=name, again=True)
        season = club.seasons.get(name=name)
        tables.append(sorted(league_table(season).values()))
    assert tables[0] == tables[1]
    assert sum(played for played, *_ in tables[0]) > 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_team_of_two_is_previewed_then_stored_once(club, encoding):
    line = "Red Lion;Zoë;O'Neil"
    assert "2 new players: Zoë and O'Neil." in preview(club, line.encode(encoding)).report["added"]
    assert not club.seasons.exists()
    for each in (encoding, "utf-8"):
        bring_in(club, line.encode(each))
    assert team_details(club.seasons.get().teams.get()).players == ("O'Neil", "Zoë")
    assert club.players.count() == 2


def test_every_bad_row_is_named_and_nothing_is_stored(club):
    upload = preview(club, GAMES + b"2,Ann,Bob,Cat,Dan,ten\n3,Ann,Ann,Cat,Dan,10-2\n")
    assert [problem[:5] for problem in upload.report["problems"]] == ["Row 3", "Row 4"]
    with pytest.raises(Conflict):
        imports.store(upload)
    assert (club.events.count(), club.players.count()) == (0, 0)


def test_an_import_that_breaks_half_way_leaves_nothing(club, monkeypatch):
    def fail(*_):
        raise OSError("The disk is full")

    monkeypatch.setattr(games, "finish", fail)
    assert bring_in(club, GAMES).state == "refused"
    assert (club.events.count(), club.players.count()) == (0, 0)


def test_a_near_miss_is_offered_and_is_the_users_to_decide(club):
    night(club, ["Margaret Jones", "Crown A"], drawn=0)
    data = b"Name\nMargret Jones\nCrown B\n"
    assert [each["id"] for each in preview(club, data).report["questions"]] == [
        "name:margret-jones"
    ]
    bring_in(club, data, same_as={"Margret Jones": "Margaret Jones"})
    assert [player.name for player in club.players.all()] == [
        "Crown A",
        "Crown B",
        "Margaret Jones",
    ]


def test_undoing_removes_the_event_and_only_the_players_that_nothing_else_uses(club):
    night(club, ["Ann"], drawn=0)
    upload = bring_in(club, GAMES)
    night(club, ["Bob"], drawn=0)
    imports.undo(upload, by=BY)
    assert (club.events.count(), [p.name for p in club.players.all()]) == (2, ["Ann", "Bob"])
    assert bring_in(club, GAMES, answers={"name:cat": "all-new"}).report["added"]


def test_results_fill_in_a_seasons_fixtures_and_overwrite_nothing(club):
    season = season_of(club)
    result("C", "D", 5, 4)
    upload = bring_in(club, b"a 6 b 3\nC 2 D 7\n", season=season.pk)
    assert [each["text"] for each in upload.report["differences"]] == ["C v D is 2–7, not 5–4."]
    assert (league_table(season)["A"], Match.objects.count()) == ((1, 1, 6, 3, 2), 12)
    imports.undo(upload, by=BY)
    assert [league_table(season)[team][0] for team in "AC"] == [0, 1]


def test_a_fixture_list_makes_a_season_and_later_dates_fall_into_order(club):
    bring_in(club, b"Date,Home,Away\n2027-09-16,Crown A,Globe\n2027-09-02,Globe,Crown B\n")
    later = bring_in(club, b"Date,Home,Away\n9 September 2027,Crown B,Crown A\n")
    season = club.seasons.get()
    assert {n: date.day for n, date in week_dates(season).items()} == {1: 2, 2: 9, 3: 16}
    assert sorted(club.venues.values_list("name", flat=True)) == ["Crown", "Globe"]
    result("Crown B", "Crown A", 5, 4)
    with pytest.raises(Conflict, match="later change: Crown B v Crown A: 5–4"):
        imports.undo(later, by=BY)


def test_teams_cannot_be_undone_once_their_fixtures_are_out(club):
    upload = bring_in(club, b"Team\nCrown\nGlobe\n")
    fixtures.request_fixtures(season := club.seasons.get())
    fixtures.release_fixtures(season, by=BY)
    with pytest.raises(Conflict, match="later change: The fixtures were released"):
        imports.undo(upload, by=BY)
    for line in list(season.changes.all()[:2]):
        undo.undo(line, by=BY)
    imports.undo(upload, by=BY)
    assert (Season.objects.count(), club.venues.count()) == (0, 0)


def round_trip(event):
    event = Event.objects.get(pk=event.pk)
    event.club.events.update(source="")
    bring_in(event.club, to_csv(hand_rows(event_file(event), event.rules)), like=event.pk)
    return table(newest(event.club))


STEPS = st.sampled_from(["hands", "totals", "forfeit", "void", "time", "penalty", "nothing"])


@pytest.mark.rehearsal
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(players=st.integers(4, 9), steps=st.lists(STEPS, min_size=6, max_size=6))
def test_any_nights_hands_import_again_to_the_same_standings(club, players, steps):
    event = night(
        club,
        players,
        drawn=2,
        options=DrawOptions(tables="four-or-three" if players == 7 else "four"),
    )
    for sheet, step in zip([*sheets(event, 1), *sheets(event, 2)], steps, strict=False):
        if step != "nothing":
            results.add_hands(sheet.game, [march(1), made(2)], after=0, by=BY)
        if step == "hands":
            results.add_hands(sheet.game, [march(0)] * 3, after=2, by=BY)
        elif step == "totals":
            settle(sheet, [10, 3, 4][: len(sheet.sides)])
        elif step == "penalty":
            results.penalise(sheet.game, 0, -1, reason="Table talk", by=BY)
        elif step != "nothing":
            results.end_game(sheet.game, step, winner=1, seen=None, by=BY)
    standings.adjust(entrants_by_name(event)[0], -2, reason="Late", by=BY)
    assert round_trip(event) == table(event)


def test_a_best_of_three_tournament_imports_again_to_the_same_standings(club):
    event = tournament(club, "round-robin", "ABC", best_of=3, drawn=0)
    for _ in range(2):
        (sheet,) = sheets(event, draw_next(event))
        one, other = (name[0] for name in sheet.names[:2])
        win(event, one + other + one)
    assert round_trip(event) == table(event)


@pytest.mark.parametrize(("teams", "team_pairs"), [("ABCD", 2), ("ABC", 3)])
def test_a_teams_day_imports_again_to_the_same_standings(club, teams, team_pairs):
    options = DrawOptions(team_pairs=team_pairs)
    event = night(club, list(teams), None, drawn=0, format="teams", options=options)
    for _ in range(2):
        for lost, sheet in enumerate(sheets(event, draw_next(event))):
            settle(sheet, (10, lost))
    assert round_trip(event) == table(event)


def test_an_imported_event_that_has_been_worked_on_is_not_undone(club):
    upload = bring_in(club, GAMES)
    settle(sheets(newest(club))[0], (10, 6))
    with pytest.raises(Conflict, match="later change: Totals: 10–6"):
        imports.undo(upload, by=BY)


def test_undoing_a_late_team_gives_back_the_free_weeks(club):
    season = season_of(club, "ABC")
    free = set(SitOut.objects.values_list("round", "entrant", "at_home"))
    imports.undo(bring_in(club, b"Team\nLate\n", season=season.pk), by=BY)
    assert set(SitOut.objects.values_list("round", "entrant", "at_home")) == free


def test_a_week_off_cannot_move_dates_that_came_from_a_file(club):
    bring_in(club, b"Date,Home,Away\n2027-09-02,Crown,Globe\n2027-11-04,Globe,Crown\n")
    with pytest.raises(Invalid, match="their own dates"):
        seasons.update_season(club.seasons.get(), weeks_off=[dt.date(2027, 12, 23)], by=BY)


def test_imported_pairs_are_their_players_and_follow_the_clubs_privacy(club):
    clubs.update_club(club, short_names=True, by=BY)
    bring_in(club, b"Side A,Side B,Score\nAnn Smith & Bob Jones,Cat Young & Dan Old,10-4\n")
    assert list(table(newest(club))) == ["Ann S. & Bob J.", "Cat Y. & Dan O."]
