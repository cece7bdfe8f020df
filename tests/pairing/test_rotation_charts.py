"""Fresh draws: full rotations and short nights."""

from collections import Counter
from itertools import combinations, product
from math import comb
from random import Random

import pytest

from league.pairing.fairness import fairness
from league.pairing.rotation import catalogue, full_rounds, plan
from league.pairing.rotation.tables import in_fours
from league.pairing.rotation.whist import whist
from scripts.chart_search import AT_THE_BOUND, search, tabu_search
from scripts.chart_tabu import Tabu


def meetings(rounds):
    """How often each pair are partners, and opponents: counted apart from `fairness`."""
    tables = [table for seating in rounds for table in seating.tables]
    partners = Counter(frozenset(side) for table in tables for side in table)
    opponents = Counter(frozenset(pair) for table in tables for pair in product(*table))
    return partners, opponents


def repeats(rounds):
    partners, opponents = meetings(rounds)
    return tuple(met.total() - len(met) for met in (partners, opponents, partners + opponents))


def assert_sound(rounds, count):
    """Everyone has one place in each round, and sit-outs are within 1 whenever the night ends."""
    sat_out = Counter(dict.fromkeys(range(count), 0))
    for seating in rounds:
        assert sorted(seating.seated + seating.sitting_out) == list(range(count))
        assert len(seating.sitting_out) == count % 4
        sat_out.update(seating.sitting_out)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 5), (6, 8), (7, 11), (10, 12), (16, 15)])
def test_a_full_rotation_has_just_enough_rounds_for_every_partnership(count, rounds):
    assert full_rounds(count) == rounds


@pytest.mark.parametrize("count", [count for count in range(4, 66) if count % 4 < 2])
def test_in_a_full_rotation_everyone_partners_once_and_opposes_twice(count):
    rounds = plan(range(count), full_rounds(count), seed=count)
    pairs = [frozenset(pair) for pair in combinations(range(count), 2)]
    assert_sound(rounds, count)
    assert meetings(rounds) == (dict.fromkeys(pairs, 1), dict.fromkeys(pairs, 2))


def test_the_constructions_also_hold_beyond_65_players():
    for count in filter(whist, range(66, 101)):
        partners, opponents = meetings([in_fours(row) for row in whist(count)()])
        assert Counter(partners.values()) == {1: comb(count, 2)}
        assert Counter(opponents.values()) == {2: comb(count, 2)}


@pytest.mark.parametrize("count", [6, 7, 10, 11, 14, 15, 18, 19, 23, 30, 69, 72])
def test_a_full_rotation_of_any_other_size_still_partners_every_pair(count):
    rounds = plan(range(count), full_rounds(count), seed=1)
    assert_sound(rounds, count)
    assert len(meetings(rounds)[0]) == comb(count, 2)


@pytest.mark.parametrize("count", [4, 5, 7, 8, 14, 15])
def test_two_full_rotations_partner_every_pair_at_least_twice(count):
    rounds = plan(range(count), 2 * full_rounds(count), seed=1)
    partners, _ = meetings(rounds)
    assert_sound(rounds, count)
    assert min(partners[frozenset(pair)] for pair in combinations(range(count), 2)) == 2


@pytest.mark.parametrize(
    ("count", "rounds", "target"),
    [
        (10, 8, (0, 19, 51)),
        (14, 8, (0, 6, 53)),
        (16, 8, (0, 9, 72)),
        (18, 8, (0, 0, 41)),
        (20, 8, (0, 0, 53)),
        (22, 10, (0, 0, 74)),
        (24, 8, (0, 0, 18)),
        (27, 8, (0, 0, 0)),
        (32, 10, (0, 0, 24)),
        (40, 10, (0, 0, 0)),
        *((count, 8, (0, 0, 0)) for count in range(32, 51)),
        *((count, 12, (0, 0, 0)) for count in [*range(50, 68), 99, 200, 1000]),
    ],
)
def test_a_short_night_meets_its_target(count, rounds, target):
    drawn = plan(range(count), rounds, seed=1)
    assert_sound(drawn, count)
    assert len(drawn) == rounds
    assert all(reached <= most for reached, most in zip(repeats(drawn), target, strict=True))


def test_every_chart_in_the_catalogue_is_sound_and_has_partners_at_their_bound():
    text = catalogue.PATH.read_text(encoding="ascii")
    charts = catalogue.parse(text)
    assert catalogue.render(charts) == text
    for (count, rounds), rows in charts.items():
        chart = [in_fours(row) for row in rows]
        assert_sound(chart, count)
        assert len(meetings(chart)[0]) == min(count // 4 * 2 * rounds, comb(count, 2))


def test_up_to_12_rounds_every_chart_has_opponents_within_3_of_their_bound():
    charts = catalogue.parse(catalogue.PATH.read_text(encoding="ascii"))
    for (count, rounds), rows in charts.items():
        if rounds <= 12:
            opponents = fairness([in_fours(row) for row in rows]).opponents
            assert opponents.count - opponents.bound <= 3, (count, rounds)


def test_seven_players_reach_the_bound_that_only_the_right_sit_outs_allow():
    assert repeats(plan(range(7), 6, seed=1)) == (0, 3, 15)


@pytest.mark.parametrize(("count", "rounds"), [(6, 13), (20, 14), (23, 20), (40, 14), (70, 16)])
def test_beyond_the_catalogue_partners_are_at_their_bound_and_opponents_near_theirs(count, rounds):
    drawn = plan(range(count), rounds, seed=1)
    measure = fairness(drawn)
    assert_sound(drawn, count)
    assert measure.partners.count == measure.partners.bound
    assert measure.opponents.count <= measure.opponents.bound + 3


def test_the_search_behind_the_catalogue_finds_a_night_without_repeats():
    found = search(16, 4, neighbours=[], steps=100_000, chance=Random(1))
    rows = next(rows for excess, rows in found if excess == AT_THE_BOUND)
    assert repeats([in_fours(row) for row in rows]) == (0, 0, 0)


def test_tabu_search_clears_the_repeats_from_one_round_played_over_and_over():
    rows = Tabu([list(range(20))] * 7).run(5_000, Random(1))
    chart = [in_fours(row) for row in rows]
    assert_sound(chart, 20)
    assert repeats(chart)[:2] == (0, 0)


def test_tabu_search_gives_a_chart_that_shares_sit_outs():
    [found] = tabu_search(19, 8, steps=200_000, chance=Random(1))
    chart = [in_fours(row) for row in found.rows]
    assert_sound(chart, 19)
    assert (len(chart), *repeats(chart)[:2]) == (8, 0, 0)
