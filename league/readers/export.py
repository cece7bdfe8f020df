"""Results as rows, and rows as files that are safe to open in a spreadsheet."""

import csv
import datetime as dt
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count, zip_longest
from typing import Any

from league.readers.kinds import FileKind, fields_of
from league.readers.layouts.hands import POINTS_FIELDS, Remark
from league.readers.layouts.seats import SEAT_FIELDS, Seats
from league.readers.records import Ending, GameRecord, ResultsFile
from league.readers.text import guarded
from league.text.names import tidy
from scoring import Hand, Rules, play_game
from scoring.facts import LoneBid
from scoring.hand import award

Cell = str | int | float | Decimal | dt.date | None
Rows = Sequence[Sequence[Cell]]
_Fields = dict[str, str | int]

_ALWAYS = {"round", "table", "a1", "b1", "hand", "outcome", "caller", "alone", *POINTS_FIELDS[:2]}
_ONE_A_SIDE = {"a1": "Side A", "b1": "Side B", "c1": "Side C"}
_LONGEST_SHEET_NAME = 31
_NOT_IN_A_SHEET_NAME = re.compile(r"[\[\]:*?/\\\ufffe\uffff]")
_NARROWEST, _WIDEST = 6, 50


def hand_rows(file: ResultsFile, rules: Rules) -> list[list[str | int]]:
    """Headings, and then the games, sit-outs and adjustments, as `read_games` reads them back.

    A column that no row needs is left out.
    """
    rows = [row for game in file.games for row in _game_rows(game, rules)]
    rows += [
        {"division": s.division, "round": s.round, "a1": s.name, "outcome": Remark.SIT_OUT.label}
        for s in file.sit_outs
    ]
    rows += [
        {"division": a.division, "a1": a.name, "reason": a.reason}
        | _scored(Remark.ADJUSTMENT.label, [a.points])
        for a in file.adjustments
    ]
    used = _ALWAYS | {field for row in rows for field, cell in row.items() if cell != ""}
    if all(game.leg == 1 for game in file.games):
        used.discard("game")
    labels = dict(fields_of(FileKind.HANDS)) | ({} if "a2" in used else _ONE_A_SIDE)
    fields = [field for field in labels if field in used]
    return [[labels[f] for f in fields], *([row.get(f, "") for f in fields] for row in rows)]


def _game_rows(game: GameRecord, rules: Rules) -> Iterator[_Fields]:
    seats = Seats(game.sides, game.side_size)
    place: _Fields = {
        "division": game.division,
        "round": game.round,
        "table": game.table or "",
        "game": game.leg,
        "side size": "" if game.side_size == 2 else game.side_size,
        "dealer": _name(game.first_dealer, seats),
    }
    for fields, side in zip(SEAT_FIELDS, game.sides, strict=False):
        place.update(zip(fields, side, strict=False))
    if game.start:
        yield place | _scored(Remark.HANDICAP.label, game.start)
    played = play_game(rules, game.hands, layout=seats.layout, start=game.start)
    deciding = {number for number, scored in enumerate(played.hands, 1) if scored.is_deciding}
    for number, hand in enumerate(game.hands, 1):
        row = place | {"hand": number} | _hand(hand, seats, rules)
        # Its points stay out of the columns' sums, unless nothing else says who won it.
        if number in deciding and hand.points is None:
            row |= dict.fromkeys(POINTS_FIELDS, "")
        if number > len(played.hands):
            row["reason"] = "Recorded after the game’s end."
        yield row
    # Side n has seat n, whatever the layout.
    place["winner"] = _name(game.winner, seats)
    if game.totals is not None:
        loners = dict(zip(seats.loner_fields, game.loners, strict=False))
        yield place | _scored(Remark.TOTALS.label, game.totals) | loners
    elif game.ending:
        yield place | {"outcome": Ending(game.ending).label}
    elif not played.finished:
        yield place | {"outcome": Remark.UNFINISHED.label}


def _hand(hand: Hand, seats: Seats, rules: Rules) -> _Fields:
    row = _scored(hand.outcome.label, award(rules, hand, seats.layout).points)
    row["caller"] = _name(hand.maker, seats)
    row["tricks"] = "" if hand.tricks is None else hand.tricks
    row["bid"] = hand.bid.label if isinstance(hand.bid, LoneBid) else hand.bid or ""
    row["offender"] = _name(hand.offender, seats)
    row.update(zip(("alone", "also alone"), (seats.names[s] for s in hand.alone), strict=False))
    return row


def _scored(outcome: str, points: Sequence[int]) -> _Fields:
    return {"outcome": outcome, **dict(zip(POINTS_FIELDS, points, strict=False))}


def _name(seat: int | None, seats: Seats) -> str:
    return "" if seat is None else seats.names[seat]


def to_csv(rows: Rows) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def to_workbook(sheets: Mapping[str, Rows]) -> bytes:
    """An xlsx file with a sheet for each table, whose first row is its headings."""
    import xlsxwriter  # type: ignore[import-untyped]  # slow to import, and seldom needed

    data = io.BytesIO()
    with xlsxwriter.Workbook(
        data, {"in_memory": True, "default_date_format": "d mmm yyyy"}
    ) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        text = book.add_format({"num_format": "@"})
        money = book.add_format({"num_format": "#,##0.00"})
        for name, rows in sheets.items():
            taken = [sheet.name for sheet in book.worksheets()]
            sheet = book.add_worksheet(_sheet_name(name, taken))
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            for at, column in enumerate(zip_longest(*rows, fillvalue="")):
                width = max(len(str(cell)) for cell in column) + 2
                # So that a phone number typed in below keeps its zero, and 6-3 is no date.
                style = text if all(isinstance(cell, str) for cell in column) else None
                sheet.set_column(at, at, min(max(width, _NARROWEST), _WIDEST), style)
            for number, row in enumerate(rows):
                for at, cell in enumerate(row):
                    style = money if isinstance(cell, Decimal) else None
                    _write(sheet, number, at, cell, style if number else bold)
    return data.getvalue()


def _write(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> None:
    if cell is None or cell == "":
        return
    if not isinstance(cell, str):
        sheet.write(row, column, cell, style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter takes text of this shape for its own markup, unless it comes in pieces.
        sheet.write_rich_string(row, column, *cell.partition("r"), *filter(None, [style]))
    else:
        sheet.write_string(row, column, cell, style)


def _sheet_name(wanted: str, taken: Sequence[str]) -> str:
    """The nearest name that Excel allows. It keeps “History” for itself."""
    name = tidy(_NOT_IN_A_SHEET_NAME.sub(" ", wanted)).strip("' ") or "Sheet"
    forbidden = {"history", *map(str.casefold, taken)}
    suffixes = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (_cut(name, _LONGEST_SHEET_NAME - len(suffix)) + suffix for suffix in suffixes)
    return next(name for name in names if name.casefold() not in forbidden)


def _cut(name: str, length: int) -> str:
    """Excel measures in UTF-16, in which an emoji counts twice."""
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip("' ")
