"""The rules that put one entrant above another. To add a tie-break, add one here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from scoring.errors import InvalidSettings
from scoring.standings.tally import Tally

Figure = int | Fraction
Tallies = Mapping[Any, Tally[Any]]


@dataclass(frozen=True, slots=True)
class Criterion:
    """A ranking rule. `measure(own, tied, everyone)` is higher for the better entrant."""

    key: str
    label: str
    explanation: str
    measure: Callable[[Tally[Any], Tallies, Tallies], Figure]


def _own(key: str, label: str, explanation: str, of: Callable[[Tally[Any]], Figure]) -> Criterion:
    return Criterion(key, label, explanation, lambda own, _tied, _everyone: of(own))


def _among(own: Tally[Any], tied: Tallies) -> Tally[Any]:
    inside = Tally(own.entrant)
    for result in own.results:
        if any(opponent in tied for opponent in result.opponents):
            inside.add(result)
    return inside


def _head_to_head(own: Tally[Any], tied: Tallies, _everyone: Tallies) -> Figure:
    inside = _among(own, tied)
    # Someone who met none of the others has neither a winning nor a losing record.
    return inside.win_rate if inside.played else Fraction(1, 2)


def _difference(own: Tally[Any]) -> int:
    """In points or, for matches recorded as games alone, in games."""
    return own.points_for - own.points_against


def _head_to_head_difference(own: Tally[Any], tied: Tallies, _everyone: Tallies) -> Figure:
    return _difference(_among(own, tied))


def _strength(own: Tally[Any], _tied: Tallies, everyone: Tallies) -> Figure:
    rates = [
        everyone[opponent].win_rate
        for result in own.results
        for opponent in result.opponents
        if opponent in everyone
    ]
    return sum(rates, Fraction(0)) / (len(rates) or 1)


CRITERIA: Mapping[str, Criterion] = {
    criterion.key: criterion
    for criterion in (
        _own("points", "points", "Most points, with sit-outs and penalties.", lambda t: t.total),
        _own("wins", "wins", "Most wins. A draw is half.", lambda t: 2 * t.won + t.drawn),
        _own("win-rate", "win rate", "Wins for each game played.", lambda t: t.win_rate),
        _own("loners", "loners", "Most loners made.", lambda t: t.loners_made),
        _own("difference", "difference", "Points for, less points against.", _difference),
        _own("against", "fewest against", "Fewest points conceded.", lambda t: -t.points_against),
        _own("average", "points per game", "Points for each finished game.", lambda t: t.average),
        _own(
            "points-share",
            "share of points",
            "Points won, out of all those scored in the entrant’s games.",
            lambda t: t.points_share,
        ),
        _own("games", "games won", "Most games won, within matches.", lambda t: t.games_for),
        Criterion(
            "head-to-head",
            "head-to-head",
            "Win rate in the games between those who are level.",
            _head_to_head,
        ),
        Criterion(
            "head-to-head-difference",
            "head-to-head difference",
            "Difference in the games between those who are level.",
            _head_to_head_difference,
        ),
        Criterion(
            "strength",
            "opponents’ strength",
            "The average win rate of the opponents met.",
            _strength,
        ),
    )
}


def criteria(keys: Iterable[str]) -> tuple[Criterion, ...]:
    """Look up an order of ranking rules by their keys."""
    wanted = list(dict.fromkeys(keys))
    for key in wanted:
        if key not in CRITERIA:
            raise InvalidSettings(
                f"Nothing can be ranked by “{key}”. Choose from {', '.join(CRITERIA)}.", "rank_by"
            )
    if not wanted:
        raise InvalidSettings("Choose at least one thing to rank by.", "rank_by")
    return tuple(CRITERIA[key] for key in wanted)
