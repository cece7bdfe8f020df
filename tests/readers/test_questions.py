"""What is asked about a file, and what each answer does."""

import datetime as dt

import pytest

from league.readers.kinds import FileKind
from league.readers.review import FileMapping, Outcome
from league.readers.templates import template
from scoring import preset
from scoring.rules import LevelGame
from tests.readers.events import points_in
from tests.readers.samples import asked, contents, delimited, nine_games, read_file, review, scores

FOUR = "Name,R1,R2,R3\nAnn,10,3,10\nBob,10,10,5\nCy,7,3,5\nDi,7,10,10\n"
POINTS = {"Ann": 23, "Bob": 25, "Cy": 15, "Di": 27}


def points(text, **options):
    found = review(text, **options)
    assert found.is_settled, found.questions
    return dict(points_in(found.contents.results))


@pytest.mark.parametrize(
    "row", ["Top,10,10,10", "Top,7,3,5", "Top,8.5,6.5,7.5", "Top,34,26,30", "Top,2,2,2"]
)
def test_a_row_that_follows_from_the_others_is_asked_about_under_any_label(row):
    assert asked(FOUR + row) == ["player:top"]
    assert points(FOUR + row, answers={"player:top": "skip"}) == POINTS


def test_an_answer_still_holds_when_its_row_moves_and_its_figures_change():
    next_week = "Week 2\n\nName,R1,R2\nAnn,4,10\nBob,4,6\nCy,10,6\nDi,10,10\nTop,10,10"
    assert review(next_week, answers={"player:top": "skip"}).answered == {"player:top": "skip"}


@pytest.mark.parametrize("last", ["Di,10,10,10", "High Score,10,10,10"])
def test_an_unbeaten_player_who_fills_the_table_is_not_asked_about(last):
    assert asked(f"Name,R1,R2,R3\nAnn,10,2,5\nBob,3,10,5\nCy,3,2,10\n{last}") == []


@pytest.mark.parametrize("rows", ["Top,58,61,66", "Top,3,3,3\nKitty,9,9,9"])
def test_a_row_under_a_seasons_nights_is_asked_about_too(rows):
    nights = "Name,Wk 1,Wk 2,Wk 3\nAnn,58,61,47\nBob,49,55,66\nCy,52,47,50\n"
    assert asked(nights + rows)[0] == "player:top"


def test_a_player_may_be_called_sum():
    assert points(FOUR.replace("Bob", "Sum"))["Sum"] == 25


def test_running_totals_are_asked_about():
    text = "Name,1,2,3\nAnn,10,13,23\nBob,10,20,25\nCy,7,10,15\nDi,7,17,27"
    assert asked(text) == ["figures"]
    assert points(text, answers={"figures": "running-totals"}) == POINTS


def test_weekly_places_are_asked_about_and_first_earns_the_most():
    text = "Name,Week 1,Week 2,Week 3\nAnn,1,2,1\nBob,2,1,3\nCy,3,4,2\nDi,4,3,4"
    assert asked(text) == ["figures"]
    assert points(text, answers={"figures": "places"}) == {"Ann": 11, "Bob": 9, "Cy": 6, "Di": 4}


def test_a_mistyped_division_is_asked_about():
    text = "Division,Home,Away,Score\nEast,A,B,6-3\nEsat,B,C,5-4\nEast,C,A,2-7\nEast,B,A,1-8"
    assert asked(text) == ["division:esat-to-east"]
    found = review(text, answers={"division:esat-to-east": "move"}).contents
    assert {match.division for match in found.results.matches} == {"East"}


@pytest.mark.parametrize(
    "text",
    [
        "Anvil 6 Barge 3\n\nKnockout Cup\nCart 4 Drum 5",
        "Anvil 6 Barge 3. Knockout Cup: Cart 4 Drum 5",
        "Home,Away,Score\nAnvil,Barge,6-3\nKnockout Cup\nCart,Drum,4-5",
        "Home,Away,Score,Competition\nAnvil,Barge,6-3,\nCart,Drum,4-5,Knockout Cup",
    ],
)
def test_results_under_another_heading_may_be_counted_or_apart_or_left_out(text):
    def divisions(answer):
        found = review(text, answers={"section:knockout-cup": answer}).contents
        return [match.division for match in found.results.matches]

    assert asked(text) == ["section:knockout-cup"]
    assert divisions("count") == ["", ""]
    assert divisions("division") == ["", "Knockout Cup"]
    assert divisions("skip") == [""]


