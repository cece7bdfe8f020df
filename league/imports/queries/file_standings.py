"""The standings of a results file, by the same engine and table as an event's. No database."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from league.play.standings.queries.tables import StandingsTable, standings_table
from league.readers.records import Ending, GameRecord, ResultsFile
from league.text.names import name_key
from scoring import Hand, Layout, Rules
from scoring.league_rules import LeagueRules
from scoring.match import AWAY, HOME, MatchScore, match_results, walkover_results
from scoring.settlement import game_state
from scoring.standings import (
    Adjustment,
    Credits,
    Criterion,
    Result,
    Tally,
    game_results,
    rank,
    tally,
)
from scoring.standings.criteria import play_off
from scoring.standings.results import SAT_OUT, card_results, total_result
from scoring.table import clockwise

Entry = tuple[str, str]  # division, name
K = TypeVar("K", bound=Hashable)
_Score = tuple[int, ...]
# All that a game's results depend on, but for who played it.
_Ending = tuple[str, _Score | None, _Score, int | None, tuple[Hand, ...], _Score, int, bool]


def standings_of_games(
    file: ResultsFile, rules: Rules, credits: Credits, order: Sequence[Criterion]
) -> StandingsTable:
    results = _game_results(file.games, rules, credits, order)
    sit_outs = [(record.division, record.name) for record in file.sit_outs]
    for card in file.cards:
        own = card.division, card.name
        played = card_results(own, card.rounds, card.against, wins=card.wins, loners=card.loners)
        results += played.values()
        if card.total is not None:
            rounds = len(card.rounds) - card.sat_out
            results.append(total_result(own, card.total, rounds=rounds, loners=card.loners))
        sit_outs += [own] * (card.rounds.count(SAT_OUT) + card.sat_out)
    adjusted = [Adjustment((a.division, a.name), a.points) for a in file.adjustments]
    entries = {result.entrant for result in results}
    void = (game for game in file.games if game.ending == Ending.VOID)
    entries |= {(game.division, name) for game in void for name in seated_names(game)}
    entries |= {(card.division, card.name) for card in file.cards}
    entries |= {*sit_outs, *(adjustment.entrant for adjustment in adjusted)}
    tallies = tally(
        _in_order(entries), results, sit_outs=sit_outs, adjustments=adjusted, credits=credits
    )
    fractions = {(card.division, card.name): card.fraction for card in file.cards if card.fraction}
    for each in tallies:
        if each.entrant in fractions:
            each.carry({"total": fractions[each.entrant]})
    if meetings := [((t.division, t.above), (t.division, t.below)) for t in file.tie_breaks]:
        order = (*order, play_off(meetings))
    return _table(tallies, order, teams=False, notes=[credits.sit_out_rule])


def _game_results(
    games: Sequence[GameRecord], rules: Rules, credits: Credits, order: Sequence[Criterion]
) -> list[Result[Entry]]:
    def by_seat(ending: _Ending) -> Iterable[Result[int]]:
        kind, totals, loners, winner, hands, start, seats, is_of_pairs = ending
        game = GameRecord(
            round=1, sides=(), totals=totals, loners=loners, ending=kind, winner=winner
        )
        state = game_state(
            rules,
            game.settlement,
            hands,
            layout=Layout(seats),
            start=start,
            forfeit_points=credits.forfeit_points,
        )
        return game_results(state, [seat % 2 if is_of_pairs else seat for seat in range(seats)])

    def played(game: GameRecord) -> tuple[str, Sequence[str], _Ending]:
        names = seated_names(game)
        settled = game.ending, game.totals, game.loners, game.winner
        seating = len(names), names[0] == names[2]
        return game.division, names, (*settled, game.hands, game.start, *seating)

    return _results((played(g) for g in games if g.ending != Ending.VOID), by_seat, order)


def _results(
    played: Iterable[tuple[str, Sequence[str], K]],
    by_seat: Callable[[K], Iterable[Result[int]]],
    order: Sequence[Criterion],
) -> list[Result[Entry]]:
    """Return each entrant's results, from each game's division, seated names and ending.

    A long file has the same few endings over and over, so `by_seat` scores each only once. Where
    no ranking rule looks at opponents, an entrant's result for an ending is made only once too.
    """
    with_opponents = any(criterion.shown is None for criterion in order)
    scored: Callable[[K], list[Result[Any]]] = cache(lambda ending: list(by_seat(ending)))
    shared: dict[object, dict[tuple[int, str], Result[Entry]]] = defaultdict(dict)
    results = []
    for division, names, ending in played:
        known = {} if with_opponents else shared[division, ending]
        for result in scored(ending):
            name = names[result.entrant]
            if (own := known.get((result.entrant, name))) is None:
                rivals = result.opponents if with_opponents else ()
                opponents = tuple([(division, names[seat]) for seat in rivals])
                own = replace(result, entrant=(division, name), opponents=opponents)
                known[result.entrant, name] = own
            results.append(own)
    return results


def standings_of_matches(
    file: ResultsFile, league: LeagueRules, order: Sequence[Criterion]
) -> StandingsTable:
    def by_side(ending: tuple[tuple[float, float] | None, int | None]) -> Iterable[Result[int]]:
        games, walkover = ending
        if games is not None:
            return match_results(league, HOME, AWAY, MatchScore(games))
        return walkover_results(league, HOME, AWAY, walkover)

    entries = {(m.division, team) for m in file.matches for team in (m.home, m.away)}
    played = (
        (m.division, (m.home, m.away), (m.games, m.walkover)) for m in file.matches if m.has_result
    )
    results = _results(played, by_side, order)
    adjusted = [Adjustment((a.division, a.name), a.points, a.points) for a in file.adjustments]
    tallies = tally(_in_order(entries), results, adjustments=adjusted, match_rules=league)
    return _table(tallies, order, teams=True, notes=[])


def seated_names(game: GameRecord) -> tuple[str, ...]:
    """Return a game's names, clockwise. A side that has only one name fills its seats with it."""
    named_pairs = len(game.sides) == 2 and len(game.sides[0]) == 1
    return clockwise([side * game.side_size if named_pairs else side for side in game.sides])


def _in_order(entries: set[Entry]) -> list[Entry]:
    # By length first, so that Section 2 comes before Section 10.
    return sorted(entries, key=lambda entry: (len(entry[0]), entry[0], name_key(entry[1])))


def _table(
    tallies: Sequence[Tally[Entry]], order: Sequence[Criterion], *, teams: bool, notes: list[str]
) -> StandingsTable:
    groups = defaultdict(list)
    for own in tallies:
        groups[own.entrant[0]].append(own)
    divisions = {division: rank(members, order) for division, members in groups.items()}
    return standings_table(divisions, lambda entry: entry[1], order, teams=teams, notes=notes)
