"""Sheets with the habits of whoever keeps them: each is read rightly, or raises a question."""

import pytest

from tests.readers.samples import asked, contents, review, scores, web_page

RESULTS = [("Anvil", "Barge", (6, 3)), ("Crown", "Duke", (4, 5)), ("Barge", "Crown", (7, 2))]
MATCHES = "Home,Score,Away\nAnvil,6-3,Barge\nCrown,4-5,Duke\nBarge,7-2,Crown\n"
ROUNDS = {"Ann": (10, 7, 10), "Bob": (10, 10, 5), "Cat": (6, 7, 5), "Dan": (6, 10, 10)}
NIGHTS = "Name,7 Jan 2027,14 Jan 2027,21 Jan 2027\nAnn,61,55,70\nBob,58,,66\nCat,49,63,51\n"


def rounds_sheet(headings="Name,R1,R2,R3", after=lambda own: ()):
    rows = (",".join(map(str, [name, *own, *after(own)])) for name, own in ROUNDS.items())
    return "\n".join([headings, *rows]) + "\n"


def cards(text, **options):
    found = review(text, **options)
    assert found.is_settled, found.questions
    return {card.name: card.rounds for card in found.contents.results.cards}


@pytest.mark.parametrize(
    "text",
    [
        rounds_sheet("Name,R1,R2,R3,R4,R5", lambda own: (0, 0)),
        rounds_sheet("Name,R1,R2,R3,R4", lambda own: [0.0]),
        rounds_sheet("Name,R1,R2,R3,R4", lambda own: [sum(own)]),
        rounds_sheet("Who,Game One,Game Two,Game Three"),
        "Name,R1,R2,R3,,Name,R1,R2,R3\nAnn,10,7,10,,Cat,6,7,5\nBob,10,10,5,,Dan,6,10,10",
        "Name,R1,R2,R3,,,,,\nAnn,10,7,10,,Cat,6,7,5\nBob,10,10,5,,Dan,6,10,10",
        "Name,R1,R2,R3,,Player,Place\nAnn,10,7,10,,Ann,1\nBob,10,10,5,,Dan,2\n"
        "Cat,6,7,5,,Bob,3\nDan,6,10,10,,Cat,4",
    ],
)
def test_a_nights_rounds_are_found_whatever_stands_beside_them(text):
    assert cards(text) == ROUNDS


@pytest.mark.parametrize(
    "text",
    [
        "Home,Score,,Away\nAnvil,6,3,Barge\nCrown,4,5,Duke\nBarge,7,2,Crown",
        "Home,,Away,\nAnvil,6,Barge,3\nCrown,4,Duke,5\nBarge,7,Crown,2",
        ",Away,,Home\n3,Barge,6,Anvil\n5,Duke,4,Crown\n2,Crown,7,Barge",
        "Home,,Away,\nAnvil,6.0,Barge,3.0\nCrown,4E+00,Duke,5.0\nBarge,7.0,Crown,2.0",
        "Home,Legs,Away,Legs\nAnvil,6,Barge,3\nCrown,4,Duke,5\nBarge,7,Crown,2",
        "Team,Score,,Team,Score\nAnvil,6,,Barge,3\nCrown,4,,Duke,5\nBarge,7,,Crown,2",
        "Home,Score,Away,,Home,Score,Away\nAnvil,6-3,Barge,,Barge,7-2,Crown\nCrown,4-5,Duke",
        "<h2>Week 1</h2>".join(
            [
                web_page([("Home", "Score", "Away"), ("Anvil", "6-3", "Barge")]),
                web_page([("Crown", "4-5", "Duke"), ("Barge", "7-2", "Crown")]),
            ]
        ),
        web_page(row.split(",") for row in MATCHES.split())
        .replace("Anvil", "Anvil<sup>1</sup>")
        .replace("Duke", "<span>Duke</span><span hidden><b>DUK</b></span>"),
    ],
)
def test_matches_are_found_however_their_columns_stand(text):
    kind = "matches" if text.startswith("Team") else None
    found = contents(text, kind).results.matches
    assert [(match.home, match.away, match.games) for match in found] == RESULTS


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (NIGHTS + "\nPot,30,25,25", "player:pot"),
        (NIGHTS + "Tables,2,1,2", "player:tables"),
        (rounds_sheet() + "\nEuchres,3,2,2\nLoners,1,1,2", "player:euchres"),
        ("Name,Points\nAnn,37\nBob,33\nCat,32\nDan,26\n\nPlayers in,4", "player:players-in"),
        ("Name,Week 1,Week 2\nAnn,1,2\nBob,3,1\nCat,7,4\nDan,9,8", "figures"),
        (rounds_sheet().replace("7,10\n", "71,10\n").replace("5\nCat", "51\nCat"), "score:ann-71"),
        ("Anvil 6 Barge 3\nCrown 4 Duke 5\nBarge 5 Anvil 4 (cup)", "section:cup"),
        (MATCHES.replace("Away", "Away,Notes") + "Duke,5-4,Anvil,KO Cup", "section:ko-cup"),
        (MATCHES + "Duke,9:00,Anvil", "score:9-00"),
    ],
)
def test_what_may_not_be_a_result_is_asked_about(text, question):
    assert any(id_.startswith(question) for id_ in asked(text)), asked(text)


