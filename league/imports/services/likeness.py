"""Whether two sets of scores are one night's, or are alike only by chance."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

# Each score, by who made it and when.
Scores = Mapping[Hashable, int]
# Chance gives a likeness less often than this before it is taken as certain.
RARELY = 1 / 1000


@dataclass(frozen=True, slots=True)
class Likeness:
    """How many of a night's stored scores a file repeats.

    `chance` is the share that any other night would repeat. It is high in games to 10, where half
    of all the scores are 10.
    """

    equal: int
    stored: int
    chance: float

    @property
    def share(self) -> float:
        return self.equal / self.stored if self.stored else 0

    @property
    def beyond_chance(self) -> float:
        """Cohen's kappa: 0 if as many are equal as chance would give, and 1 if all are."""
        if self.equal < 2 or self.chance == 1:
            return 0
        return (self.share - self.chance) / (1 - self.chance)

    @property
    def is_certain(self) -> bool:
        """Whether it is the same night beyond doubt, which takes more than a few games."""
        if self.beyond_chance <= 1 / 2:
            return False
        # The Chernoff bound on a binomial tail. Partners score alike, so two scores are one trial.
        outcomes = (self.share, self.chance), (1 - self.share, 1 - self.chance)
        divergence = sum(seen * math.log(seen / usual) for seen, usual in outcomes if seen)
        return math.exp(-divergence * self.stored / 2) < RARELY

    @property
    def is_likely(self) -> bool:
        return self.is_certain or (self.share >= 3 / 4 and self.beyond_chance > 1 / 2)

    @property
    def is_possible(self) -> bool:
        return self.beyond_chance > 1 / 3


def likeness(stored: Scores, written: Scores) -> Likeness:
    """Compare a night's stored scores with a file's. Scores that the file adds do not count."""
    equal = sum(written.get(key) == score for key, score in stored.items())
    in_file = Counter(written.values())
    equal_pairs = sum(in_file[score] for score in stored.values())
    return Likeness(equal, len(stored), equal_pairs / (len(stored) * len(written) or 1))
