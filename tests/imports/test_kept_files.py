"""Files as clubs keep them, brought in through the pages."""

import datetime as dt
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from league.archives.services import archives
from league.clubs.services import clubs
from league.http.links import link
from league.imports import services as imports
from league.imports.services import digests
from league.imports.services.plans import plan_for
from league.models import Event, Season, SignUp, StoredHand, Upload
from league.night_seasons.queries.tables import table_of_nights
from league.play.checkin.services import sign_ups
from league.play.events.services import events
from league.play.games.services import own_cards
from league.play.standings.queries.standings import standings_of
from league.play.standings.queries.tables import spreadsheet_rows
from league.publishing.queries.downloads import event_tables
from league.readers.export import to_csv
from scoring import preset
from tests.nights import BY, night, settle, sheets
from tests.pages import Tab
from tests.readers.samples import read_file
from tests.shared_data import shared_file
from tests.uploads import imported, previewed

NIGHT = "Date,Name,R1,R2,R3,Wins\n3 Dec 2027,Ann,10,4,-,1\n3 Dec 2027,Bob,6,10,10,2"
SEASON = "Name,7 Oct 2027,14 Oct 2027\nAnn,58,\nBob,49,61"
FORM = "Timestamp,Name,Email,Partner\n1,Ann,ann@example.org,Bob\n2,Bob,,Ann\n3,Cat,,\n4,Dev,,Eve"


def figures(table, *names):
    return {row["name"]: tuple(row["figures"][n] for n in names) for row in table["rows"]}


def test_each_kept_file_gives_its_table_and_its_warnings():
    samples = json.loads(shared_file("kept-files/expected.json").read_text())
    assert len(samples) >= 20
    for sample in samples:
        path, printed = shared_file(f"kept-files/{sample['file']}"), StringIO()
        call_command("standings", path, *sample["options"], "--format=json", stdout=printed)
        answer = json.loads(printed.getvalue())
        rows = {row["name"]: row for row in answer["standings"]}
        assert rows.keys() == sample.get("table", rows).keys(), path.name
        for name, wanted in sample.get("table", {}).items():
            assert {figure: rows[name][figure] for figure in wanted} == wanted, path.name
        assert all(word in " ".join(answer["warnings"]) for word in sample.get("warns", ()))


def test_each_misread_file_gives_its_table_or_a_question_whose_answer_does():
    def standings(sample, *answers):
        path, printed = shared_file(f"misread-files/{sample['file']}"), StringIO()
        call_command(
            "standings", path, *sample["options"], *answers, "--format=json", stdout=printed
        )
        return {row["name"]: row for row in json.loads(printed.getvalue())["standings"]}

    answers = {
        "stray-division.csv": ["--answer=division:none-to-east=move"],
        "two-games.txt": ["--answer=section:euchre=count", "--answer=section:darts=skip"],
        "summary-row.csv": ["--answer=player:median=skip"],
        "running-totals.csv": ["--answer=figures=running-totals"],
        "error-cell.xlsx": ["--skip-row=2"],
    }
    for sample in json.loads(shared_file("misread-files/expected.json").read_text()):
        if given := answers.get(sample["file"], []):
            assert sample["may_ask"]
            with pytest.raises(CommandError, match=given[0].replace("=", " ", 1)):
                standings(sample)
        rows = standings(sample, *given)
        assert rows.keys() == (sample["table"] or rows).keys(), sample["file"]
        for name, wanted in (sample["table"] or {}).items():
            assert {figure: rows[name][figure] for figure in wanted} == wanted, sample["file"]


def test_the_results_download_of_a_rotating_night_is_read_as_its_players(club):
    event = night(club, players=8, drawn=3)
    for number in (1, 2, 3):
        for sheet in sheets(event, number):
            settle(sheet, (10, number))
    data = to_csv(spreadsheet_rows(event_tables(event)["results"]()))
    read = read_file(data, rules=event.rules, check=lambda *_: None).results
    assert sorted(read.names) == sorted(row["name"] for row in standings_of([event])[0]["rows"])


