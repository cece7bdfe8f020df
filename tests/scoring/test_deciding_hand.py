"""A level game's deciding hand, which names the winner and scores nothing."""

import pytest

from scoring import Hand, ImpossibleScore, Layout, Outcome, check_totals, play_game, preset
from scoring.settlement import Settlement, game_state

RULES = preset("progressive", hands=2).but(level_game="deciding-hand", lone_bonus=1)
LEVEL = [Hand(Outcome.MADE, 0), Hand(Outcome.MADE, 1)]


def test_it_names_the_winner_and_gives_no_points_loner_or_bonus():
    assert not play_game(RULES, [*LEVEL, Hand(Outcome.MISDEAL)]).finished
    game = play_game(RULES, [*LEVEL, Hand(Outcome.MISDEAL), Hand(Outcome.MARCH, 3, alone=(3,))])
    assert (game.finished, game.score, game.winner) == (True, (1, 1), 1)
    assert game.figures == play_game(RULES, LEVEL).figures


@pytest.mark.parametrize("changes", [{}, {"euchre_deducts": True}, {"cap": 1}])
def test_makers_who_are_euchred_in_it_lose(changes):
    game = play_game(RULES.but(**changes), [*LEVEL, Hand(Outcome.EUCHRED, 1)])
    assert (game.score, game.winner) == ((1, 1), 0)


def test_a_penalty_still_scores_and_so_ends_the_game():
    game = play_game(RULES, [*LEVEL, Hand(Outcome.PENALTY, side=1, points=2)])
    assert (game.score, game.winner) == ((1, 3), 1)


def test_at_a_table_of_three_only_those_who_are_level_can_win_it():
    hands = [*LEVEL, Hand(Outcome.MARCH, 2), Hand(Outcome.EUCHRED, 2), Hand(Outcome.EUCHRED, 0)]
    game = play_game(RULES, hands, layout=Layout.THREE_HANDED)
    assert (game.score, game.winner, game.surplus) == ((1, 1, 0), 1, ())


def test_level_totals_and_a_level_game_at_the_bell_need_its_winner():
    with pytest.raises(ImpossibleScore, match="who won the deciding hand"):
        check_totals(RULES, (1, 1))
    check_totals(RULES, (1, 1), winner=0)
    totals, longer = Settlement("totals", (1, 1), winner=0), RULES.but(hands=8)
    assert game_state(RULES, totals).winner == 0
    assert game_state(RULES.but(level_game="draw"), totals).winners == (0, 1)
    assert not game_state(longer, Settlement("time"), LEVEL).finished
    assert game_state(longer, Settlement("time", winner=1), LEVEL).winner == 1
