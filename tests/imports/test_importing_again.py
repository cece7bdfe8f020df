"""Importing again brings things up to date: the same adds nothing, and changes are ticked."""

import datetime as dt

import pytest

from league.clubs.services import clubs
from league.http.links import link
from league.imports import services as imports
from league.imports.services.earlier import PASTED
from league.models import Event, Match, MatchResult, Season, Team
from league.play.rounds.queries.fixtures import team_details, week_dates
from tests.nights import BY, night, settle, sheets, table
from tests.pages import Tab
from tests.seasons import league_table, result, season_of
from tests.uploads import imported, previewed

TEAMS = """Team,Division,Captain,Phone,Players
Anvil,One,Ann Lee,01726 555001,Ann Lee; Bob Ray
Barge,One,Cat Poe,01726 555002,Cat Poe; Dan Fox
"""
RESULTS = "Home,Away,Score\nAnvil,Barge,6-3\nCrown,Duke,5-4\nAnvil,Crown,2-7\n"
NIGHTS = "Name,7 Oct 2027,14 Oct 2027\nAnn,61,48\nBob,52,70\nCat,44,59\n"
CARDS = "Name,R1,R2\nAnn,10,4\nBob,6,10\nCat,3,8\nDan,9,2\n"
GAMES = """Round,Player 1,Player 2,Player 3,Player 4,Score A,Score B
1,Ann,Bob,Cat,Dan,10,4
2,Ann,Cat,Bob,Dan,7,10
3,Ann,Dan,Bob,Cat,10,8
"""


def stored():
    return [model.objects.count() for model in (Season, Event, Team, Match, MatchResult)]


def texts(upload):
    return [each["text"] for each in upload.report["differences"]]


@pytest.mark.parametrize("text", [TEAMS, RESULTS, NIGHTS, CARDS, GAMES])
def test_the_same_file_adds_nothing_under_any_name(club, text):
    imported(club, text, name="Winter League")
    before = stored()

    for choices in ({}, {"name": "Another"}, {"file": "Copy.csv"}):
        again = imported(club, text.replace("\n", "\r\n"), **choices).report
        assert (again["added"], again["differences"], stored()) == ([], [], before)


def test_a_changed_sheet_of_teams_applies_what_is_ticked_and_can_be_undone(club, organiser):
    imported(club, TEAMS, name="Winter League")
    changed = TEAMS.replace("555001", "555999").replace("Bob Ray", "Eve Orr")
    upload = previewed(club, changed.replace("Barge,One", "Barge,Two"))
    assert texts(upload) == [
        "Anvil’s phone number becomes 01726 555999, not 01726 555001.",
        "Eve Orr joins Anvil.",
        "Bob Ray leaves Anvil.",
        "Barge’s division becomes Two, not One.",
    ]

    Tab(organiser, link("upload", club, upload.pk)).press("Import it").press("Go ahead")

    anvil, barge = map(team_details, Team.objects.order_by("name"))
    assert (anvil.phone, barge.division) == ("01726 555999", "Two")
    assert anvil.players == ("Ann Lee", "Bob Ray", "Eve Orr"), "Leaving is not ticked at first."
    imports.undo(upload, by=BY)
    assert team_details(Team.objects.get(name="Anvil")).phone == "01726 555001"


def test_a_result_that_stands_changes_only_when_it_is_ticked(club):
    imported(club, RESULTS)
    changed = RESULTS.replace("2-7", "7-2")

    left = imported(club, changed, file="Week 2.csv")
    assert texts(left) == ["Anvil v Crown is 7–2, not 2–7."]
    assert [2, 7] in [result.games for result in MatchResult.objects.live()]
    imported(club, changed, apply=[left.report["differences"][0]["id"]])

    assert sorted(result.games for result in MatchResult.objects.live()) == [[5, 4], [6, 3], [7, 2]]


def test_a_fixture_moves_with_its_sheet(club):
    fixtures = "Date,Home,Away\n2099-09-03,Anvil,Barge\n2099-09-10,Barge,Anvil\n"
    imported(club, fixtures)

    imported(club, fixtures.replace("09-10", "09-17"), apply=["all"])

    assert [match.moved_to for match in Match.objects.order_by("pk")] == [
        None,
        dt.date(2099, 9, 17),
    ]


def test_a_corrected_column_changes_its_night(club):
    imported(club, NIGHTS)

    imported(
        club, NIGHTS.replace("48", "84") + "Dan,,33\n", apply=["all"], answers={"name:dan": "new"}
    )

    second = table(Event.objects.get(date="2027-10-14"))
    assert (second["Ann"]["total"], second["Dan"]["total"], Event.objects.count()) == (84, 33, 2)


@pytest.mark.parametrize(
    ("text", "changed", "total"),
    [
        (CARDS, CARDS.replace("Ann,10,4", "Ann,10,9"), 19),
        (GAMES, GAMES.replace("7,10", "2,10") + "4,Ann,Eve,Bob,Cat,10,1\n", 32),
    ],
)
def test_a_changed_night_is_corrected_and_not_added_twice(club, text, changed, total):
    imported(club, text)

    imported(club, changed, apply=["all"], answers={"name:eve": "new"})

    assert table(Event.objects.get())["Ann"]["total"] == total


def test_a_paste_joins_the_season_of_its_teams_and_no_other(club):
    imported(club, RESULTS, file=PASTED)

    imported(club, "Duke 6 Barge 3", file=PASTED)
    imported(club, "Swan 6 Fleece 3", file=PASTED)

    assert [season.teams.count() for season in club.seasons.order_by("pk")] == [4, 2]


