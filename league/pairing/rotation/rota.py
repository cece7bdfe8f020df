"""Taking turns at what nobody wants: sitting out, or a three-handed table."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random


class Rota:
    """Whose turn is next. Players who are here throughout stay within one turn of each other."""

    def __init__(self) -> None:
        self._turns: Counter[int] = Counter()
        self._present: set[int] = set()
        self._latest: set[int] = set()

    def record(self, present: Collection[int], taken_by: Collection[int]) -> None:
        """Note one round: who was there, and who took a turn."""
        # Latecomers join level with the others, so that they have no turns to catch up on.
        level = min((self._turns[p] for p in present if p in self._present), default=0)
        for player in set(present) - self._present:
            self._turns[player] = max(self._turns[player], level)
        self._turns.update(taken_by)
        self._present, self._latest = set(present), set(taken_by)

    def queue(self, players: Sequence[int], chance: Random) -> list[int]:
        """The players, most due first. Someone who has just arrived comes last."""

        def place(player: int) -> tuple[bool, int, bool, float]:
            just_arrived = player not in self._present
            return just_arrived, self._turns[player], player in self._latest, chance.random()

        return sorted(players, key=place)
