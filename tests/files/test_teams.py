from collections import Counter

import pytest

from league.files.records import TeamRecord
from league.files.teams import read_teams
from tests.files.samples import problems
from tests.shared_data import shared_file


def read(text):
    return read_teams(text.encode())


def test_a_whole_league_is_read_with_its_shared_pubs():
    teams = read_teams(shared_file("pub-league/teams.csv").read_bytes())
    at_venue = Counter(team.venue for team in teams)
    assert (len(teams), len({team.division for team in teams})) == (50, 5)
    assert Counter(at_venue.values())[2] == 12
    assert [team.capacity for team in teams if at_venue[team.venue] == 3] == [2] * 9


@pytest.mark.parametrize(
    "text", ["Anvil A\nTotal Eclipse", "Teams\n1. Anvil ‘A’\n2. Total Eclipse"]
)
def test_a_list_of_names_is_enough(text):
    assert read(text) == (
        TeamRecord(name="Anvil A", division="", venue="Anvil"),
        TeamRecord(name="Total Eclipse", division="", venue="Total Eclipse"),
    )


@pytest.mark.parametrize("delimiter", [", ", ";", "\t"])
def test_pasted_rows_need_no_headings(delimiter):
    assert read(delimiter.join(["Aces", "North", "Anvil", "2"]) + "\nBarge") == (
        TeamRecord(name="Aces", division="North", venue="Anvil", capacity=2),
        TeamRecord(name="Barge", division="", venue="Barge"),
    )


def test_a_pasted_list_may_be_broken_into_divisions():
    teams = read("Division 1\nAnvil\n\nDivision 2\nBarge")
    assert [team.division for team in teams] == ["Division 1", "Division 2"]


@pytest.mark.parametrize(
    "players",
    ["Players\nAnvil;Zoë;0100;Zoë, O’Neil", "Player 1;Player 2\nAnvil;Zoë;0100;Zoë;O’Neil"],
)
def test_a_team_may_come_with_its_people(players):
    [team] = read_teams(f"Team name;Captain;Phone;{players}".encode("cp1252"))
    assert (team.captain, team.phone, team.players) == ("Zoë", "0100", ("Zoë", "O'Neil"))


def test_a_venues_capacity_need_be_given_only_once():
    teams = read("Team,Capacity\nAnvil A,\nAnvil B,2\nTotal,2")
    assert [team.capacity for team in teams] == [2, 2]


def test_a_name_that_looks_like_a_formula_or_markup_stays_as_it_is():
    assert [team.name for team in read("=1+1\n<b>Al</b>")] == ["=1+1", "<b>Al</b>"]


def test_every_problem_is_reported_at_once():
    assert problems(read, "Team,Capacity\nAnvil A,2\nAnvil B,1\n,1\nCart,lots\nanvil  a,2") == [
        "Rows 2 and 6: “anvil a” is listed twice.",
        "Row 3: Anvil has a capacity of 2 in an earlier row.",
        "Row 4: The team’s name is missing.",
        "Row 5: The capacity should be a whole number, but is “lots”.",
    ]


def test_headings_without_a_team_are_not_taken_for_one():
    assert problems(read, "Teams\nSide,Division,Venue\nAces,1,Anvil") == [
        "Row 2: None of these headings is “Team”."
    ]
