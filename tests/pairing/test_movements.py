from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.pairing.movements import Movement, next_round
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import ImpossibleDraw, Seating

# Tens give the table and units the chair: north 1, south 2, east 3 and west 4.
TWENTY = [10 * table + chair for table in range(1, 6) for chair in range(1, 5)]
TWELVE = TWENTY[:12]

every_movement = pytest.mark.parametrize("movement", Movement)


def after_one_round(movement, players, here=None, *, seed=1, **options):
    return next_round(movement, here or players, seed=seed, played=[in_fours(players)], **options)


def company(seating):
    return [{*one, *two} for one, two in seating.tables]


def test_only_movements_that_follow_the_winners_need_results():
    assert [m.value for m in Movement if m.needs_results] == ["winners-move", "winners-stay"]


def test_winners_move_up_a_table_and_from_the_last_to_the_first():
    seating = after_one_round(Movement.WINNERS_MOVE, TWELVE, winners=[0, 1, 0])
    assert company(seating) == [{13, 14, 31, 32}, {11, 12, 21, 22}, {23, 24, 33, 34}]


def test_where_winners_stay_the_losers_move_up():
    seating = after_one_round(Movement.WINNERS_STAY, TWELVE, winners=[0, 1, 0])
    assert company(seating) == [{11, 12, 33, 34}, {13, 14, 23, 24}, {21, 22, 31, 32}]


@pytest.mark.parametrize("movement", [Movement.WINNERS_MOVE, Movement.WINNERS_STAY])
@pytest.mark.parametrize("players", [TWELVE, TWELVE[:4]])
def test_winners_and_losers_both_split(movement, players):
    seating = after_one_round(movement, players, winners=[0, 1, 0])
    before = {frozenset(side) for table in in_fours(players).tables for side in table}
    assert not any(frozenset(side) in before for table in seating.tables for side in table)


def test_a_drawn_game_is_settled_by_the_seed():
    def movers(seed):
        seating = after_one_round(Movement.WINNERS_MOVE, TWELVE, seed=seed, winners=[None, 0, 0])
        return frozenset(company(seating)[1] - {23, 24})

    assert set(map(movers, range(20))) == {frozenset({11, 12}), frozenset({13, 14})}


def test_seat_steps_send_south_down_one_east_up_one_and_west_up_two():
    assert after_one_round(Movement.SEAT_STEPS, TWENTY).tables[2] == ((31, 42), (23, 14))


def test_federation_steps_send_south_up_one_east_up_two_and_west_down_two():
    assert after_one_round(Movement.FEDERATION_STEPS, TWENTY).tables[2] == ((31, 22), (13, 54))


def test_one_seed_gives_a_different_random_draw_each_round():
    first = next_round(Movement.RANDOM, TWENTY, seed=1, played=[])
    assert next_round(Movement.RANDOM, TWENTY, seed=1, played=[first]) != first


def test_a_newcomer_takes_the_chair_of_someone_who_left():
    here = [99 if player == 42 else player for player in TWENTY]
    assert after_one_round(Movement.SEAT_STEPS, TWENTY, here).tables[2] == ((31, 99), (23, 14))


@every_movement
def test_the_organiser_may_choose_who_sits_out(movement):
    assert after_one_round(movement, TWENTY[:13], sit_out_first=[22]).sitting_out == (22,)


@every_movement
def test_three_players_are_refused(movement):
    with pytest.raises(ImpossibleDraw, match="needs 4 players"):
        after_one_round(movement, TWELVE, TWELVE[:3])


@every_movement
def test_players_from_a_three_handed_table_are_absorbed(movement):
    played = [Seating((((1, 2), (3, 4)), ((5,), (6,), (7,))))]
    seating = next_round(movement, range(1, 9), seed=1, played=played, winners=[0, 2])
    assert sorted(seating.seated) == list(range(1, 9))


@given(st.sampled_from(Movement), st.integers(8, 23), st.integers(0, 999))
def test_sit_outs_stay_within_one_and_stationary_players_at_their_tables(movement, count, seed):
    stationary = {0: 2, 1: 1, 2: 2}
    played, sat_out = [], Counter(dict.fromkeys(range(count), 0))
    for _ in range(10):
        seating = next_round(
            movement, range(count), seed=seed, played=played, stationary=stationary
        )
        played.append(seating)
        sat_out.update(seating.sitting_out)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1
        for player, table in stationary.items():
            assert player in company(seating)[table - 1] or player in seating.sitting_out


@given(st.sampled_from(Movement), st.lists(st.sets(st.integers(0, 20), min_size=4), max_size=6))
def test_whoever_comes_and_goes_everyone_here_has_one_place(movement, rooms):
    played = []
    for here in rooms:
        seating = next_round(movement, list(here), seed=1, played=played, stationary={0: 1, 1: 9})
        played.append(seating)
        assert sorted(seating.seated + seating.sitting_out) == sorted(here)
        assert len(seating.sitting_out) == len(here) % 4
        assert all(len(one) == len(two) == 2 for one, two in seating.tables)