def test_a_row_to_a_player_becomes_a_night_that_can_be_corrected_and_restored(club, owner):
    imported(club, NIGHT)
    event = Event.objects.get()
    assert event.date == dt.date(2027, 12, 3)
    wanted = {"Bob": (26, 3, 2, 1), "Ann": (21, 2, 1, 1)}  # a sit-out is worth Ann's average, 7
    assert figures(standings_of([event])[0], "total", "played", "won", "lost") == wanted
    assert imported(club, NIGHT.replace(",", ";")).report["repeats"]

    bob = event.entrants.get(members__name="Bob")
    own_cards.enter_card(bob, [7, 10, 10], replaces=bob.own_cards.get().pk, by=BY)
    restored = archives.restore_club(archives.export_club(club), owner=owner, by=BY)
    assert figures(standings_of([restored.events.get()])[0], "total", "won")["Bob"] == (27, 2)


@pytest.mark.parametrize("names", [("Ann & Bob", "Cat & Dev"), ("Aces", "Kings")])
def test_a_row_to_a_pair_is_ranked_by_pair_and_makes_no_player_of_it(club, organiser, names):
    upload = imported(club, f"Team,1,2\n{names[0]},10,4\n{names[1]},6,10")
    event = Event.objects.get()
    assert list(figures(standings_of([event])[0], "total").items()) == [
        (names[1], (16,)),
        (names[0], (14,)),
    ]
    assert not club.players.filter(name__in=names).exists()
    for page in ("console", "entrants", "history"):
        assert organiser.get(link(page, event), follow=True).status_code == 200
    assert names[0].replace("&", "&amp;") in organiser.get(upload.report["url"]).text


def test_a_column_to_a_night_becomes_a_season_and_a_longer_sheet_adds_only_what_is_new(club):
    first = imported(club, SEASON)
    season = Season.objects.get()
    assert figures(table_of_nights(season), "total", "nights") == {"Bob": (110, 2), "Ann": (58, 1)}

    longer = "Name,7 Oct 2027,14 Oct 2027,21 Oct 2027\nAnn,58,,70\nBob,49,60,"
    second = imported(club, longer)
    assert [each["loses"] for each in second.report["differences"]] == [True]
    assert figures(table_of_nights(season), "total") == {"Ann": (128,), "Bob": (110,)}
    assert imported(club, longer).report["added"] == []

    imports.undo(second, by=BY)
    assert figures(table_of_nights(season), "total") == {"Bob": (110,), "Ann": (58,)}
    imports.undo(first, by=BY)
    assert [*Season.objects.all(), *Event.objects.all(), *club.players.all()] == []


def test_a_forms_export_fills_a_list_in_order_and_is_undone(club, organiser):
    event = events.create_event(
        club, name="Friday", rules=preset("progressive"), planned_rounds=None, by=BY,
        format="round-robin", places=2, sign_up_open=True,
    )  # fmt: skip
    upload = previewed(club, FORM)
    page = Tab(organiser, link("upload", club, upload.pk))
    page.press("Put them on the list for Friday")
    page.press("Put them on the list for Friday")
    Tab(organiser, link("upload", club, upload.pk)).press("Import it")
    assert [(str(row), row.contact, row.state) for row in event.sign_ups.all()] == [
        ("Ann", "ann@example.org", "in"),
        ("Bob", "ann@example.org", "in"),
        ("Cat", "", "in"),
        ("Dev", "", "waiting"),
        ("Eve", "", "waiting"),
    ]
    assert imported(club, FORM, event=event.pk).report["added"] == []

    sign_ups.sign_up(event, "Fay", by=BY)
    imports.undo(upload, by=BY)
    assert [(str(row), row.state) for row in SignUp.objects.all()] == [("Fay", "in")]


def test_two_names_in_one_answer_are_pointed_out_where_people_play_alone(club):
    event = events.create_event(
        club, name="Friday", rules=preset("progressive"), planned_rounds=6, by=BY
    )
    upload = previewed(club, "Timestamp,Name\n1,Ann and Bob\n2,Sandy", event=event.pk)
    assert "Each of these is read as two people: Ann & Bob." in upload.report["doubts"]


