"""What goes into a bracket, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Decision:
    """Who met in a tie, in either order, and who won. No winner is a double forfeit."""

    entrants: tuple[int, int]
    winner: int | None

    def __post_init__(self) -> None:
        if self.winner not in (*self.entrants, None):
            raise ValueError("The winner of a tie must be one of its two entrants.")


@dataclass(frozen=True, slots=True)
class Side:
    """Half a tie: an entrant, words for one still to come, or empty if nobody ever will."""

    entrant: int | None = None
    empty: bool = False
    source: str = ""


@dataclass(frozen=True, slots=True)
class Tie:
    """`round` is the sitting in which it is played. A bye decides itself once its entrant comes.

    `number` is the match's, which no result changes. A bye that the seeding gives has none.
    `follows` has, for each side, the key of the tie that it must win to be here, if there is one.
    """

    key: str
    round: int
    section: str
    title: str
    sides: tuple[Side, Side]
    winner: int | None
    decided: bool
    is_bye: bool
    number: int | None
    follows: tuple[str | None, str | None]

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(side.entrant for side in self.sides if side.entrant is not None)


@dataclass(frozen=True, slots=True)
class Bracket:
    """A knockout as it stands.

    `ties` are in order of play, and `rounds` is the most sittings that they can take. `places` is
    higher for going further: those still in share the top figure. `drawn` has the keys of the ties
    that are in a round already.
    """

    ties: tuple[Tie, ...]
    rounds: int
    places: Mapping[int, int]
    drawn: frozenset[str] = frozenset()

    @property
    def ready(self) -> tuple[Tie, ...]:
        return tuple(tie for tie in self.ties if len(tie.entrants) == 2 and not tie.decided)

    @property
    def sittings(self) -> list[int]:
        """The `round` of the ties in round 1, round 2 and so on. One of byes alone is no round."""
        return sorted({tie.round for tie in self.ties if tie.number})

    @property
    def over(self) -> bool:
        return all(tie.decided for tie in self.ties)

    @property
    def champion(self) -> int | None:
        """Nobody until it is over, nor then if the last two both forfeited."""
        return self.ties[-1].winner if self.over else None
