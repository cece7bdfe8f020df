"""Players' own cards as one grid: a row to an entrant, and a column to a round."""

from dataclasses import dataclass

from league.models import Entrant, Event, OwnCard
from league.play.events.queries.entrants import entrants_by_name
from league.play.games.queries.game_sheet import GameSheet
from league.play.rounds.queries.rounds import round_sheets

MOST_CELLS = 1200  # any more is slow to load on a phone
LONERS = 0  # the column for a card's count of them, where the players seat themselves
CellKey = tuple[int, int]  # an entrant's id, and a round's number


@dataclass(frozen=True, slots=True)
class Cell:
    """One entrant's score in one round.

    `written` is as a card has it: “12”, with a star for each loner, and a W for winning a deciding
    hand. A `fixed` one takes none.
    """

    written: str = ""
    sheet: GameSheet | None = None
    side: int = 0
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    entrants: list[Entrant]
    columns: list[int]
    cells: dict[CellKey, Cell]
    starts: range  # the first round of each page


def grid_of(event: Event, first: int = 1, *, planned: bool = False) -> Grid:
    """Return the page of the grid that starts at round `first`.

    `planned` takes in the rounds that are on the printed cards, and not yet released.
    """
    entrants = entrants_by_name(event)
    width = max(1, MOST_CELLS // (len(entrants) or 1))
    numbers = range(first, min(first + width, event.planned_rounds + 1))
    starts = range(1, event.planned_rounds + 1, width)
    if event.seats_itself:
        return Grid(entrants, [*numbers, LONERS], _own_cards(event, entrants, numbers), starts)
    drafts = planned and not event.kind.needs_results and not event.finished
    drawn = round_sheets(event, {e.pk: e for e in entrants}, number__in=numbers)
    rounds = [r for r in drawn if drafts or r.round.released]
    cells: dict[CellKey, Cell] = {}
    for round_ in rounds:
        number = round_.round.number
        cells |= {(e.pk, number): Cell("Out", fixed=True) for e in round_.sitting_out}
        for sheet in round_.games:
            for side, own in enumerate(sheet.drawn):
                cells |= {(entrant, number): _cell(sheet, side, entrant) for entrant in own}
    placed = {entrant for entrant, _ in cells}
    columns = [round_.round.number for round_ in rounds]
    return Grid([entrant for entrant in entrants if entrant.pk in placed], columns, cells, starts)


def _cell(sheet: GameSheet, side: int, entrant: int) -> Cell:
    if sheet.finished and not sheet.was_played:
        return Cell("Void" if sheet.void else "Forfeit", fixed=True)
    if not sheet.finished:
        return Cell("", sheet, side)
    figures = zip(sheet.seats, sheet.state.figures, strict=True)
    loners = sum(own.loners_made for seat, own in figures if seat.entrant == entrant)
    won = "W" if sheet.deciding_hand_winner and sheet.state.winner == side else ""
    return Cell(f"{sheet.state.score[side]}{'*' * loners}{won}", sheet, side)


def _own_cards(event: Event, entrants: list[Entrant], numbers: range) -> dict[CellKey, Cell]:
    cells = {(entrant.pk, n): Cell() for entrant in entrants for n in (*numbers, LONERS)}
    for card in OwnCard.objects.live().filter(entrant__event=event):
        cells[card.entrant_id, LONERS] = Cell(str(card.loners or ""), fixed=card.total is not None)
        if card.total is not None:  # its own page checks the rounds against the total
            cells |= {(card.entrant_id, number): Cell(fixed=True) for number in numbers}
            cells[card.entrant_id, numbers[0]] = Cell(f"{card.total} in all", fixed=True)
        for number, entry in enumerate(card.rounds, 1):
            if number in numbers and entry is not None:
                cells[card.entrant_id, number] = Cell("S" if entry == card.SAT_OUT else str(entry))
    return cells
