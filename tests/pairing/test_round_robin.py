from collections import Counter
from itertools import combinations, count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.pairing.round_robin import plan, split
from league.pairing.seating import ImpossibleDraw


def games(rounds):
    return [frozenset(one + other) for seating in rounds for one, other in seating.tables]


def all_play_all(*groups):
    return {frozenset(game) for group in groups for game in combinations(group, 2)}


def test_groups_are_dealt_to_and_fro_from_the_best_seed():
    assert split([1, 2, 3, 4, 5, 6, 7, 8], 3) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize(
    ("entrants", "groups", "reason"),
    [(5, 3, "3 groups need at least 6"), (1, 1, "at least 2 entrants"), (4, 0, "at least 1 group")],
)
def test_a_group_needs_two_entrants(entrants, groups, reason):
    with pytest.raises(ImpossibleDraw, match=reason):
        split(range(entrants), groups)


@pytest.mark.parametrize(("size", "length"), [(2, 1), (3, 3), (4, 3), (7, 7), (10, 9), (41, 41)])
def test_everyone_meets_once_in_the_fewest_rounds(size, length):
    rounds = plan([range(size)], seed=1)
    assert len(rounds) == length
    assert Counter(games(rounds)) == Counter(all_play_all(range(size)))


def test_a_group_that_has_finished_sits_out():
    rounds = plan([[1, 2], [3, 4, 5, 6]], seed=1)
    assert [seating.sitting_out for seating in rounds] == [(), (1, 2), (1, 2)]


@pytest.mark.parametrize("size", [6, 9])
def test_the_plan_stays_put_while_nobody_comes_or_goes(size):
    rounds = plan([range(size)], seed=3)
    for done in range(len(rounds) + 1):
        assert plan([range(size)], seed=3, played=rounds[:done]) == rounds[done:]


@pytest.mark.parametrize("done", range(1, 8))
def test_rounds_drawn_from_another_seed_cost_no_extra_round(done):
    played = plan([range(10)], seed=1)[:done]
    assert len(plan([range(10)], seed=2, played=played)) == 9 - done


def test_a_latecomer_catches_up_without_a_spare_round():
    played = plan([range(6)], seed=1)[:2]
    assert len(plan([range(7)], seed=1, played=played)) == 6


@pytest.mark.parametrize("resting", range(5))
def test_the_organiser_chooses_who_sits_out_first(resting):
    rounds = plan([range(5)], seed=1, sit_out_first=[resting])
    assert rounds[0].sitting_out == (resting,)
    assert len(rounds) == 5


@given(size=st.integers(4, 14), group_count=st.integers(1, 2), data=st.data())
def test_a_round_robin_plays_to_its_end_as_people_come_and_go(size, group_count, data):
    groups, newcomers, played = split(range(size), group_count), count(-1, -1), []
    changes = data.draw(st.lists(st.sampled_from(["arrive", "leave", "stay"]), max_size=8))
    seed = data.draw(st.integers(0, 2**32))
    while rounds := plan(groups, seed=seed, played=played):
        owed = all_play_all(*groups) - set(games(played))
        assert Counter(games(rounds)) == Counter(owed)
        # Vizing's theorem: one round more than the busiest entrant needs is always enough.
        assert len(rounds) <= max(Counter(each for game in owed for each in game).values()) + 1
        present = sorted(entrant for group in groups for entrant in group)
        assert all(sorted(each.seated + each.sitting_out) == present for each in rounds)
        played.append(rounds[0])
        change = changes.pop() if changes else "stay"
        group = groups[len(played) % group_count]
        if change == "arrive":
            group.append(next(newcomers))
        elif change == "leave" and group:
            group.remove(data.draw(st.sampled_from(group)))
    assert all_play_all(*groups) <= set(games(played))