def test_the_preview_offers_the_rules_that_keep_a_real_sheets_hands(club, organiser):
    upload = previewed(club, shared_file("club-night/scorecards.csv").read_text())
    Tab(organiser, link("upload", club, upload.pk)).press("Read it as games of 12 hands")
    upload.refresh_from_db()
    assert upload.report["offers"] == []
    assert {row["outcome"] for row in upload.report["rows"][1:]} == {"used"}
    Tab(organiser, link("upload", club, upload.pk)).press("Import it")
    assert StoredHand.objects.count() == 432 - 12  # the cards of one table disagree


@pytest.mark.parametrize(("scores", "games"), [(("41-29", "35-35"), 70), (("5-1", "2-5"), "any")])
def test_the_preview_offers_the_length_of_a_files_matches(club, scores, games):
    upload = previewed(club, "Home,Away,Score\nAnvil,Barge,{}\nCrown,Duke,{}".format(*scores))
    assert [offer["choices"] for offer in upload.report["offers"]] == [{"games": games}]


def test_columns_that_were_set_by_hand_are_remembered_for_that_shape_and_that_club(club, owner):
    columns = {"0": "home", "1": "away", "2": "score"}
    imported(club, "Heim,Gast,Ergebnis\nAnvil,Barge,6-3", kind="matches", columns=columns)
    next_week = "HEIM;GAST;ERGEBNIS\nBarge;Anvil;5-4"
    assert previewed(club, next_week).report["table"][1][:2] == ["1", "Barge"]
    assert (
        previewed(clubs.create_club("The Barge", owner=owner), next_week).choices["columns"] == {}
    )
    assert previewed(club, "Gast,Heim,Ergebnis\nBarge,Anvil,5-4").choices["columns"] == {}


def test_a_command_that_is_refused_does_not_store_the_file_as_another_kind(db, tmp_path):
    (path := tmp_path / "week.csv").write_text(
        "Home,Away,Score\nAnvil,Barge,6-4\nCrown,Duke,6-3\nA,B,9-0"
    )
    with pytest.raises(CommandError, match=r"Row 2: .*9"):
        call_command("import", path, club="The Anvil")
    assert [*Event.objects.all(), *Upload.objects.all()] == []


def test_games_have_the_digest_that_the_first_release_stored_for_them(club):
    data = b"Round,Side A,Side B,Score\n1,Aces,Kings,10-4"
    digest = digests.digest(plan_for(club, "Winter", data, imports.Choices(), BY))
    assert digest == "b14f61f9ccd4f71bf7330e49d6909218731ddee598701769b0d79f7e819efcdc"


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        ("Anvil 6 Barge 3", [], "Add --league st-austell"),
        (",Anvil,Barge\nAnvil,,6-3\nBarge,2-7,", [], "Add --league st-austell"),
        (NIGHT, ["--league", "st-austell"], "Leave out --league"),
    ],
)
def test_standings_names_the_option_that_would_read_a_file(tmp_path, text, options, advice):
    (path := tmp_path / "results.txt").write_text(text)
    with pytest.raises(CommandError, match=advice):
        call_command("standings", path, *options)


def test_a_typed_name_that_holds_one_of_the_clubs_teams_is_offered_as_that_team(club):
    imported(club, "Team\nAnvil\nBarge\nCart", name="Last year")
    report = previewed(club, "Gutsy Anvil 4 Barge (A) 5\nCart B 6 Drum 3").report
    assert [question["id"] for question in report["questions"]] == [
        "name:gutsy-anvil",
        "name:barge-a",
    ]


def test_a_file_that_cannot_fill_the_chosen_list_says_why(club):
    coming, begun = night(club, drawn=0), night(club, drawn=1)
    (problem,) = previewed(club, FORM, event=begun.pk).report["problems"]
    assert problem == "A file cannot fill the list for Tuesday, as its draw is made."
    doubts = previewed(club, "Anvil 6 Barge 3", event=coming.pk).report["doubts"]
    assert "This is not a list of people, so nobody is added to Tuesday." in doubts
