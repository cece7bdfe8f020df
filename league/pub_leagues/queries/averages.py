"""How each player and each pair has done in a league's games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from league.models import Event
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.rounds import RoundSheet
from league.play.standings.queries.tables import StandingsTable, standings_table
from league.text.names import name_key
from scoring.standings import Result, criteria, game_results, rank, tally
from scoring.table import by_side
from scoring.wording import counted, listed

Who = tuple[int, ...]
ORDER = criteria(["wins", "win-rate", "difference"])


def averages(division: Event, *, pairs: bool = False) -> StandingsTable:
    """Rank a division's players or pairs by the games on cards and pads.

    A forfeit, or a match typed as one score, adds nothing.
    """
    results: list[Result[Who]] = []
    names: dict[Who, str] = {}
    teams: dict[Who, str] = {}
    for match in match_sheets(division, round__released=True):
        for game in match.counted_games:
            if not game.was_played:
                continue
            seated = []
            for position, seat in enumerate(game.seats):
                people = game.seats[position % 2 :: 2] if pairs else (seat,)
                who = tuple(sorted(person.player or 0 for person in people))
                # Someone who was not named holds the seat, and is not listed.
                seated.append(who if all(who) else (-position - 1,))
                if all(who):
                    names[who] = " & ".join(sorted(person.name for person in people))
                    teams[who] = match.sides[position % 2].name
            results += game_results(game.state, seated)
    return _table(results, names, teams, "pair" if pairs else "player")


class Extreme(NamedTuple):
    """A week's highest or lowest score, and the pairs that made it."""

    title: str
    pairs: list[str]
    points: int

    def __str__(self) -> str:
        return f"{self.title}: {listed(self.pairs)}, {counted(self.points, 'point')}."


def weekly_highs(week: RoundSheet) -> list[Extreme]:
    """Return a division's highest and lowest pair, if its league asks.

    A forfeit leaves a pair out.
    """
    league = week.round.event.match_rules
    totals: Counter[str] = Counter()
    short = set()
    for match in week.matches if league and league.weekly_highs else ():
        for game in match.counted_games:
            for side, seats in enumerate(by_side(game.seats)):
                if all(seat.player for seat in seats):
                    pair = f"{game.sides[side]} ({match.sides[side]})"
                    totals[pair] += game.state.score[side]
                    if not game.was_played:
                        short.add(pair)
    whole = {pair: points for pair, points in totals.items() if pair not in short}
    if not whole:
        return []
    figures = {"High pair": max(whole.values()), "Low pair": min(whole.values())}
    return [
        Extreme(title, [pair for pair in whole if whole[pair] == points], points)
        for title, points in figures.items()
    ]


def _table(
    results: Sequence[Result[Who]], names: Mapping[Who, str], teams: Mapping[Who, str], noun: str
) -> StandingsTable:
    rows = rank(tally(sorted(names, key=lambda who: name_key(names[who])), results), ORDER)
    columns = ("played", "lost", "average", "win-rate", "wins")
    table = standings_table({"": rows}, names.__getitem__, ORDER, columns=columns)
    table["noun"] = noun
    for row in table["rows"]:
        row["note"] = row["figures"]["team"] = teams[row["entrant"]]
    return table
