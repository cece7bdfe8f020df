"""The standings of a results file, by the same engine and table as an event's. No database."""

from collections import defaultdict
from collections.abc import Sequence

from league.play.standings.queries.tables import StandingsTable, standings_table
from league.readers.records import Ending, GameRecord, ResultsFile
from league.text.names import name_key
from scoring import Layout, Rules
from scoring.league_rules import LeagueRules
from scoring.match import MatchScore, match_results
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
from scoring.standings.results import SAT_OUT, card_results
from scoring.table import clockwise

Entry = tuple[str, str]  # division, name


def standings_of_games(
    file: ResultsFile, rules: Rules, credits: Credits, order: Sequence[Criterion]
) -> StandingsTable:
    results: list[Result[Entry]] = []
    for game in file.games:
        seated = [(game.division, name) for name in seated_names(game)]
        if game.ending != Ending.VOID:
            state = game_state(
                rules,
                game.settlement,
                game.hands,
                layout=Layout(len(seated)),
                start=game.start,
                forfeit_points=credits.forfeit_points,
            )
            results += game_results(state, seated)
    sit_outs = [(record.division, record.name) for record in file.sit_outs]
    for card in file.cards:
        own = card.division, card.name
        played = card_results(own, card.rounds, card.against, wins=card.wins, loners=card.loners)
        results += played.values()
        sit_outs += [own] * card.rounds.count(SAT_OUT)
    adjusted = [Adjustment((a.division, a.name), a.points) for a in file.adjustments]
    entries = {(game.division, name) for game in file.games for name in seated_names(game)}
    entries |= {(card.division, card.name) for card in file.cards}
    entries |= {*sit_outs, *(adjustment.entrant for adjustment in adjusted)}
    tallies = tally(
        _in_order(entries), results, sit_outs=sit_outs, adjustments=adjusted, credits=credits
    )
    return _table(tallies, order, teams=False, notes=[credits.sit_out_rule])


def standings_of_matches(
    file: ResultsFile, league: LeagueRules, order: Sequence[Criterion]
) -> StandingsTable:
    entries: set[Entry] = set()
    results: list[Result[Entry]] = []
    for match in file.matches:
        home, away = (match.division, match.home), (match.division, match.away)
        entries |= {home, away}
        if match.games is not None:
            results += match_results(league, home, away, MatchScore(match.games))
    tallies = tally(_in_order(entries), results, match_rules=league)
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