def test_a_leagues_published_results_import_again_as_the_same_league(club, owner, client):
    season = season_of(club, "ABCD", "EFGH")
    for home, away, *games in [("A", "B", 6, 3), ("C", "D", 4, 5), ("E", "F", 9, 0)]:
        result(home, away, *games)
    download = client.get(link("download-season", season, "results", "csv")).text
    assert imported(club, download, season=season.pk).report["added"] == []

    other = clubs.create_club("The Barge", owner=owner)
    imported(other, download)

    copy = other.seasons.get()
    assert [league_table(copy, n) for n in (0, 1)] == [league_table(season, n) for n in (0, 1)]
    assert week_dates(copy) == week_dates(season)


def test_a_tournaments_published_results_import_again_with_its_players(club, owner, client):
    event = night(club, ["Aces: Ann & Bob", "Cat & Dan"], format="round-robin", rounds=1)
    settle(sheets(event)[0], (10, 4))
    other = clubs.create_club("The Barge", owner=owner)

    imported(other, client.get(link("download-event", event, "results", "csv")).text)

    assert [player.name for player in other.players.all()] == ["Ann", "Bob", "Cat", "Dan"]
    assert sorted(row["points_for"] for row in table(other.events.get()).values()) == [4, 10]


def test_a_games_players_are_changed_and_a_game_is_removed_and_both_can_be_undone(club):
    text = GAMES + "4,Ann,Bob,Cat,Dan,10,2\n5,Ann,Bob,Cat,Zed,10,1\n"
    imported(club, text)
    before = table(Event.objects.get())
    changed = text.replace("Cat,Zed", "Cat,Dan").replace("4,Ann,Bob,Cat,Dan,10,2\n", "")
    assert texts(previewed(club, changed)) == [
        "Round 4: remove Ann & Bob v Cat & Dan (10–2).",
        "Round 5: remove Ann & Bob v Cat & Zed (10–1); add Ann & Bob v Cat & Dan (10–1).",
    ]

    upload = imported(club, changed, apply=["all"])

    after = table(Event.objects.get())
    assert {name: row["total"] for name, row in after.items()} == {
        "Ann": 37,
        "Bob": 38,
        "Cat": 20,
        "Dan": 25,
    }
    imports.undo(upload, by=BY)
    assert table(Event.objects.get()) == before


def test_a_row_that_has_left_a_sheet_loses_its_card_if_that_is_ticked(club):
    imported(club, CARDS)

    imported(club, CARDS.replace("Dan,9,2\n", ""), apply=["all"])

    assert [name for name, row in table(Event.objects.get()).items() if row["played"]] == [
        "Bob",
        "Ann",
        "Cat",
    ]


def test_a_walkover_is_stored_as_one_and_comes_again_as_nothing_new(club):
    text = "Anvil 6 Barge 3\nCart w/o Drum"
    imported(club, text, answers={"walkover:cart-v-drum": "away"})

    again = previewed(club, text).report

    assert MatchResult.objects.get(kind="walkover").winner == 1
    assert (again["questions"], again["added"], again["differences"]) == ([], [], [])


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Name,Total\nBob,30\nCat,25\nDan,21\nAnn,{}", 20.25, 20.5),
        ("Name,R1,R2,Total,Sat out\nBob,10,4,,\nCat,3,10,,\nDan,7,7,,\nAnn,,,{},0", 12, 13),
    ],
)
def test_a_total_with_a_fraction_or_with_no_rounds_is_brought_up_to_date(club, text, before, after):
    imported(club, text.format(before))
    imported(club, text.format(after), apply=["all"])
    assert table(Event.objects.get())["Ann"]["total"] == after


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Name,R1,R2,Adjustment\nAnn,10,3,{}\nBob,10,10,\nCat,4,3,\nDan,4,10,", "total"),
        (
            "Home,Away,Score,Adjustment\nAnn,Barge,6-3,\nCrown,Duke,5-4,\nAnn,,,{}",
            "league_points",
        ),
    ],
)
def test_an_adjustment_is_given_once_and_replaced_only_if_that_is_ticked(club, text, total):
    def points():
        return table(Event.objects.get())["Ann"][total]

    imported(club, text.format(""))
    before = points()
    imported(club, text.format(-1), apply=["all"])
    imported(club, text.format(-1), apply=["all"])
    assert points() == before - 1

    (difference,) = imported(club, text.format(-2)).report["differences"]
    assert difference["text"].endswith("Ann has an adjustment of -2, not -1.")
    assert (difference["loses"], points()) == (True, before - 1)
    imported(club, text.format(-2), apply=["all"])
    assert points() == before - 2


def test_loners_are_brought_up_to_date_and_an_empty_cell_keeps_them(club):
    imported(club, GAMES)
    with_loners = GAMES.replace("Score B", "Score B,Loners B1").replace("7,10", "7,10,2")

    changed = imported(club, with_loners, apply=["all"])
    assert changed.report["changed"] == [
        "Round 2: Ann & Cat v Bob & Dan is 7–10 with 2 loners for Bob, not 7–10."
    ]
    imported(club, GAMES.replace("7,10", "8,10"), apply=["all"])
    rows = table(Event.objects.get())
    assert (rows["Bob"]["loners_made"], rows["Ann"]["points_for"]) == (2, 28)
