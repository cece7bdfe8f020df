"""From games to a match, and from matches to league points.

Side 0 is always the home team and side 1 the visitors, in a match and in each of its games.

>>> from scoring import LEAGUES
>>> league = LEAGUES["st-austell"].match_rules
>>> home, away = match_results(league, "Crown", "Globe", MatchScore(games=(6, 3)))
>>> home.league_points, away.league_points
(2, 0)
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from scoring.errors import ImpossibleScore
from scoring.game import GameState, leaders
from scoring.league_rules import MAX_GAMES, DecidedBy, LatePayer, LeagueRules, Withdrawal
from scoring.paper import dashed
from scoring.standings.results import E, Figure, Result, Verdict, verdict_of
from scoring.wording import counted

HOME, AWAY = 0, 1


@dataclass(frozen=True, slots=True)
class Slot:
    """One game on a match card. Legs and tables count from 1, and pairs from 0."""

    leg: int
    table: int
    home_pair: int
    away_pair: int


@dataclass(frozen=True, slots=True)
class MatchScore:
    """Games won, which may end in a half, and the points scored in them."""

    games: tuple[float, float]
    points: tuple[int, int] = (0, 0)
    finished: bool = True


@dataclass(frozen=True, slots=True)
class Fixture(Generic[E]):
    """A match in the first or second half of a season. It has no results until it is played."""

    home: E
    away: E
    half: int
    results: tuple[Result[E], ...] = ()


def playing_order(league: LeagueRules) -> tuple[Slot, ...]:
    """Return a match's games.

    The home pairs stay, and the visitors move on one table after each.
    """
    places = (divmod(game, league.pairs) for game in range(league.games))
    return tuple(
        Slot(leg + 1, table + 1, home_pair=table, away_pair=(table - leg) % league.pairs)
        for leg, table in places
    )


def match_score(league: LeagueRules, games: Iterable[GameState]) -> MatchScore:
    """Return the match so far. A game that both pairs forfeit counts for neither."""
    states = counted_games(league, games)
    finished = [game.winners for game in states if game.finished]
    halves = league.halved_games * finished.count((HOME, AWAY))
    home, away = (halved(2 * finished.count((side,)) + halves) for side in (HOME, AWAY))
    home_points, away_points = (sum(game.score[side] for game in states) for side in (HOME, AWAY))
    return MatchScore(
        games=(home, away),
        points=(home_points, away_points),
        finished=len(finished) >= league.games or max(home, away) == league.first_to,
    )


def counted_games(league: LeagueRules, games: Iterable[GameState]) -> list[GameState]:
    """Return the games in playing order, up to the one that ends a first-to-a-number match."""
    states: list[GameState] = []
    won: Counter[int | None] = Counter()
    for game in games:
        if max(won[HOME], won[AWAY]) == league.first_to:
            break
        states.append(game)
        won[game.winner] += 1
    return states


def halved(halves: int) -> float:
    """Return half of a number, as an integer if it is whole. A half is exact in a float."""
    return halves / 2 if halves % 2 else halves // 2


def check_match(
    league: LeagueRules, games: tuple[float, float], points: tuple[int, int] | None = None
) -> None:
    """Raise `ImpossibleScore` unless a match that is played out can end like this."""
    if min(games) < 0:
        raise ImpossibleScore("A team cannot win fewer than no games.", "games")
    if any(won * 2 % 1 for won in games) or sum(games) % 1:
        raise ImpossibleScore(f"{dashed(games)} is not whole games, or one shared.", "games")
    played = f"{dashed(games)} makes {counted(int(sum(games)), 'game')}"
    if league.first_to:
        if not min(games) < max(games) == league.first_to:
            raise ImpossibleScore(
                f"{dashed(games)} does not end a match that is {league.match_length}.", "games"
            )
    elif league.any_length:
        if not 0 < sum(games) <= MAX_GAMES:
            raise ImpossibleScore(f"{played}, but a match has from 1 to {MAX_GAMES}.", "games")
    elif sum(games) != league.games:
        raise ImpossibleScore(f"{played}, but a match has {league.games}.", "games")
    if points is None and league.decided_by is DecidedBy.POINTS:
        raise ImpossibleScore("Total points decide a match here, so give each team’s.", "points")
    if points is not None and min(points) < 0:
        raise ImpossibleScore("A team cannot score fewer than no points.", "points")


def match_results(
    league: LeagueRules, home: E, away: E, score: MatchScore
) -> tuple[Result[E], ...]:
    """Return each team's result, home first. A match counts for nothing until it is finished."""
    if not score.finished:
        return ()
    deciding = score.points if league.decided_by is DecidedBy.POINTS else score.games
    narrow = max(deciding) - min(deciding) <= league.narrow_margin
    worth = {
        Verdict.WON: league.win,
        Verdict.DRAWN: league.draw,
        Verdict.LOST: league.loss + (league.narrow_loss if narrow else 0),
    }
    winners = leaders(deciding)
    earned = [
        worth[verdict_of(side, winners)] + league.per_game * _exact(won)
        for side, won in enumerate(score.games)
    ]
    return _results((home, away), score, winners, earned)


