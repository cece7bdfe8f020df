"""Who has met whom, and what one more meeting would cost. Players are numbered from 0."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from league.pairing.fairness import Pair, opponents_at, partners_at, unavoidable_repeats
from league.pairing.seating import Table

# Prices only steer the search; `Score` alone decides which draw is kept.
_PARTNER_AGAIN = 48
_OPPONENT_AGAIN = 20
_TABLEMATE_AGAIN = 6
_FAMILIARITY = 2  # for each repeat so far, so that repeats do not pile up on one pair

Grid = list[list[int]]


class Score(NamedTuple):
    """Repeats in each role, in order of importance: a smaller score is a better draw."""

    partners: int
    opponents: int
    tablemates: int


class Ledger:
    def __init__(self, count: int) -> None:
        self._partnered, self._opposed, self.partner_price, self.opponent_price = (
            [[0] * count for _ in range(count)] for _ in range(4)
        )
        self._partner_repeats = self._opponent_repeats = self._tablemate_repeats = 0

    @property
    def score(self) -> Score:
        return Score(self._partner_repeats, self._opponent_repeats, self._tablemate_repeats)

    def enter(self, tables: Iterable[Table]) -> None:
        self.post(*meetings(tables), 1)

    def withdraw(self, tables: Iterable[Table]) -> None:
        self.post(*meetings(tables), -1)

    def post(self, partners: Iterable[Pair], opponents: Iterable[Pair], change: int) -> None:
        """Add one meeting to each of these pairs, or with a `change` of -1 take one away."""
        self._partner_repeats += self._post(partners, self._partnered, self._opposed, change)
        self._opponent_repeats += self._post(opponents, self._opposed, self._partnered, change)

    def floor(self, tables: Iterable[Table]) -> Score:
        """No way of reseating the players of these tables could be entered with a lower score."""
        partners, opponents = meetings(tables)

        def fewest(pairs: list[Pair], met: Grid) -> int:
            return unavoidable_repeats(pairs, {p: row.count(0) - 1 for p, row in enumerate(met)})

        return Score(
            self._partner_repeats + fewest(partners, self._partnered),
            self._opponent_repeats + fewest(opponents, self._opposed),
            # Only strangers can partner for nothing.
            self._tablemate_repeats + fewest(partners + opponents, self.partner_price),
        )

    def _post(self, pairs: Iterable[Pair], role: Grid, other_role: Grid, change: int) -> int:
        partnered, opposed = self._partnered, self._opposed
        partner_price, opponent_price = self.partner_price, self.opponent_price
        repeats = tablemate_repeats = 0
        alone = int(change < 0)  # the count at which the meeting in hand is a pair's only one
        for a, b in pairs:
            if role[a][b] > alone:
                repeats += change
                tablemate_repeats += change
            elif other_role[a][b]:
                tablemate_repeats += change
            role[a][b] = role[b][a] = role[a][b] + change
            as_partners, as_opponents = _prices(partnered[a][b], opposed[a][b])
            partner_price[a][b] = partner_price[b][a] = as_partners
            opponent_price[a][b] = opponent_price[b][a] = as_opponents
        self._tablemate_repeats += tablemate_repeats
        return repeats


def meetings(tables: Iterable[Table]) -> tuple[list[Pair], list[Pair]]:
    """Return the pairs who are partners at these tables, and the pairs who are opponents."""
    partners, opponents = [], []
    for table in tables:
        partners += partners_at(table)
        opponents += opponents_at(table)
    return partners, opponents


@cache
def _prices(partnered: int, opposed: int) -> tuple[int, int]:
    def price(times: int, again: int) -> int:
        in_role = again + _FAMILIARITY * (times - 1) if times else 0
        return in_role + (_TABLEMATE_AGAIN if partnered or opposed else 0)

    return price(partnered, _PARTNER_AGAIN), price(opposed, _OPPONENT_AGAIN)
