import csv
import json

import pytest

from tests.running import Installation
from tests.shared_data import shared_file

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
