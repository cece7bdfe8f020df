"""Packing games into rounds so that nobody plays twice in one: colouring the edges of a graph.

The search never loses ground. Each step places a game, or trades one for another, and between steps
a Kempe chain is flipped: a run of games that alternate between two rounds, and can swap them.
"""

from collections.abc import Collection
from random import Random

Pair = tuple[int, int]

# A small, tight timetable is sooner solved by starting again than by going on.
ATTEMPTS = 10
STEPS_PER_GAME = 12


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def pack(
    games: Collection[Pair], *, rounds: int, wanted: int, random: Random
) -> list[list[Pair]] | None:
    """Return any `wanted` of the games, in this many rounds, or None if the search finds no way."""
    for _ in range(ATTEMPTS):
        timetable = _Timetable(games, rounds, random)
        for _ in range(STEPS_PER_GAME * wanted):
            timetable.step()
            if timetable.placed == wanted:
                return timetable.rounds()
    return None


class _Timetable:
    def __init__(self, games: Collection[Pair], rounds: int, random: Random) -> None:
        self.random = random
        self.placed = 0
        self.opponents: list[dict[int, int]] = [{} for _ in range(rounds)]
        self.owed: dict[int, list[int]] = {}
        for one, other in sorted(games):
            self.owed.setdefault(one, []).append(other)
            self.owed.setdefault(other, []).append(one)
        self.free = {entrant: list(range(rounds)) for entrant in self.owed}

    def rounds(self) -> list[list[Pair]]:
        return [sorted({pair(*game) for game in sitting.items()}) for sitting in self.opponents]

    def step(self) -> None:
        """Give one more game to someone with a free round, at another's expense if need be."""
        waiting = [entrant for entrant, owed in self.owed.items() if owed and self.free[entrant]]
        if not waiting:
            return
        one = self.random.choice(waiting)
        sitting = self.random.choice(self.free[one])
        available = [other for other in self.owed[one] if self.free[other]]
        # Always taking someone available can circle for ever among the same few games.
        keen = available and self.random.random() < 0.8
        other = self.random.choice(available if keen else self.owed[one])
        if self.free[other] and sitting not in self.free[other]:
            self._flip(other, sitting, self.random.choice(self.free[other]))
        self._seat(one, other, sitting)

    def _seat(self, one: int, other: int, sitting: int) -> None:
        """Place a game where at most one of its two is busy, displacing the game in the way."""
        busy = one if one in self.opponents[sitting] else other
        displaced = self.opponents[sitting].get(busy)
        if displaced is not None:
            self._remove(busy, displaced, sitting)
        self._add(one, other, sitting)
        if displaced is not None:
            # Move the gap to another round, where it may be easier to fill.
            self._flip(displaced, self.random.randrange(len(self.opponents)), sitting)

    def _flip(self, entrant: int, busy: int, free: int) -> None:
        """Swap two rounds along the chain of games that starts with this entrant's in `busy`."""
        chain = []
        while entrant in self.opponents[busy]:
            opponent = self.opponents[busy][entrant]
            self._remove(entrant, opponent, busy)
            chain.append((entrant, opponent, free))
            entrant, busy, free = opponent, free, busy
        for game in chain:
            self._add(*game)

    def _add(self, one: int, other: int, sitting: int) -> None:
        for entrant, opponent in ((one, other), (other, one)):
            self.opponents[sitting][entrant] = opponent
            self.owed[entrant].remove(opponent)
            self.free[entrant].remove(sitting)
        self.placed += 1

    def _remove(self, one: int, other: int, sitting: int) -> None:
        for entrant, opponent in ((one, other), (other, one)):
            del self.opponents[sitting][entrant]
            self.owed[entrant].append(opponent)
            self.free[entrant].append(sitting)
        self.placed -= 1
