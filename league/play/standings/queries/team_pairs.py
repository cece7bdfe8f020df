"""The pairs' own figures, at an event whose teams have named their pairs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from league.models import Event
from league.play.games.queries.game_sheet import GameSheet
from league.play.rounds.queries.rounds import RoundSheet
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.tables import StandingsTable, standings_table
from scoring.standings import Result, Row, criteria, game_results, rank, tally
from scoring.table import by_side

# A team's id, and its pair's players. A pair that was not named has none.
PairKey = tuple[int, frozenset[int]]


class RankedPairs(NamedTuple):
    """The named pairs' rows, best first, and each one's name, like “Ann & Bob (Aces)”."""

    rows: list[Row[PairKey]]
    names: dict[PairKey, str]


def ranked_pairs(
    rounds: Iterable[RoundSheet], rank_by: Sequence[str], team_ids: Mapping[int, int] | None = None
) -> RankedPairs:
    """Rank the named pairs that have a score in these rounds.

    Where the rounds are of several stages, `team_ids` gives each team one id.
    """
    names: dict[PairKey, str] = {}
    results: list[Result[PairKey]] = []
    for sheet in (game for round_ in rounds for game in round_.games):
        if sheet.started and not sheet.void:
            pairs = _pairs_at(sheet, team_ids or {})
            results += game_results(sheet.state, list(pairs) * 2)
            names |= {pair: name for pair, name in pairs.items() if pair[1]}
    tallies = tally(sorted(names, key=names.__getitem__), results)
    return RankedPairs(rank(tallies, criteria(rank_by)), names)


def team_pairs_table(event: Event) -> StandingsTable | None:
    """Return the named pairs, ranked as their teams are, or None if none has a score yet."""
    if event.kind.entrant != "team":
        return None
    rows, names = ranked_pairs(played_so_far(event).rounds, event.rank_by)
    if not rows:
        return None
    table = standings_table({"": rows}, names.__getitem__, criteria(event.rank_by))
    table["noun"] = "pair"
    for row in table["rows"]:
        row["entrant"] = None  # a pair is no entrant, and has no page of its own
    return table


def _pairs_at(sheet: GameSheet, team_ids: Mapping[int, int]) -> dict[PairKey, str]:
    """Return the game's two pairs, each with its name."""
    pairs = {}
    for side in by_side(sheet.seats):
        team = team_ids.get(side[0].entrant, side[0].entrant)
        key = team, frozenset(seat.player for seat in side if seat.player)
        pairs[key] = f"{' & '.join(seat.name for seat in side)} ({side[0].title})"
    return pairs
