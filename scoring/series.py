"""A match between two pairs, played as the best of some games."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.game import GameState
from scoring.standings.results import E, Result, Verdict, game_results, verdict_of

_ADDED_UP = (
    *("points_for", "points_against", "games_for", "games_against"),
    *("bonus", "calls", "loners_tried", "loners_made", "marches"),
)


def series_winner(best_of: int, games: Sequence[GameState]) -> int | None:
    """Return the side that has won most of `best_of` games, once one has.

    A drawn game is played again.
    """
    won = [game.winner for game in games if game.finished]
    return next((side for side in (0, 1) if 2 * won.count(side) > best_of), None)


def series_results(
    games: Sequence[GameState], pairs: tuple[E, E], winners: Sequence[int] | None
) -> tuple[Result[E], ...]:
    """Return each pair's games as one result. `winners` is None while the match goes on."""
    by_game = [tuple(game_results(game, pairs * (len(game.figures) // 2))) for game in games]
    results = []
    for side, own in enumerate(zip(*by_game, strict=True)):
        sums = {figure: sum(getattr(result, figure) for result in own) for figure in _ADDED_UP}
        verdict = Verdict.PLAYING if winners is None else verdict_of(side, winners)
        results.append(replace(own[0], verdict=verdict, **sums))
    return tuple(results)
