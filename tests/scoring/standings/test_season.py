from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import InvalidSettings
from scoring.standings.season import NightResult, SeasonRule, SeasonRules, season_table


def night(**totals):
    return [
        NightResult(name, Fraction(total), 1 + sum(other > total for other in totals.values()))
        for name, total in totals.items()
    ]


def season(**cards):
    """Each entrant's totals, night by night. None is an absence."""
    return [
        night(**{name: n for name, n in zip(cards, totals, strict=True) if n is not None})
        for totals in zip(*cards.values(), strict=True)
    ]


def table(cards, **rules):
    return season_table(SeasonRules(**rules), season(**cards), list(cards))


def placed(rows):
    return [(row.rank, row.entrant, row.figure) for row in rows]


def test_a_total_adds_every_night_and_asks_for_no_attendance():
    rows = table({"A": [50, None, 40], "B": [30, 31, 32], "C": [None] * 3}, least_nights=3)
    assert placed(rows) == [(1, "B", 93), (2, "A", 90), (3, "C", 0)]
    assert [(row.attended, row.nights_needed) for row in rows] == [(3, 0), (2, 0), (0, 0)]


def test_only_the_best_nights_count_and_of_two_equal_ones_the_earlier():
    (row,) = table({"A": [40, None, 50, 40, 0]}, rule="best", best=2)
    assert row.figure == 90
    assert [n and (n.points, n.counted) for n in row.nights] == [
        (40, True),
        None,
        (50, True),
        (40, False),
        (0, False),
    ]


def test_level_totals_share_a_rank_in_the_order_given():
    rows = table({"B": [9, 1], "A": [9, 5], "C": [3, 3]}, rule="best", best=1)
    assert placed(rows) == [(1, "B", 9), (1, "A", 9), (3, "C", 3)]
    assert [(row.level, row.ahead_on) for row in rows] == [(True, ""), (True, ""), (False, "")]


def test_the_unqualified_come_last_whatever_their_average():
    cards = {"A": [90, None, None], "B": [40, 45, None], "C": [50, 51, 53], "D": [None] * 3}
    rows = table(cards, rule="average", best=3, least_nights=2)
    assert placed(rows) == [
        (1, "C", Fraction(154, 3)),
        (2, "B", Fraction(85, 2)),
        (3, "A", 90),
        (4, "D", 0),
    ]
    assert [row.nights_needed for row in rows] == [0, 0, 1, 2]
    assert [row.ahead_on for row in rows] == [""] * 4


def test_level_averages_go_to_one_more_night_and_then_another():
    cards = {
        "A": [50, 50, None, None],
        "B": [60, 40, 30, 10],
        "C": [55, 45, 30, 20],
        "D": [50, 50, 35, None],
    }
    rows = table(cards, rule="average", best=2, least_nights=2)
    assert placed(rows) == [(1, "D", 50), (2, "C", 50), (3, "B", 50), (4, "A", 50)]
    assert [row.ahead_on for row in rows] == ["best 3 nights", "best 4 nights", "best 3 nights", ""]


def test_shared_places_share_the_points_of_the_places_that_they_cover():
    nights = [night(A=9, B=8, C=8, D=7, E=6, F=6, G=6, H=1)]
    rows = season_table(SeasonRules(rule="places"), nights, "ABCDEFGH")
    half, third = Fraction(4 + 3, 2), Fraction(1 + 0 + 0, 3)
    assert [row.figure for row in rows] == [5, half, half, 2, third, third, third, 0]


def test_a_guest_takes_up_a_place_but_has_no_row():
    rules = SeasonRules(rule="places", first_place_points=10)
    assert placed(season_table(rules, [night(Guest=9, A=9, B=1)], "AB")) == [
        (1, "A", Fraction(19, 2)),
        (2, "B", 8),
    ]


