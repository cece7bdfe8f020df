from hypothesis import given
from hypothesis import strategies as st

from league.pairing.brackets import bracket, kept_apart


def qualifiers(groups, through):
    return [str(group) for _ in range(through) for group in range(groups)]


def test_one_group_keeps_its_order():
    assert kept_apart(["A"] * 5) == [1, 2, 3, 4, 5]


def test_of_three_groups_each_runner_up_is_in_the_other_half_from_its_winner():
    seeds, top_half = kept_apart(list("ABCABC")), {1, 4, 5}
    assert [(seeds[n] in top_half) != (seeds[n + 3] in top_half) for n in range(3)] == [True] * 3


@given(st.integers(2, 12), st.integers(1, 6))
def test_any_groups_keep_their_tiers_and_no_mates_meet_in_the_first_round(groups, through):
    own = qualifiers(groups, through)
    seeds = kept_apart(own)
    assert [(seed - 1) // groups for seed in seeds] == [n // groups for n in range(len(own))]
    order = sorted(range(len(own)), key=seeds.__getitem__)
    first = [tie.entrants for tie in bracket(order, {}).ready if tie.round == 1]
    assert [tie for tie in first if own[tie[0]] == own[tie[1]]] == []
