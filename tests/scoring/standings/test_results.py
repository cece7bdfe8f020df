import pytest

from scoring import Hand, Layout, Outcome, Rules, forfeit_game, play_game, settle_game
from scoring.standings import Result, Verdict, card_result, game_results

LONER = Hand(Outcome.MARCH, 0, alone=(0,))


def test_partners_share_the_score_and_keep_their_own_calls():
    rules = Rules(hands=2, lone_bonus=1)
    ann, bob, cat, _ = game_results(play_game(rules, [LONER, Hand(Outcome.MADE, 1)]), "ABCD")
    assert ann == Result(
        entrant="A",
        verdict=Verdict.WON,
        opponents=("B", "D"),
        points_for=4,
        points_against=1,
        games_for=1,
        bonus=1,
        calls=1,
        loners_tried=1,
        loners_made=1,
        marches=1,
    )
    assert (cat.points_for, cat.bonus, cat.calls) == (4, 0, 0)
    assert (bob.verdict, bob.points_for, bob.games_against) == (Verdict.LOST, 1, 1)


def test_a_pair_fills_two_seats_and_has_one_result():
    game = play_game(Rules(), [LONER, Hand(Outcome.MADE, 2)])
    ours, theirs = game_results(game, "XYXY")
    assert (ours.calls, ours.points_for, ours.opponents) == (2, 5, ("Y",))
    assert ours.verdict is theirs.verdict is Verdict.PLAYING


def test_three_handed_a_player_concedes_the_better_rival_s_score():
    game = settle_game(Rules(), (10, 7, 4), layout=Layout.THREE_HANDED)
    assert [result.points_against for result in game_results(game, "ABC")] == [7, 10, 10]


@pytest.mark.parametrize(
    ("game", "verdict"),
    [
        (settle_game(Rules(hands=8), (6, 6)), Verdict.DRAWN),
        (forfeit_game(Rules(), winner=None), Verdict.LOST),
    ],
)
def test_everyone_draws_a_level_game_and_loses_a_double_forfeit(game, verdict):
    assert [result.verdict for result in game_results(game, "ABCD")] == [verdict] * 4


@pytest.mark.parametrize(
    ("against", "verdict"),
    [(None, Verdict.PLAYED), (0, Verdict.WON), (8, Verdict.DRAWN), (9, Verdict.LOST)],
)
def test_a_player_s_card_has_a_verdict_only_if_it_gives_both_scores(against, verdict):
    assert card_result("A", 8, against).verdict is verdict


def test_a_card_that_gives_one_score_concedes_nothing_and_wins_no_game():
    assert card_result("A", 8) == Result(entrant="A", verdict=Verdict.PLAYED, points_for=8)


@pytest.mark.parametrize(("against", "games"), [(7, (1, 0)), (8, (0, 0)), (9, (0, 1))])
def test_a_card_with_both_scores_is_a_game_won_or_lost_unless_it_is_level(against, games):
    result = card_result("A", 8, against)
    assert (result.games_for, result.games_against) == games
