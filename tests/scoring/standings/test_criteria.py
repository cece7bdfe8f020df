import pytest

from scoring import InvalidSettings, Rules, settle_game
from scoring.league_rules import LeagueRules
from scoring.match import MatchScore, match_results
from scoring.standings import card_result, criteria, game_results, play_off, rank, tally


def games(*scores):
    """Results from scores written as "X 10 Y 7"."""
    for first, ours, second, theirs in map(str.split, scores):
        yield from game_results(settle_game(Rules(), (int(ours), int(theirs))), [first, second] * 2)


def order(rows):
    """The table as "X Y=Z", where Y and Z are level."""
    ranks = sorted({row.rank for row in rows})
    return " ".join("=".join(row.tally.entrant for row in rows if row.rank == n) for n in ranks)


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("points", "Y X"),
        ("average", "X Y"),
        ("wins", "Y X"),
        ("games", "Y X"),
        ("win-rate", "X Y"),
        ("difference", "Y X"),
        ("against", "X Y"),
        ("points-share", "X Y"),
    ],
)
def test_sums_favour_the_one_who_played_more_and_rates_the_one_who_played_better(key, expected):
    results = games("X 10 P 2", "Y 10 P 4", "Y 10 P 4", "Y 9 P 10")
    assert order(rank(tally("XY", results), criteria([key]))) == expected


def test_loners_made_part_those_level_on_points():
    results = [card_result("X", 12, loners=1), card_result("Y", 12, loners=2)]
    assert order(rank(tally("XY", results), criteria(["points", "loners"]))) == "Y X"


def test_a_draw_ranks_between_a_win_and_a_loss():
    results = games("X 4 W 10", "Y 6 Z 6")
    assert order(rank(tally("WXYZ", results), criteria(["wins"]))) == "W Y=Z X"


@pytest.mark.parametrize(
    ("tie_breaks", "expected"),
    [(["head-to-head", "difference"], "X Y"), (["difference", "head-to-head"], "Y X")],
)
def test_swapping_two_tie_breaks_swaps_two_pairs_and_the_row_names_the_rule(tie_breaks, expected):
    results = games("X 10 Y 9", "X 0 P 10", "Y 10 P 0")
    rows = rank(tally("XY", results), criteria(["wins", *tie_breaks]))
    assert order(rows) == expected
    assert rows[0].ahead_on.key == tie_breaks[0]


def test_three_who_beat_each_other_in_a_ring_are_parted_by_their_own_games_only():
    tallies = tally("XYZ", games("X 10 Y 9", "Y 10 Z 2", "Z 10 X 7", "Z 10 P 0"))
    assert order(rank(tallies, criteria(["head-to-head"]))) == "X=Y=Z"
    assert order(rank(tallies, criteria(["head-to-head-difference"]))) == "Y X Z"


def test_one_who_met_none_of_the_others_is_between_their_winner_and_loser():
    tallies = tally("XYZ", games("X 10 Y 9", "Z 10 P 0"))
    assert order(rank(tallies, criteria(["head-to-head"]))) == "X Z Y"


def test_beating_a_stronger_opponent_counts_for_more():
    results = games("X 10 P 0", "Y 10 Q 0", "Q 10 P 0")
    assert order(rank(tally("XYPQ", results), criteria(["win-rate", "strength"]))) == "Y X Q P"


@pytest.mark.parametrize(
    "key", ["difference", "against", "points-share", "head-to-head-difference"]
)
@pytest.mark.parametrize(("decided_by", "expected"), [("games", "X Y"), ("points", "Y X")])
def test_a_league_s_tie_breaks_go_by_whatever_decides_its_matches(key, decided_by, expected):
    league = LeagueRules(decided_by=decided_by)
    results = [
        *match_results(league, "X", "Y", MatchScore((7, 2), (160, 155))),
        *match_results(league, "Y", "X", MatchScore((5, 4), (180, 110))),
    ]
    rows = rank(tally("XY", results, match_rules=league), criteria(["points", key]))
    assert order(rows) == expected
    assert rows[0].ahead_on.key == key


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ([], "X=Y=Z"),
        (["ZX"], "Y=Z X"),
        (["ZX", "YZ"], "Y Z X"),
        (["ZX", "ZY"], "Z X=Y"),
        (["ZX", "ZY", "YX"], "Z Y X"),
        (["XY", "YZ", "ZX"], "X=Y=Z"),
        (["XY", "YZ", "ZX", "XZ"], "X Y Z"),
        (["PX", "YP"], "X=Y=Z"),
    ],
)
def test_play_offs_settle_as_much_of_a_tie_as_they_have_decided(played, expected):
    last_resort = play_off([(winner, loser) for winner, loser in played])
    assert order(rank(tally("XYZ", []), [*criteria(["points"]), last_resort])) == expected


def test_a_play_off_moves_nobody_who_was_not_level():
    results = [card_result("X", 9), card_result("Y", 9), card_result("Z", 5)]
    rows = rank(tally("XYZ", results), [*criteria(["points"]), play_off([("Y", "X"), ("Z", "Y")])])
    assert order(rows) == "Y X Z"
    assert rows[0].ahead_on.key == "play-off"


@pytest.mark.parametrize(("keys", "reason"), [(["luck"], "“luck”"), ([], "at least one")])
def test_an_order_that_ranks_by_nothing_known_is_refused(keys, reason):
    with pytest.raises(InvalidSettings, match=reason):
        criteria(keys)


def test_two_draws_are_level_with_one_win():
    results = games("X 10 P 4", "X 4 P 10", "Y 6 P 6", "Y 6 P 6")
    assert order(rank(tally("XY", results), criteria(["wins"]))) == "X=Y"


def test_opponents_strength_is_an_average_so_meeting_them_more_often_adds_nothing():
    results = games("X 10 P 0", "Y 10 P 0", "Y 10 P 0", "P 10 Spare 0")
    assert order(rank(tally("XYP", results), criteria(["strength"]))) == "P X=Y"


def test_two_players_met_head_to_head_whoever_their_partners_were():
    results = game_results(settle_game(Rules(), (4, 10)), "XYPQ")
    assert order(rank(tally("XY", results), criteria(["head-to-head"]))) == "Y X"


def test_one_who_met_none_of_the_others_is_level_with_an_even_record():
    tallies = tally("XYZ", games("X 10 Y 9", "Y 10 X 9"))
    assert order(rank(tallies, criteria(["head-to-head"]))) == "X=Y=Z"