def test_one_fixture_twice_is_asked_about_unless_a_week_tells_them_apart():
    text = "Week,Home,Away,Score\n1,Anvil,Barge,6-3\n1,Cart,Drum,4-5\n{},Anvil,Barge,7-2"
    assert (asked(text.format(1)), asked(text.format(2))) == (["twice:anvil-v-barge"], [])
    assert points(text.format(1), answers={"twice:anvil-v-barge": "last"})["Anvil"] == 7


def test_nil_nil_is_a_match_that_was_not_played():
    assert scores("Home,Away,Score\nAnvil,Barge,0-0") == [("Anvil", "Barge", None)]


def test_cross_tables_that_share_no_team_are_divisions():
    found = contents(
        "Hills\n,Anvil,Barge\nAnvil,,6-3\nBarge,,\nVale\n,Cart,Drum\nCart,,\nDrum,2-7,"
    )
    assert [(m.division, m.home) for m in found.results.matches] == [
        ("Hills", "Anvil"),
        ("Vale", "Drum"),
    ]


def test_a_cross_table_may_mark_home_and_away():
    text = ",Anvil,Barge\nAnvil,,6-3 (H) / 2-7 (A)\nBarge,H 7-2 A 3-6,"
    assert scores(text) == [("Anvil", "Barge", (6, 3)), ("Barge", "Anvil", (7, 2))]


def test_a_row_that_cannot_be_read_may_be_edited_or_skipped():
    text = FOUR.replace("Bob,10", "Bob,ten")
    (question,) = review(text).questions
    assert [choice.option for choice in question.choices] == ['--edit-row "3=..."', "--skip-row 3"]
    assert points(text, edits={3: "Bob,10,10,5"}) == POINTS
    assert points(text, edits={3: ["Bob", "10", "10", "5"]}) == POINTS
    assert "Bob" not in points(text, edits={3: None})
    assert "Bob" not in points(f"Friday\n{text}", answers={question.id: "skip"})


def test_a_typed_line_may_be_edited():
    text = "Anvil 6 Barge 3\nCart trounced Drum 8-1"
    assert review(text).rows[1].outcome is Outcome.QUESTION
    assert points(text, edits={2: "Cart 8, Drum 1"})["Cart"] == 8


def test_a_second_row_of_other_headings_is_asked_about():
    (question,) = review("Home,Away,Score\nA,B,6-3\nAway,Home,Score\nC,D,5-4").questions
    assert question.text.startswith("Row 3: This is a second row of headings.")


def test_a_clubs_names_are_a_closed_set():
    text, known = FOUR.replace("Ann", "Anne Lee"), ["Ann Lee", "Bob", "Cy", "Di"]
    (question,) = review(text, known=known).questions
    assert [choice.value for choice in question.choices] == ["new", "same-as:Ann Lee", "skip"]
    for answer, name in [("new", {"Anne Lee"}), ("same-as:Ann Lee", {"Ann Lee"}), ("skip", set())]:
        assert points(text, known=known, answers={question.id: answer}).keys() == {
            *known[1:],
            *name,
        }


@pytest.mark.parametrize("kind", FileKind)
def test_every_reader_asks_about_a_strange_name_and_takes_the_answer(kind):
    def names(found):
        return [*found.players, *(team.name for team in found.teams), *found.results.names]

    text, mapping = delimited(template(kind)), FileMapping(kind=kind)
    strange, *others = names(review(text, mapping).contents)
    known = ["Somebody", "Ivy", *others]
    (question,) = review(text, mapping, known=known).questions
    assert strange in question.text
    found = review(text, mapping, known=known, answers={question.id: "same-as:Somebody"})
    assert (found.is_settled, names(found.contents)) == (True, ["Somebody", *others])


