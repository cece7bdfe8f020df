"""What an organiser asks of a rotation: re-seating, sit-outs and unusual tables."""

from collections import Counter
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.pairing.fairness import fairness
from league.pairing.rotation import full_rounds, plan, search
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import ImpossibleDraw, Seating


@pytest.fixture(autouse=True, scope="module")
def _brief_search():
    """Nothing here depends on a long search."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_USUAL_STEPS", 15_000)
        yield


def sit_outs(rounds):
    return Counter(player for seating in rounds for player in seating.sitting_out)


def spread(turns, players):
    return max(turns[p] for p in players) - min(turns[p] for p in players)


def shape(seating):
    return [tuple(map(len, table)) for table in seating.tables]


def tables_of(player, rounds):
    return [
        number
        for seating in rounds
        for number, table in enumerate(seating.tables, 1)
        if player in chain(*table)
    ]


@pytest.mark.parametrize(("count", "rounds"), [(8, 7), (18, 8), (7, 4), (80, 5)])
def test_the_seed_alone_decides_the_draw(count, rounds):
    players = [1000 - 7 * number for number in range(count)]
    assert plan(players, rounds, seed=1) == plan(players[::-1], rounds, seed=1)
    assert plan(players, rounds, seed=1) != plan(players, rounds, seed=2)


def test_no_rounds_are_an_empty_plan():
    assert plan(range(8), 0, seed=1) == []


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (range(3), {}, "needs 4 players, and there are 3"),
        (range(5), {"side_size": 3}, "needs 6 players, and there are 5"),
        (range(1), {"three_handed": True}, "needs 3 players, and there is 1"),
        ([1, 2, 3, 4, 4], {}, "listed twice"),
        (range(8), {"side_size": 4}, "two players, or three"),
        (range(9), {"sit_out_first": [99]}, "not among the players"),
        (range(13), {"sit_out_first": [0, 1]}, "other 11 players do not fill whole tables"),
        (range(4), {"sit_out_first": range(4)}, "too few are left"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_in_plain_words(players, options, words):
    with pytest.raises(ImpossibleDraw, match=words):
        plan(players, 3, seed=1, **options)


def test_too_few_players_have_no_full_rotation():
    with pytest.raises(ImpossibleDraw, match="at least 4"):
        full_rounds(3)


@pytest.mark.parametrize(
    ("count", "chosen", "out"), [(13, {5}, 1), (15, {5}, 3), (12, {1, 2, 3, 4}, 4)]
)
def test_those_chosen_sit_out_first_with_as_many_others_as_must(count, chosen, out):
    first, second, *_ = plan(range(count), 6, seed=1, sit_out_first=chosen)
    assert chosen <= set(first.sitting_out)
    assert len(first.sitting_out) == out
    assert chosen <= set(second.seated)


def test_choosing_who_sits_out_costs_a_chart_nothing():
    assert fairness(plan(range(27), 8, seed=1, sit_out_first=[3, 20])).tablemates.count == 0


@pytest.mark.parametrize(("count", "rounds"), [(16, 15), (27, 8)])
def test_a_night_that_has_kept_to_its_chart_carries_on_with_it(count, rounds):
    whole = plan(range(count), rounds, seed=4)
    assert plan(range(count), rounds - 3, seed=4, played=whole[:3]) == whole[3:]


def test_reseating_avoids_the_partners_and_opponents_of_played_rounds():
    played = plan(range(24), 8, seed=1)[:3]
    measure = fairness(played + plan(range(2, 27), 3, seed=1, played=played))
    assert (measure.partners.count, measure.opponents.count) == (0, 0)


def test_the_last_round_gives_the_only_partners_left():
    played = [in_fours([1, 2, 3, 4]), in_fours([1, 3, 2, 4])]
    [last] = plan([1, 2, 3, 4], 1, seed=1, played=played)
    assert set(map(frozenset, last.tables[0])) == {frozenset({1, 4}), frozenset({2, 3})}


@pytest.mark.parametrize("seed", range(5))
def test_a_newcomer_plays_at_once_and_has_no_sit_outs_to_catch_up_on(seed):
    played = plan(range(5), 10, seed=seed)
    coming = plan(range(6), 3, seed=seed, played=played)
    assert 5 in coming[0].seated
    assert sit_outs(coming) == dict.fromkeys(range(6), 1)


def test_one_stationary_player_costs_a_full_rotation_nothing():
    rounds = plan(range(16), 15, seed=1, stationary={7: 3})
    assert tables_of(7, rounds) == [3] * 15
    assert fairness(rounds).partners.count == 0


@pytest.mark.parametrize("count", [12, 20, 40])
@pytest.mark.parametrize("stationary", [{0: 1, 1: 2, 2: 3}, {0: 2, 1: 2}])
def test_on_a_short_night_every_stationary_player_keeps_their_table(count, stationary):
    rounds = plan(range(count), 6, seed=1, stationary=stationary)
    for player, table in stationary.items():
        assert tables_of(player, rounds) == [table] * 6


def test_in_a_full_rotation_a_stationary_player_moves_only_to_meet_another():
    rounds = plan(range(12), 11, seed=1, stationary={0: 1, 1: 2})
    places = Counter(zip(tables_of(0, rounds), tables_of(1, rounds), strict=True))
    assert places[1, 2] == 8
    assert places[1, 1] + places[2, 2] == 3  # once as partners and twice as opponents


def test_six_handed_tables_have_two_sides_of_three():
    rounds = plan(range(20), 4, seed=1, side_size=3)
    assert all(shape(seating) == [(3, 3)] * 3 for seating in rounds)
    assert fairness(rounds).partners.count == 0


@pytest.mark.parametrize(
    ("count", "fours", "threes"),
    [(3, 0, 1), (5, 1, 0), (6, 0, 2), (8, 2, 0), (11, 2, 1), (13, 1, 3)],
)
def test_leftover_players_fill_the_fewest_three_handed_tables_placed_last(count, fours, threes):
    for seating in plan(range(count), 3, seed=1, three_handed=True):
        assert shape(seating) == [(2, 2)] * fours + [(1, 1, 1)] * threes


def test_three_handed_seats_are_shared_evenly_counting_played_rounds():
    rounds = plan(range(14), 3, seed=1, three_handed=True)
    rounds += plan(range(14), 4, seed=2, three_handed=True, played=rounds)
    seats = Counter(player for seating in rounds for player in seating.seated[-6:])
    assert seats == dict.fromkeys(range(14), 3)


@pytest.mark.parametrize("table", [1, 3])
def test_a_stationary_player_keeps_their_table_whatever_is_played_at_it(table):
    rounds = plan(range(11), 5, seed=1, three_handed=True, stationary={4: table})
    assert tables_of(4, rounds) == [table] * 5


def test_rounds_played_at_other_kinds_of_table_still_count():
    played = [Seating((((1, 2, 3), (4, 5, 6)),), sitting_out=(7,))]
    assert all(7 in seating.seated for seating in plan(range(1, 8), 2, seed=1, played=played))


@given(
    rooms=st.lists(st.sets(st.integers(-5, 20), min_size=6), min_size=1, max_size=3),
    rounds=st.integers(1, 6),
    stationary=st.dictionaries(st.integers(-5, 20), st.integers(0, 5), max_size=6),
    side_size=st.sampled_from([2, 3]),
    three_handed=st.booleans(),
)
def test_whoever_comes_and_goes_all_have_a_place_and_those_who_stay_share_sit_outs(
    rooms, rounds, stationary, side_size, three_handed
):
    options = {"stationary": stationary, "side_size": side_size, "three_handed": three_handed}
    played = []
    for here in rooms:
        coming = plan(list(here), rounds, seed=1, played=played, **options)
        assert len(coming) == rounds
        assert all(sorted(one.seated + one.sitting_out) == sorted(here) for one in coming)
        played += coming
    if stayed := set.intersection(*rooms):
        assert spread(sit_outs(played), stayed) <= 1
