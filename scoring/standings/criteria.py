"""The rules that put one entrant above another. To add a tie-break, add one here."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from scoring.errors import InvalidSettings
from scoring.standings.results import E, Figure
from scoring.standings.tally import Tally

Tallies = Mapping[Any, Tally[Any]]


@dataclass(frozen=True, slots=True)
class Shown:
    """A figure, as a table's column has it."""

    heading: str
    title: str
    of: Callable[[Tally[Any]], Figure]


@dataclass(frozen=True, slots=True)
class Criterion:
    """A ranking rule. `measure(own, tied, everyone)` is higher for the better entrant."""

    key: str
    label: str
    explanation: str
    measure: Callable[[Tally[Any], Tallies, Tallies], Figure]
    shown: Shown | None = None


def _own(
    key: str,
    label: str,
    explanation: str,
    shown: Shown,
    measure: Callable[[Tally[Any]], Figure] | None = None,
) -> Criterion:
    """Make a rule on an entrant's own figure. With no `measure`, that is the one shown."""
    of = measure or shown.of
    return Criterion(key, label, explanation, lambda own, _tied, _everyone: of(own), shown)


def _among(own: Tally[Any], tied: Tallies) -> Tally[Any]:
    inside = Tally(own.entrant, match_rules=own.match_rules)
    for result in own.results:
        if any(opponent in tied for opponent in result.opponents):
            inside.add(result)
    return inside


def _head_to_head(own: Tally[Any], tied: Tallies, _everyone: Tallies) -> Figure:
    inside = _among(own, tied)
    # Someone who met none of the others has neither a winning nor a losing record.
    return inside.win_rate if inside.played else Fraction(1, 2)


def _head_to_head_difference(own: Tally[Any], tied: Tallies, _everyone: Tallies) -> Figure:
    return _among(own, tied).difference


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
        _own(
            "points",
            "points",
            "Most points, with sit-outs and penalties.",
            Shown("Points", "Points", lambda t: t.exact_total),
        ),
        _own(
            "wins",
            "wins",
            "Most wins. A draw is half.",
            Shown("W", "Won", lambda t: t.won),
            lambda t: 2 * t.won + t.drawn,
        ),
        _own(
            "win-rate",
            "win rate",
            "Wins for each game played.",
            Shown("Win %", "Win rate", lambda t: 100 * t.win_rate),
            lambda t: t.win_rate,
        ),
        _own(
            "loners",
            "loners",
            "Most loners made.",
            Shown("Loners", "Loners made", lambda t: t.loners_made),
        ),
        _own(
            "marches",
            "marches",
            "Most marches, or sweeps: hands in which their side called and took every trick.",
            Shown("Marches", "Marches", lambda t: t.marches),
        ),
        _own(
            "difference",
            "difference",
            "Scored, less conceded.",
            Shown("+/−", "Difference", lambda t: t.difference),
        ),
        _own(
            "against",
            "fewest against",
            "Fewest conceded.",
            Shown("Against", "Points against", lambda t: t.points_against),
            lambda t: -t.conceded,
        ),
        _own(
            "average",
            "points per game",
            "For each game, or each best-of match.",
            Shown("Average", "Points per game", lambda t: t.average),
        ),
        _own(
            "points-share",
            "share of points",
            "Scored, as a share of all that was scored and conceded.",
            Shown("Share %", "Share of points", lambda t: 100 * t.points_share),
            lambda t: t.points_share,
        ),
        _own(
            "games",
            "games won",
            "Most games won, within matches.",
            Shown("For", "Games for", lambda t: t.games_for),
        ),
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


def play_off(order: Sequence[tuple[E, E]]) -> Criterion:
    """Return the last tie-break: recorded play-offs, as (winner, loser), the earliest first.

    Only a defeat inside the tied group moves an entrant down, so one who has yet to play stays
    level with the winners. The beaten rank by the longest chain of wins below them, so that the
    losers of two semi-finals stay level. When two meet again, the later result stands.
    """
    latest = {frozenset(meeting): meeting for meeting in order}.values()

    @cache
    def heights(tied: frozenset[E]) -> dict[E, int]:
        return _play_off_heights(tied, [meeting for meeting in latest if tied.issuperset(meeting)])

    def measure(own: Tally[Any], tied: Tallies, _everyone: Tallies) -> Figure:
        return heights(frozenset(tied))[own.entrant]

    return Criterion("play-off", "play-off", "A play-off between those who are level.", measure)


def _play_off_heights(tied: Collection[E], meetings: Sequence[tuple[E, E]]) -> dict[E, int]:
    """Rank a tied group by its play-offs. Higher is better, and a circle of wins parts nobody."""
    reached = {}
    for entrant in tied:
        chain = [entrant]
        for link in chain:
            chain += [loser for winner, loser in meetings if winner == link and loser not in chain]
        reached[entrant] = chain
    below = {e: [other for other in reached[e] if e not in reached[other]] for e in tied}
    heights: dict[E, int] = {}
    for entrant in sorted(tied, key=lambda each: len(below[each])):
        heights[entrant] = max((heights[other] + 1 for other in below[entrant]), default=0)
    beaten = {other for others in below.values() for other in others}
    return {entrant: heights[entrant] if entrant in beaten else len(tied) for entrant in tied}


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
