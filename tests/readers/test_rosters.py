import pytest

from league.readers.kinds import FileKind
from tests.readers.samples import contents, problems


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë O'Neil",
        "1. Ann Lee\n\n2. Zoë O’Neil\n",
        "Club night roster\nAnn Lee\nZoë O'Neil",
        "Players\nAnn Lee\nZoë O'Neil\nTotal: 2",
        "Phone,NAME\n0100,Ann  Lee\n,Zoë O'Neil",
        "Surname;First name\nLee;Ann\nO'Neil;Zoë",
        "Name,Surname\nAnn,Lee\nZoë,O'Neil",
        "Name,Surname\nAnn Lee,Lee\nZoë O'Neil,O'Neil",
    ],
)
def test_a_roster_is_recognised_in_its_usual_forms(text):
    found = contents(text)
    assert (found.kind, found.players) == (FileKind.ROSTER, ("Ann Lee", "Zoë O'Neil"))


@pytest.mark.parametrize(
    "text",
    ["Ann, Bob, Cy", "1,Ann,ann@example.org\n2,Bob,\n3,Cy,", "First name,Last name\nAnn\nBob\nCy"],
)
def test_names_are_picked_out_of_a_line_or_from_among_other_details(text):
    assert contents(text, FileKind.ROSTER).players == ("Ann", "Bob", "Cy")


def test_numbered_players_are_not_headings():
    assert contents("Player 1\nPlayer 2").players == ("Player 1", "Player 2")


def test_a_name_listed_twice_is_read_once_with_a_warning():
    found = contents("john  smith\nAnn\nJohn Smith")
    assert found.players == ("John Smith", "Ann")
    assert found.warnings[0].startswith("Rows 1 and 3: “John Smith” is listed twice")


def test_two_columns_of_names_could_be_one_player_or_two():
    [problem] = problems(contents, "Ann,Lee\nBob,Day", FileKind.ROSTER)
    assert "“Ann” and “Lee” could be one player or more" in problem


def test_columns_that_are_not_read_are_named():
    assert contents("Name,Email\nAnn,ann@example.org").warnings == (
        "This column is not used: “Email”.",
    )
