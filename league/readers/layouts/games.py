"""Games from a table with a row for each: two names or four, and two scores."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from league.readers import cells
from league.readers.headings import DATE, DIVISION, ROUND, Entry, Kind, Table
from league.readers.layouts.beside_scores import is_voided, is_winner_first, winner_column
from league.readers.layouts.game_checks import Played, in_rounds, named_twice, with_scores_checked
from league.readers.layouts.seats import LONER_FIELDS, Seats, loners_in
from league.readers.layouts.sections import Placed, divisions_of
from league.readers.records import AdjustmentRecord, Ending, GameRecord, ResultsFile, SitOutRecord
from league.readers.report import ANSWERED, BadRow, Report, quoted
from league.text.names import name_key
from scoring import Rules
from scoring.game import leaders, needs_deciding_hand
from scoring.paper import can_fall

ADJUSTMENT = "Adjustment"  # the note beside points that are given or taken outside any game

_SIDE = "(team|pair|side|couple)"
_POINTS = "(points|pts|score|total)"
_name = partial(cells.name, what="name")
_BETWEEN_PARTNERS = re.compile(r" ?[&+/] ?| and |, ")
_SEATINGS = (
    (("a1", "a2"), ("b1", "b2")),
    (("player 1", "player 2"), ("player 3", "player 4")),
    (("player 1", "partner 1"), ("player 2", "partner 2")),
    (("side a",), ("side b",)),
    (("player 1",), ("player 2",)),
)


def _side_fields(letter: str, marks: str, words: str, seats: tuple[str, str]) -> dict[str, str]:
    side = f"{_SIDE} ({marks})|({words})( {_SIDE})?"
    owner = f"({side}|{marks})"
    return {
        f"side {letter}": f"({side})( name)?",
        f"points {letter}": f"{owner} {_POINTS}|{_POINTS} {owner}",
        f"{letter}1": f"({side}|{letter}) (player )?1|player {letter} 1|{seats[0]}",
        f"{letter}2": f"({side}|{letter}) (player )?2|player {letter} 2|{seats[1]}",
    }


def seating_in(fields: Collection[str]) -> tuple[tuple[str, ...], ...]:
    seatings = _SEATINGS[:-1] if "player 3" in fields or "player 4" in fields else _SEATINGS
    return next((s for s in seatings if all(f in fields for side in s for f in side)), ())


def _score_fields(fields: Collection[str]) -> tuple[str, ...]:
    rival = "points of 3" if "player 3" in fields else "points of 2"
    choices = [("points a", "points b"), ("points of 1", rival), ("score",), ("result",)]
    if ("a1", "a2") in seating_in(fields):
        choices.append(("side a", "side b"))  # N/S and E/W, beside North, East, South and West
    return next((choice for choice in choices if all(f in fields for f in choice)), ())


GAMES = Kind(
    fields={
        "division": DIVISION,
        "round": ROUND,
        "date": DATE,
        **_side_fields("a", "a|1|one", "home|winners?|winning|us|we|ns|n s", ("north", "south")),
        **_side_fields(
            "b", "b|2|two", "away|visitors?|losers?|losing|them|they|ew|e w", ("east", "west")
        ),
        "side c": f"{_SIDE} c",
        "points c": f"{_POINTS} c",
        "note": "note|status",
        **LONER_FIELDS,
        # Left unread, these would turn a game for three or for six into one for four.
        "extra": rf"player [5-9]|({_SIDE}|{_POINTS}) (c|3)|({_SIDE} [ab12]|[ab]) (player )?3",
        "player": r"player (?P<n>\d+)",
        "points of": rf"player (?P<n>\d+) {_POINTS}",
        "partner": r"partner (?P<n>\d+)",
        "side": _SIDE,
        "a player": "player",
        "a partner": "partner",
        "score": "(final )?(points|pts|score)",
        "result": "result",
    },
    is_complete=lambda fields: bool(seating_in(fields) and _score_fields(fields)),
    names=tuple(field for seating in _SEATINGS for side in seating for field in side),
    pairs={
        "side": ("side a", "side b"),
        "score": ("points a", "points b"),
        "a player": ("player 1", "player 2"),
        "a partner": ("partner 1", "partner 2"),
    },
)


def read_game_rows(table: Table, rules: Rules, report: Report) -> ResultsFile:
    if "extra" in table.columns:
        heading = table.headings.cells[table.columns["extra"]]
        report.problem(
            f"{quoted(heading)} is one column too many: a row holds two sides of one or two "
            "names, and a score for each side.",
            table.headings.number,
        )
    rows = list(_as_noted(_rows(table, rules, report), table, rules, report))
    _part_the_sides(rows)
    if report.may_rename:
        rows = list(_identified(rows, report))
    _respell(rows)
    rows = list(_in_divisions(rows, report))
    adjustments = tuple(
        AdjustmentRecord(name, p.adjustment, p.note.partition(":")[2].strip(), p.division)
        for p in rows
        if p.adjustment is not None
        for name in p.names
    )
    rows = [played for played in rows if played.adjustment is None]
    side_size = _side_size(rows)
    rows = with_scores_checked(rows, rules, side_size, report)
    rows = in_rounds(rows, report, are_numbered="round" in table.columns)
    games, sit_outs = [], []
    has_loners = not LONER_FIELDS.keys().isdisjoint(table.columns)
    for played in rows:
        if played.totals is None:
            sit_outs += [SitOutRecord(played.round, n, played.division) for n in played.names]
            continue
        game = GameRecord(
            round=played.round,
            sides=played.sides,
            totals=None if played.is_double_forfeit else played.totals,
            ending=Ending.DOUBLE_FORFEIT.value if played.is_double_forfeit else "",
            division=played.division,
            winner=played.winner,
            side_size=side_size,
        )
        if has_loners:
            with report.reading(played.row):
                game = replace(game, loners=loners_in(played.entry, Seats(game.sides, side_size)))
        games.append(game)
    return ResultsFile(games=tuple(games), sit_outs=tuple(sit_outs), adjustments=adjustments)


def _rows(table: Table, rules: Rules, report: Report) -> Iterator[Played]:
    seating, scored_in = seating_in(table.columns), _score_fields(table.columns)
    signed = can_fall(rules)
    for entry in table.entries(report, carry=["round", "division"]):
        try:
            round_ = cells.round_number(entry["round"]) if "round" in table.columns else 1
            played = _played(entry, round_, seating, scored_in, signed)
        except BadRow as refusal:
            report.problem(str(refusal), entry.number)
            continue
        if not played.sides:
            report.skip(played.row, "It is a bye.")
        elif len(played.sides) == 1 or any(played.totals or ()) or played.is_double_forfeit:
            yield played
        elif cells.WALKOVER.search(played.note) and played.totals is None:
            report.problem("This game was given up. Give the score that it counts as.", played.row)
        else:
            report.skip_and_warn(played.row, "This game has no score, and is left out.")


def _as_noted(
    rows: Iterator[Played], table: Table, rules: Rules, report: Report
) -> Iterator[Played]:
    """Yield the rows as the other columns have them, which may name a winner or void a game."""
    winners, spare = winner_column(table), table.spare_columns()
    written = {row.number: row for row in table.body}
    for played in rows:
        if played.totals and (spare or played.note):
            row = written[played.row]
            if is_voided([played.note, *map(row.cell, spare)], played.row, report):
                report.skip(played.row, ANSWERED)
                continue
            if winners is not None:
                sides = [" & ".join(side) for side in played.sides]
                if is_winner_first(row.cell(winners), sides, played.totals, played.row, report):
                    played.totals = played.totals[::-1]
                if needs_deciding_hand(rules, played.totals):
                    level = {name_key(sides[side]): side for side in leaders(played.totals)}
                    played.winner = level.get(name_key(row.cell(winners)))
        yield played


def _played(
    entry: Entry,
    round_: int,
    seating: tuple[tuple[str, ...], ...],
    scored_in: tuple[str, ...],
    signed: bool,
) -> Played:
    written = [entry.all_of(side) for side in seating]
    totals: tuple[int, ...] | None
    adjustment = None
    if entry["note"].startswith(ADJUSTMENT) and not any(written[1]):
        adjustment = cells.figure(entry[scored_in[0]], "adjustment")
        written, totals = [(written[0][0], *filter(None, written[0][1:]))], None
    elif any(map(cells.is_bye, chain(*written))):
        present = [tuple(c for c in side if c and not cells.is_bye(c)) for side in written]
        if all(present):
            raise BadRow("One seat is a bye, but both sides have players.")
        written, totals = [side for side in present if side], None
    else:
        totals = cells.score(entry.all_of(scored_in), signed=signed)
        if entry["side c"] or entry["points c"]:
            if len(seating[0]) > 1:
                raise BadRow("A game with three sides has one player on each.")
            written.append((entry["side c"],))
            totals = totals and (*totals, cells.points(entry["points c"], signed=signed))
    sides = tuple([tuple(map(_name, side)) for side in written])
    division = cells.division(entry["division"])
    note = entry["note"]
    return Played(entry, entry.number, round_, division, sides, totals, note, adjustment=adjustment)


def _part_the_sides(rows: Sequence[Played]) -> None:
    """Read “Ann & Bob” as two players, if partners change. Otherwise it is one pair's name."""
    if not rows or len(rows[0].sides[0]) > 1:
        return
    sides = {side for played in rows for side in played.sides}
    people = {side: tuple(_BETWEEN_PARTNERS.split(side[0])) for side in sides}
    playing = {people[side] for played in rows if played.totals for side in played.sides}
    if set(map(len, playing)) not in ({2}, {3}):
        return
    partnerships = {frozenset(map(name_key, names)) for names in playing}
    uses = Counter(name for names in partnerships for name in names)
    # Two fixed pairs may each have an Ann, but where partners change, most people have several.
    if 2 * sum(count > 1 for count in uses.values()) <= len(uses):
        return
    parted = [tuple(map(people.__getitem__, played.sides)) for played in rows]
    if not any(named_twice(list(chain(*sides))) for sides in parted):
        for played, own in zip(rows, parted, strict=True):
            played.sides = own


def _identified(rows: Sequence[Played], report: Report) -> Iterator[Played]:
    for played in rows:
        with report.reading(played.row):
            played.sides = tuple(
                tuple(report.identify_side(name, played.row) for name in side)
                for side in played.sides
            )
            yield played


def _respell(rows: Sequence[Played]) -> None:
    """Give each name one spelling, so that names can be compared as they are."""
    names = cells.Spellings(chain.from_iterable(played.names for played in rows), of_sides=True)
    for played in rows if names.has_variants else ():
        played.sides = tuple(tuple(names[name] for name in side) for side in played.sides)


def _in_divisions(rows: Sequence[Played], report: Report) -> Iterator[Played]:
    placed = [Placed(p.row, p.names, p.division, p.entry.section) for p in rows]
    for played, division in zip(rows, divisions_of(placed, report), strict=True):
        if division is None:
            report.skip(played.row, ANSWERED)
        else:
            played.division = division
            yield played


def _side_size(rows: Sequence[Played]) -> int:
    """Return 3 if every side has one name, written like “Ann & Bob & Cat”, and otherwise 2."""
    sides = (side for played in rows for side in played.sides)
    return 3 if all(len(side) == 1 and side[0].count(" & ") == 2 for side in sides) else 2
