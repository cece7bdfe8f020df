"""Seeding those who qualified from groups, so that group mates do not meet again at once."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from league.pairing.brackets.layout import seed_order


def kept_apart(groups: Sequence[str]) -> list[int]:
    """Return each qualifier's seed, given their groups with the winners first, then the runners-up.

    Seeds move only among those who finished in the same place, and only where that parts mates.
    """
    depth = (len(groups) - 1).bit_length()
    line = {seed: index for index, seed in enumerate(seed_order(depth))}
    tiers: defaultdict[int, list[int]] = defaultdict(list)
    above: Counter[str] = Counter()
    for index, group in enumerate(groups):
        tiers[above[group]].append(index)
        above[group] += 1

    def nearness(one: int, other: int) -> int:
        """One meeting in a round outweighs any number in later ones."""
        return int(len(groups) ** (2 * (depth - (line[one] ^ line[other]).bit_length())))

    seeds = list(range(1, len(groups) + 1))
    placed: defaultdict[str, list[int]] = defaultdict(list)
    for tier in tiers.values():
        cost = {
            (who, seeds[other]): sum(nearness(seeds[other], mate) for mate in placed[groups[who]])
            for who in tier
            for other in tier
        }
        _swap_while_it_helps(tier, seeds, cost)
        for who in tier:
            placed[groups[who]].append(seeds[who])
    return seeds


def _swap_while_it_helps(
    tier: Sequence[int], seeds: list[int], cost: Mapping[tuple[int, int], int]
) -> None:
    helped = True
    while helped:
        helped = False
        for a, b in combinations(tier, 2):
            if cost[a, seeds[b]] + cost[b, seeds[a]] < cost[a, seeds[a]] + cost[b, seeds[b]]:
                seeds[a], seeds[b], helped = seeds[b], seeds[a], True
