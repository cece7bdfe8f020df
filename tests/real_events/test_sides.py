"""Tournaments that make or rank their sides in their own way. The players are made up."""

from collections import Counter

import pytest

from tests.nights import NAMES, draw_next, settle, sheets
from tests.real_events.doors import Running, letters, ok, pairs, recipe


def name_of(side):
    return " & ".join(player["name"] for player in side)


def test_kewadin_draws_partners_and_plays_double_elimination(api, organiser, club):
    recipe(organiser, club, "Blind draw").press("Set up", players="\n".join(NAMES[:6]))
    day = Running(api, organiser)
    ok(api.post(f"{day.path}door/", {"name": "Gus"}))
    day.page("entrants").press("Add them", players="Hal")
    day.page("console").press("Draw")
    drawn = sorted(entrant["name"] for entrant in ok(api.get(f"{day.path}entrants/")))
    assert sorted(" & ".join(drawn).split(" & ")) == NAMES[:8]

    # The pair that is earlier in the alphabet always wins, so the final is played once.
    for number in range(1, 5):
        for game in day.draw(number):
            one, other = map(name_of, game["sides"])
            day.totals(game, [10, 5] if one < other else [5, 10])
    day.finish()
    table = day.table("lost")
    assert table[:2] == [(drawn[0], 0), (drawn[1], 2)]
    assert sorted(table[2:]) == [(drawn[2], 2), (drawn[3], 2)]


def test_pairs_on_total_points_are_ranked_by_points_before_wins(api, organiser, club):
    form = recipe(organiser, club, "Pairs, on total points")
    form.press("Set up", players=pairs("ABCD"), rounds=3)
    day = Running(api, organiser)
    scores = {"AB": (6, 5), "AC": (6, 5), "AD": (6, 5), "BC": (16, 2), "BD": (9, 4), "CD": (5, 7)}
    for number in (1, 2, 3):
        for game in day.draw(number):
            one, other = letters(game)
            day.totals(game, scores.get(one + other) or scores[other + one][::-1])
    day.finish()
    assert [(name[0], *rest) for name, *rest in day.table("total", "won")] == [
        ("B", 30, 2),
        ("A", 18, 3),
        ("D", 16, 1),
        ("C", 12, 0),
    ]


@pytest.mark.rehearsal
def test_hornby_seats_22_sides_of_three_for_14_games(api, organiser, club):
    sides = "ABCDEFGHIJKLMNOPQRSTUV"
    typed = "\n".join(f"{side}1 & {side}2 & {side}3" for side in sides)
    recipe(organiser, club, "Six-handed tournament").press("Set up", players=typed, rounds=14)
    day = Running(api, organiser)
    assert "66 here: eleven tables" in day.page("console").text
    assert "two sides of three" in day.page("rules-sheet").text

    met = []
    for _ in range(14):
        for sheet in sheets(day.event, draw_next(day.event)):
            one, other = (side[0] for side in sheet.sides)
            settle(sheet, (10, 5) if one < other else (5, 10))
            met.append(min(one, other) + max(one, other))
    day.finish()
    assert len(set(met)) == 11 * 14
    wins = Counter(pair[0] for pair in met)
    assert set(day.table("played", "won")) == {
        (f"{side}1 & {side}2 & {side}3", 14, wins[side]) for side in sides
    }


def test_legion_zone_play_has_a_high_pair_and_a_bye_worth_two_wins(api, organiser, club):
    teams = "Aces: A1 & A2, A3 & A4\nBowers: B1 & B2, B3 & B4\nClubs"
    recipe(organiser, club, "Teams, in a day").press("Set up", players=teams)
    day = Running(api, organiser)
    day.page("event-settings").press("Save", bye_wins="on", rank_2="points", rank_3="")
    day.draw(1)
    clubs = day.page("entrant", day.entrant("Clubs"))
    clubs.press("Save", players="Clubs: C3 & C4, C1 & C2")
    day.page("entrant", day.entrant("Clubs")).press("Save", players="Clubs: C1 & C2, C3 & C4")
    day.page("prizes").press(
        "Save", fee="20", places=1, paid=[day.entrant(team) for team in ("Aces", "Bowers", "Clubs")]
    )
    high_pair = {"1__title": "High pair", "1__won_by": "team-pair", "1__amount": "12"}
    day.page("named-prizes").press("Save", **high_pair)
    assert "3 teams here" in day.page("entrants").text

    # Among first pairs the earlier letter wins by 5, and among second pairs the later wins by 2.
    for number in (1, 2, 3):
        for game in day.draw(number):
            one, other = (side[0]["name"] for side in game["sides"])
            assert one[1] == other[1]
            score = [10, 5] if one[1] == "1" else [8, 10]
            day.totals(game, score if one < other else score[::-1])
    day.finish()
    assert day.table("won", "total") == [("Aces", 4, 36), ("Bowers", 4, 33), ("Clubs", 4, 30)]
    ranked = ok(api.get(f"{day.path}standings/"))["pairs"]
    assert [(row["rank"], row["name"], row["won"], row["total"]) for row in ranked] == [
        (1, "A1 & A2 (Aces)", 2, 20),
        (1, "C3 & C4 (Clubs)", 2, 20),
        (3, "B3 & B4 (Bowers)", 1, 18),
        (4, "B1 & B2 (Bowers)", 1, 15),
        (5, "A3 & A4 (Aces)", 0, 16),
        (6, "C1 & C2 (Clubs)", 0, 10),
    ]
    assert "B3 & B4 (Bowers)" in day.page("public-event").text
    # Two pairs are level at the top, and each one's team takes its half.
    assert day.prizes()[1] == {
        "First place": (["Aces"], 4800),
        "High pair": (["Aces", "Clubs"], 600),
    }
    assert "Won by A1 & A2 (Aces) and C3 & C4 (Clubs)" in day.page("public-event").text
