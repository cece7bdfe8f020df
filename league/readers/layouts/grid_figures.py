"""Whether the figures on a sheet are scores, or running totals, places or table numbers."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from league.readers import cells
from league.readers.layouts.grid_rows import Figures, unpaired
from league.readers.records import CardRecord
from league.readers.report import Report

Cards = dict[int, CardRecord]  # by their rows

FIGURES = "figures"  # the id of the question
SCORES = "scores"
AS_SCORES = {SCORES: "They are scores, so add them up"}

_FEWEST_RISES = 6  # with no fall among them, which chance seldom gives
_FEWEST_PLACES = 3


def as_scores(cards: Cards, totals: Mapping[int, str], report: Report, *, most: float) -> Cards:
    """Return the cards with each round's own points. `most` is the most that a round can give."""
    if not cards or any(card.against for card in cards.values()):
        return cards
    rows = [_figures(card) for card in cards.values()]
    if _are_places(cards) or (most == math.inf and _are_some_places(rows)):
        question = "Each column counts up from 1, as places do. What are these figures?"
        choices = {"places": "They are places, so 1 is best and earns the most", **AS_SCORES}
        if report.ask(FIGURES, question, choices, min(cards)) == "places":
            return _points_for_places(cards, report)
    elif _are_table_numbers(rows):
        question = "Each number comes four times in a round, as table numbers do. Are these scores?"
        report.ask(FIGURES, question, AS_SCORES, min(cards))
    elif _are_running_totals(cards, totals, report, most):
        return {row: _gains(card) for row, card in cards.items()}
    return cards


def _figures(card: CardRecord) -> list[int | None]:
    return [n if isinstance(n, int) else None for n in card.rounds]


def _columns(rows: Sequence[Sequence[int | None]]) -> list[list[int]]:
    columns = (sorted(n for n in column if n is not None) for column in zip(*rows, strict=True))
    return [column for column in columns if column]


def _by_division(cards: Cards) -> dict[str, list[list[int | None]]]:
    divisions: dict[str, list[list[int | None]]] = {}
    for card in cards.values():
        divisions.setdefault(card.division, []).append(_figures(card))
    return divisions


def _are_places(cards: Cards) -> bool:
    """Whether each column is 1, 2, 3 and so on, in which two who tie may share a place."""
    columns = [column for rows in _by_division(cards).values() for column in _columns(rows)]
    if _are_table_numbers([_figures(card) for card in cards.values()]):
        return False
    return any(len(set(column)) >= _FEWEST_PLACES for column in columns) and all(
        place in (before, before + 1, count) and place > 0
        for column in columns
        for count, (before, place) in enumerate(pairwise([0, *column]), 1)
    )


def _are_some_places(rows: Sequence[Sequence[int | None]]) -> bool:
    """Whether each night's figures start at 1 or 2 and all differ, as the regulars' places do."""
    columns = _columns(rows)
    are_distinct = all(len(set(column)) == len(column) >= _FEWEST_PLACES for column in columns)
    return are_distinct and all(column[0] in (1, 2) for column in columns)


def _points_for_places(cards: Cards, report: Report) -> Cards:
    """First of eight earns 8, and last earns 1."""
    entries = {
        division: [_last_place(column) for column in zip(*rows, strict=True)]
        for division, rows in _by_division(cards).items()
    }
    report.warn("Each place earns one point, and one more for each player below it.")
    return {
        row: replace(
            card,
            rounds=tuple(
                count + 1 - place if isinstance(place, int) else place
                for place, count in zip(card.rounds, entries[card.division], strict=True)
            ),
        )
        for row, card in cards.items()
    }


def _last_place(column: Sequence[int | None]) -> int:
    places = [place for place in column if place is not None]
    return max([len(places), *places])


def _are_table_numbers(rows: Sequence[Sequence[int | None]]) -> bool:
    tallies = map(Counter, _columns(rows))
    return len(rows) > 4 and all(t == dict.fromkeys(range(1, len(t) + 1), 4) for t in tallies)


def _are_running_totals(
    cards: Cards, totals: Mapping[int, str], report: Report, most: float
) -> bool:
    """The sheet's own totals settle it. Without them, rows that only rise are a question."""
    played = {row: [n for n in card.rounds if isinstance(n, int)] for row, card in cards.items()}
    steps = [after - before for own in played.values() for before, after in pairwise(own)]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    # One slip, or a penalty, does not make a long sheet of running totals anything else.
    if not rises or falls > rises // 20:
        return False
    sums = {row: sum(own) for row, own in played.items() if sum(own) != own[-1]}
    if not sums or any(cells.is_number(totals[row], added) for row, added in sums.items()):
        return False
    if all(cells.is_number(totals[row], own[-1]) for row, own in played.items()):
        report.warn("Each total is its row’s last figure, so these are read as running totals.")
        return True
    written: list[Figures] = [_figures(card) for card in cards.values()]
    gained: list[Figures] = [_figures(_gains(card)) for card in cards.values()]
    is_too_high = all(own[-1] > most for own in played.values() if own[1:])
    if unpaired(written) == 0 < unpaired(gained) and not is_too_high:
        return False
    if rises < _FEWEST_RISES and not is_too_high and not unpaired(gained) == 0 < unpaired(written):
        return False
    question = "Each row’s figures only rise, as running totals do. What are they?"
    choices = {"running-totals": "Each is the total so far", **AS_SCORES}
    return report.ask(FIGURES, question, choices, min(cards)) == "running-totals"


def _gains(card: CardRecord) -> CardRecord:
    gains, so_far = list(card.rounds), 0
    for place, figure in enumerate(card.rounds):
        if isinstance(figure, int):
            gains[place], so_far = figure - so_far, figure
    return replace(card, rounds=tuple(gains))
