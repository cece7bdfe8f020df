"""A movement as data: how many tables each of a table's four players moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from scoring.errors import InvalidSettings
from scoring.settings import Compound
from scoring.wording import counted, listed, spelt

MAX_STEP = 9
_SIDES = ("winners", "losers")
_SEATS = ("North", "south", "east", "west")


@dataclass(frozen=True, slots=True)
class Movement(Compound):
    """The tables that each player moves up by: the two winners, and then the two losers.

    Without `by_result`, the steps are those of north, south, east and west, whoever won. Every
    table sends and receives one player for each step, so any four steps seat a room of any size.
    """

    steps: tuple[int, ...]
    by_result: bool = True

    @classmethod
    def from_json(cls, value: Any) -> Self:
        if not isinstance(value, Mapping) or value.keys() - set(_SIDES):
            raise InvalidSettings(
                "A movement has “winners” and “losers”, and nothing else. "
                "Each lists how many tables the two of them move, like [1, -1].",
                "movement",
            )
        return cls(tuple(step for side in _SIDES for step in _checked(side, value.get(side, []))))

    def as_json(self) -> dict[str, list[int]]:
        return {"winners": list(self.steps[:2]), "losers": list(self.steps[2:])}

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        step = {"type": "integer", "minimum": -MAX_STEP, "maximum": MAX_STEP}
        two = {"type": "array", "items": step, "minItems": 2, "maxItems": 2}
        properties = {side: dict(two) for side in _SIDES}
        return {"type": "object", "properties": properties, "required": list(_SIDES)}

    @property
    def keeps_tables_together(self) -> bool:
        """Whether the same four would play each other all night."""
        return len(set(self.steps)) == 1

    @property
    def sentences(self) -> list[str]:
        """Return the rule as players read it. The first item says where everyone goes."""
        ring = "Up from the last table is table 1."
        if not self.by_result:
            seats = zip(_SEATS, self.steps, strict=True)
            return [f"{listed(f'{seat} {_goes(step)}' for seat, step in seats)}.", ring]
        winners, losers = self.steps[:2], self.steps[2:]
        said = [
            f"{_side_goes('winner', *winners)} {_side_goes('loser', *losers)}",
            f"Everyone changes partner. {ring}",
            "After a drawn game, lots decide which side moves as the winners.",
        ]
        if len(set(winners)) > 1 or len(set(losers)) > 1:
            said.append("The next round’s seating says which of two partners goes where.")
        return said


def direction(step: int) -> str:
    """Return a step that is not zero in words, like “up two tables”."""
    tables = "a table" if abs(step) == 1 else f"{spelt(abs(step))} tables"
    return f"{'up' if step > 0 else 'down'} {tables}"


def _goes(step: int) -> str:
    return f"goes {direction(step)}" if step else "stays"


def _side_goes(noun: str, one: int, other: int) -> str:
    if one != other:
        return f"One {noun} {_goes(one)}, and the other {_goes(other)}."
    return f"The {noun}s go {direction(one)}." if one else f"The {noun}s stay."


def _checked(side: str, steps: Any) -> list[int]:
    """Return one side's two steps, or say why they cannot seat everyone."""
    if not isinstance(steps, list | tuple):
        raise InvalidSettings(f"List a move for each of the two {side}, like [1, -1].", "movement")
    if len(steps) != 2:
        result = "someone would have no seat" if len(steps) < 2 else "a table would be overfull"
        raise InvalidSettings(
            f"This movement cannot seat everyone. A table has two {side}, and it has "
            f"{counted(len(steps), 'move')} for them, so {result}.",
            "movement",
        )
    if not all(type(step) is int and abs(step) <= MAX_STEP for step in steps):
        raise InvalidSettings(
            f"The {side} must each move a whole number of tables, from -{MAX_STEP} to {MAX_STEP}.",
            "movement",
        )
    return list(steps)


WINNERS_MOVE = Movement((1, 1, 0, 0))
WINNERS_STAY = Movement((0, 0, 1, 1))
UP_AND_DOWN = Movement((1, -1, 0, 0))
SEAT_STEPS = Movement((0, -1, 1, 2), by_result=False)
FEDERATION_STEPS = Movement((0, 1, 2, -2), by_result=False)