def walkover_results(
    league: LeagueRules, home: E, away: E, winner: int | None
) -> tuple[Result[E], ...]:
    """Return the results of a walkover. With no winner both teams lose, and nobody scores.

    A team that does not turn up earns nothing, even where a loss is worth something.
    """
    if winner is None:
        return _results((home, away), MatchScore((0, 0)), winners=(), earned=[0, 0])
    games = league.games_for_a_walkover
    as_a_win = league.win + league.per_game * games
    points = as_a_win if league.walkover_points is None else league.walkover_points
    score = MatchScore((games, 0) if winner == HOME else (0, games))
    earned = [points if side == winner else 0 for side in (HOME, AWAY)]
    return _results((home, away), score, (winner,), earned)


def deductions(
    league: LeagueRules, results: Sequence[Result[E]], *, given_up: bool, late: bool
) -> list[tuple[E, int, str]]:
    """Return the league's standard rulings on one match: who loses how many points, and why."""
    ruled = [
        (result.entrant, league.unfulfilled, "not fulfilled")
        for result in results
        if given_up and result.verdict is Verdict.LOST
    ]
    for side, result in enumerate(results if late else ()):
        by_winning = league.late_payer is LatePayer.WINNERS
        if result.verdict is Verdict.WON if by_winning else side == HOME:
            ruled.append((result.entrant, league.late_card, "a late card"))
    return [ruling for ruling in ruled if ruling[1]]


def season_results(
    league: LeagueRules, fixtures: Iterable[Fixture[E]], withdrawn: Collection[E] = ()
) -> list[Result[E]]:
    """Return the results that count toward the table, once the withdrawal rule has been applied."""
    return [result for fixture in fixtures for result in _standing(league, fixture, withdrawn)]


def _standing(
    league: LeagueRules, fixture: Fixture[E], withdrawn: Collection[E]
) -> tuple[Result[E], ...]:
    teams = (fixture.home, fixture.away)
    staying = [side for side, team in enumerate(teams) if team not in withdrawn]
    if len(staying) == len(teams):
        return fixture.results
    match league.withdrawal:
        case Withdrawal.REMOVE:
            return ()
        case Withdrawal.KEEP_FIRST_HALF:
            return fixture.results if fixture.half == 1 else ()
        case Withdrawal.AWARD:
            winner = staying[0] if staying else None
            return fixture.results or walkover_results(league, *teams, winner)


def _exact(games: float) -> Figure:
    return Fraction(games) if games % 1 else int(games)


def _results(
    teams: tuple[E, E], score: MatchScore, winners: tuple[int, ...], earned: Sequence[Figure]
) -> tuple[Result[E], ...]:
    return tuple(
        Result(
            entrant=teams[side],
            verdict=verdict_of(side, winners),
            opponents=(teams[other],),
            points_for=score.points[side],
            points_against=score.points[other],
            games_for=_exact(score.games[side]),
            games_against=_exact(score.games[other]),
            league_points=earned[side],
        )
        for side, other in ((HOME, AWAY), (AWAY, HOME))
    )
