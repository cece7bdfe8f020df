import csv
import json
from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest

from tests.running import Installation
from tests.shared_data import shared_file

pytestmark = pytest.mark.rehearsal

REAL_RULES = ("--rules", "progressive", "--hands", "12")


@pytest.fixture
def upcard(tmp_path):
    with Installation(tmp_path) as installation:
        yield installation


def assert_is_the_published_night(rows):
    with shared_file("club-night/published.csv").open() as file:
        published = {row["Name"]: row for row in csv.DictReader(file)}
    assert [(r["name"], r["total"]) for r in rows[:3]] == [
        ("Oak", 68),
        ("Teak", 66),
        ("Walnut", 65),
    ]
    assert len(rows) == len(published) == 24
    agreeing = 0
    for row in rows:
        theirs = published[row["name"]]
        assert row["points_for"] == int(theirs["Points for"])
        assert row["points_against"] == int(theirs["Points against"])
        calling = [row[key] for key in ("calls", "loners_tried", "loners_made")]
        agreeing += calling == [int(theirs[k]) for k in ("Calls", "Loner tries", "Loner wins")]
    assert agreeing >= 20  # all but the table whose cards disagree


def test_a_real_night_ranks_as_its_club_published_with_no_database(upcard):
    cards = shared_file("club-night/scorecards.csv")
    answer = json.loads(upcard.run("standings", cards, *REAL_RULES, "--format", "json").stdout)
    assert_is_the_published_night(answer["standings"])
    assert any("Magnolia" in warning and "Cherry" in warning for warning in answer["warnings"])
    assert not (upcard.folder / "data").exists()


def test_a_real_night_is_imported_and_served_with_its_hands(upcard):
    cards = shared_file("club-night/scorecards.csv")
    path = upcard.run("import", cards, "--club", "East", *REAL_RULES).stdout.splitlines()[-1]
    upcard.serve()
    assert "Walnut" in upcard.ask(path)[1]
    assert "Magnolia went alone: march" in upcard.ask(f"{path}games/1/")[1]
    assert_is_the_published_night(upcard.ask("/api/v1/events/1/standings/")[1]["standings"])


def test_a_bad_file_is_named_with_its_row_and_no_trace(upcard):
    games = upcard.folder / "games.csv"
    games.write_text("Team A,Team B,Points A,Points B\nAces,Kings,10,4\nAces,Jacks,ten,4\n")
    refused = upcard.run("standings", games)
    assert refused.returncode == 1
    assert "games.csv: Row 3" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_an_open_question_stops_a_command_and_names_the_option_that_answers_it(upcard):
    teams = upcard.folder / "teams.csv"
    teams.write_text("Team,Capacity\nAnvil,1\nBarge,#REF!\nCart,1\n")
    refused = upcard.run("fixtures", teams, "--start", "2027-09-02")
    assert refused.returncode == 1
    assert all(words in refused.stderr for words in ("Row 3: Cell B3", "--skip-row 3"))
    answered = upcard.run("fixtures", teams, "--start", "2027-09-02", "--edit-row", "3=Barge,1")
    assert (answered.returncode, "Barge" in answered.stdout) == (0, True)


def test_fixtures_from_a_file_skip_the_weeks_off_and_overbook_no_pub(tmp_path):
    teams = shared_file("pub-league/teams.csv")
    with teams.open(encoding="utf-8") as file:
        room = {row["Venue"]: int(row["Capacity"]) for row in csv.DictReader(file)}
    flags = ["--start", "2027-09-02", "--skip", "2027-12-23,2027-12-30", "--format", "json"]
    drawn = json.loads(Installation(tmp_path).run("fixtures", teams, *flags).stdout)["fixtures"]
    nights = sorted({fixture["date"] for fixture in drawn})
    assert (nights[0], nights[15:17]) == ("2027-09-02", ["2027-12-16", "2028-01-06"])
    booked = Counter((fixture["venue"], fixture["date"]) for fixture in drawn)
    assert all(matches <= room[venue] for (venue, _), matches in booked.items())
    assert not (tmp_path / "data").exists()


def test_fixtures_name_a_column_that_they_do_not_use(tmp_path):
    teams = tmp_path / "teams.csv"
    teams.write_text("Team,Pub,Colour\nAnvil,The Anvil,red\nBarge,The Barge,blue\n")
    answer = Installation(tmp_path).run("fixtures", teams, "--start", "2027-09-02")
    assert "This column is not used: “Colour”." in answer.stderr


def test_fixtures_that_must_clash_name_the_pub_and_the_week(tmp_path):
    teams = tmp_path / "teams.csv"
    teams.write_text("Team,Venue\nA,Crown\nB,Crown\nC,Crown\nD,Crown\n")
    answer = Installation(tmp_path).run("fixtures", teams, "--start", "2027-09-02")
    assert answer.returncode == 1
    assert "Crown has 2 matches in week 1, 2027-09-02, and room for 1." in answer.stderr


def test_a_chart_with_no_rounds_given_partners_everyone_once(tmp_path):
    chart = json.loads(Installation(tmp_path).run("chart", 13, "--format", "json").stdout)
    sides = [sorted(side) for r in chart["rounds"] for table in r["tables"] for side in table]
    assert sorted(sides) == [list(pair) for pair in combinations(range(1, 14), 2)]
    assert sorted(r["sitting_out"][0] for r in chart["rounds"]) == list(range(1, 14))


@pytest.mark.parametrize("seed", range(3))
def test_a_real_round_robin_gets_its_published_ranks_in_any_order_of_rows(tmp_path, seed):
    headings, *rows = shared_file("round-robin/games.csv").read_text().splitlines()
    Random(seed).shuffle(rows)
    (tmp_path / "games.csv").write_text("\n".join([headings, *rows]))
    flags = ["--rank-by", "win-rate,head-to-head,points-share", "--format", "json"]
    answer = Installation(tmp_path).run("standings", tmp_path / "games.csv", *flags)
    ranked = {(r["division"], r["name"]): r["rank"] for r in json.loads(answer.stdout)["standings"]}
    published = csv.DictReader(shared_file("round-robin/published.csv").read_text().splitlines())
    assert ranked == {(row["division"], row["team"]): int(row["rank"]) for row in published}


def test_replay_scores_a_recorded_game(tmp_path):
    game = shared_file("card-games/comeback.egn")
    answer = json.loads(Installation(tmp_path).run("replay", game, "--format", "json").stdout)
    assert (answer["score"], len(answer["hands"])) == ([11, 9], 9)
    assert {hand["renege"] for hand in answer["hands"]} == {None}


def test_a_file_of_matches_ranks_by_league_points_and_then_games(tmp_path):
    path, won = shared_file("pub-league/typed-results.csv"), defaultdict(list)
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        for side in ("Home", "Away") if row["Home games"] else ():
            won[row[side]].append(int(row[f"{side} games"]))
    expected = {team: (2 * sum(n >= 5 for n in games), sum(games)) for team, games in won.items()}
    answer = Installation(tmp_path).run(
        "standings", path, "--league", "st-austell", "--format", "json"
    )
    rows = json.loads(answer.stdout)["standings"]
    ranked = {
        row["name"]: (row["league_points"], row["games_for"]) for row in rows if row["played"]
    }
    assert ranked == expected
    assert list(ranked.values()) == sorted(expected.values(), reverse=True)
