from collections import Counter
from itertools import chain, combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.pairing.pods import fairness_sentence, plan
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import ImpossibleDraw

TWELVE = list(range(1, 13))


def pods(seating):
    return [set(chain(*table)) for table in seating.tables]


def second_round(here, first=TWELVE, **options):
    return plan(here, 1, seed=1, played=[in_fours(first)], **options)[0]


@pytest.mark.parametrize(("count", "games"), [(4, 1), (8, 2), (9, 1), (18, 3)])
def test_four_stay_at_a_table_until_each_has_partnered_each(count, games):
    length = 3 * games
    rounds = plan(range(count), 2 * length, seed=1, partner_games=games)
    for sitting in (rounds[:length], rounds[length:]):
        assert all(pods(seating) == pods(sitting[0]) for seating in sitting)
        assert all(seating == sitting[n - n % games] for n, seating in enumerate(sitting))
        sides = Counter(frozenset(side) for each in sitting for t in each.tables for side in t)
        pairs = [frozenset(two) for pod in pods(sitting[0]) for two in combinations(pod, 2)]
        assert sides == dict.fromkeys(pairs, games)
    assert not set(rounds[0].sitting_out) & set(rounds[-1].sitting_out)


@pytest.mark.parametrize(
    ("count", "rounds", "sentence"),
    [
        (16, 15, "No two players share a pod twice."),
        (8, 6, "4 pairs of players will have shared a pod more than once."),
        (8, 3, ""),
    ],
)
def test_new_pods_meet_new_people_where_possible(count, rounds, sentence):
    assert fairness_sentence(plan(range(count), rounds, seed=1), 1) == sentence


def test_a_night_that_is_drawn_again_midway_still_meets_new_people():
    played = plan(range(16), 2, seed=1)
    rounds = played + plan(range(16), 4, seed=2, played=played)
    assert pods(rounds[2]) == pods(rounds[0])
    assert fairness_sentence(rounds, 1) == "No two players share a pod twice."


def test_whoever_is_waiting_takes_a_leavers_chair():
    seating = second_round([*range(2, 13), 99])
    assert pods(seating) == [{99, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}]


def test_a_pod_of_three_breaks_up_and_the_last_pod_takes_its_table():
    seating = second_round(TWELVE[1:])
    assert (pods(seating), seating.sitting_out) == ([{9, 10, 11, 12}, {5, 6, 7, 8}], (2, 3, 4))


def test_four_latecomers_make_a_pod_and_fewer_wait():
    assert pods(second_round(TWELVE, TWELVE[:8]))[2] == {9, 10, 11, 12}
    assert second_round(TWELVE[:10], TWELVE[:8]).sitting_out == (9, 10)


def test_a_pod_comes_to_someone_who_cannot_move():
    assert pods(second_round(TWELVE, stationary={12: 1}))[0] == {9, 10, 11, 12}
    assert all(5 in pods(each)[1] for each in plan(TWELVE, 6, seed=1, stationary={5: 2}))


def test_the_organiser_may_choose_who_sits_out():
    assert second_round([*TWELVE, 13], sit_out_first=[2]).sitting_out == (2,)


def test_three_players_are_refused():
    with pytest.raises(ImpossibleDraw, match="needs 4 players"):
        second_round(TWELVE[:3])


@settings(max_examples=25)
@given(st.integers(1, 2), st.lists(st.sets(st.integers(0, 20), min_size=4), max_size=4))
def test_whoever_comes_and_goes_everyone_here_has_one_place(games, rooms):
    played = []
    for here in rooms:
        played += plan(list(here), 1, seed=1, partner_games=games, played=played, stationary={0: 2})
        assert sorted(played[-1].seated + played[-1].sitting_out) == sorted(here)
        assert len(played[-1].sitting_out) == len(here) % 4
