"""The one ranking engine: split tied groups rule by rule, and remember what split them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from scoring.standings.criteria import Criterion, Tallies
from scoring.standings.results import E, Figure
from scoring.standings.tally import Tally


@dataclass(slots=True)  # not frozen, which would double the time that ranking takes
class Row(Generic[E]):
    """A place in the table. `ahead_on` is the tie-break that puts it above the next row."""

    rank: int
    level: bool
    ahead_on: Criterion | None
    tally: Tally[E]


def rank(tallies: Sequence[Tally[E]], order: Sequence[Criterion]) -> list[Row[E]]:
    """Rank by each rule in turn. Those who stay level share a rank, in the order given."""
    everyone = {own.entrant: own for own in tallies}
    rows: list[Row[E]] = []
    for group, parted_by in _split(list(tallies), order, everyone, None):
        place, level = len(rows) + 1, len(group) > 1
        tie_break = None if parted_by in order[:1] else parted_by
        for own in group:
            rows.append(Row(place, level, tie_break if own is group[-1] else None, own))
    return rows


def _split(
    group: list[Tally[E]], order: Sequence[Criterion], everyone: Tallies, below: Criterion | None
) -> Iterator[tuple[list[Tally[E]], Criterion | None]]:
    """Yield each level group, best first, with the rule that parts it from the next."""
    if len(group) < 2 or not order:
        yield group, below
        return
    criterion, tied = order[0], {own.entrant: own for own in group}
    parts: defaultdict[Figure, list[Tally[E]]] = defaultdict(list)
    for own in group:
        parts[criterion.measure(own, tied, everyone)].append(own)
    lowest = min(parts)
    for figure in sorted(parts, reverse=True):
        yield from _split(
            parts[figure], order[1:], everyone, below if figure == lowest else criterion
        )
