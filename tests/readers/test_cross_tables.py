import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.readers.kinds import FileKind
from tests.readers.samples import contents, delimited, league, problems, review, scores

TEAMS = ["Anvil", "Barge A", "Barge B", "Club 66", "St. Mary's", "Duke"]
TWO = [("Anvil", "Barge", (6, 3)), ("Crown", "Anvil", (4, 5))]


@given(st.data(), st.permutations(TEAMS), st.integers(3, 6), st.sampled_from(",;\t"), st.booleans())
def test_any_square_reads_back_however_it_is_saved(data, teams, size, separator, titled):
    teams, games = teams[:size], st.none() | st.integers(0, 9)
    top = data.draw(st.permutations(teams))
    won = {(home, away): data.draw(games) for home in teams for away in top if home != away}
    won[teams[0], teams[1]], won[teams[1], teams[0]] = 6, 6

    def cell(home, away):
        games = won.get((home, away))
        return "X" if home == away else "" if games is None else f"{games}-{9 - games}"

    rows = [["", *top], *([home, *(cell(home, away) for away in top)] for home in teams)]
    found = contents(delimited([["Winter league"], []] * titled + rows, separator))
    assert (found.kind, found.warnings) == (FileKind.CROSS_TABLE, ())
    read = {(match.home, match.away): match.games[0] for match in found.results.matches}
    assert read == {meeting: games for meeting, games in won.items() if games is not None}


@pytest.mark.parametrize(
    "text",
    [
        "Home \\ Away,ANV,BAR,CRO\nAnvil,—,6–3,\nBarge,,—,\nCrown,4–5,,—",
        ",,1,2,3\n1,Anvil,X,6-3,\n2,Barge,,X,\n3,Crown,4-5,,X",
        "Crown,Barge,Anvil,\n,6-3,X,Anvil\n,X,,Barge\nX,,4-5,Crown",
        "Team,ANVIL,BARGE,CROWN\nAnvil,,6:3,\nBarge,,,\nCrown,4 - 5,,",
    ],
)
def test_the_top_may_be_in_short_forms_or_numbers(text):
    assert scores(text) == TWO


def test_the_corner_can_say_that_the_side_is_away():
    assert scores("Away/Home,Anvil,Barge\nAnvil,X,\nBarge,3-6,X") == TWO[:1]


def test_a_result_given_from_both_sides_counts_once():
    found = league(",Anvil,Barge,Crown\nAnvil,X,6-3,5-4\nBarge,3-6,X,\nCrown,4-5,,X")
    assert [(m.home, m.away) for m in found.matches] == [("Anvil", "Barge"), ("Anvil", "Crown")]
    assert "each is counted once" in found.warnings[0]


def test_divisions_second_meetings_halves_and_spare_columns():
    found = league(
        "Division 1\n,Anvil,Barge,Pts\nAnvil,X,6-3 / 4½-4½,3\nBarge,,X,1\n\n"
        "Division 2\n,Crown,Duke\nCrown,X,P-P\nDuke,2-7,X\nCards by Saturday, please"
    )
    assert [(m.division, m.home, m.games) for m in found.matches] == [
        ("Division 1", "Anvil", (6, 3)),
        ("Division 1", "Anvil", (4.5, 4.5)),
        ("Division 2", "Crown", None),
        ("Division 2", "Duke", (2, 7)),
    ]
    assert found.warnings == (
        "This column is not used: “Pts”.",
        "Row 10: “Cards by Saturday, please” is not a result, and is left out.",
    )


def test_a_bad_cell_is_named_by_its_row_and_its_column():
    text = ",Anvil,Barge\nAnvil,X,6-4\nBarge,,X"
    assert problems(league, text) == ["Row 2: Under “Barge”: A match is nine games."]


def test_a_name_that_is_spelt_otherwise_along_the_top_goes_by_its_place():
    found = league(",Anvil,Brage,Crown,Duke\nAnvil,X,6-3,,\nBarge,,X,,\nCrown,4-5,,X,\nDuke,,,,X")
    assert [(match.home, match.away, match.games) for match in found.matches] == TWO
    assert found.warnings == ("Row 1: The column “Brage” is taken to be Barge’s.",)


@pytest.mark.parametrize(
    "text",
    [
        ",,Swan,Ship\nAway,Swan,,\n,Ship,3-6,",
        "#,Team,A,B\nA,Swan,X,6-3\nB,Ship,,X",
        ",Swan,Ship\nSwan,,W 6-3\nShip,L 6-3,",
    ],
)
def test_margins_letters_and_verdicts(text):
    assert scores(text) == [("Swan", "Ship", (6, 3))]


def test_a_table_that_nearly_gives_each_result_twice_is_asked_about():
    text = ",Anvil,Barge,Cart\nAnvil,,6-3,5-4\nBarge,3-6,,4-5\nCart,4-5,,"
    assert "but not all" in problems(league, text)[0]
    assert len(review(text, answers={"meetings": "once"}).contents.results.matches) == 3


def test_numbers_before_the_teams_are_no_part_of_their_names():
    assert scores(",1,2\n1. Anvil,,6-3\n2. Barge,3-6,") == [("Anvil", "Barge", (6, 3))]


def test_a_match_may_have_a_cell_for_each_side():
    found = league(",Anvil,,Barge,,Crown,\nAnvil,,,6,3,,\nBarge,,,,,,\nCrown,4,5,,,,")
    assert [(m.home, m.away, m.games) for m in found.matches] == TWO
    assert found.warnings == ()


def test_one_figure_has_its_other_half_across_the_diagonal():
    text = ",Anvil,Barge,Crown\nAnvil,x,6,5\nBarge,3,x,\nCrown,4,,x"
    assert scores(text) == [("Anvil", "Barge", (6, 3)), ("Anvil", "Crown", (5, 4))]
    assert "Under “Crown”" in problems(league, text.replace("Crown,4", "Crown,"))[0]


def test_dates_are_matches_to_come_unless_they_could_be_scores():
    text = ",Anvil,Barge,Crown\nAnvil,x,6-3,{}\nBarge,{},x,\nCrown,4-5,{},x"
    found = league(text.format("21 Oct", "11 Nov", "25 Nov"))
    assert [(m.home, m.away, m.games) for m in found.matches if m.games] == TWO
    assert found.warnings == (
        "Cells like “11 Nov” are taken as matches that are yet to be played.",
    )
    for cells in [("21 Oct", "4 May", "25 Nov"), ("13 Feb", "14 Jan", "7 Aug")]:
        assert "turned the score into a date" in problems(league, text.format(*cells))[0]
