"""What stands beside a name is left out of it, or else the name is pointed out."""

import pytest

from league.readers.kinds import FileKind
from tests.readers.samples import contents, league, problems, read_matches, scores, workbook

ONE = [("Anvil", "Barge", (4, 5))]


@pytest.mark.parametrize(
    "line",
    [
        "Barge (away) 5 Anvil (home) 4",
        "Barge (Away) 5, Anvil 4",
        "Anvil 4 (H) Barge 5 (A)",
        "Barge [A] 5 Anvil [H] 4",
        "Anvil....4 Barge....5",
        "🏆 Anvil = 4 & Barge = 5",
        "Anvil 4 vs. 5 Barge",
        "Anvil 4 V Barge 5",
        "Anvil\tBarge\t4-5",
        "Anvil\tVs\tBarge\t4-5",
    ],
)
def test_a_mark_that_has_one_meaning_needs_no_warning(line):
    assert (scores(line), league(line).warnings) == (ONE, ())


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Anvil (H) 4, Barge 5", "with Anvil at home"),
        ("Barge 5, Anvil (h) 4", "with Anvil at home"),
        ("Anvil (N) 4 Barge 5", "“N”"),
        ("Anvil (Holders) 4 Barge 5", "“Holders”"),
        ("Anvil (Div 2) 4 Barge 5", "“Div 2”"),
        ("Anvil 4 Barge (3) 5", "“3”"),
        ("Anvil (4-1) 4, Barge (3-2) 5", "“4-1, 3-2”"),
        ("Table-topping Anvil 4, unbeaten Barge 5", "“Table-topping, unbeaten”"),
        ("Semi-final Anvil 4 Barge 5", "“Semi-final”"),
        ("Thanks Anvil 4 Barge 5", "“Thanks”"),
        ("Anvil v Barge Score: 4-5", "“Score”"),
        ("Premier\tAnvil\t4\tBarge\t5", "Premier"),
    ],
)
def test_what_is_left_out_of_a_name_is_named(line, said):
    [warning] = league(line).warnings
    assert scores(line) == ONE
    assert said in warning


def test_a_name_that_says_when_is_pointed_out_unless_it_comes_up_again():
    [warning] = league("Last Night Anvil 4 Barge 5").warnings
    assert "“Last Night Anvil” is read as one name" in warning


def test_a_ground_belongs_to_the_name_before_it_though_another_holds_that():
    assert scores("Anvil 5 Anvil B (home) 4") == [("Anvil B", "Anvil", (4, 5))]


def test_a_ground_in_a_remark_moves_nobody():
    assert scores("Anvil 4 Barge 5 - next up Cart (home)") == ONE


def test_a_saint_after_a_date_is_not_the_end_of_it():
    assert scores("4 March 2027 St. Anne's 4 Barge 5") == [("St. Anne's", "Barge", (4, 5))]


def test_a_name_does_not_run_on_into_a_workbooks_next_cell():
    assert scores(workbook([["Anvil", 4, 5, "Barge", "Legion"]])) == ONE


@pytest.mark.parametrize(
    ("others", "is_doubted"),
    [("", True), ("Cart (B) 6 Drum 3", False), ("Cart B 6 Barge 3", True)],
)
def test_a_lone_a_is_a_teams_letter_and_only_lettered_teams_put_that_past_doubt(others, is_doubted):
    read = league(f"Anvil 4 Barge (A) 5\n{others}")
    doubt = "Line 1: “Barge (A)” is read as the team Barge A, but could be Barge playing away."
    assert (read.matches[0].away, read.warnings) == ("Barge A", (doubt,) * is_doubted)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Anvil slipped up.\nGutsy Anvil 4, Barge 5", "Gutsy Anvil"),
        ("Gutsy Anvil 4, Barge 5\nTeam P W L Pts\nAnvil 1 0 1 0", "Gutsy Anvil"),
        ("It was a night of shocks. Battling Anvil 4, Barge 5.", "Battling Anvil"),
        ("EUCHRE Anvil 4 Barge 5", "EUCHRE Anvil"),
        ("Anvil 4-5 Barge Thursday", "Barge Thursday"),
        ("Anvil (Smith) 4 Barge 5", "Anvil (Smith)"),
        ("Anvil L 4 Barge W 5", "Barge W"),
        ("Home,Away,Score\nAnvil (H),Barge,4-5", "Anvil (H)"),
        ("Home,Away,Score\nAnvil,Barge (2),4-5", "Barge (2)"),
        ("Ann\nBob - paid\nCy", "Bob - paid"),
        ("Ann\nBob 07700 900123\nCy", "Bob 07700 900123"),
        ("Team\nAnvil\nTell us if any of this is wrong", "Tell us if any of this is wrong"),
    ],
)
def test_a_name_is_pointed_out_where_something_hints_that_it_holds_more(text, name):
    assert any(f"“{name}” is read as" in warning for warning in contents(text).warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Rising Sun 4 Champions Bar 5\n49 Club 6 High Score 3",
        "49 Club 4 Home Guard 5\n21 Club 6 Saturday Club 3",
        "Legion (Par) 4 Legion (Roche) 5",
        "Anvil 4 Anvil B 5",
        "Home,Away,Score\nAnvil (A),Legion (Par),4-5",
        "Ann 1\nAnn 2\nJohn Smith (tall)",
    ],
)
def test_ordinary_names_are_not_doubted(text):
    assert contents(text).warnings == ()


def test_numbers_down_the_margin_are_no_part_of_the_home_teams():
    assert scores("1 Anvil 4 Barge 5\n2 Cart 6 Drum 3") == [*ONE, ("Cart", "Drum", (6, 3))]


@pytest.mark.parametrize(
    "text",
    [
        "Anvil 24\nBarge 20",
        "1. Ann Lee - 64 pts\n2. Bob Day - 58 pts",
        "Teams\nAnvil 24\nBarge 20\nCart 18",
        "Name R1 R2\nAnn 10 7\nBob 4 10",
    ],
)
def test_names_with_points_do_not_pass_for_a_list_of_names(text):
    assert "seems to hold figures as well as a name" in problems(contents, text)[0]


def test_names_with_figures_are_read_as_names_once_that_is_chosen():
    assert contents("Post 12\nLodge 45", FileKind.ROSTER).players == ("Post 12", "Lodge 45")


def test_a_line_of_falling_points_is_doubted_where_any_score_would_do():
    read = read_matches(b"Anvil 24, Barge 20, Cart 18, Drum 11", check=lambda *_: None)
    assert "like the points of a table" in read.warnings[0]
