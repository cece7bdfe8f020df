from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import InvalidSettings
from scoring.standings import Credits, Result, Verdict, card_result, criteria, rank, tally
from scoring.standings.named_prizes import Contest
from scoring.standings.prize_sets import PRESETS, with_presets
from scoring.standings.prizes import SPLITS, PrizeRules, share_out

NAMES = "ABCDEFGHIJKL"


def rows_of(results, entrants=NAMES, **more):
    return rank(tally(entrants, results, **more), criteria(["points"]))


def scored(*points):
    return rows_of(map(card_result, NAMES, points))


def prize_list(rules, rows, paid, **presets):
    return share_out(rules, Contest(rows), rules.fee * paid, named=with_presets([], presets))


def won(rows, paid=10, **rules):
    presets = {key: rules.pop(key, None) for key in PRESETS}
    prizes = prize_list(PrizeRules(**{"fee": 500, **rules}), rows, paid, **presets).prizes
    return [(prize.title, "".join(prize.winners), prize.each) for prize in prizes]


def test_three_places_take_half_three_tenths_and_a_fifth():
    assert won(scored(9, 8, 7, 6)) == [
        ("First place", "A", 2500),
        ("Second place", "B", 1500),
        ("Third place", "C", 1000),
    ]


@pytest.mark.parametrize("places", range(1, 11))
def test_every_split_descends_and_gives_out_everything(places):
    assert (len(SPLITS[places]), sum(SPLITS[places])) == (places, 100)
    assert all(above > below for above, below in pairwise(SPLITS[places]))


def test_tied_places_pool_what_they_cover_and_the_odd_penny_is_left_over():
    prizes = prize_list(PrizeRules(fee=500), scored(9, 9, 7, 7, 7), 10)
    assert [(p.title, p.winners, p.each, p.detail) for p in prizes.prizes] == [
        ("First place", ("A", "B"), 2000, "50% and 30% of the place money, shared"),
        ("Third place", ("C", "D", "E"), 333, "20% of the place money, shared"),
    ]
    assert (prizes.pot, prizes.left_over) == (5000, 1)


def test_the_club_and_the_other_prizes_are_paid_before_the_places():
    cards = [("A", 12, 3, 1), ("A", 10, 3, 0), ("B", 13, 2, 2), ("C", 4, 9, 2)]
    rules = PrizeRules(fee=500, kept=20, places=1)
    rows = rows_of(card_result(*card) for card in cards)
    prizes = prize_list(rules, rows, 10, most_loners=500, highest_game=300, last_place=0)
    assert (prizes.kept, prizes.pot, prizes.left_over) == (1000, 4000, 0)
    assert [(p.title, p.winners, p.each, p.detail) for p in prizes.prizes] == [
        ("First place", ("A",), 3200, "100% of the place money"),
        ("Most loners", ("B", "C"), 250, "2 loners"),
        ("Highest game", ("B",), 300, "13 points"),
        ("Last place", ("C",), 0, "Last of 3 who played"),
    ]


def test_nobody_wins_most_loners_with_none_and_the_money_stays_in_the_pot():
    assert won(scored(9, 8), places=1, most_loners=1000) == [("First place", "A", 5000)]


def test_someone_who_never_came_is_not_last_even_if_absence_is_a_loss():
    rows = rows_of(map(card_result, "AB", [9, 4]), absences="C", credits=Credits(absence="loss"))
    assert won(rows, places=0, last_place=100) == [("Last place", "B", 100)]


def test_nobody_is_last_when_all_are_level():
    assert won(scored(5, 5), places=0, last_place=100) == []


def test_a_game_still_being_played_is_not_the_highest():
    results = [*map(card_result, "AB", [9, 4])]
    results.append(Result(entrant="B", verdict=Verdict.PLAYING, points_for=12))
    assert won(rows_of(results), places=0, highest_game=0) == [("Highest game", "A", 0)]


