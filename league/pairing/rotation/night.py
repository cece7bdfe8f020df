"""What is asked for: who is here, what has been played, and how the room is laid out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from league.pairing.rotation.rota import Rota
from league.pairing.seating import ImpossibleDraw, Seating


@dataclass(frozen=True, slots=True)
class Layout:
    """How many tables of each kind one round has, and how many players are left over."""

    full: int
    three_handed: int
    left_over: int


@dataclass(frozen=True, slots=True)
class LineUp:
    """One round's players, sorted by the kind of seat that they get."""

    at_full_tables: list[int]
    three_handed: list[int]
    sitting_out: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Night:
    """A request that can be met: making any other raises `ImpossibleDraw`."""

    players: Sequence[int]
    rounds: int
    played: Sequence[Seating]
    sit_out_first: frozenset[int]
    stationary: Mapping[int, int]
    side_size: int = 2
    three_handed: bool = False

    def __post_init__(self) -> None:
        if self.rounds < 0:
            raise ImpossibleDraw("The number of rounds cannot be negative.")
        if self.side_size not in (2, 3):
            raise ImpossibleDraw("A side has two players, or three at a six-handed table.")
        if len(set(self.players)) < len(self.players):
            raise ImpossibleDraw("A player is listed twice. Take one of the entries out.")
        if not self.sit_out_first.issubset(self.players):
            raise ImpossibleDraw("Someone chosen to sit out is not among the players here.")
        self._check_numbers()

    def _check_numbers(self) -> None:
        here, chosen = len(self.players), len(self.sit_out_first)
        fewest = 3 if self.three_handed else self.table_size
        if here < fewest:
            raise ImpossibleDraw(
                f"A table needs {fewest} players, and there {'is' if here == 1 else 'are'} "
                f"{here}. Add {fewest - here} more."
            )
        left = here - chosen
        if left < fewest:
            raise ImpossibleDraw(
                f"With {chosen} sitting out, too few are left for a table of {fewest}. "
                "Choose fewer to sit out."
            )
        if chosen > self.layout(here).left_over and (spare := self.layout(left).left_over):
            raise ImpossibleDraw(
                f"With {chosen} sitting out, the other {left} players do not fill whole tables. "
                f"Choose {spare} more to sit out, or choose fewer."
            )

    @property
    def table_size(self) -> int:
        return 2 * self.side_size

    @property
    def is_plain(self) -> bool:
        """Whether every round is as many tables of four as the players can fill."""
        layout = self.layout(len(self.players))
        no_extra_sit_outs = len(self.sit_out_first) <= layout.left_over
        return self.side_size == 2 and not layout.three_handed and no_extra_sit_outs

    def after(self, rounds: Sequence[Seating]) -> "Night":
        """What is left to draw, once these rounds come next."""
        return replace(
            self,
            rounds=self.rounds - len(rounds),
            played=[*self.played, *rounds],
            sit_out_first=frozenset() if rounds else self.sit_out_first,
        )

    def layout(self, count: int) -> Layout:
        """The tables that seat most of `count` players, with the fewest three-handed ones."""
        layouts = []
        for threes in range(min(3, count // 3) + 1 if self.three_handed else 1):
            full, left_over = divmod(count - 3 * threes, self.table_size)
            layouts.append(Layout(full, threes, left_over))
        return min(layouts, key=lambda layout: layout.left_over)

    def line_ups(self, chance: Random) -> Iterator[LineUp]:
        """Round by round, who sits out and who plays three-handed, each in turn."""
        sit_outs, threes = self._rotas()
        chosen = self.sit_out_first
        for _ in range(self.rounds):
            willing = [player for player in self.players if player not in chosen]
            layout = self.layout(len(willing))
            queue = sit_outs.queue(willing, chance)
            sitting_out = tuple(sorted([*chosen, *queue[: layout.left_over]]))

            queue = threes.queue(queue[layout.left_over :], chance)
            short_seats = 3 * layout.three_handed
            if short_seats:
                queue = self._stationary_to_their_kind_of_table(queue, layout)
            yield LineUp(queue[short_seats:], queue[:short_seats], sitting_out)

            sit_outs.record(self.players, sitting_out)
            threes.record(self.players, queue[:short_seats])
            chosen = frozenset()

    def _rotas(self) -> tuple[Rota, Rota]:
        sit_outs, threes = Rota(), Rota()
        for seating in self.played:
            present = seating.seated + seating.sitting_out
            short_tables = (table for table in seating.tables if len(table) == 3)
            sit_outs.record(present, seating.sitting_out)
            threes.record(present, [player for table in short_tables for player in chain(*table)])
        return sit_outs, threes

    def _stationary_to_their_kind_of_table(self, queue: list[int], layout: Layout) -> list[int]:
        def place(player: int) -> int:
            home = self.stationary.get(player, 0)
            if 0 < home <= layout.full:
                return 1
            return -1 if 0 < home - layout.full <= layout.three_handed else 0

        return sorted(queue, key=place)
