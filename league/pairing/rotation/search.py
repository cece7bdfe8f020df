"""The live search: anneal the rounds to come, one at a time, for a fixed number of steps."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, cycle
from random import Random
from typing import NamedTuple

from league.pairing.fairness import Pair
from league.pairing.rotation.ledger import Ledger, Score, meetings
from league.pairing.rotation.night import Night
from league.pairing.rotation.room import Room
from league.pairing.rotation.tables import renamed
from league.pairing.seating import Seating, Table

# A step is the work of pricing one trade.
_USUAL_STEPS = 900_000
_MOST_STEPS = 2_500_000
_STEPS_A_SEAT = 100
_STEPS_A_RUN = 300  # for each seat, and each player who could take it
_STEPS_TO_POST_A_TABLE = 24

_MOST_SEATS = 100_000  # beyond this, the budget would go on merely counting the repeats
_HOT, _COLD = 5.5, 1.5

Progress = Callable[[float], None]
Opening = Callable[[Night, Random], list[Seating]]


class _Result(NamedTuple):
    score: Score
    rounds: list[Seating]


class Search:
    """Who sits out, who plays three-handed and who is at their own table stay as they open."""

    def __init__(self, night: Night, chance: Random, *, keep_partners: bool = False) -> None:
        self._night, self._chance, self._keep_partners = night, chance, keep_partners
        self._number = {player: index for index, player in enumerate(night.players)}
        self._homes = [night.stationary.get(player) for player in night.players]
        self._ledger = Ledger(len(night.players))
        partners, opponents = meetings(_tables(night.played))
        self._ledger.post(self._still_here(partners), self._still_here(opponents), 1)

    def best_of(self, opening: Opening, progress: Progress = lambda share: None) -> list[Seating]:
        """The best draw found. A small room gains more from many openings than from a long run."""
        players = self._night.players
        seats = len(players) * self._night.rounds
        if self._keep_partners and seats > _MOST_SEATS:
            return opening(self._night, self._chance)
        budget = min(max(_USUAL_STEPS, _STEPS_A_SEAT * seats), _MOST_STEPS)
        runs = max(1, budget // (_STEPS_A_RUN * seats * len(players)))

        results = []
        for _ in range(runs):
            rounds = [renamed(one, self._number) for one in opening(self._night, self._chance)]
            floor = self._ledger.floor(_tables(rounds))
            results.append(self._anneal(rounds, floor, budget // runs, progress))
            if results[-1].score == floor:
                break
        best = min(results, key=lambda result: result.score)
        return [renamed(seating, players) for seating in best.rounds]

    def _anneal(
        self, rounds: list[Seating], floor: Score, budget: int, progress: Progress
    ) -> _Result:
        ledger = self._ledger
        ledger.enter(_tables(rounds))
        best = _Result(ledger.score, rounds.copy())
        spent = 0
        for index in cycle(range(len(rounds))):
            if spent >= budget or best.score == floor:
                break
            progress(spent / budget)
            heat = _HOT + (_COLD - _HOT) * spent / budget
            rounds[index], steps = self._repair(rounds[index], heat)
            spent += steps
            if ledger.score <= best.score:
                best = _Result(ledger.score, rounds.copy())
        ledger.withdraw(_tables(rounds))
        return best

    def _repair(self, seating: Seating, heat: float) -> tuple[Seating, int]:
        """One pass over a round, and the steps that it took."""
        pinned = {
            player
            for number, table in enumerate(seating.tables, 1)
            for player in chain(*table)
            if self._homes[player] == number
        }

        def room(sides: int) -> Room:
            tables = [table for table in seating.tables if len(table) == sides]
            return Room(tables, pinned, self._ledger, self._chance)

        self._ledger.withdraw(seating.tables)
        full, three_handed = room(sides=2), room(sides=3)
        if not self._keep_partners:
            full.trade_players(heat)
            three_handed.trade_players(heat)
        full.trade_sides(heat)
        tables = (*full.tables, *three_handed.tables)
        self._ledger.enter(tables)

        bookkeeping = _STEPS_TO_POST_A_TABLE * (len(tables) + 2)
        return replace(seating, tables=tables), full.steps + three_handed.steps + bookkeeping

    def _still_here(self, pairs: Iterable[Pair]) -> list[Pair]:
        number = self._number
        return [(number[a], number[b]) for a, b in pairs if a in number and b in number]


def _tables(rounds: Sequence[Seating]) -> list[Table]:
    return [table for seating in rounds for table in seating.tables]
