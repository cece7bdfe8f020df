from fractions import Fraction

import pytest

from scoring import InvalidSettings
from scoring.league_rules import DecidedBy, LeagueRules
from scoring.match import MatchScore, match_results
from scoring.standings import (
    Absence,
    Adjustment,
    Credits,
    Result,
    SitOut,
    Verdict,
    card_result,
    tally,
)


def ann(*points, also=(), **options):
    [own] = tally(["Ann"], [*(card_result("Ann", n, 7) for n in points), *also], **options)
    return own


def test_a_sit_out_is_worth_the_player_s_own_average_and_follows_a_correction():
    assert ann(8, 10, 6, sit_outs=["Ann"]).total == 32
    assert ann(8, 10, 9, sit_outs=["Ann"]).total == 36


@pytest.mark.parametrize(
    ("credits", "total", "rule"),
    [
        (Credits(), Fraction(125, 3), "the player’s own average"),
        (Credits(sit_out=SitOut.FIXED), 39, "7"),
        (Credits(sit_out=SitOut.FIXED, sit_out_points=10), 45, "10"),
        (Credits(sit_out=SitOut.NOTHING), 25, "nothing"),
    ],
)
def test_each_sit_out_scores_what_the_stated_rule_says(credits, total, rule):
    own = ann(8, 10, 7, sit_outs=["Ann", "Ann"], credits=credits)
    assert (own.total, own.played, own.sat_out) == (total, 3, 2)
    assert credits.sit_out_rule == f"Sitting out scores {rule}."


def test_a_player_who_has_only_sat_out_has_nothing_yet():
    own = ann(sit_outs=["Ann"])
    assert (own.total, own.average, own.win_rate, own.points_share) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("absence", "played", "lost"),
    [(Absence.NOTHING, 2, 0), (Absence.REMOVED, 2, 0), (Absence.LOSS, 4, 2)],
)
def test_a_missed_round_may_be_a_loss_but_never_lowers_a_sit_out(absence, played, lost):
    credits = Credits(absence=absence)
    own = ann(8, 10, sit_outs=["Ann"], absences=["Ann", "Bob", "Ann"], credits=credits)
    assert (own.played, own.lost, own.total) == (played, lost, 27)


def test_an_unfinished_game_adds_points_but_not_to_played_or_the_average():
    own = ann(8, also=[Result(entrant="Ann", verdict=Verdict.PLAYING, points_for=3)])
    assert (own.points_for, own.played, own.average) == (11, 1, 8)


def test_bonuses_and_penalties_are_in_the_total_and_not_in_points_for():
    loner = Result(entrant="Ann", verdict=Verdict.WON, points_for=10, bonus=1)
    own = ann(also=[loner], adjustments=[Adjustment("Ann", -3), Adjustment("Bob", 5)])
    assert (own.total, own.points_for, own.average) == (8, 10, 11)


def test_a_draw_is_half_a_win():
    own = ann(8, 7, 6, 6)
    assert (own.won, own.drawn, own.lost, own.win_rate) == (1, 1, 2, Fraction(3, 8))


def test_the_results_of_someone_who_is_not_ranked_are_passed_over():
    assert ann(8, also=[card_result("Spare", 10)]).total == 8


@pytest.mark.parametrize(
    ("decided_by", "scored", "conceded"), [(DecidedBy.GAMES, 6, 3), (DecidedBy.POINTS, 170, 150)]
)
def test_a_team_s_total_is_league_points_and_its_difference_is_in_what_decides_a_match(
    decided_by, scored, conceded
):
    league = LeagueRules(decided_by=decided_by, win=3)
    results = match_results(league, "H", "A", MatchScore((6, 3), (170, 150)))
    deduction = Adjustment("H", league_points=-1)
    home, _ = tally("HA", results, adjustments=[deduction], match_rules=league)
    assert home.total == home.average == 2
    assert home.difference == scored - conceded
    assert home.points_share == Fraction(scored, scored + conceded)


@pytest.mark.parametrize(("bye_wins", "played", "won"), [(False, 2, 1), (True, 4, 3)])
def test_each_bye_is_a_win_only_if_the_event_says_so(bye_wins, played, won):
    credits = Credits(sit_out=SitOut.NOTHING, bye_wins=bye_wins)
    own = ann(10, 4, sit_outs=["Ann", "Bob", "Ann"], credits=credits)
    assert (own.played, own.won, own.lost, own.total, own.difference) == (played, won, 1, 14, 0)


@pytest.mark.parametrize(
    ("sit_out", "total"), [(SitOut.AVERAGE, 27), (SitOut.FIXED, 25), (SitOut.NOTHING, 18)]
)
def test_a_bye_that_is_a_win_lowers_neither_a_sit_out_nor_points_per_game(sit_out, total):
    own = ann(8, 10, sit_outs=["Ann"], credits=Credits(sit_out=sit_out, bye_wins=True))
    assert (own.total, own.average) == (total, 9)


def test_someone_who_has_only_had_a_bye_has_a_win_and_no_average():
    own = ann(sit_outs=["Ann"], credits=Credits(bye_wins=True))
    assert (own.win_rate, own.average, own.total) == (1, 0, 0)


def test_the_stated_rule_says_when_a_bye_is_a_win():
    credits = Credits(sit_out=SitOut.NOTHING, bye_wins=True)
    assert credits.sit_out_rule == "Sitting out counts as a win, and scores nothing."


def test_every_figure_starts_at_nothing_and_adds_up_over_the_games():
    figures = {
        "points_for": 10,
        "points_against": 7,
        "games_for": 2,
        "games_against": 1,
        "league_points": 3,
        "bonus": 4,
        "calls": 8,
        "loners_tried": 6,
        "loners_made": 5,
    }
    bare = Result(entrant="Ann", verdict=Verdict.WON)
    own = ann(also=[Result(entrant="Ann", verdict=Verdict.WON, **figures)] * 2 + [bare])
    assert {name: getattr(own, name) for name in figures} == {n: 2 * f for n, f in figures.items()}


def test_two_rulings_on_one_entrant_both_count():
    rulings = [Adjustment("Ann", points=-3), Adjustment("Ann", league_points=-1)] * 2
    assert ann(8, adjustments=rulings).total == 2
    assert ann(adjustments=rulings, match_rules=LeagueRules()).total == -2


def test_a_forfeit_may_be_worth_as_much_as_the_longest_game_and_no_more():
    assert Credits(forfeit_points=121).forfeit_points == 121
    with pytest.raises(InvalidSettings):
        Credits(forfeit_points=122)