def test_two_seasons_in_one_file_are_asked_about():
    text = "Season,Home,Score,Away\n2026-27,Anvil,6-3,Barge\n2025-26,Barge,5-4,Anvil"
    assert [id_.partition(":")[0] for id_ in asked(text)] == ["section", "section"]


def test_places_with_gaps_earn_more_the_higher_they_are():
    text = "Name,Week 1,Week 2\nAnn,1,2\nBob,3,1\nCat,9,8"
    assert cards(text, answers={"figures": "places"}) == {
        "Ann": (9, 7),
        "Bob": (7, 8),
        "Cat": (1, 1),
    }


@pytest.mark.parametrize("when", ["20:00", "4 Feb", "11/2"])
def test_a_time_or_a_date_among_scores_is_a_match_to_come(when):
    assert scores(f"{MATCHES}Duke,{when},Anvil") == [*RESULTS, ("Duke", "Anvil", None)]


def test_a_ditto_repeats_the_cell_above():
    text = "Date,Home,Score,Away\n7 Jan 2027,Anvil,6-3,Barge\nditto,Crown,4-5,Duke"
    assert len({match.date for match in contents(text).results.matches} - {None}) == 1


@pytest.mark.parametrize("top", [",,ANV,BAR,CRO", ",,1,2,3"])
def test_a_cross_table_may_be_sorted_under_short_headings(top):
    found = scores(f"{top}\n3,Crown,1-8,,\n1,Anvil,,6-3,\n2,Barge,,,7-2")
    assert found == [("Crown", "Anvil", (1, 8)), RESULTS[0], RESULTS[2]]


def test_a_letter_h_is_a_teams_where_others_have_letters():
    assert scores("Home,Away,Score\nShip (G),Ship (H),6-3") == [("Ship G", "Ship H", (6, 3))]


def test_every_table_of_a_page_can_be_read():
    page = web_page([("", "Anvil", "Barge"), ("Anvil", "", "6-3"), ("Barge", "5-4", "")])
    page += page.replace("Anvil", "Crown").replace("Barge", "Duke")
    assert asked(page) == ["sheet"]
    matches = review(page, answers={"sheet": "all-sheets"}).contents.results.matches
    assert [match.home for match in matches] == ["Anvil", "Barge", "Crown", "Duke"]


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Name,Will you come?\n1,Ann Lee,Yes\n2,Dan Orr,Yes\n3,Bob Ray,Yes\n4,Dan Orr,No",
        "Name,Attendee Status\nAnn Lee,Attending\nBob Ray,Attending\nDan Orr,Not Attending",
        "Name,RSVP\nAnn Lee,Going\nDan Orr,Declined\nBob Ray,Going",
        "1. Ann Lee\n2. Bob Ray\n3.\n4.",
        "Name,Paid,,Name,Paid\nAnn Lee,y,,Bob Ray,y",
    ],
)
def test_a_list_holds_only_those_who_are_coming(text):
    assert contents(text).players == ("Ann Lee", "Bob Ray")


def test_each_side_may_be_headed_player_and_partner():
    text = "Round,Player,Partner,Score,Player,Partner,Score\n1,Ann,Bob,10,Cat,Dan,6"
    (game,) = contents(text).results.games
    assert (game.sides, game.totals) == ((("Ann", "Bob"), ("Cat", "Dan")), (10, 6))


@pytest.mark.parametrize(
    ("row", "question"),
    [
        ("Home wins,5-4,Away wins", "match:home-wins-v-away-wins"),
        ("Anvil,,Winner of the cup", "match:anvil-v-winner-of-the-cup"),
    ],
)
def test_a_match_of_teams_that_are_in_no_other_is_a_question(row, question):
    text = f"{MATCHES}Duke,1-8,Anvil\n{row}"

    def count(**options):
        return len(review(text, **options).contents.results.matches)

    assert asked(text) == [question]
    assert (count(answers={question: "skip"}), count(answers={question: "count"})) == (4, 5)


@pytest.mark.parametrize("teams", range(3, 13))
def test_a_real_league_has_no_stray_match_however_little_of_it_is_played(teams):
    names = [f"{letter}{letter.lower()}ton" for letter in "ABCDEFGHJKLM"[:teams]]
    circle = names + [None] * (teams % 2)
    rows = []
    for _ in circle[1:]:
        half = len(circle) // 2
        for home, away in zip(circle[:half], circle[: half - 1 : -1], strict=True):
            if home and away:
                for score in ("P-P", "6-3"):
                    text = "\n".join(["Home,Score,Away", *rows, f"{home},{score},{away}"])
                    assert asked(text) == [], text
                rows.append(f"{home},6-3,{away}")
        circle.insert(1, circle.pop())
