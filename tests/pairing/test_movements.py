from collections import Counter
from hashlib import sha256
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.pairing.formats import KINDS, Room, seatings_for
from league.pairing.movements import (
    FEDERATION_STEPS,
    MAX_STEP,
    SEAT_STEPS,
    UP_AND_DOWN,
    WINNERS_MOVE,
    WINNERS_STAY,
    Movement,
    next_round,
)
from league.pairing.options import DrawOptions
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import ImpossibleDraw, Seating
from scoring.errors import InvalidSettings

# Tens give the table and units the chair: north 1, south 2, east 3 and west 4.
TWENTY = [10 * table + chair for table in range(1, 6) for chair in range(1, 5)]
TWELVE = TWENTY[:12]

PRESETS = [WINNERS_MOVE, WINNERS_STAY, UP_AND_DOWN, SEAT_STEPS, FEDERATION_STEPS, None]

every_movement = pytest.mark.parametrize("movement", PRESETS)
own_movement = st.builds(Movement, st.tuples(*[st.integers(-MAX_STEP, MAX_STEP)] * 4))
any_movement = st.sampled_from(PRESETS) | own_movement


def after_one_round(movement, players, here=None, *, seed=1, **options):
    return next_round(movement, here or players, seed=seed, played=[in_fours(players)], **options)


def company(seating):
    return [{*one, *two} for one, two in seating.tables]


def test_only_movements_that_follow_the_winners_need_results():
    keys = ["winners-move", "winners-stay", "seat-steps", "federation-steps", "random", "movement"]
    waiting = [key for key in keys if KINDS[key].needs_results]
    assert waiting == ["winners-move", "winners-stay", "movement"]


def test_winners_move_up_a_table_and_from_the_last_to_the_first():
    seating = after_one_round(WINNERS_MOVE, TWELVE, winners=[0, 1, 0])
    assert company(seating) == [{13, 14, 31, 32}, {11, 12, 21, 22}, {23, 24, 33, 34}]


def test_where_winners_stay_the_losers_move_up():
    seating = after_one_round(WINNERS_STAY, TWELVE, winners=[0, 1, 0])
    assert company(seating) == [{11, 12, 33, 34}, {13, 14, 23, 24}, {21, 22, 31, 32}]


@pytest.mark.parametrize("movement", [WINNERS_MOVE, WINNERS_STAY])
@pytest.mark.parametrize("players", [TWELVE, TWELVE[:4]])
def test_winners_and_losers_both_split(movement, players):
    seating = after_one_round(movement, players, winners=[0, 1, 0])
    before = {frozenset(side) for table in in_fours(players).tables for side in table}
    assert not any(frozenset(side) in before for table in seating.tables for side in table)


def test_a_drawn_game_is_settled_by_the_seed():
    def movers(seed):
        seating = after_one_round(WINNERS_MOVE, TWELVE, seed=seed, winners=[None, 0, 0])
        return frozenset(company(seating)[1] - {23, 24})

    assert set(map(movers, range(20))) == {frozenset({11, 12}), frozenset({13, 14})}


def test_seat_steps_send_south_down_one_east_up_one_and_west_up_two():
    assert after_one_round(SEAT_STEPS, TWENTY).tables[2] == ((31, 42), (23, 14))


def test_federation_steps_send_south_up_one_east_up_two_and_west_down_two():
    assert after_one_round(FEDERATION_STEPS, TWENTY).tables[2] == ((31, 22), (13, 54))


def test_one_seed_gives_a_different_random_draw_each_round():
    first = next_round(None, TWENTY, seed=1, played=[])
    assert next_round(None, TWENTY, seed=1, played=[first]) != first


def test_a_newcomer_takes_the_chair_of_someone_who_left():
    here = [99 if player == 42 else player for player in TWENTY]
    assert after_one_round(SEAT_STEPS, TWENTY, here).tables[2] == ((31, 99), (23, 14))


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


@given(any_movement, st.integers(8, 23), st.integers(0, 999))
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


