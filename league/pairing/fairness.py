"""How fair a draw is, in figures and in one sentence.

A *repeat* is a meeting beyond a pair's first. *Tablemates* share a table in any role.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

from league.pairing.seating import Seating, Table

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Repeats:
    """The repeats in one role, and the number of different pairs that they fall on.

    No draw that gives everyone the same games goes below `bound`, though none may reach it.
    """

    count: int
    bound: int
    pairs: int


@dataclass(frozen=True, slots=True)
class Fairness:
    partners: Repeats
    opponents: Repeats
    tablemates: Repeats
    least_sit_outs: int
    most_sit_outs: int
    has_partners: bool

    @property
    def sentence(self) -> str:
        """What a volunteer needs to know about the draw."""
        sentence = "; ".join(self._clauses())
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _clauses(self) -> Iterator[str]:
        if not self.has_partners:
            yield _tell(self.opponents, "nobody meets the same opponent twice", "opponents")
        elif not self.tablemates.count:
            yield "no two players share a table twice"
        else:
            yield _tell(self.partners, "nobody partners twice", "partners")
            yield _tell(self.opponents, "nobody meets the same opponent twice", "opponents")

        if self.least_sit_outs < self.most_sit_outs:
            yield f"nobody sits out more than {_times(self.most_sit_outs)}"
        elif self.most_sit_outs:
            yield f"everyone sits out {_times(self.most_sit_outs)}"


def fairness(rounds: Sequence[Seating]) -> Fairness:
    """Measure these rounds. A round that someone missed is not a sit-out."""
    tables = [table for seating in rounds for table in seating.tables]
    company = _company(rounds)
    sat_out = Counter(entrant for seating in rounds for entrant in seating.sitting_out)

    def repeats(pairs_at: Callable[[Table], Iterable[Pair]]) -> Repeats:
        return _repeats([pair for table in tables for pair in pairs_at(table)], company)

    return Fairness(
        partners=repeats(partners_at),
        opponents=repeats(opponents_at),
        tablemates=repeats(tablemates_at),
        least_sit_outs=min((sat_out[entrant] for entrant in company), default=0),
        most_sit_outs=max(sat_out.values(), default=0),
        has_partners=any(len(side) > 1 for table in tables for side in table),
    )


def partners_at(table: Table) -> list[Pair]:
    return [pair for side in table for pair in combinations(side, 2)]


def opponents_at(table: Table) -> list[Pair]:
    return [pair for sides in combinations(table, 2) for pair in product(*sides)]


def tablemates_at(table: Table) -> list[Pair]:
    return list(combinations(chain(*table), 2))


def unavoidable_repeats(meetings: Iterable[Pair], strangers: Mapping[int, int]) -> int:
    """Return a floor under the repeats, when each entrant has only so many `strangers` to meet."""
    surplus = Counter(chain.from_iterable(meetings)) - Counter(strangers)
    return (surplus.total() + 1) // 2


def _repeats(meetings: Sequence[Pair], company: Mapping[int, int]) -> Repeats:
    met = Counter(map(frozenset, meetings))
    return Repeats(
        count=len(meetings) - len(met),
        bound=unavoidable_repeats(meetings, company),
        pairs=sum(times > 1 for times in met.values()),
    )


def _company(rounds: Sequence[Seating]) -> dict[int, int]:
    """Count, for each entrant, how many others were ever in the room at the same time."""
    rooms = {frozenset(seating.seated + seating.sitting_out) for seating in rounds}
    stays: defaultdict[int, tuple[frozenset[int], ...]] = defaultdict(tuple)
    for room in rooms:
        for entrant in room:
            stays[entrant] += (room,)
    others = {stay: len(frozenset().union(*stay)) - 1 for stay in set(stays.values())}
    return {entrant: others[stay] for entrant, stay in stays.items()}


def _tell(repeats: Repeats, none: str, role: str) -> str:
    if not repeats.count:
        return none

    if repeats.count == 1:
        fact = f"1 pair meets again as {role}"
    elif repeats.count == repeats.pairs:
        fact = f"{repeats.count:,} pairs meet again as {role}"
    else:
        fact = f"there are {repeats.count:,} repeat meetings of {role}"

    if repeats.count == repeats.bound:
        return f"{fact}, which is the fewest possible"
    if repeats.bound:
        return f"{fact}, and no draw could have fewer than {repeats.bound:,}"
    return fact


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
