"""The pairs' own figures, at an event whose teams have named their pairs."""

from league.models import Event
from league.play.games.queries.games import GameSheet
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.tables import StandingsTable, standings_table
from scoring.standings import Result, criteria, game_results, rank, tally
from scoring.table import by_side

# A team's id, and its pair's players. A pair that was not named has none.
PairKey = tuple[int, frozenset[int]]


def team_pairs_table(event: Event) -> StandingsTable | None:
    """Return the named pairs, ranked as their teams are, or None if none has a score yet."""
    if event.kind.entrant != "team":
        return None
    names: dict[PairKey, str] = {}
    results: list[Result[PairKey]] = []
    for round_ in played_so_far(event).rounds:
        for sheet in round_.games:
            if sheet.started and not sheet.void:
                pairs = _pairs_at(sheet)
                results += game_results(sheet.state, list(pairs) * 2)
                names |= {pair: name for pair, name in pairs.items() if pair[1]}
    if not names:
        return None
    order = criteria(event.rank_by)
    rows = rank(tally(sorted(names, key=names.__getitem__), results), order)
    table = standings_table({"": rows}, names.__getitem__, order)
    table["noun"] = "pair"
    for row in table["rows"]:
        row["entrant"] = None  # a pair is no entrant, and has no page of its own
    return table


def _pairs_at(sheet: GameSheet) -> dict[PairKey, str]:
    """Return the game's two pairs, each with a name like “Ann & Bob (Aces)”."""
    pairs = {}
    for side in by_side(sheet.seats):
        key = side[0].entrant, frozenset(seat.player for seat in side if seat.player)
        pairs[key] = f"{' & '.join(seat.name for seat in side)} ({side[0].title})"
    return pairs
