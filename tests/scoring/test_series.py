import pytest

from scoring import Hand, Outcome, Rules, forfeit_game, play_game, settle_game
from scoring.series import series_results, series_winner
from scoring.standings import Result, Verdict

RULES = Rules(lone_bonus=1)
GAMES = {
    "X": settle_game(RULES, (10, 4)),
    "Y": settle_game(RULES, (7, 11)),
    "drawn": settle_game(RULES, (6, 6)),
    "playing": play_game(RULES, [], start=(9, 0)),
}


def games(words):
    return [GAMES[word] for word in words.split()]


@pytest.mark.parametrize(
    ("best_of", "played", "winner"),
    [
        (1, "", None),
        (1, "X", 0),
        (1, "Y", 1),
        (3, "X", None),
        (3, "X Y", None),
        (3, "X X", 0),
        (3, "X Y Y", 1),
        (5, "X X Y Y", None),
        (5, "Y Y Y", 1),
        (5, "Y Y X X X", 0),
    ],
)
def test_a_series_goes_to_the_first_pair_to_win_most_of_its_games(best_of, played, winner):
    assert series_winner(best_of, games(played)) == winner


def test_half_of_the_games_is_not_most_of_them():
    assert series_winner(2, games("X Y")) is None


def test_a_drawn_game_is_played_again():
    assert series_winner(3, games("X drawn Y")) is None
    assert series_winner(3, games("X drawn Y Y")) == 1


def test_a_lead_in_an_unfinished_game_decides_nothing():
    assert series_winner(3, games("X playing")) is None


def test_a_pair_s_games_add_up_to_one_result():
    loners = [Hand(Outcome.MARCH, seat, alone=(seat,)) for seat in (0, 2, 0)]
    first = play_game(RULES, [Hand(Outcome.MADE, 1, alone=(1,)), *loners])  # 12-1
    last = play_game(RULES, [Hand(Outcome.EUCHRED, 3)] * 4 + loners[:1])  # 12-0
    ours, theirs = series_results([first, GAMES["Y"], last], ("X", "Y"), winners=(0,))
    assert ours == Result(
        entrant="X",
        verdict=Verdict.WON,
        opponents=("Y",),
        points_for=12 + 7 + 12,
        points_against=1 + 11 + 0,
        games_for=2,
        games_against=1,
        bonus=4,
        calls=4,
        loners_tried=4,
        loners_made=4,
        marches=4,
    )
    assert theirs == Result(
        entrant="Y",
        verdict=Verdict.LOST,
        opponents=("X",),
        points_for=1 + 11 + 0,
        points_against=12 + 7 + 12,
        games_for=1,
        games_against=2,
        calls=5,
        loners_tried=1,
    )


def test_a_series_that_goes_on_has_its_points_so_far_but_no_verdict():
    results = series_results(games("X playing"), ("X", "Y"), winners=None)
    assert [(r.verdict, r.points_for, r.games_for) for r in results] == [
        (Verdict.PLAYING, 19, 1),
        (Verdict.PLAYING, 4, 0),
    ]


@pytest.mark.parametrize(
    ("game", "verdict"),
    [(GAMES["drawn"], Verdict.DRAWN), (forfeit_game(RULES, winner=None), Verdict.LOST)],
)
def test_both_pairs_draw_a_level_match_and_lose_a_double_forfeit(game, verdict):
    results = series_results([game], ("X", "Y"), game.winners)
    assert [result.verdict for result in results] == [verdict] * 2


def test_a_series_that_has_not_begun_has_no_results():
    assert series_results([], ("X", "Y"), winners=None) == ()
