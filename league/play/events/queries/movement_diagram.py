"""A movement drawn on a few tables: the coordinates of the picture, and where each table goes."""

from dataclasses import dataclass
from typing import NamedTuple

from league.pairing.movements import Movement
from scoring.wording import listed

_FEWEST_TABLES = 5
_HEADING_HEIGHT = 24
_ROW_HEIGHT = 42
_FIRST_CHAIR_X = 42
_CHAIR_WIDTH = 22
_ARROW_GAP = 7


class TableRow(NamedTuple):
    """A table's place in the picture, and the tables that its winners and its losers go to."""

    number: int
    y: int
    winners_to: str
    losers_to: str


class Arrow(NamedTuple):
    """One player of the middle table, on the way to the next round's table."""

    won: bool
    chair_x: int
    from_y: int
    to_y: int
    offset: int  # keeps the arrows of two who travel together apart


@dataclass(frozen=True, slots=True)
class Diagram:
    tables: list[TableRow]
    arrows: list[Arrow]
    middle: int
    height: int


def diagram_of(movement: Movement) -> Diagram:
    """Draw the movement on enough tables that no arrow from the middle one goes round the end."""
    count = max(_FEWEST_TABLES, 2 * max(map(abs, movement.steps)) + 1)
    middle = count // 2 + 1

    def destinations(number: int, steps: tuple[int, ...]) -> str:
        return listed(dict.fromkeys((number - 1 + step) % count + 1 for step in steps))

    tables = [
        TableRow(n, _y(n), destinations(n, movement.steps[:2]), destinations(n, movement.steps[2:]))
        for n in range(1, count + 1)
    ]
    # The arrows leave in the order of their destinations, so that none cross.
    order = sorted(range(4), key=movement.steps.__getitem__)
    arrows = [
        Arrow(
            won=chair < 2,
            chair_x=_FIRST_CHAIR_X + chair * _CHAIR_WIDTH,
            from_y=_y(middle),
            to_y=_y(middle + step),
            offset=(2 * order.index(chair) - 3) * _ARROW_GAP // 2,
        )
        for chair, step in enumerate(movement.steps)
    ]
    return Diagram(tables, arrows, middle, _HEADING_HEIGHT + count * _ROW_HEIGHT)


def _y(number: int) -> int:
    return _HEADING_HEIGHT + number * _ROW_HEIGHT - _ROW_HEIGHT // 2