@pytest.mark.parametrize("rule", SeasonRule)
def test_a_season_that_has_not_begun_has_a_table(rule):
    assert season_table(SeasonRules(rule=rule), [], []) == []
    assert placed(season_table(SeasonRules(rule=rule), [], "AB")) == [(1, "A", 0), (1, "B", 0)]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, "Every night’s points are added up."),
        ({"rule": "best"}, "Everyone is ranked by the total of their best 5 nights."),
        ({"rule": "best", "best": 1}, "Everyone is ranked by their best night."),
        (
            {"rule": "average", "least_nights": 4},
            "Everyone is ranked by the average of their best 5 nights. It takes 4 nights to "
            "qualify. Ties go to the best 6, then 7, and so on.",
        ),
        (
            {"rule": "places"},
            "First place on a night scores 5, and each place below it one less. "
            "Those who share a place share the points.",
        ),
    ],
)
def test_the_rule_is_stated(rules, words):
    assert SeasonRules(**rules).sentence == words


def test_at_least_one_night_must_count():
    with pytest.raises(InvalidSettings, match="Nights that count"):
        SeasonRules(best=0)


seasons = st.lists(st.dictionaries(st.sampled_from("ABCDE"), st.integers(-1, 3)), max_size=6)
any_rules = st.builds(
    SeasonRules,
    rule=st.sampled_from(SeasonRule),
    best=st.integers(1, 3),
    least_nights=st.integers(0, 4),
)


@given(any_rules, seasons)
def test_ranks_follow_the_figures_and_not_the_order_of_nights_or_names(rules, totals):
    nights = [night(**each) for each in totals]
    rows = season_table(rules, nights, "ABCDE")
    keys = [(not row.nights_needed, row.figure) for row in rows]
    assert keys == sorted(keys, reverse=True)
    assert set(placed(rows)) == set(placed(season_table(rules, nights[::-1], "EDCBA")))


@given(seasons)
def test_ties_neither_add_nor_lose_place_points(totals):
    rules = SeasonRules(rule="places", first_place_points=3)
    rows = season_table(rules, [night(**each) for each in totals], "ABCDE")
    assert sum(row.figure for row in rows) == sum(sum([3, 2, 1][: len(each)]) for each in totals)


@pytest.mark.parametrize(
    ("rule", "figure"), [("total", 70), ("places", 35), ("best", 50), ("average", 10)]
)
def test_only_the_best_five_of_seven_nights_count_unless_the_season_adds_them_all(rule, figure):
    assert placed(table({"A": [10] * 7}, rule=rule)) == [(1, "A", figure)]


def test_it_takes_five_nights_to_qualify_unless_the_club_says_otherwise():
    rows = table({"A": [9] * 5, "B": [9] * 4 + [None]}, rule="average")
    assert [row.nights_needed for row in rows] == [0, 1]


@pytest.mark.parametrize(
    ("rules", "words", "said"),
    [
        ({"rule": "average", "least_nights": 0}, "to qualify", False),
        ({"rule": "places", "first_place_points": 1}, "one less", False),
        ({"rule": "places", "first_place_points": 2}, "one less", True),
    ],
)
def test_the_stated_rule_has_only_the_parts_that_apply(rules, words, said):
    assert (words in SeasonRules(**rules).sentence) is said


def test_the_stated_rule_has_the_club_s_own_figures():
    average = SeasonRules(rule="average", best=3).sentence
    assert "their best 3 nights" in average
    assert "Ties go to the best 4, then 5," in average
    assert "a night scores 10," in SeasonRules(rule="places", first_place_points=10).sentence


def test_winning_a_night_must_be_worth_something():
    with pytest.raises(InvalidSettings, match="Points for winning a night"):
        SeasonRules(first_place_points=0)


@pytest.mark.parametrize("nights_of_another", [1, 4])
def test_a_tie_on_average_does_not_depend_on_how_often_someone_else_came(nights_of_another):
    other = [1] * nights_of_another + [None] * (4 - nights_of_another)
    cards = {"A": [50, 50, None, None], "B": [50, 50, 50, None], "C": other}
    rows = table(cards, rule="average", best=3, least_nights=2)
    assert placed(rows) == [(1, "B", 50), (2, "A", 50), (3, "C", 1)]
    assert rows[0].ahead_on == "best 4 nights"


def test_a_tie_is_broken_early_in_a_season_that_counts_many_nights():
    rows = table({"A": [50, None], "B": [50, 50]}, rule="average", best=9, least_nights=1)
    assert placed(rows) == [(1, "B", 50), (2, "A", 50)]
