"""Cutting one section of a bracket into trees that each fit a page."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from league.pairing.brackets.values import Tie


class Column(NamedTuple):
    """A round's places from the top, None where there is a bye.

    Each `joins` of them lead to one place in the next column. In the last column that is 0.
    """

    title: str
    places: list[Tie | None]
    joins: int


Tree = list[Column]
# Sooner than be cut into trees of fewer rows than this, a bracket shows fewer rounds across.
FEW_ROWS = 8


def trees(ties: Sequence[Tie], rows: Mapping[int, int]) -> list[Tree]:
    """Cut a section into trees that each fit a page.

    Earliest rounds first. `rows` has how many fit down a page, by the rounds across it.
    """
    left = [list(own) for _, own in groupby(ties, lambda tie: tie.round)]
    found = []
    while left:
        across = max((count for count in rows if _suits(left, count, rows[count])), default=2)
        (*earlier, last), left = left[:across], left[across:]
        together = max(rows[len(earlier) + 1] // _height([*earlier, last]), 1)
        found += [_tree(earlier, last[at : at + together]) for at in range(0, len(last), together)]
    return found


def _suits(left: Sequence[Sequence[Tie]], across: int, rows: int) -> bool:
    """Return whether a cut suits: not one round alone, nor so many that the last is left alone."""
    if not 1 < across <= len(left) or across == len(left) - 1:
        return False
    return _height(left[:across]) <= rows and (rows >= FEW_ROWS or across == len(left))


def _height(rounds: Sequence[Sequence[Tie]]) -> int:
    """Return the most rows that lead to one tie of the last round."""
    return max(len(_tree(rounds[:-1], [tie])[0].places) for tie in rounds[-1])


def _tree(earlier: Sequence[Sequence[Tie]], last: Sequence[Tie]) -> Tree:
    tree = [Column(last[0].title, list(last), 0)]
    for ties in reversed(earlier):
        by_key: dict[str | None, Tie] = {tie.key: tie for tie in ties}
        feeders = [
            (by_key.get(tie.follows[0]), by_key.get(tie.follows[1])) if tie else (None, None)
            for tie in tree[0].places
        ]
        if any(one and other for one, other in feeders):
            tree.insert(0, Column(ties[0].title, [tie for both in feeders for tie in both], 2))
        elif any(one or other for one, other in feeders):
            tree.insert(0, Column(ties[0].title, [one or other for one, other in feeders], 1))
    return tree
