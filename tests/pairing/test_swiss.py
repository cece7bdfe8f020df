from collections import Counter
from itertools import combinations, count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.pairing.seating import ImpossibleDraw, Seating
from league.pairing.swiss import matching, next_round

A, B, C, D, E, F = range(1, 7)


def round_of(*games, bye=()):
    return Seating(tuple(((one,), (other,)) for one, other in games), bye)


def meetings(rounds):
    return Counter(frozenset(one + other) for seating in rounds for one, other in seating.tables)


def byes(rounds):
    return Counter(entrant for seating in rounds for entrant in seating.sitting_out)


class Night:
    """An event in which a coin decides each game."""

    def __init__(self, size, seed):
        self.seed, self.random = seed, Random(seed)
        self.present, self.scores, self.played = list(range(size)), Counter(), []

    def play(self, rounds_left):
        ranked = sorted(self.present, key=lambda entrant: -self.scores[entrant])
        seating = next_round(
            ranked, self.scores, seed=self.seed, played=self.played, rounds_left=rounds_left
        )
        self.played.append(seating)
        for table in seating.tables:
            self.scores[self.random.choice(table)[0]] += 2
        return seating


def play_out(size, rounds, seed):
    night = Night(size, seed)
    return [night.play(rounds_left) for rounds_left in range(rounds, 0, -1)]


def every_round(entrants, met):
    """Each way to pair an even number without a rematch, by brute force."""
    if not entrants:
        yield set()
        return
    for other in entrants[1:]:
        if (game := frozenset((entrants[0], other))) not in met:
            rest = [entrant for entrant in entrants if entrant not in game]
            yield from (games | {game} for games in every_round(rest, met))


def can_play_on(present, met, rested, rounds):
    """Whether this many rounds can pass with no rematch and no bye out of turn."""
    if not rounds:
        return True
    fewest = min(rested[entrant] for entrant in present)
    due = [[entrant] for entrant in present if rested[entrant] == fewest]
    return any(
        can_play_on(present, met | games, rested + Counter(bye), rounds - 1)
        for bye in (due if len(present) % 2 else [[]])
        for games in every_round([entrant for entrant in present if entrant not in bye], met)
    )


def test_a_round_needs_two_entrants():
    with pytest.raises(ImpossibleDraw, match="at least 2"):
        next_round([A], {}, seed=1, played=[], rounds_left=3)


def test_a_seeded_first_round_sets_the_top_half_against_the_bottom():
    seating = next_round([A, B, C, D, E], {}, seed=1, played=[], rounds_left=3, seeded=True)
    assert seating == round_of((A, C), (B, D), bye=(E,))


def test_an_unseeded_first_round_is_drawn_by_lot():
    draws = [next_round([A, B, C, D], {}, seed=n, played=[], rounds_left=3) for n in range(20)]
    assert len(meetings(draws)) == 6


def test_the_same_seed_draws_the_same_event():
    assert play_out(13, 10, seed=4) == play_out(13, 10, seed=4)


def test_winners_meet_winners_from_table_one_down():
    played = [round_of((A, B), (C, D))]
    seating = next_round([C, A, D, B], {A: 2, C: 2}, seed=1, played=played, rounds_left=2)
    assert seating == round_of((C, A), (D, B))


def test_the_third_round_of_four_pairs_is_the_only_one_left():
    played = [round_of((A, B), (C, D)), round_of((A, C), (B, D))]
    seating = next_round([A, B, C, D], {A: 4, B: 2, C: 2}, seed=1, played=played, rounds_left=1)
    assert seating == round_of((A, D), (B, C))


@pytest.mark.parametrize(("size", "rounds"), [(6, 4), (6, 5), (7, 7), (10, 8), (12, 11)])
def test_a_small_field_never_reaches_a_dead_end(size, rounds):
    for seed in range(15):
        assert set(meetings(play_out(size, rounds, seed)).values()) == {1}


def test_a_large_field_pairs_within_a_win_and_has_no_rematch():
    night = Night(101, seed=1)
    for rounds_left in range(4, 0, -1):
        before = night.scores.copy()
        tables = night.play(rounds_left).tables
        assert all(abs(before[one] - before[other]) <= 2 for (one,), (other,) in tables)
    assert set(meetings(night.played).values()) == set(byes(night.played).values()) == {1}


@pytest.mark.parametrize("seed", range(10))
def test_five_pairs_over_seven_rounds_share_the_byes(seed):
    assert sorted(byes(play_out(5, 7, seed)).values()) == [1, 1, 1, 2, 2]


@pytest.mark.parametrize(("size", "rounds"), [(2, 2), (4, 6), (5, 10), (6, 10), (8, 14)])
def test_forced_rematches_are_spread_evenly(size, rounds):
    for seed in range(5):
        twice_each = {frozenset(game): 2 for game in combinations(range(size), 2)}
        assert meetings(play_out(size, rounds, seed)) == twice_each


@pytest.mark.parametrize(("asking", "bye"), [((), D), ((A,), A), ((E,), D)])
def test_the_bye_goes_to_a_volunteer_or_the_lowest_who_has_not_had_one(asking, bye):
    played = [round_of((A, C), (B, D), bye=(E,))]
    seating = next_round(
        [A, B, C, D, E], {A: 2, B: 2}, seed=1, played=played, rounds_left=1, sit_out_first=asking
    )
    assert seating.sitting_out == (bye,)


def test_networkx_draws_what_rustworkx_does(monkeypatch):
    pytest.importorskip("networkx")
    expected = play_out(11, 9, seed=1)
    monkeypatch.setattr(matching, "find_spec", lambda name: None)
    assert play_out(11, 9, seed=1) == expected


@given(
    size=st.integers(2, 7),
    changes=st.lists(st.sampled_from(["arrive", "leave", "stay"]), min_size=1, max_size=7),
    seed=st.integers(0, 2**32),
)
def test_a_swiss_plays_to_its_end_as_people_come_and_go(size, changes, seed):
    night, newcomers = Night(size, seed), count(-1, -1)
    present = night.present
    for done, change in enumerate(changes):
        if change == "arrive" and len(present) < 7:
            present.append(next(newcomers))
        elif change == "leave" and len(present) > 2:
            present.remove(night.random.choice(present))
        met, rested, left = set(meetings(night.played)), byes(night.played), len(changes) - done

        seating = night.play(left)

        assert sorted(seating.seated + seating.sitting_out) == sorted(present)
        assert len(seating.sitting_out) == len(present) % 2
        assert all(rested[bye] <= rested[each] for bye in seating.sitting_out for each in present)
        if can_play_on(present, met, rested, 1):
            assert met.isdisjoint(meetings([seating]))
        if left <= 4 and can_play_on(present, met, rested, left):
            assert can_play_on(present, set(meetings(night.played)), byes(night.played), left - 1)
