"""Ready-made charts, and casting real players in them."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from random import Random

from league.pairing.rotation import catalogue
from league.pairing.rotation.night import Night
from league.pairing.rotation.partnerships import in_turn
from league.pairing.rotation.tables import displaced, in_fours, renamed, renumbered
from league.pairing.rotation.whist import whist
from league.pairing.seating import ImpossibleDraw, Seating

_SEATS_TO_TRY = 40_000  # in looking for a cast that keeps stationary players apart


def full_rounds(count: int) -> int:
    """Return the rounds that it takes for each of `count` players to partner all the others."""
    if count < 4:
        raise ImpossibleDraw("Rotating partners needs at least 4 players.")
    partnerships, each_round = count * (count - 1) // 2, count // 4 * 2
    return -(-partnerships // each_round)


def from_the_shelf(night: Night, seed: int) -> list[Seating] | None:
    """Return the rounds to come from a finished chart, if one fits and the night has kept to it."""
    count, done = len(night.players), len(night.played)
    if not night.is_plain or not (chart := _finished(count, done + night.rounds)):
        return None

    # A full rotation brings everyone together, so stationary players cannot be kept apart.
    must_meet = len(chart) >= full_rounds(count)
    tries = 1 if must_meet else max(1, _SEATS_TO_TRY // (count * len(chart)))
    for rounds in islice(_casts(chart, night, Random(seed)), tries):
        past, coming = rounds[:done], rounds[done:]
        if (
            all(map(_same_games, past, night.played))
            and night.sit_out_first.issubset(coming[0].sitting_out)
            and (must_meet or not displaced(coming, night.stationary))
        ):
            return coming
        if len(night.stationary) < 2:
            break
    return None


def partners_first(night: Night, chance: Random) -> list[Seating]:
    """Return a fresh and plain night with partners at their best, and opponents still to be
    improved.
    """
    rows = islice(in_turn(len(night.players), chance), night.rounds)
    return next(_casts([in_fours(row) for row in rows], night, chance))


def head_start(night: Night, chance: Random) -> list[Seating]:
    """Return the first rounds of a fresh and plain night, from the nearest chart that there is."""
    chart = catalogue.nearest(len(night.players), night.rounds)
    return next(_casts(chart, night, chance)) if chart else []


def _finished(count: int, rounds: int) -> list[Seating] | None:
    tournament = whist(count)
    # One round short of a whist tournament, everyone has still opposed everyone.
    if tournament and rounds >= full_rounds(count) - 1:
        rows = chain.from_iterable(make() for make in repeat(tournament))
        return [in_fours(row) for row in islice(rows, rounds)]
    return catalogue.finished(count, rounds)


def _casts(chart: Sequence[Seating], night: Night, chance: Random) -> Iterator[list[Seating]]:
    """Yield the chart with players in its parts at random, but for who sits out the first round."""
    chosen = night.played[0].sitting_out if night.played else night.sit_out_first
    parts = chart[0].seated + chart[0].sitting_out
    while True:
        players = chance.sample(night.players, len(parts))
        players.sort(key=lambda player: player in chosen)
        playing = len(chart[0].seated)
        cast = dict(zip(parts, players[:playing] + sorted(players[playing:]), strict=True))
        yield [renumbered(renamed(seating, cast), night.stationary, chance) for seating in chart]


def _same_games(one: Seating, other: Seating) -> bool:
    def games(seating: Seating) -> set[frozenset[frozenset[int]]]:
        return {frozenset(map(frozenset, table)) for table in seating.tables}

    return games(one) == games(other) and set(one.sitting_out) == set(other.sitting_out)
