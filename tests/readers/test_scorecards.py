import csv
from collections import Counter, defaultdict

import pytest

from league.readers.records import SitOutRecord
from scoring import Hand, Outcome, play_game, preset, settle_game
from scoring.table import clockwise
from tests.readers.samples import problems, read_games
from tests.shared_data import shared_file

TWELVE_HANDS = preset("progressive", hands=12)
HEADINGS = "Round,Name,Partner,Opponent 1,Opponent 2,Hand 1,Called 1,Hand 2,Called 2"
CARDS = {
    "ann": "1,Ann,Bob,Cathy,Dev,1,v,0,",
    "bob": "1,Bob,Ann,Dev,Cathy,1,,0,",
    "cathy": "1,Cathy,Dev,Ann,Bob,0,,4,",
    "dev": "1,Dev,Cathy,Bob,Ann,0,,4,x",
}


def read(hands=2, **changes):
    sheet = "\n".join([HEADINGS, *(CARDS | changes).values()])
    return read_games(sheet.encode(), preset("progressive", hands=hands))


@pytest.fixture(scope="module")
def night():
    return read_games(shared_file("club-night/scorecards.csv").read_bytes(), TWELVE_HANDS)


def test_a_real_night_gives_the_table_that_its_club_published(night):
    tallies = defaultdict(Counter)
    for game in night.games:
        if game.totals:
            state = settle_game(TWELVE_HANDS, game.totals, loners=game.loners)
        else:
            state = play_game(TWELVE_HANDS, game.hands)
        for seat, name in enumerate(clockwise(game.sides)):
            tallies[name].update(
                {
                    "Points for": state.score[seat % 2],
                    "Points against": state.score[1 - seat % 2],
                    "Calls": state.figures[seat].calls,
                    "Loner tries": state.figures[seat].loners_tried,
                    "Loner wins": state.figures[seat].loners_made,
                }
            )
    [disputed] = [game for game in night.games if game.totals]
    published = list(
        csv.DictReader(shared_file("club-night/published.csv").read_text().splitlines())
    )
    assert set(tallies) == {row["Name"] for row in published}
    for row in published:
        tally = tallies[row["Name"]]
        if row["Name"] in clockwise(disputed.sides):
            del tally["Calls"], tally["Loner tries"]
        assert dict(tally) == {figure: int(row[figure]) for figure in tally}


def test_each_slip_on_a_real_night_is_a_warning_with_its_rows(night):
    assert night.warnings[0].startswith("These columns are not used: “Total”, “Successful Loners”")
    assert night.warnings[1].startswith("Rows 36 and 37: Magnolia and Cherry are partners")
    rows = [warning.partition(":")[0] for warning in night.warnings[2:]]
    assert rows == ["Row 63", "Row 96", "Row 97", "Row 129"]


def test_four_cards_are_one_game_with_its_callers():
    results = read()
    [game] = results.games
    assert game.sides == (("Ann", "Bob"), ("Cathy", "Dev"))
    assert game.hands == (Hand(Outcome.MADE, maker=0), Hand(Outcome.MARCH, maker=3, alone=(3,)))
    assert results.warnings == ()


def test_a_game_against_bye_is_a_sit_out():
    results = read(eve="1,Eve,Bye,Bye,Bye,0,,0,", bye="1,Bye,Eve,Bye,Bye,0,,0,")
    assert results.sit_outs == (SitOutRecord(1, "Eve"),)
    assert len(results.games) == 1


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"ann": "1,Ann,Bob,Cat,Dev,1,v,0,"}, "Row 2: “Cat” is read as Cathy"),
        ({"ann": "1,Ann,Bbo,Cathy,Dev,1,v,0,"}, "Row 2: “Bbo” is read as Bob"),
        ({"ann": "1,Ann,Bob,Ann,Dev,1,v,0,"}, "Row 2: “Ann” is read as Cathy"),
        ({"ann": "1,Ann,Bob,,Dev,1,v,0,"}, "Row 2: An empty name is read as Cathy"),
        ({"cathy": "1,Cahty,Dev,Ann,Bob,0,,4,"}, "Row 4: “Cahty” is read as Cathy"),
    ],
)
def test_the_other_cards_correct_a_slip_in_a_name(changes, warning):
    results = read(**changes)
    assert results.games == read().games
    assert results.warnings == (f"{warning}, going by the other cards.",)


def test_a_name_in_another_case_is_no_slip():
    assert read(ann="1,ANN,bob ,Cathy,Dev,1,v,0,") == read()


def test_partners_who_agree_only_on_the_total_give_a_game_by_totals():
    results = read(bob="1,Bob,Ann,Dev,Cathy,0,,1,")
    [game] = results.games
    assert (game.hands, game.totals, game.loners) == ((), (1, 4), (0, 0, 0, 1))
    assert results.warnings[0].startswith("Rows 2 and 3: Ann and Bob are partners")


def test_two_callers_on_one_hand_leave_its_points_and_no_caller():
    results = read(bob="1,Bob,Ann,Dev,Cathy,1,v,0,")
    assert results.games[0].hands[0] == Hand(Outcome.POINTS, side=0, points=1)
    assert "The calls marked on hand 1" in results.warnings[0]


@pytest.mark.parametrize("hands", [1, 3])
def test_cards_of_another_length_than_the_rules_lose_no_points(hands):
    results = read(hands)
    assert results.games[0].totals == (1, 4)
    assert "These cards have 2 hands" in results.warnings[0]


def test_a_partners_card_stands_in_for_a_missing_one():
    results = read(bob="")
    assert results.games == read().games
    assert "There is no card for Bob" in results.warnings[0]


def test_cards_may_give_only_a_total():
    rows = [
        card.rsplit(",", 4)[0] + f",{n}" for card, n in zip(CARDS.values(), "1144", strict=True)
    ]
    sheet = "\n".join(["Round,Player,Partner,Opponent,Opponent,Points", *rows])
    assert read_games(sheet.encode(), preset("progressive", hands=2)).games[0].totals == (1, 4)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"bob": "1,Bob,Ann,Dev,Cathy,2,,0,"}, "Their totals are 1 and 2."),
        ({"again": CARDS["ann"]}, "Rows 2 and 6: Ann has two cards for round 1."),
        ({"cathy": "", "dev": ""}, "There is no card for Cathy and Dev"),
        ({"bob": "1,Bob,Bye,Bye,Bye,0,,0,"}, "Bob, who sat out round 1"),
        ({"eve": "1,Eve,Bob,Cathy,Dev,1,,0,"}, "Row 6: Eve’s card for round 1 fits no table."),
        ({"ann": "1,Ann,Bob,Cathy,Dev,1,q,0,"}, "Row 2: Hand 1 is marked “q”."),
        (
            {"ann": "1,Ann,Cathy,Bob,Dev,1,v,0,", "cathy": "1,Cathy,Ann,Bob,Dev,0,,4,"},
            "disagree about who played whom",
        ),
    ],
)
def test_cards_that_cannot_be_reconciled_are_refused(changes, problem):
    [found] = problems(lambda: read(**changes))
    assert problem in found


def test_cards_that_cannot_be_read_are_not_also_called_missing():
    found = problems(lambda: read(ann="1,Ann,Bob,Cathy,Dev,l,,0,", bob="1,Bob,Ann,Cathy,Dev,l,,0,"))
    assert [problem[:5] for problem in found] == ["Row 2", "Row 3"]
