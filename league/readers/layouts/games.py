"""Games from a table with a row for each: two names or four, and two scores."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from league.readers import cells
from league.readers.headings import DATE, DIVISION, ROUND, Entry, Kind, Table
from league.readers.records import GameRecord, ResultsFile, SitOutRecord
from league.readers.report import BadRow, Report, quoted
from league.text.names import name_key
from scoring import Layout, Rules, ScoringError, check_totals
from scoring.paper import can_fall

_SIDE = "(team|pair|side|couple)"
_POINTS = "(points|pts|score|total)"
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
        # Left unread, these would turn a game for three or for six into one for four.
        "extra": rf"player [5-9]|({_SIDE}|{_POINTS}) (c|3)|({_SIDE} [ab12]|[ab]) (player )?3",
        "player": r"player (?P<n>\d+)",
        "points of": rf"player (?P<n>\d+) {_POINTS}",
        "partner": r"partner (?P<n>\d+)",
        "side": _SIDE,
        "score": "(final )?(points|pts|score)",
        "result": "result",
    },
    is_complete=lambda fields: bool(seating_in(fields) and _score_fields(fields)),
    names=tuple(field for seating in _SEATINGS for side in seating for field in side),
    pairs={"side": ("side a", "side b"), "score": ("points a", "points b")},
)


@dataclass(frozen=True, slots=True)
class _Played:
    """A row as written. With no totals, it is a bye for its one side."""

    row: int
    round: int
    division: str
    sides: tuple[tuple[str, ...], ...]
    totals: tuple[int, int] | None

    @property
    def names(self) -> list[str]:
        return [name for side in self.sides for name in side]


def read_game_rows(table: Table, rules: Rules, report: Report) -> ResultsFile:
    seating, scored_in = seating_in(table.columns), _score_fields(table.columns)
    if "extra" in table.columns:
        heading = table.headings.cells[table.columns["extra"]]
        report.problem(
            f"{quoted(heading)} is one column too many: a row holds two sides of one or two "
            "names, and a score for each side.",
            table.headings.number,
        )
    rows, signed = [], can_fall(rules)
    for entry in table.entries(report, carry=["round", "division"]):
        with report.reading(entry.number):
            round_ = cells.round_number(entry["round"]) if "round" in table.columns else 1
            played = _played(entry, round_, seating, scored_in, signed)
            if played.totals:
                warn_of_totals(rules, played.totals, report, played.row)
            elif len(played.sides) > 1:
                report.warn("This game has no score, and is left out.", played.row)
                continue
            rows.append(played)
    if "round" in table.columns:
        _warn_of_first_clash(rows, report)
    rounds = _rounds(rows)
    names = cells.Spellings(name for played in rows for name in played.names)
    divisions = cells.Spellings(played.division for played in rows)
    games, sit_outs = [], []
    for played in rows:
        round_, division = rounds[played.row], divisions[played.division]
        sides = tuple(tuple(names[name] for name in side) for side in played.sides)
        if played.totals:
            games.append(
                GameRecord(round=round_, sides=sides, totals=played.totals, division=division)
            )
        else:
            sit_outs += [SitOutRecord(round_, name, division) for side in sides for name in side]
    return ResultsFile(games=tuple(games), sit_outs=tuple(sit_outs))


def warn_of_totals(
    rules: Rules,
    totals: Sequence[int],
    report: Report,
    *rows: int,
    start: Sequence[int] = (),
    layout: Layout = Layout.FOUR_HANDED,
) -> None:
    try:
        check_totals(rules, totals, start=start, layout=layout)
    except ScoringError as doubt:
        report.warn(f"{doubt} It is counted as written.", *rows)


def _played(
    entry: Entry,
    round_: int,
    seating: tuple[tuple[str, ...], ...],
    scored_in: tuple[str, ...],
    signed: bool,
) -> _Played:
    written = [[entry[field] for field in side] for side in seating]
    if any(cells.is_bye(cell) for side in written for cell in side):
        present = [[cell for cell in side if cell and not cells.is_bye(cell)] for side in written]
        if all(present):
            raise BadRow("One seat is a bye, but both sides have players.")
        written, totals = [side for side in present if side], None
    else:
        totals = cells.score([entry[field] for field in scored_in], signed=signed)
    sides = tuple(tuple(cells.name(cell, "name") for cell in side) for side in written)
    played = _Played(entry.number, round_, cells.division(entry["division"]), sides, totals)
    check_named_once(played.names)
    return played


def check_named_once(names: Sequence[str]) -> None:
    seats = Counter(map(name_key, names))
    for name in names:
        if seats[name_key(name)] > 1:
            raise BadRow(f"{name} is named twice in one game.")


def _warn_of_first_clash(rows: Sequence[_Played], report: Report) -> None:
    first_rows: dict[tuple[int, str], int] = {}
    for played in rows:
        for name in played.names:
            first = first_rows.setdefault((played.round, name_key(name)), played.row)
            if first != played.row:
                clash = f"{name} plays twice in round {played.round}"
                report.warn(f"{clash}, so the rounds are numbered afresh.", first, played.row)
                return


def _rounds(rows: Sequence[_Played]) -> dict[int, int]:
    """Each row's round. One that has somebody twice is split, and the later ones move along."""
    rounds: dict[int, int] = {}
    added = 0
    for written, together in groupby(sorted(rows, key=lambda p: p.round), key=lambda p: p.round):
        next_sitting: dict[str, int] = {}
        for played in together:
            keys = [name_key(name) for name in played.names]
            sitting = max((next_sitting.get(key, 0) for key in keys), default=0)
            next_sitting |= dict.fromkeys(keys, sitting + 1)
            rounds[played.row] = written + added + sitting
        added += max(next_sitting.values(), default=1) - 1
    return rounds
