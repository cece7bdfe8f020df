import csv
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Rules, settle_game
from scoring.standings import CRITERIA, card_result, criteria, game_results, rank, tally
from tests.shared_data import shared_file

PAIRS = "ABCDEF"


def results_of(first, second, score):
    return list(game_results(settle_game(Rules(), score), [first, second] * 2))


def ranks(entrants, results, keys):
    return {row.tally.entrant: row.rank for row in rank(tally(entrants, results), criteria(keys))}


@st.composite
def nights(draw):
    # Low scores, so that ties are common.
    game = st.tuples(st.permutations(PAIRS), st.tuples(st.integers(0, 2), st.integers(0, 2)))
    games = draw(st.lists(game, max_size=10))
    return [result for pairs, score in games for result in results_of(*pairs[:2], score)]


orders = st.lists(st.sampled_from(list(CRITERIA)), min_size=1, max_size=4)


def test_those_who_stay_level_share_a_rank_in_the_order_given_and_the_next_is_skipped():
    results = map(card_result, "ABCD", [5, 7, 7, 9])
    rows = rank(tally("ACBD", results), criteria(["points", "loners"]))
    assert [(row.rank, row.level, row.tally.entrant) for row in rows] == [
        (1, False, "D"),
        (2, True, "C"),
        (2, True, "B"),
        (4, False, "A"),
    ]


def test_a_row_names_a_tie_break_only_where_one_parts_it_from_the_next():
    cards = [("A", 9, 0, 2), ("B", 9, 0, 1), ("C", 9, 0, 1), ("D", 9, 3, 1), ("E", 5, 0, 0)]
    results = [card_result(*card) for card in cards]
    rows = rank(tally("ABCDE", results), criteria(["points", "loners", "against"]))
    named = [row.ahead_on and row.ahead_on.key for row in rows]
    assert named == ["loners", None, "against", None, None]


def test_an_event_with_no_entrants_has_no_rows():
    assert rank([], criteria(["points"])) == []


def test_with_nothing_to_rank_by_everyone_is_level():
    assert [row.rank for row in rank(tally("AB", []), [])] == [1, 1]


@given(nights(), orders, st.permutations(PAIRS), st.randoms(use_true_random=False))
def test_the_order_of_results_and_entrants_does_not_change_a_rank(results, keys, pairs, random):
    shuffled = random.sample(results, len(results))
    assert ranks(pairs, shuffled, keys) == ranks(PAIRS, results, keys)


@given(nights(), orders)
def test_everyone_s_rank_is_one_more_than_the_number_above_them(results, keys):
    ranked = ranks(PAIRS, results, keys)
    assert ranked.keys() == set(PAIRS)
    for place in ranked.values():
        assert place == 1 + sum(other < place for other in ranked.values())


@given(nights(), orders, st.sampled_from(list(CRITERIA)))
def test_a_further_tie_break_never_overturns_an_earlier_one(results, keys, further):
    before, after = ranks(PAIRS, results, keys), ranks(PAIRS, results, [*keys, further])
    assert all(after[a] < after[b] for a in PAIRS for b in PAIRS if before[a] < before[b])


def read(name):
    with shared_file(f"round-robin/{name}").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def round_robin_ranks(keys, seed):
    games = read("games.csv")
    Random(seed).shuffle(games)
    ranked = {}
    for division in ("1", "2"):
        results = [
            result
            for game in games
            if game["division"] == division
            for result in results_of(
                game["team_a"], game["team_b"], (int(game["points_a"]), int(game["points_b"]))
            )
        ]
        ranked |= ranks([result.entrant for result in results], results, keys)
    return ranked


@pytest.mark.parametrize("seed", range(3))
def test_two_round_robins_rank_as_another_program_published_them(seed):
    published = {row["team"]: int(row["rank"]) for row in read("published.csv")}
    assert len(published) == 20
    assert round_robin_ranks(["win-rate", "head-to-head", "points-share"], seed) == published


def test_sixteen_of_the_published_ranks_depend_on_head_to_head():
    without = round_robin_ranks(["win-rate", "points-share"], seed=0)
    assert sum(without[row["team"]] != int(row["rank"]) for row in read("published.csv")) == 16
