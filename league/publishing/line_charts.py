"""Line charts, laid out here and drawn by `game_markup`, with their figures beside them as a table.

No name is drawn, as a drawing cannot wrap one. A key gives each name its line's colour and mark.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import log
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from league.play.games.queries.game_sheet import GameSheet
from league.play.standings.queries.standings import Ledger
from scoring.standings.rating_values import Rating

WIDTH, HEIGHT = 360, 260
TOP, BOTTOM, RIGHT = 16, 52, 30
DIGIT_WIDTH = 10
# Each is drawn from its centre: a disc, a square, a triangle, a diamond, a wedge and a cross.
MARKS = (
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-6l6 10.5h-12z",
    "m0-6l6 6l-6 6l-6-6z",
    "m0 6l6-10.5h-12z",
    "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
)
RACE_LEADERS = len(MARKS)
MOST_STEPS = 40
MOST_MARKED_STEPS = 12
APART = 9, 3  # across and down, between lines that would hide each other
_PLACES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True, slots=True)
class Picture:
    """A line chart.

    `series` are named lines over `steps`. `margins` put a band around the first of them.
    """

    title: str
    step_name: str
    steps: Sequence[str]
    series: Sequence[tuple[str, Sequence[int]]]
    best_is_lowest: bool = False
    margins: Sequence[int] = ()

    @property
    def key(self) -> list[tuple[str, str, str]]:
        """Return each line's name, mark and last value. A line by itself needs no key."""
        lines = zip(self.series, MARKS, strict=False) if len(self.series) > 1 else ()
        return [(name, mark, self._label(values[-1])) for (name, values), mark in lines]

    @property
    def figures(self) -> list[tuple[str, list[str]]]:
        """Return each line's name and values, for the table beside the chart."""
        spread = [f" ± {margin}" for margin in self.margins] or [""] * len(self.steps)
        return [
            (name, [f"{value}{margin}" for value, margin in zip(values, spread, strict=True)])
            for name, values in self.series
        ]

    @property
    def drawing(self) -> dict[str, Any]:
        """Return the coordinates from which the SVG is drawn."""
        lines = [values for _, values in self.series]
        edges = [
            [v + way * m for v, m in zip(lines[0], self.margins, strict=False)] for way in (1, -1)
        ]
        everything = [value for values in (*edges, *lines) for value in values]
        low, high = min(everything), max(max(everything), min(everything) + 1)
        scale, down = _axis(low, high, of_places=self.best_is_lowest)
        left, right = 30 + DIGIT_WIDTH * max(len(str(high)), len(str(low))), WIDTH - RIGHT

        def x(step: int) -> int:
            return round(left + (right - left) * step / max(len(self.steps) - 1, 1))

        def y(value: int) -> int:
            share = (scale(value) - scale(low)) / (scale(high) - scale(low))
            share = share if self.best_is_lowest else 1 - share
            return round(TOP + (HEIGHT - TOP - BOTTOM) * share)

        def spot(line: int, step: int) -> str:
            level = [n for n, values in enumerate(lines) if values[step] == lines[line][step]]
            across, lower = (
                round(gap * (level.index(line) - (len(level) - 1) / 2)) for gap in APART
            )
            return f"{x(step) + across},{y(lines[line][step]) + lower}"

        def drawn(line: int) -> dict[str, str]:
            spots = [spot(line, step) for step in range(len(self.steps))]
            marked = spots if len(spots) <= MOST_MARKED_STEPS else spots[-1:]
            return {
                "points": " ".join(spots),
                "marks": "".join(f"M{at}{MARKS[line]}" for at in marked),
            }

        upper, lower = ([f"{x(n)},{y(value)}" for n, value in enumerate(edge)] for edge in edges)
        most_ticks = max(2, (right - left) // (14 + DIGIT_WIDTH * max(map(len, self.steps))))
        return {
            "size": f"0 0 {WIDTH} {HEIGHT}",
            "left": left,
            "right": right,
            "middle": (left + right) // 2,
            "foot": HEIGHT - 6,
            "across": [(x(n), self.steps[n]) for n in _ticks(0, len(self.steps) - 1, most_ticks)],
            "down": [(y(value), value) for value in down],
            "band": " ".join(upper + lower[::-1]),
            "lines": [drawn(line) for line in range(len(lines))],
        }

    def _label(self, value: int) -> str:
        return str(ordinal(value) if self.best_is_lowest else value)


def race(ledger: Ledger) -> list[Picture]:
    """Chart the leaders' places after each round that has results, for each group."""
    numbers = [number for number, record in ledger.records.items() if record.results]
    numbers = numbers[:: -(len(numbers) // MOST_STEPS + 1)][::-1]
    tables = [ledger.rows(after=number) for number in numbers]
    if len(tables) < 2:
        return []
    pictures = []
    for group, last in tables[-1].items():
        places = [{row.tally.entrant: row.rank for row in table[group]} for table in tables]
        series = [
            (ledger.entrants[pk].name, [place[pk] for place in places])
            for pk in (row.tally.entrant for row in last[:RACE_LEADERS])
        ]
        step = ledger.event.kind.round_noun
        title = f"The leaders’ places after each {step.lower()}" + (group and f", {group}")
        pictures.append(Picture(title, step, list(map(str, numbers)), series, best_is_lowest=True))
    return pictures


def running_score(sheet: GameSheet) -> Picture | None:
    """Chart a game's score after each hand, if it has at least two."""
    if not sheet.hands_count or len(sheet.played.hands) < 2:
        return None
    scores = [sheet.game.start or [0] * len(sheet.sides), *(h.score for h in sheet.played.hands)]
    series = [(name, [score[side] for score in scores]) for side, name in enumerate(sheet.sides)]
    return Picture("The score after each hand", "Hand", list(map(str, range(len(scores)))), series)


def rating_over_time(ratings: Sequence[Rating]) -> Picture | None:
    if len(ratings) < 2:
        return None
    return Picture(
        "How the rating has moved. The band shows how far out it may be",
        "Games",
        [str(rating.games) for rating in ratings],
        [("Rating", [rating.shown for rating in ratings])],
        margins=[rating.margin for rating in ratings],
    )


def _axis(low: int, high: int, *, of_places: bool) -> tuple[Callable[[int], float], Sequence[int]]:
    """Return the vertical scale and its ticks.

    In a large field the top places get most room, or one bad start would squash the finish.
    """
    if of_places and high > 10:
        return log, [place for place in _PLACES if low <= place <= high]
    return float, _ticks(low, high, 10 if of_places else 7)


def _ticks(low: int, high: int, most: int) -> range:
    step = next(
        s for n in range(9) for s in (10**n, 2 * 10**n, 5 * 10**n) if (high - low) / s < most
    )
    return range(-(-low // step) * step, high + 1, step)
