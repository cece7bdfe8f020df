"""What each possible game would cost the draw."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random

from league.pairing.round_robin.packing import Pair, pair
from league.pairing.round_robin.schedule import meetings
from league.pairing.seating import Seating

LOTS = 2**24


class Field:
    """Those present, numbered from 0 by score and then by rank.

    An odd field gains a phantom, numbered last. To meet the phantom is to have the bye.
    """

    def __init__(
        self,
        ranked: Sequence[int],
        scores: Mapping[int, int],
        played: Sequence[Seating],
        sit_out_first: Collection[int],
    ) -> None:
        self.entrants = sorted(ranked, key=lambda entrant: -scores.get(entrant, 0))
        self.phantom = len(ranked)
        self.size = len(ranked) + len(ranked) % 2
        self._scores = [scores.get(entrant, 0) for entrant in self.entrants]
        numbers = {entrant: number for number, entrant in enumerate(self.entrants)}
        self.meetings = Counter(
            {
                pair(numbers[one], numbers[other]): times
                for (one, other), times in meetings(played).items()
                if one in numbers and other in numbers
            }
        )
        queue = bye_queue(ranked, played, sit_out_first)
        self._byes = {(numbers[entrant], self.phantom): turn for turn, entrant in enumerate(queue)}

    def games(self, reach: int) -> Iterator[Pair]:
        """The permitted byes, and every game between entrants at most `reach` places apart."""
        for one in range(self.phantom):
            for other in range(one + 1, min(one + reach + 1, self.phantom)):
                yield one, other
        yield from self._byes

    def costs(self, reach: int, random: Random) -> dict[Pair, int]:
        """One figure for each game, in which a fault outweighs any amount of all lesser faults.

        From the worst: a rematch, a bye out of turn, a gap in score, a gap in rank. Squares make
        two small faults cheaper than one large. Lots settle what is left, so that the draw depends
        on the seed and not on how a library breaks ties.
        """
        tables = self.size // 2
        rank_gap = LOTS * tables
        score_gap = rank_gap * (tables * self.size**2 + 1)
        bye_turn = score_gap * (tables * (self._scores[0] - self._scores[-1]) ** 2 + 1)
        rematch = bye_turn * self.size

        def cost(one: int, other: int) -> int:
            if other == self.phantom:
                return bye_turn * self._byes[one, other]
            return (
                rematch * self.meetings[one, other] ** 2
                + score_gap * (self._scores[one] - self._scores[other]) ** 2
                + rank_gap * (other - one) ** 2
            )

        return {game: cost(*game) + random.randrange(LOTS) for game in self.games(reach)}

    def least_played(self) -> set[Pair]:
        """The permitted byes, and the games that have been played no more often than any other."""
        games = [game for game in self.games(self.size) if game not in self._byes]
        fewest = min(self.meetings[game] for game in games)
        return {game for game in games if self.meetings[game] == fewest} | self._byes.keys()

    def most_ruled_out(self) -> int:
        """The most opponents, the phantom included, that any one of the field has used up."""
        met = Counter(number for game in self.meetings for number in game)
        if not self._byes:
            return max(met.values(), default=0)
        return max(max(met.values(), default=0) + 1, self.phantom - len(self._byes))


def bye_queue(
    ranked: Sequence[int], played: Sequence[Seating], sit_out_first: Collection[int]
) -> list[int]:
    """Return who may have the bye, in turn: of those with fewest, any who asked, then from the
    bottom.
    """
    if len(ranked) % 2 == 0:
        return []
    byes = Counter(entrant for seating in played for entrant in seating.sitting_out)
    fewest = min(byes[entrant] for entrant in ranked)
    due = [entrant for entrant in reversed(ranked) if byes[entrant] == fewest]
    return sorted(due, key=lambda entrant: entrant not in sit_out_first)
