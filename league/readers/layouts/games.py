"""Games from a table with a row for each: two names or four, and two scores."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from league.readers import cells
from league.readers.headings import DATE, DIVISION, ROUND, Entry, Kind, Table
from league.readers.layouts.sections import Placed, divisions_of
from league.readers.questions import SKIP, question_id
from league.readers.records import GameRecord, ResultsFile, SitOutRecord
from league.readers.report import ANSWERED, BadRow, Report, SkippedRow, quoted
from league.text.names import name_key
from scoring import Layout, Rules, ScoringError, check_totals
from scoring.game import leaders, needs_deciding_hand
from scoring.paper import can_fall

_SIDE = "(team|pair|side|couple)"
_POINTS = "(points|pts|score|total)"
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
    totals: tuple[int, ...] | None
    section: str = ""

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
            if not played.sides:
                raise SkippedRow("It is a bye.")
            if len(played.sides) > 1 and not any(played.totals or ()):
                report.skip_and_warn(played.row, "This game has no score, and is left out.")
                continue
            _ask_if_unfinished(entry, played, rules, report)
            rows.append(played)
    rows = _in_divisions(_identified(_with_sides_parted(rows), report), report)
    if "round" in table.columns:
        rows = _once_each(rows, report)
        _warn_of_first_clash(rows, report)
    rounds = _rounds(rows)
    names = cells.Spellings(name for played in rows for name in played.names)
    games, sit_outs, side_size = [], [], _side_size(rows)
    for played in rows:
        round_, division = rounds[played.row], played.division
        sides = tuple(tuple(names[name] for name in side) for side in played.sides)
        if played.totals:
            layout = Layout(max(len(played.names), 2 * side_size if len(sides) == 2 else 3))
            winner = _ask_who_won(played, rules, report)
            warn_of_totals(rules, played.totals, report, played.row, layout=layout, winner=winner)
            games.append(
                GameRecord(
                    round=round_,
                    sides=sides,
                    totals=played.totals,
                    division=division,
                    winner=winner,
                    side_size=side_size,
                )
            )
        else:
            sit_outs += [SitOutRecord(round_, name, division) for side in sides for name in side]
    return ResultsFile(games=tuple(games), sit_outs=tuple(sit_outs))


def _ask_if_unfinished(entry: Entry, played: _Played, rules: Rules, report: Report) -> None:
    """Ask about a score that ends no game and has a note beside it, such as “Void”."""
    try:
        if played.totals:
            check_totals(rules, played.totals, layout=Layout(4 if len(played.sides) == 2 else 3))
    except ScoringError as error:
        if (note := entry["note"]) and error.field != "winner":
            question = f"This score does not end a game, and is marked {quoted(note)}. Count it?"
            choices = {"count": "Count it as a finished game", SKIP: "Leave it out"}
            if report.ask(question_id("note", note), question, choices, played.row) == SKIP:
                raise SkippedRow(ANSWERED) from None


def _side_size(rows: Sequence[_Played]) -> int:
    """Return 3 if every side has one name, written like “Ann & Bob & Cat”, and otherwise 2."""
    sides = [side for played in rows for side in played.sides]
    return 3 if all(len(side) == 1 and side[0].count(" & ") == 2 for side in sides) else 2


def _ask_who_won(played: _Played, rules: Rules, report: Report) -> int | None:
    """Ask which side won the deciding hand, if the game is level and the rules have one."""
    if not (played.totals and needs_deciding_hand(rules, played.totals)):
        return None
    sides = {"abc"[side]: " & ".join(played.sides[side]) for side in leaders(played.totals)}
    game = f"round {played.round} {' '.join(played.names)} {max(played.totals)}"
    answer = report.ask(
        question_id("level", game),
        "This game is level. Who won the deciding hand?",
        sides | {"draw": "Count it as a draw"},
        played.row,
    )
    return "abc".index(answer) if answer and answer in sides else None


def _with_sides_parted(rows: list[_Played]) -> list[_Played]:
    """Read “Ann & Bob” as two players, if partners change. Otherwise it is one pair's name."""
    games = [played for played in rows if played.totals]
    sides = {side: _BETWEEN_PARTNERS.split(side[0]) for played in games for side in played.sides}
    sizes = {len(names) for names in sides.values()}
    if any(side[1:] for side in sides) or sizes not in ({2}, {3}):
        return rows
    partnerships = {frozenset(map(name_key, names)) for names in sides.values()}
    uses = Counter(name for names in partnerships for name in names)
    parted = [
        replace(p, sides=tuple(tuple(_BETWEEN_PARTNERS.split(side[0])) for side in p.sides))
        for p in rows
    ]
    # Two fixed pairs may each have an Ann, but where partners change, most people have several.
    if 2 * sum(count > 1 for count in uses.values()) <= len(uses):
        return rows
    return parted if all(len(set(map(name_key, p.names))) == len(p.names) for p in parted) else rows


def _identified(rows: list[_Played], report: Report) -> list[_Played]:
    kept = []
    for played in rows:
        with report.reading(played.row):
            sides = (tuple(report.identify(n, played.row) for n in side) for side in played.sides)
            identified = replace(played, sides=tuple(sides))
            check_named_once(identified.names)
            kept.append(identified)
    return kept


def _in_divisions(rows: list[_Played], report: Report) -> list[_Played]:
    placed = [Placed(p.row, p.names, p.division, p.section) for p in rows]
    kept = []
    for played, division in zip(rows, divisions_of(placed, report), strict=True):
        if division is None:
            report.skip(played.row, ANSWERED)
        else:
            kept.append(replace(played, division=division))
    return kept


def _once_each(rows: list[_Played], report: Report) -> list[_Played]:
    """Ask about a game that is there twice in one round, with the same score."""
    first_rows: dict[object, int] = {}
    kept = []
    for played in rows:
        sides = [frozenset(map(name_key, side)) for side in played.sides]
        game = frozenset(zip(sides, played.totals or (), strict=False))
        first = first_rows.setdefault((played.round, played.division, game), played.row)
        if game and first != played.row:
            answer = report.ask(
                question_id("twice", f"round {played.round} {' '.join(played.names)}"),
                f"One game is here twice in round {played.round}. Was it played twice?",
                {"both": "Count both", "first": "Count it once"},
                first,
                played.row,
            )
            if answer == "first":
                report.skip(played.row, ANSWERED)
                continue
        kept.append(played)
    return kept


def warn_of_totals(
    rules: Rules,
    totals: Sequence[int],
    report: Report,
    *rows: int,
    start: Sequence[int] = (),
    layout: Layout = Layout.FOUR_HANDED,
    winner: int | None = None,
) -> None:
    try:
        check_totals(rules, totals, start=start, layout=layout, winner=winner)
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
    totals: tuple[int, ...] | None
    if any(cells.is_bye(cell) for side in written for cell in side):
        present = [[cell for cell in side if cell and not cells.is_bye(cell)] for side in written]
        if all(present):
            raise BadRow("One seat is a bye, but both sides have players.")
        written, totals = [side for side in present if side], None
    else:
        totals = cells.score([entry[field] for field in scored_in], signed=signed)
        if entry["side c"] or entry["points c"]:
            if len(seating[0]) > 1:
                raise BadRow("A game with three sides has one player on each.")
            written.append([entry["side c"]])
            totals = totals and (*totals, cells.points(entry["points c"], signed=signed))
    sides = tuple(tuple(cells.name(cell, "name") for cell in side) for side in written)
    division = cells.division(entry["division"])
    return _Played(entry.number, round_, division, sides, totals, entry.section)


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