@pytest.mark.parametrize("marks", [("1", "0"), ("yes", "no"), ("C", "")])
def test_a_roster_that_marks_its_captains_is_not_a_list_of_teams(marks):
    assert contents("Name,Captain\nAnn,{}\nBob,{}".format(*marks)).players == ("Ann", "Bob")


def test_somebody_who_says_no_is_not_signed_up():
    form = "Timestamp,Name,{}\n1,Ann,Yes please\n2,Bob,{}"
    assert contents(form.format("Are you coming?", "No - sorry")).players == ("Ann",)
    assert asked(form.format("Are you coming?", "Perhaps")) == ["coming:perhaps"]
    assert asked(form.format("Count you in", "No")) == ["no:count-you-in"]


@pytest.mark.parametrize("heading", ["Reserves", "Not coming", "Standby:", "\nStandby", "STANDBY"])
def test_a_heading_in_a_list_of_names_is_asked_about(heading):
    text = f"Ann Lee\nBob Orr\n{heading}\nCy Day"
    (id_,) = asked(text)
    assert review(text, answers={id_: "skip"}).contents.players == ("Ann Lee", "Bob Orr", "Cy Day")
    assert review(text, answers={id_: "skip-all"}).contents.players == ("Ann Lee", "Bob Orr")


def test_a_name_of_one_word_is_not_a_heading():
    assert asked("Ann Lee\nBob Orr\nCher\nCy Day") == []


def test_fixed_pairs_keep_their_names_though_two_have_an_ann():
    text = "Round,Side A,Side B,Score\n1,Ann & Bob,Cy & Di,10-4\n2,Ann & Eve,Cy & Di,3-10"
    assert points(text) == {"Ann & Bob": 10, "Cy & Di": 14, "Ann & Eve": 3}


def test_exported_games_of_three_and_of_six_are_read_and_an_unfinished_one_is_asked_about():
    three = "Round,Side A,Points A,Side B,Points B,Side C,Points C\n1,Ann,10,Bob,4,Cy,7"
    assert points(three) == {"Ann": 10, "Bob": 4, "Cy": 7}
    six = "Round,Side A,Side B,Score\n1,A & B & C,D & E & F,10-4\n2,A & D & E,B & C & F,10-2"
    assert points(six)["A"] == 20
    unfinished = "Round,Side A,Side B,Score,Note\n1,Aces,Kings,3-1,3 hands played"
    assert asked(unfinished) == ["note:3-hands-played"]


GAMES = "Round,Player 1,Player 2,Player 3,Player 4,Score\n1,Ann,Bob,Cy,Di,10-4\n"
NIGHTS = "Name,Week 1,Week 2,Week 3,Total\nAnn,58,61,40,{}\nBob,49,{},52,101"


@pytest.mark.parametrize(("first", "games"), [("home", (6, 3)), ("away", (3, 6))])
def test_a_score_after_away_and_home_is_asked_about(first, games):
    text = "Away,Home,Score\nBarge,Anvil,6-3"
    assert asked(text) == ["first-score"]
    (match,) = review(text, answers={"first-score": first}).contents.results.matches
    assert (match.home, match.games) == ("Anvil", games)


def test_a_seasons_total_that_is_not_the_sum_of_its_nights_is_asked_about():
    assert asked(NIGHTS.format(159, "-")) == []
    assert asked(NIGHTS.format(119, "-")) == ["totals"]
    found = review(NIGHTS.format(119, "-"), answers={"totals": "rounds"})
    assert (found.is_settled, found.contents.results.cards[0].rounds) == (True, (58, 61, 40))


