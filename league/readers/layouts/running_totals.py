"""Telling each round's own score from the total so far, which some clubs write in its place."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from league.readers import cells
from league.readers.records import CardRecord
from league.readers.report import Report

_FEWEST_RISES = 12  # with no fall among them, which chance does not give


def unless_running(
    cards: dict[int, CardRecord], totals: Mapping[int, str], report: Report
) -> dict[int, CardRecord]:
    """Only the sheet's own `totals` can settle it. Both go by the row."""
    figures = {row: [n for n in card.rounds if isinstance(n, int)] for row, card in cards.items()}
    steps = [after - before for own in figures.values() for before, after in pairwise(own)]
    if not any(steps) or min(steps) < 0 or any(card.against for card in cards.values()):
        return cards
    sums = {row: sum(own) for row, own in figures.items() if sum(own) != own[-1]}
    if not sums or any(cells.is_number(totals[row], added) for row, added in sums.items()):
        return cards
    if all(cells.is_number(totals[row], own[-1]) for row, own in figures.items()):
        report.warn("Each total is its row’s last figure, so these are read as running totals.")
        return {row: replace(card, rounds=_gains(card.rounds)) for row, card in cards.items()}
    if sum(map(bool, steps)) >= _FEWEST_RISES:
        report.warn(
            "No row’s figures ever fall, like running totals, but they are added up. If they are "
            "running totals, add a column headed Total with each row’s last figure."
        )
    return cards


def _gains(rounds: Sequence[int | str | None]) -> tuple[int | str | None, ...]:
    gains, so_far = list(rounds), 0
    for place, figure in enumerate(rounds):
        if isinstance(figure, int):
            gains[place], so_far = figure - so_far, figure
    return tuple(gains)