@given(any_movement, st.lists(st.sets(st.integers(0, 20), min_size=4), max_size=6))
def test_whoever_comes_and_goes_everyone_here_has_one_place(movement, rooms):
    played = []
    for here in rooms:
        seating = next_round(movement, list(here), seed=1, played=played, stationary={0: 1, 1: 9})
        played.append(seating)
        assert sorted(seating.seated + seating.sitting_out) == sorted(here)
        assert len(seating.sitting_out) == len(here) % 4
        assert all(len(one) == len(two) == 2 for one, two in seating.tables)


@given(own_movement, st.lists(st.integers(0, 1), min_size=1, max_size=12))
def test_any_movement_sends_each_player_where_it_says_with_a_new_partner(movement, winners):
    players = list(range(4 * len(winners)))
    seating = after_one_round(movement, players, winners=winners)
    assert sorted(seating.seated) == players
    for index, (table, won) in enumerate(zip(in_fours(players).tables, winners, strict=True)):
        for player, step in zip(table[won] + table[1 - won], movement.steps, strict=True):
            assert player in company(seating)[(index + step) % len(winners)]
    assert all(one // 2 != other // 2 for table in seating.tables for one, other in table)


@pytest.mark.parametrize(
    ("movement", "reason"),
    [
        ({"winners": [1], "losers": [0, 0]}, "two winners, and it has 1 move .* no seat"),
        ({"winners": [1, 1], "losers": [0, 0, 1]}, "two losers, and it has 3 moves .* overfull"),
        ({"winners": [1, 1]}, "two losers, and it has 0 moves"),
        ({"winners": [1, 0.5], "losers": [0, 0]}, "whole number of tables"),
        ({"winners": [1, True], "losers": [0, 0]}, "whole number of tables"),
        ({"winners": [1, 1], "losers": [0, 10]}, "from -9 to 9"),
        ({"winners": 1, "losers": 0}, "each of the two winners"),
        ({"winners": [1, 1], "losers": [0, 0], "dealers": [1]}, "nothing else"),
        ("up", "“winners” and “losers”"),
    ],
)
def test_a_movement_that_cannot_seat_everyone_is_refused_with_the_reason(movement, reason):
    with pytest.raises(InvalidSettings, match=reason):
        DrawOptions(movement=movement)


def test_a_movement_by_seats_is_told_by_the_compass():
    assert SEAT_STEPS.sentences[0] == (
        "North stays, south goes down a table, east goes up a table and west goes up two tables."
    )


def nights_of(format, count):
    """Yield each round's room and draw, with arrivals, leavers and level games."""
    for seed in range(count):
        random, played = Random(seed), ()
        here = set(range(1, 9 + seed % 14))
        for _ in range(8):
            here ^= {5 + int(20 * random.random())}
            last = played[-1].tables if played else ()
            room = Room(
                format=format,
                options=DrawOptions(),
                seed=seed,
                rounds_left=1,
                present=tuple(sorted(here)),
                played=played,
                winners=tuple((0, 1, None)[int(3 * random.random())] for _ in last),
                sit_out_first=(3,) if len(here) % 2 and seed % 2 else (),
                stationary={1: 2, 2: 1} if seed % 3 else {},
            )
            played += tuple(seatings_for(room))
            yield room, played[-1]


@pytest.mark.parametrize(
    ("format", "digest"),
    [
        ("winners-move", "097708c1d85f"),
        ("winners-stay", "2f62b4eec8e1"),
        ("seat-steps", "3b2791f2ed3a"),
        ("federation-steps", "93375b39443b"),
        ("random", "2bfab7e5522b"),
        ("pairs-move-up", "390e37e2ad7c"),
    ],
)
def test_the_named_movements_draw_as_they_did_in_earlier_releases(format, digest):
    drawn = [(seating.tables, seating.sitting_out) for _, seating in nights_of(format, 20)]
    assert sha256(repr(drawn).encode()).hexdigest()[:12] == digest
