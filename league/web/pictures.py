"""Line charts, laid out here and drawn by a template, with their figures beside them as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from league.queries.games import GameSheet
from league.queries.standings import Ledger
from scoring.standings.ratings import Rating

WIDTH, HEIGHT = 360, 230
TOP, BOTTOM = 12, 24
LINE_HEIGHT = 15
LONGEST_LABEL = 13
RACE_LEADERS = 6
MOST_STEPS = 40


@dataclass(frozen=True, slots=True)
class Picture:
    """`series` are named lines over `steps`. `margins` put a band around the first of them."""

    title: str
    step_name: str
    steps: Sequence[str]
    series: Sequence[tuple[str, Sequence[int]]]
    best_is_lowest: bool = False
    margins: Sequence[int] = ()

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        spread = [f" ± {margin}" for margin in self.margins] or [""] * len(self.steps)
        return [
            (step, [f"{values[index]}{spread[index]}" for _, values in self.series])
            for index, step in enumerate(self.steps)
        ]

    @property
    def drawing(self) -> dict[str, Any]:
        first = self.series[0][1]
        edges = [
            [v + way * m for v, m in zip(first, self.margins, strict=False)] for way in (1, -1)
        ]
        everything = [
            value for values in (*edges, *(v for _, v in self.series)) for value in values
        ]
        low, high = min(everything), max(max(everything), min(everything) + 1)
        left, right = (
            10 + 8 * max(len(str(high)), len(str(low))),
            WIDTH - (104 if len(self.series) > 1 else 20),
        )

        def x(index: int) -> int:
            return round(left + (right - left) * index / max(len(self.steps) - 1, 1))

        def y(value: int) -> int:
            share = (value - low if self.best_is_lowest else high - value) / (high - low)
            return round(TOP + (HEIGHT - TOP - BOTTOM) * share)

        def points(values: Sequence[int]) -> list[str]:
            return [f"{x(index)},{y(value)}" for index, value in enumerate(values)]

        labels = _spread_out([y(values[-1]) for _, values in self.series])
        most_ticks = max(2, (right - left) // (12 + 8 * max(map(len, self.steps))))
        return {
            "size": f"0 0 {WIDTH} {HEIGHT}",
            "left": left,
            "right": right,
            "foot": HEIGHT - 4,
            "across": [(x(i), self.steps[i]) for i in _ticks(0, len(self.steps) - 1, most_ticks)],
            "down": [(y(value), value) for value in _ticks(low, high, 8)],
            "band": " ".join(points(edges[0]) + points(edges[1])[::-1]),
            "lines": [
                {"points": " ".join(points(values)), "name": _cut(name), "label_at": label}
                for (name, values), label in zip(self.series, labels, strict=True)
            ],
        }


def race(ledger: Ledger) -> list[Picture]:
    """The leaders' places after each round that has results, for each group."""
    numbers = [number for number, record in ledger.records.items() if record.results]
    numbers = numbers[:: -(len(numbers) // MOST_STEPS + 1)][::-1]
    tables = [ledger.rows(after=number) for number in numbers]
    pictures = []
    for group, last in tables[-1].items() if len(tables) > 1 else ():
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
    if not sheet.hands_count or len(sheet.played.hands) < 2:
        return None
    scores = [sheet.game.start or [0] * len(sheet.sides), *(h.score for h in sheet.played.hands)]
    series = [(name, [score[side] for score in scores]) for side, name in enumerate(sheet.sides)]
    return Picture("The score after each hand", "Hand", list(map(str, range(len(scores)))), series)


def rating_over_time(ratings: Sequence[Rating]) -> Picture | None:
    if len(ratings) < 2:
        return None
    return Picture(
        "Rating, by games played. The band is how unsure it is",
        "Games",
        [str(rating.games) for rating in ratings],
        [("Rating", [rating.shown for rating in ratings])],
        margins=[rating.margin for rating in ratings],
    )


def _ticks(low: int, high: int, most: int) -> range:
    step = next(
        s for n in range(9) for s in (10**n, 2 * 10**n, 5 * 10**n) if (high - low) / s < most
    )
    return range(-(-low // step) * step, high + 1, step)


def _spread_out(wanted: Sequence[int]) -> list[int]:
    """Move labels apart where their lines end together, keeping all of them in the picture."""
    placed, floor = list(wanted), 0
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    for done, index in enumerate(order, 1):
        lowest = HEIGHT - BOTTOM - LINE_HEIGHT * (len(order) - done)
        placed[index] = min(max(wanted[index], floor), lowest)
        floor = placed[index] + LINE_HEIGHT
    return placed


def _cut(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
