import datetime as dt

import pytest

from tests.readers.samples import league, problems, scores
from tests.shared_data import shared_file


def test_typed_results_give_the_same_matches_as_their_spreadsheet():
    typed = league(shared_file("pub-league/typed-results.txt").read_bytes())
    table = league(shared_file("pub-league/typed-results.csv").read_bytes())
    assert typed.matches == table.matches
    assert sum(match.games is not None for match in typed.matches) == 6


@pytest.mark.parametrize(
    "line",
    [
        "Anvil 6 Barge A 3",
        "Anvil 6, Barge ‘A’ 3.",
        "ANVIL 6 – 3 Barge A",
        "Anvil 6 3 Barge [A]",
        "Anvil v Barge A (6-3)",
        "Anvil vs. Barge A 6 3",
        "Anvil 6 v Barge A 3",
        "• Anvil\t6\tBarge A\t3",
    ],
)
def test_each_way_of_printing_a_result_is_read(line):
    assert (scores(line), league(line).warnings) == ([("Anvil", "Barge A", (6, 3))], ())


@pytest.mark.parametrize(
    ("line", "match"),
    [
        ("Route 66 2 7 21 Club", ("Route 66", "21 Club", (2, 7))),
        ("Anvil v Route 66 (1-8)", ("Anvil", "Route 66", (1, 8))),
        ("Anvil 6 Barge 3 (A.Orr 100 (best), B.Yeo 5, C Day 4)", ("Anvil", "Barge", (6, 3))),
        ("Team 1 6 Team 2 3", ("Team 1", "Team 2", (6, 3))),
        ("Team 4 v Team 5", ("Team 4", "Team 5", None)),
        ("Club 18-30 6 RBL 3", ("Club 18-30", "RBL", (6, 3))),
        ("Anvil 9 Nil Desperandum 0", ("Anvil", "Nil Desperandum", (9, 0))),
        ("Nil Desperandum 9 Anvil nil", ("Nil Desperandum", "Anvil", (9, 0))),
        ("Anvil 5-4 Horse and groom", ("Anvil", "Horse and groom", (5, 4))),
    ],
)
def test_a_name_may_hold_digits_and_the_words_of_a_result(line, match):
    assert scores(line) == [match]


@pytest.mark.parametrize(
    "line",
    [
        "Anvil 6 Barge 3 (last year 4-5)",
        "Anvil 6 Barge 3 - 2 players short",
        "Anvil 6-3 Barge late start",
        "Anvil 6-3 Barge, played at the Cart",
        "Anvil v Barge (6-3) Well played",
    ],
)
def test_a_note_after_a_score_is_a_warning(line):
    assert scores(line) == [("Anvil", "Barge", (6, 3))]
    assert league(line).warnings[0].startswith("Line 1: The note")


@pytest.mark.parametrize(
    "line",
    ["Anvil v Barge", "Anvil P-P Barge", "Anvil v Barge postponed to 5-4", "Anvil v Barge 8pm"],
)
def test_a_fixture_with_no_score_is_kept_with_a_warning(line):
    assert scores(line) == [("Anvil", "Barge", None)]
    assert "has no score" in league(line).warnings[0]


@pytest.mark.parametrize("aside", ["Thanks to all", "Next meeting on 14 May at 8 in the Cart"])
def test_a_line_that_is_no_result_is_a_warning(aside):
    assert league(f"Anvil 6 Barge 3\n{aside}").warnings == (
        f"Line 2: “{aside}” is not a result, and is left out.",
    )


@pytest.mark.parametrize("bye", ["Cart bye", "Bye: Cart", "Cart v Bye", "Cart 9 Bye 0"])
def test_a_bye_gives_no_record(bye):
    assert len(scores(f"Anvil 6 Barge 3; {bye}")) == 1


@pytest.mark.parametrize("line", ["A 6 B 3; C 4 D 5", "A 6, B 3, C 4, D 5.", "A 6-3 B. C 4-5 D"])
def test_a_line_may_hold_several_results(line):
    assert scores(line) == [("A", "B", (6, 3)), ("C", "D", (4, 5))]


def test_dates_and_divisions_hold_until_the_next():
    text = "Results for 21 January 2027\nDivision One: A 6 B 3\nC 4 D 5\n28/01/27 Div 2\nE 9 F 0"
    assert [(match.date, match.division) for match in league(text).matches] == [
        (dt.date(2027, 1, 21), "Division One"),
        (dt.date(2027, 1, 21), "Division One"),
        (dt.date(2027, 1, 28), "Div 2"),
    ]


@pytest.mark.parametrize("between", " \n")
@pytest.mark.parametrize("time", ["19:30", "19.30", "19h30", "1930hrs", "7.30", "7:30 PM"])
def test_the_time_after_a_date_is_no_year_and_no_part_of_a_name(time, between):
    (match,) = league(f"1 Oct 2027\nThu 7 Oct {time}{between}Crown 6 Globe 3").matches
    assert (match.home, match.date) == ("Crown", dt.date(2027, 10, 7))


@pytest.mark.parametrize(
    "text",
    [
        "2027-10-07T19:30:00Z Crown 6 Globe 3",
        "Date,Home,Away,Score\n7 Oct 19:30,Crown,Globe,6-3\n8 Oct 2027,Swan,Ship,5-4",
    ],
)
def test_a_date_may_carry_its_time(text):
    match = league(text).matches[0]
    assert (match.home, match.date) == ("Crown", dt.date(2027, 10, 7))


def test_figures_before_a_name_that_are_no_time_are_asked_about():
    assert "“19.37 Crown” may be Crown" in problems(league, "19.37 Crown 6 Globe 3")[0]


def test_a_team_has_one_spelling_and_its_sister_team_another():
    assert scores("Kings Oak A 6 King’s Oak B 3\nKING'S OAK [B] 4 King's Oak ‘A’ 5") == [
        ("King's Oak A", "King's Oak B", (6, 3)),
        ("King's Oak B", "King's Oak A", (4, 5)),
    ]


def test_a_line_with_two_readings_is_settled_by_the_other_lines_or_else_refused():
    line = "Anvil 4 5 4 Aces"
    assert "could be" in problems(league, line)[0]
    assert scores(f"{line}\n4 Aces v Barge")[0] == ("Anvil", "4 Aces", (4, 5))


def test_an_impossible_score_is_quoted_with_its_line():
    assert problems(league, "Anvil 6 Barge 3\nCart 5 Drum 4; Team 1 6-4 Team 8") == [
        "Line 2: “Team 1 6-4 Team 8”: A match is nine games."
    ]


@pytest.mark.parametrize(
    "line",
    [
        "FT Swan 5-4 Ship Inn",
        "Full time Swan 5-4 Ship Inn",
        "Swan 5-4 Ship Inn FT",
        "14/10/27 20:00 Swan 5-4 Ship Inn",
        "Game 1 Swan 5-4 Ship Inn",
        "Ship Inn (A) 4 Swan (H) 5",
        "Swan def. Ship Inn 5-4",
    ],
)
def test_a_scoreboards_marks_are_no_part_of_a_name(line):
    assert scores(line) == [("Swan", "Ship Inn", (5, 4))]


def test_a_fort_is_not_full_time():
    assert scores("Ft Wayne 6 Gary 3") == [("Ft Wayne", "Gary", (6, 3))]
