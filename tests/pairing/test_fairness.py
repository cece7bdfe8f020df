from hypothesis import given
from hypothesis import strategies as st

from league.pairing.fairness import Repeats, fairness
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import Seating


def night(*rounds):
    """Rounds written a letter to a player, in fours: "abcde" is a b against c d, with e out."""
    return [in_fours([ord(letter) for letter in letters]) for letters in rounds]


def test_no_rounds_hold_no_repeats():
    measure = fairness([])
    assert measure.partners == measure.opponents == measure.tablemates == Repeats(0, 0, 0)
    assert (measure.least_sit_outs, measure.most_sit_outs) == (0, 0)


def test_a_night_without_any_repeat_says_so():
    assert fairness(night("abcdefgh")).sentence == "No two players share a table twice."


def test_a_meeting_in_a_new_role_repeats_only_as_tablemates():
    measure = fairness(night("abcd", "aebf"))
    assert (measure.partners.count, measure.opponents.count, measure.tablemates.count) == (0, 0, 1)


def test_repeats_that_cannot_be_avoided_are_called_the_fewest_possible():
    assert fairness(night("abcd", "acbd", "adbc")).sentence == (
        "Nobody partners twice; 6 pairs meet again as opponents, which is the fewest possible."
    )


def test_a_bound_that_was_not_reached_is_not_promised_to_be_within_reach():
    assert fairness(night("abcd", "abcd")).sentence == (
        "2 pairs meet again as partners; "
        "4 pairs meet again as opponents, and no draw could have fewer than 2."
    )


def test_a_pair_that_meets_three_times_is_two_repeats_and_not_two_pairs():
    measure = fairness(night("abcd", "abcd", "abcd"))
    assert measure.partners == Repeats(count=4, bound=0, pairs=2)
    assert measure.sentence.startswith("There are 4 repeat meetings of partners;")


def test_one_repeat_is_told_in_the_singular():
    sentence = fairness(night("abcdefgh", "abegcfdh")).sentence
    assert sentence.startswith("1 pair meets again as partners;")


def test_sit_outs_are_counted_and_told():
    some = fairness(night("abcde", "eabcd"))
    assert (some.least_sit_outs, some.most_sit_outs) == (0, 1)
    assert some.sentence.endswith("; nobody sits out more than once.")

    everyone = fairness(night("abcde", "eabcd", "deabc", "cdeab", "bcdea"))
    assert everyone.sentence.endswith("; everyone sits out once.")


def test_a_round_missed_is_not_a_sit_out():
    assert fairness(night("abcd", "abce")).most_sit_outs == 0


def test_someone_who_left_before_another_came_is_no_fresh_opponent_for_them():
    two_shifts = night("abcd", "acbd", "adbc", "efgh", "egfh", "ehfg")
    assert fairness(two_shifts).opponents == Repeats(count=12, bound=12, pairs=12)


def test_at_a_three_handed_table_everyone_opposes_everyone():
    measure = fairness([Seating((((1,), (2,), (3,)),))] * 2)
    assert (measure.partners.count, measure.opponents.count) == (0, 3)


def test_at_a_six_handed_table_each_player_has_two_partners_and_three_opponents():
    measure = fairness([Seating((((1, 2, 3), (4, 5, 6)),))] * 2)
    assert (measure.partners.count, measure.opponents.count) == (6, 9)


def test_fixed_pairs_hear_nothing_about_partners():
    rounds = [Seating((((1,), (2,)), ((3,), (4,)))), Seating((((1,), (3,)), ((2,), (4,))))]
    assert fairness(rounds).sentence == "Nobody meets the same opponent twice."


@given(st.lists(st.lists(st.integers(0, 11), min_size=4, unique=True), max_size=12))
def test_whoever_comes_and_goes_no_draw_is_below_its_bounds(rows):
    measure = fairness([in_fours(row) for row in rows])
    for repeats in measure.partners, measure.opponents, measure.tablemates:
        assert repeats.bound <= repeats.count
        assert repeats.pairs <= repeats.count
