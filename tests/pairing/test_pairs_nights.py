from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from league.pairing.formats import Room, seatings_for
from league.pairing.formats.league_match import fixtures_of
from league.pairing.options import DrawOptions


def room(format, present, **more):
    usual = {"options": DrawOptions(), "seed": 1, "rounds_left": 1, "played": ()}
    return Room(format=format, present=tuple(present), **usual | more)


def games(rounds):
    return [frozenset(one + other) for seating in rounds for one, other in seating.tables]


@given(st.integers(2, 15), st.integers(1, 6), st.integers(1, 7))
def test_while_everyone_comes_all_meet_once_before_any_meet_twice(size, a_night, weeks):
    ring, earlier = tuple(range(1, size + 1)), []
    for _ in range(weeks):
        night = seatings_for(
            room("league-night", ring, ring=ring, earlier=tuple(earlier), rounds_left=a_night)
        )
        earlier += night
        assert a_night >= size or len(set(games(night))) == len(games(night))
        met, rests = Counter(games(earlier)), Counter(p for s in earlier for p in s.sitting_out)
        for counts in (
            [met[frozenset(two)] for two in combinations(ring, 2)],
            [rests[p] for p in ring],
        ):
            assert max(counts) - min(counts) <= 1


@given(st.lists(st.sets(st.integers(1, 12), min_size=8), min_size=1, max_size=6))
def test_whoever_comes_everyone_has_one_place_and_no_rematch_that_night(nights):
    ring, earlier = tuple(range(1, 13)), []
    for here in nights:
        night = seatings_for(
            room("league-night", sorted(here), ring=ring, earlier=tuple(earlier), rounds_left=4)
        )
        earlier += night
        assert len(set(games(night))) == 4 * (len(here) // 2)
        assert all(sorted(s.seated + s.sitting_out) == sorted(here) for s in night)


@given(st.integers(2, 13), st.randoms(use_true_random=False))
def test_winners_move_up_losers_stay_and_the_odd_pair_out_changes(size, random):
    here, played, winners = range(1, size + 1), (), ()
    for _ in range(size):
        (seating,) = seatings_for(room("pairs-move-up", here, played=played, winners=winners))
        assert sorted(seating.seated + seating.sitting_out) == list(here)
        at = {pair: n for n, table in enumerate(seating.tables) for (pair,) in table}
        for n, (table, won) in enumerate(
            zip(played[-1].tables, winners, strict=True) if played else ()
        ):
            for (pair,), due in ((table[won], (n + 1) % (size // 2)), (table[1 - won], n)):
                assert at.get(pair, due) == due
        played, winners = (*played, seating), tuple(random.randrange(2) for _ in seating.tables)
    assert sorted(pair for s in played for pair in s.sitting_out) == list(here) * (size % 2)


@given(st.integers(2, 15))
def test_with_one_opponent_a_night_all_meet_once_before_any_meet_twice(size):
    ring = range(1, size + 1)
    weeks = [fixtures_of(ring, week) for week in range(size - 1 + size % 2)]
    assert all(len({pair for game in week for pair in game}) == size - size % 2 for week in weeks)
    met = sorted(tuple(sorted(game)) for week in weeks for game in week)
    assert met == list(combinations(ring, 2))


def test_a_pair_whose_opponent_is_away_sits_out_unless_an_unlisted_pair_stands_in():
    def night(*here):
        return seatings_for(room("league-match", here, ring=(1, 2, 3, -4), rounds_left=2))

    assert games(night(1, 2, 3)) == [{2, 3}] * 2
    assert night(1, 2, 3)[0].sitting_out == (1,)
    assert games(night(1, 2, 3, 9)) == [{2, 3}, {1, 9}] * 2
