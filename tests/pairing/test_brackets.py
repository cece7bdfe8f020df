from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.pairing.brackets import Decision, Side, bracket, trees
from league.pairing.seating import ImpossibleDraw


def seeds(count):
    return list(range(1, count + 1))


def play_out(entrants, pick=lambda tie: min(tie.entrants), *, double=False):
    """The finished bracket and its decisions. Unless told otherwise, the better seed wins."""
    results = {}
    while (state := bracket(entrants, results, double=double)).ready:
        results |= {tie.key: Decision(tie.entrants, pick(tie)) for tie in state.ready}
    return state, results


def decide(entrants, *games, double=False):
    """Decisions from (one, other, winner), each for the tie in which those two are waiting."""
    results = {}
    for one, other, winner in games:
        ready = bracket(entrants, results, double=double).ready
        (tie,) = (tie for tie in ready if set(tie.entrants) == {one, other})
        results[tie.key] = Decision((one, other), winner)
    return results


def test_in_a_knockout_of_six_the_top_two_seeds_have_byes():
    state = bracket(seeds(6), {})
    assert {tie.winner for tie in state.ties if tie.is_bye} == {1, 2}
    assert {tie.entrants for tie in state.ready} == {(3, 6), (4, 5)}
    assert state.rounds == 3


def test_a_knockout_needs_two_entrants():
    with pytest.raises(ImpossibleDraw, match="at least 2"):
        bracket([1], {})


def test_a_stranger_cannot_win_a_tie():
    with pytest.raises(ValueError, match="one of its two"):
        Decision((1, 2), 3)


def test_rounds_and_sides_to_come_are_named_in_words():
    ties = bracket(seeds(16), {}).ties
    titles = Counter(tie.title for tie in ties)
    assert titles == {"Round of 16": 8, "Quarter-final": 4, "Semi-final": 2, "Final": 1}
    assert ties[-1].sides[0] == Side(source="Winner of match 13")


def test_a_side_that_will_walk_through_a_bye_is_named_for_the_game_that_decides_it():
    ties = bracket(seeds(3), {}, double=True).ties
    (losers_final,) = (tie for tie in ties if tie.title == "Losers’ final")
    assert [side.source for side in losers_final.sides] == ["Loser of match 2", "Loser of match 1"]


def matches(count, results=None, *, double=False):
    return [tie for tie in bracket(seeds(count), results or {}, double=double).ties if tie.number]


@pytest.mark.parametrize(
    ("count", "titles"),
    [
        (3, ["Semi-final", "Final"]),
        (5, ["Preliminary round", "Semi-final"]),
        (7, ["First round", "Semi-final"]),
        (33, ["Preliminary round", "Round of 32"]),
        (49, ["First round", "Round of 32"]),
        (64, ["Round of 64", "Round of 32"]),
    ],
)
def test_a_round_is_named_for_its_size_only_if_it_has_no_byes(count, titles):
    assert list(dict.fromkeys(tie.title for tie in matches(count)))[:2] == titles


@pytest.mark.parametrize("count", [6, 7, 12, 13, 16])
def test_the_losers_rounds_are_counted_from_the_first_that_is_played(count):
    ties = matches(count, double=True)
    *titles, _ = dict.fromkeys(tie.title for tie in ties if tie.section == "Losers")
    assert titles == [f"Losers’ round {number}" for number in range(1, len(titles) + 1)]


@pytest.mark.parametrize("double", [False, True])
def test_matches_are_numbered_without_gaps_and_each_winner_is_awaited_once(double):
    for count in range(2, 66):
        ties = matches(count, double=double)
        last = (count - 1) * (2 if double else 1)
        assert [tie.number for tie in ties] == list(range(1, last + 1))
        awaited = [side.source for tie in ties for side in tie.sides if "Winner" in side.source]
        assert sorted(awaited) == sorted(f"Winner of match {n}" for n in range(1, last))