def test_with_fewer_players_than_places_the_whole_pot_is_still_won():
    assert won(scored(9, 8), places=5) == [("First place", "A", 3000), ("Second place", "B", 2000)]


def test_prizes_that_the_pot_cannot_cover_shrink_in_proportion():
    assert won(scored(9, 8), paid=3, places=1, highest_game=2000, last_place=1000) == [
        ("First place", "A", 0),
        ("Highest game", "A", 1000),
        ("Last place", "B", 500),
    ]


def test_a_free_night_still_names_its_winners():
    assert won(scored(9, 8), fee=0, places=1) == [("First place", "A", 0)]


def test_before_any_game_the_whole_pot_is_left():
    prizes = prize_list(PrizeRules(fee=500), scored(), 4, highest_game=1, last_place=1)
    assert (prizes.prizes, prizes.left_over) == ((), 2000)


@pytest.mark.parametrize("bad", [{"fee": 100_001}, {"places": 11}, {"kept": 101}, {"fee": -1}])
def test_settings_out_of_range_are_refused(bad):
    with pytest.raises(InvalidSettings):
        PrizeRules(**bad)


def test_a_game_below_zero_can_be_the_highest():
    assert won(scored(-3, -8), places=0, highest_game=100) == [("Highest game", "A", 100)]


amounts = st.none() | st.integers(0, 2000)


@given(
    st.builds(
        PrizeRules,
        fee=st.integers(0, 999),
        places=st.integers(1, 10),
        kept=st.integers(0, 100),
    ),
    st.fixed_dictionaries(dict.fromkeys(PRESETS, amounts)),
    st.lists(st.tuples(st.integers(0, 6), st.none(), st.integers(0, 2)), min_size=1, max_size=12),
    st.integers(0, 12),
)
def test_only_odd_pennies_are_left_and_a_lower_place_never_wins_more(rules, presets, cards, paid):
    results = [card_result(name, *card) for name, card in zip(NAMES, cards, strict=False)]
    prizes = prize_list(rules, rows_of(results), paid, **presets)
    assert prizes.pot + prizes.kept == rules.fee * paid
    assert 0 <= prizes.left_over < sum(len(prize.winners) for prize in prizes.prizes)
    others = ("Most loners", "Highest game", "Last place")
    places = [prize.each for prize in prizes.prizes if prize.title not in others]
    assert places == sorted(places, reverse=True)
    assert min(prize.each for prize in prizes.prizes) >= 0


def test_a_pair_that_had_a_bye_and_never_played_is_not_last():
    credits = Credits(bye_wins=True)
    rows = rows_of(map(card_result, "AB", [9, 4]), sit_outs="C", credits=credits)
    assert won(rows, places=0, last_place=100) == [("Last place", "B", 100)]


def test_on_a_free_night_a_shared_place_says_only_that_it_is_shared():
    prizes = prize_list(PrizeRules(), scored(9, 9, 7), 3).prizes
    assert [(prize.each, prize.detail) for prize in prizes] == [(0, "Shared"), (0, "")]


def test_a_single_loner_can_be_the_most():
    rows = rows_of([card_result("A", 9), card_result("B", 4, loners=1)])
    assert won(rows, places=0, most_loners=100) == [("Most loners", "B", 100)]


def test_the_highest_game_is_a_player_s_best_and_includes_the_lone_bonus():
    results = [*map(card_result, "AAB", [12, 2, 11])]
    assert won(rows_of(results), places=0, highest_game=0) == [("Highest game", "A", 0)]
    results.append(Result(entrant="B", verdict=Verdict.WON, points_for=11, bonus=2))
    assert won(rows_of(results), places=0, highest_game=0) == [("Highest game", "B", 0)]


def test_the_largest_fee_is_a_thousand_in_whole_money():
    assert prize_list(PrizeRules(fee=100_000), [], 2).pot == 200_000
