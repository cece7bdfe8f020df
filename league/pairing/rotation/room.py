"""One round under repair: players, and whole sides, trade places to lower its price.

The round is out of the ledger meanwhile. No pair meets twice in a round, so prices hold still,
and a trade can be priced exactly without being made.
"""

from collections.abc import Collection, Sequence
from random import Random

from league.pairing.rotation.ledger import Ledger
from league.pairing.seating import Side, Table

# A player's partners and opponents, and the price of meeting them. A plain tuple, for speed.
_Seat = tuple[list[int], list[int], int]

# A big room has a good trade among so many seats, or so many tables.
_MOST_OFFERS = 48
_MOST_VISITS = 16


class Room:
    """Tables of one shape. Those who are `pinned` may change sides, but not tables."""

    def __init__(
        self, tables: Sequence[Table], pinned: Collection[int], ledger: Ledger, chance: Random
    ) -> None:
        self.tables = list(tables)
        self.steps = 0  # trades priced so far
        self._pinned, self._chance = pinned, chance
        self._partner_price, self._opponent_price = ledger.partner_price, ledger.opponent_price
        self._table_of: dict[int, int] = {}
        self._seat_of: dict[int, _Seat] = {}
        for index, table in enumerate(tables):
            self._lay(index, table)

    def trade_players(self, heat: float) -> None:
        """Offer each player with a repeat their best trade. `heat` lets some bad ones through."""
        players = list(self._table_of)
        for player in self._window(players, len(players)):
            _, _, price = self._seat_of[player]
            if price:
                rise, other = self._best_trade(player, self._window(players, _MOST_OFFERS))
                if rise <= self._tolerance(heat):
                    self._exchange((player,), (other,))

    def trade_sides(self, heat: float) -> None:
        """The same for whole sides, which finds new opponents and keeps every partnership."""
        indexes = list(range(len(self.tables)))
        for index in indexes:
            if self._price(*self.tables[index]):
                rise, side, other = self._best_visit(index, self._window(indexes, _MOST_VISITS))
                if rise <= self._tolerance(heat):
                    self._exchange(side, other)

    def _best_trade(self, player: int, others: list[int]) -> tuple[float, int]:
        partner_price, opponent_price = self._partner_price, self._opponent_price
        seat_of = self._seat_of
        partners, opponents, paid = seat_of[player]
        as_partner, as_opponent = partner_price[player], opponent_price[player]
        to_replace = [partner_price[p] for p in partners] + [opponent_price[p] for p in opponents]
        barred = {player, *partners, *self._pinned}
        self.steps += len(others)

        least, best = float("inf"), player
        for other in opponents if player in self._pinned else others:
            if other in barred:
                continue
            their_partners, their_opponents, they_paid = seat_of[other]
            rise = -paid - they_paid
            for prices in to_replace:
                rise += prices[other]
            for mate in their_partners:
                rise += as_partner[mate]
            for mate in their_opponents:
                rise += as_opponent[mate]
            if other in opponents:  # they stay opponents, which both have just been let off
                rise += 2 * as_opponent[other]
            if rise < least:
                least, best = rise, other
        return least, best

    def _best_visit(self, index: int, others: list[int]) -> tuple[float, Side, Side]:
        mover, host = self.tables[index]
        if self._is_pinned(mover):
            mover, host = host, mover
        best: tuple[float, Side, Side] = float("inf"), mover, mover
        if self._is_pinned(mover):
            return best
        self.steps += 4 * len(others)

        paid = self._price(mover, host)
        for other in others:
            if other != index:
                one, two = self.tables[other]
                before = paid + self._price(one, two)
                for leaves, stays in (one, two), (two, one):
                    rise = self._price(mover, stays) + self._price(leaves, host) - before
                    if rise < best[0] and not self._is_pinned(leaves):
                        best = rise, mover, leaves
        return best

    def _price(self, side: Side, against: Side) -> int:
        total = 0
        for player in side:
            prices = self._opponent_price[player]
            for opponent in against:
                total += prices[opponent]
        return total

    def _is_pinned(self, side: Side) -> bool:
        return any(player in self._pinned for player in side)

    def _exchange(self, these: Side, those: Side) -> None:
        stand_in = dict(zip(these + those, those + these, strict=True))
        for index in {self._table_of[these[0]], self._table_of[those[0]]}:
            sides = [tuple([stand_in.get(p, p) for p in side]) for side in self.tables[index]]
            self._lay(index, tuple(sides))

    def _lay(self, index: int, table: Table) -> None:
        self.tables[index] = table
        self.steps += 16
        for side in table:
            opponents = [player for other in table if other is not side for player in other]
            for player in side:
                partners = [partner for partner in side if partner != player]
                price = 0
                for partner in partners:
                    price += self._partner_price[player][partner]
                for opponent in opponents:
                    price += self._opponent_price[player][opponent]
                self._table_of[player] = index
                self._seat_of[player] = partners, opponents, price

    def _window(self, items: list[int], size: int) -> list[int]:
        """Up to `size` items in a row, from a random start: far cheaper than a sample."""
        start = int(self._chance.random() * len(items))
        window = items[start : start + size]
        return window + items[: min(start, size - len(window))]

    def _tolerance(self, heat: float) -> float:
        """Roughly exponential. A logarithm could round differently from machine to machine."""
        halvings = 32 - self._chance.getrandbits(32).bit_length()
        return heat * (halvings + self._chance.random())