def test_a_double_forfeit_changes_no_match_number():
    after = matches(8, decide(seeds(8), (1, 8, None)))
    assert [(t.key, t.number) for t in after] == [(t.key, t.number) for t in matches(8)]


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize(
    "rows", [dict.fromkeys(range(1, 6), 16), {1: 9, 2: 9, 3: 8, 4: 8}, {1: 5, 2: 5, 3: 4, 4: 0}]
)
def test_trees_fit_their_sheet_and_join_each_tie_to_the_one_that_its_winner_plays(double, rows):
    for count in range(2, 66):
        ties = matches(count, double=double)
        for section in {tie.section for tie in ties}:
            own, drawn = [tie for tie in ties if tie.section == section], []
            for tree in trees(own, rows):
                assert len(tree[0].places) <= rows[len(tree)]
                drawn += [tie for column in tree for tie in column.places if tie]
                for column, later in pairwise(tree):
                    assert len(column.places) == column.joins * len(later.places)
                    for row, tie in enumerate(column.places):
                        assert not tie or tie.key in later.places[row // column.joins].follows
            assert sorted(drawn, key=lambda tie: tie.number) == own


def test_a_preliminary_round_makes_its_tree_no_taller():
    (tree,) = trees(matches(17), {5: 8})
    assert [len(column.places) for column in tree] == [8, 8, 4, 2, 1]


def test_those_who_go_out_at_the_same_stage_share_a_place():
    place = play_out(seeds(8))[0].places
    assert place[1] > place[2] > place[3] == place[4] > place[5] == place[6] == place[8]


def test_double_elimination_of_four_takes_six_games_if_the_unbeaten_side_wins_the_final():
    state, results = play_out(seeds(4), double=True)
    assert len(results) == len(state.ties) == 6
    assert state.champion == 1
    assert state.places[1] > state.places[2] > state.places[3] > state.places[4]


@pytest.mark.parametrize("champion", [1, 2])
def test_double_elimination_of_four_takes_seven_games_if_the_unbeaten_side_loses_it(champion):
    upsets = {"Final": 2, "Deciding final": champion}
    state, results = play_out(
        seeds(4), lambda tie: upsets.get(tie.title, min(tie.entrants)), double=True
    )
    assert len(results) == 7
    assert state.champion == champion
    assert state.ties[-1].round == state.rounds
    assert [tie.title for tie in state.ties[-2:]] == ["First final", "Deciding final"]


@pytest.mark.parametrize(("count", "clear_rounds"), [(8, 2), (16, 3), (32, 4)])
def test_the_losers_bracket_opens_without_a_rematch(count, clear_rounds):
    random = Random(count)
    for _ in range(15):
        state, _ = play_out(seeds(count), lambda tie: random.choice(tie.entrants), double=True)
        early = [frozenset(tie.entrants) for tie in state.ties if tie.round <= clear_rounds + 1]
        assert len(set(early)) == len(early)


def test_when_neither_semi_finalist_turns_up_the_other_finalist_wins():
    state = bracket(seeds(4), decide(seeds(4), (1, 4, None), (2, 3, 3)))
    assert state.over
    assert state.champion == 3
    assert state.ties[-1].is_bye


def test_a_double_forfeit_in_the_final_leaves_no_champion():
    state = bracket(seeds(2), decide(seeds(2), (1, 2, None)))
    assert state.over
    assert state.champion is None


def test_a_double_forfeit_gives_no_second_chance():
    results = decide(seeds(4), (1, 4, None), (2, 3, 2), double=True)
    assert [tie.entrants for tie in bracket(seeds(4), results, double=True).ready] == [(2, 3)]


def test_reversing_a_semi_final_replaces_the_finalist_and_sets_the_old_final_aside():
    results = decide(seeds(4), (1, 4, 1), (2, 3, 2), (1, 2, 2))
    state = bracket(seeds(4), results | decide(seeds(4), (4, 1, 4)))
    assert [tie.entrants for tie in state.ready] == [(4, 2)]
    assert state.champion is None


@given(
    entrants=st.lists(st.integers(-50, 50), min_size=2, max_size=34, unique=True),
    double=st.booleans(),
    forfeit_rate=st.sampled_from([0, 0.1, 0.5]),
    seed=st.integers(0, 2**32),
)
def test_every_bracket_plays_to_its_end(entrants, double, forfeit_rate, seed):
    random = Random(seed)
    lives = dict.fromkeys(entrants, 2 if double else 1)
    last_sitting = dict.fromkeys(entrants, 0)
    results = {}
    while not (state := bracket(entrants, results, double=double)).over:
        tie = random.choice(state.ready)
        assert_the_living_rank_highest(state, lives)
        winner = None if random.random() < forfeit_rate else random.choice(tie.entrants)
        results[tie.key] = Decision(tie.entrants, winner)
        for entrant in tie.entrants:
            assert lives[entrant]
            assert last_sitting[entrant] < tie.round <= state.rounds
            last_sitting[entrant] = tie.round
            lives[entrant] = 0 if winner is None else lives[entrant] - (entrant != winner)

    assert_the_living_rank_highest(state, lives)
    survivors = [entrant for entrant in entrants if lives[entrant]]
    assert survivors == ([] if state.champion is None else [state.champion])
    assert len({tie.key for tie in state.ties if len(tie.key) <= 16}) == len(state.ties)


def assert_the_living_rank_highest(state, lives):
    still_in = [state.places[entrant] for entrant in lives if lives[entrant]]
    out = [state.places[entrant] for entrant in lives if not lives[entrant]]
    assert all(higher > lower for higher in still_in for lower in out)