@pytest.mark.parametrize(("answer", "night"), [("missed", None), ("played", 0)])
def test_a_zero_for_a_night_is_asked_about(answer, night):
    text = NIGHTS.format(159, 0)
    assert asked(text) == ["zeros"]
    cards = review(text, answers={"zeros": answer}).contents.results.cards
    assert cards[1].rounds == (49, night, 52)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (GAMES + "2,Ann (late),Cy,Bob,Di,10-7", "Ann"),
        ("Name,R1,R2\nAnn,10,\nBob,4,10\nAnn (late),,7", "Ann"),
        ("Home,Away,Score\nCrown,Globe,6-3\nSwan,Crown (late),4-5", "Crown"),
        ("Unbeaten Crown 6 Globe 3\nSwan 4 Crown 5\nShip 2 Anvil 7", "Crown"),
        ("Old Crown 6 Globe 3\nSwan 4 Crown 5\nShip 2 Old Crown 7", "Crown"),
    ],
)
def test_a_name_that_holds_another_is_asked_about_if_they_never_play_at_once(text, meant):
    (question,) = review(text).questions
    assert f"same-as:{meant}" in [choice.value for choice in question.choices]
    assert asked(text, answers={question.id: "new"}) == []


@pytest.mark.parametrize(
    "text",
    [
        GAMES + "1,Ann (late),Eve,Fay,Gus,10-7",
        "Name,R1,R2\nAnn,10,4\nBob,4,10\nAnn (tall),,7",
        "Old Crown 6 Crown 3\nSwan 4 Crown 5",
        "7 October 2027\nOld Crown 6 Globe 3\nSwan 4 Crown 5",
        "Week 1\nOld Crown 6 Globe 3\nSwan 4 Crown 5\nWeek 2\nOld Crown 2 Swan 7",
        "Date,Home,Away,Score\n7 Oct 2027,Crown,Globe,6-3\n7 Oct 2027,Swan,Crown (Par),4-5",
    ],
)
def test_two_names_that_play_at_the_same_time_are_two_entrants(text):
    assert asked(text) == []


def test_a_name_that_is_listed_twice_is_asked_about_if_it_may_be_two_peoples():
    assert asked("Name\nAnn\nBob\nAnn") == ["twice:ann"]
    assert asked("Name,Town\nAnn Lee,Par\nAnn Lee,Roche") == ["twice:ann-lee"]
    assert asked("Name\nAnn Lee\nBob Day\nAnn Lee") == []


def test_the_year_is_asked_for_only_where_dates_far_from_today_are_to_be_stored():
    today = dt.datetime.now(dt.UTC).date()
    long_ago = (today - dt.timedelta(weeks=18)).replace(day=7)
    assert asked(f"{today.day} {today:%B}\nCrown 6 Globe 3") == []
    text = f"7 {long_ago:%B}\nCrown 6 Globe 3"
    assert asked(text, to_store=False) == []
    (id_,) = asked(text)
    (match,) = review(text, answers={id_: str(long_ago.year - 1)}).contents.results.matches
    assert match.date == long_ago.replace(year=long_ago.year - 1)


def test_a_row_with_only_a_total_counts_only_if_it_says_how_many_rounds_were_sat_out():
    text = "Name,R1,R2,Total,Sat out\nAnn,10,4,14,\nBob,,,9,{}"
    assert asked(text.format(""))
    card = contents(text.format(1)).results.cards[1]
    assert (card.total, card.sat_out) == (9, 1)


@pytest.mark.parametrize(
    ("answer", "teams"), [("entry", ["Tavern", "Anvil"]), ("headings", ["Anvil"])]
)
def test_a_first_row_that_may_be_headings_is_asked_about(answer, teams):
    text = "Tavern,Street\nAnvil,Fore Street"
    mapping = FileMapping(kind=FileKind.TEAMS, columns={0: "team"})
    assert asked(text, mapping=mapping) == ["first-row"]
    found = review(text, mapping, answers={"first-row": answer})
    assert [team.name for team in found.contents.teams] == teams


def test_a_winner_column_settles_a_level_game_with_no_question():
    text = b"Round,Side A,Side B,Score,Winner\n1,Aces,Kings,6-6,Kings"
    rules = preset("progressive").but(level_game=LevelGame.DECIDING_HAND)
    (game,) = read_file(text, rules=rules, check=nine_games).results.games
    assert game.winner == 1


def test_a_match_that_neither_team_played_is_a_double_forfeit():
    text = "Home,Away,Score\nAnvil,Barge,forfeit"
    (id_,) = asked(text)
    (match,) = review(text, answers={id_: "neither"}).contents.results.matches
    assert (match.is_double_forfeit, match.walkover) == (True, None)
