"""Checking a sheet's scores against the rules, and against the sheet's own sums."""

from collections.abc import Iterator, Mapping

from league.readers import cells
from league.readers.headings import Entry, Table
from league.readers.layouts.grid_figures import FIGURES, Cards
from league.readers.layouts.slips import are_slips, is_left_out
from league.readers.questions import EDIT
from league.readers.records import AdjustmentRecord, CardRecord
from league.readers.report import BadRow, Report
from scoring.standings.results import Verdict, card_results

_FEW = 4  # under one in this many


def without_slips(cards: Cards, least: float, most: float, limit: str, report: Report) -> Cards:
    """Return the cards that count, and ask about a rare figure that is out of bounds."""
    figures = [
        (row, number, points)
        for row, card in cards.items()
        for number, points in enumerate(card.rounds, 1)
        if isinstance(points, int)
    ]
    odd = [(row, n, points) for row, n, points in figures if not least <= points <= most]
    are_rare = are_slips(len(odd), len(figures))
    # A club may play longer games than the rules that were chosen, but not a few of them.
    are_few = _FEW * len(odd) < len(figures)
    left_out = set()
    for row, number, points in odd:
        name = cards[row].name
        cause = f"{name} has {points} in round {number}, {limit}."
        if not (are_rare or (are_few and points > 2 * most)):
            report.warn(f"{cause} It is counted as written.", row)
        elif is_left_out("score", f"{name} {points}", cause, report, row):
            left_out.add(row)
    return {row: card for row, card in cards.items() if row not in left_out}


def adjustments_in(
    cards: Cards, entries: Mapping[int, Entry], report: Report
) -> Iterator[AdjustmentRecord]:
    """Yield the points that a column headed Adjustment gives or takes."""
    for row, card in cards.items():
        if not cells.is_blank(cell := entries[row]["adjustment"]):
            with report.reading(row):
                yield AdjustmentRecord(
                    card.name, cells.figure(cell, "adjustment"), "", card.division
                )


def stated_totals(
    cards: Cards, entries: Mapping[int, Entry], table: Table, report: Report
) -> list[AdjustmentRecord]:
    """Return what brings each row to its stated total, if the answer is that totals count.

    One wrong total is bad adding. If most differ, or another column holds the difference, the
    totals may include something that the rounds do not, such as a bonus.
    """
    gaps = {row: gap for row, card in cards.items() if (gap := _gap(entries[row], card))}
    if gaps and report.answered.get(FIGURES) != "places":
        beside = set(table.unused()) - set(table.columns.values())
        is_explained = any(
            all(
                cells.is_number(entries[n].row.cell(at).lstrip("-"), abs(gap))
                for n, gap in gaps.items()
            )
            for at in beside
        )
        if is_explained or (len(gaps) > 1 and 2 * len(gaps) > len(cards)):
            question = "These totals are not the sum of the rounds. Which should count?"
            choices = {"rounds": "The sum of the rounds", "totals": "The totals, as written"}
            if report.ask("totals", question, choices, *gaps) == "totals":
                return [
                    AdjustmentRecord(cards[n].name, gap, "The sheet’s total.", cards[n].division)
                    for n, gap in gaps.items()
                ]
    _warn_of_misstated(cards, entries, report)
    return []


def ask_about_season_totals(cards: Cards, entries: Mapping[int, Entry], report: Report) -> None:
    """Ask about any total that is not the sum of its nights, as it may leave out the worst."""
    rows = [row for row, card in cards.items() if _gap(entries[row], card)]
    if rows and report.answered.get(FIGURES) != "places":
        question = "A total here is not the sum of its nights. Should the nights count?"
        report.ask("totals", question, {"rounds": "Add up the nights", EDIT: "Correct it"}, *rows)
    _warn_of_misstated(cards, entries, report)


def _warn_of_misstated(cards: Cards, entries: Mapping[int, Entry], report: Report) -> None:
    if report.answered.get(FIGURES) != "places":
        for row, card in cards.items():
            for doubt in _misstated(entries[row], card):
                report.warn(doubt, row)


def _gap(entry: Entry, card: CardRecord) -> int:
    """How far a row's stated total is above its rounds. A sit-out's worth may explain any."""
    if any(isinstance(points, str) for points in card.rounds):
        return 0
    try:
        stated = cells.signed_number(entry["total"], "total")
    except BadRow:
        return 0
    gap = stated - sum(points for points in card.rounds if isinstance(points, int))
    is_adjustment = cells.is_number(entry["adjustment"], gap)
    return gap if abs(gap) <= cells.LARGEST_NUMBER and not is_adjustment else 0


def _misstated(entry: Entry, card: CardRecord) -> Iterator[str]:
    """Where a row's own sums are not what its rounds come to."""
    results = card_results("", card.rounds, card.against).values()
    sums = {"a total": (entry["total"] or entry["for"], sum(r.points_for for r in results))}
    if card.against:
        stated = entry["total against"] or entry["conceded"]
        sums["a total against"] = stated, sum(r.points_against for r in results)
        claimed = entry["wins"] or str(card.wins or "")
        sums["a count of wins"] = claimed, sum(r.verdict is Verdict.WON for r in results)
    elif card.wins is not None:
        sums["a count of wins"] = entry["wins"], min(card.wins, len(results))
    for what, (stated, found) in sums.items():
        if what == "a total" and entry["adjustment"] and not _gap(entry, card):
            continue
        if not cells.is_blank(stated) and not cells.is_number(stated, found):
            yield f"{card.name} has {what} of {stated}, but the row comes to {found}, which counts."
