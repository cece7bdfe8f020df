"""Games, sit-outs and adjustments, gathered from a table with a row for each hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from league.readers import cells
from league.readers.headings import Entry, Table
from league.readers.layouts.game_checks import check_named_once, fault_in_totals
from league.readers.layouts.games import seating_in
from league.readers.layouts.hands import (
    Remark,
    Said,
    hand_in,
    points_in,
    serial,
    what_is_said,
)
from league.readers.layouts.seats import Seats, Sides, loners_in
from league.readers.records import AdjustmentRecord, Ending, GameRecord, ResultsFile, SitOutRecord
from league.readers.report import BadRow, Report, quoted
from league.text.names import name_key, tidy
from scoring import Hand, IllegalHand, Layout, Outcome, Rules, play_game
from scoring.facts import ONLY_POINTS
from scoring.hand import award, check_hand
from scoring.paper import dashed
from scoring.rules import AllPass, WeakHand

_PLACE = ("division", "round", "table", "game", "side size")
_WHO = ("caller", "alone", "also alone", "offender", "dealer", "winner")
_SHAPES = ([1, 1], [2, 2], [3, 3], [1, 1, 1])
# A hand that even these rules forbid is a mistake. One that only the event's rules forbid may
# have been played before they changed.
_LOOSEST = {
    "defend_alone": True,
    "partner_alone": True,
    "all_pass": AllPass.NEXT_DEALS,
    "farmers_hand": WeakHand.REDEAL,
    "lowest_bid": 1,
}


@dataclass(slots=True)
class _Game:
    """A game whose rows are still being read. `rows` has the row of each thing said of it."""

    row: int
    record: GameRecord
    seats: Seats
    hands: dict[int, Hand] = field(default_factory=dict)
    rows: dict[int | str, int] = field(default_factory=dict)
    readable: bool = True
    has_a_reason: bool = False  # as Upcard writes beside a hand that came after the end


def read_hand_rows(table: Table, rules: Rules, report: Report) -> ResultsFile:
    if "extra" in table.columns:
        heading = quoted(table.headings.cells[table.columns["extra"]])
        report.problem(
            f"{heading} does not say which side it is on. Use headings like “Side A player 3”.",
            table.headings.number,
        )
    reader = _Reader(table, rules, report)
    for entry in reader.entries():
        with report.reading(entry.number):
            reader.read(entry)
    return reader.results()


class _Reader:
    def __init__(self, table: Table, rules: Rules, report: Report) -> None:
        self._table, self._rules, self._report = table, rules, report
        first, second = seating_in(table.columns)
        self._seating = ((*first, "a3"), (*second, "b3"), ("c1",))
        self._names = [name for side in self._seating for name in side]
        self._games: dict[object, _Game] = {}
        self._games_as_written: dict[tuple[str, ...], _Game] = {}
        self._spellings: list[str] = []
        self._sit_outs: list[tuple[int, SitOutRecord]] = []
        self._adjustments: list[AdjustmentRecord] = []
        self._doubts: dict[str, list[int]] = {}

    def entries(self) -> Iterator[Entry]:
        """A row with no names goes on with the game above, and one with no round with its round."""
        above: dict[str, str] = {}
        for entry in self._table.entries(self._report):
            carried: Sequence[str] = ()
            if not any(entry[name] for name in self._names):
                carried = [*_PLACE, *self._names]
            elif not entry["round"] and entry["hand"] and "round" in self._table.columns:
                carried = ["round", "division"]
            filled = {**entry.cells, **{f: entry[f] or above.get(f, "") for f in carried}}
            above = filled
            meant = {
                field: self._report.same_as(filled[field]) for field in _WHO if field in filled
            }
            yield Entry(entry.row, filled | meant, entry.asked)

    def read(self, entry: Entry) -> None:
        try:
            said = what_is_said(entry["outcome"])
        except BadRow:
            if entry["hand"]:
                self._game(entry).readable = False
            raise
        if said is Remark.SIT_OUT:
            round_, division = self._round(entry), cells.division(entry["division"])
            self._sit_outs += [
                (entry.number, SitOutRecord(round_, name, division)) for name in self._named(entry)
            ]
        elif said is Remark.ADJUSTMENT:
            self._adjustments.append(self._adjustment(entry))
        else:
            game = self._game(entry)
            # A game with a bad row is already a problem, and does not also lack a hand.
            was_readable, game.readable = game.readable, False
            self._add(game, entry, said)
            game.readable = was_readable

    def results(self) -> ResultsFile:
        for doubt, (row, *others) in self._doubts.items():
            also = f" So are {len(others):,} more like it." if others[1:] else ""
            self._report.warn(doubt + also, row, *([] if also else others))
        games = list(self._games.values())
        _check_clashes(games, self._sit_outs, self._report)
        return _respelled(
            [_finished(game, self._rules, self._report) for game in games if game.readable],
            [sit_out for _, sit_out in self._sit_outs],
            self._adjustments,
            self._spellings,
        )

    def _sides(self, entry: Entry) -> Sides:
        sides = ([entry[name] for name in side if entry[name]] for side in self._seating)
        return tuple(
            tuple(
                self._report.identify_side(cells.name(cell, "name"), entry.number) for cell in side
            )
            for side in sides
            if side
        )

    def _named(self, entry: Entry) -> list[str]:
        if not (names := [name for side in self._sides(entry) for name in side]):
            raise BadRow("The name is missing.")
        return names

    def _round(self, entry: Entry) -> int:
        if "round" in self._table.columns:
            return serial(str(cells.round_number(entry["round"])), "round")
        return serial(entry["game"], "game") if "game" in self._table.columns else 1

    def _adjustment(self, entry: Entry) -> AdjustmentRecord:
        name, *others = self._named(entry)
        if others:
            raise BadRow("An adjustment is for one name. Give each a row of its own.")
        return AdjustmentRecord(
            name,
            cells.figure(entry["points a"] or entry["score"], "number of points"),
            tidy(entry["reason"]),
            cells.division(entry["division"]),
        )

    def _game(self, entry: Entry) -> _Game:
        written = tuple(entry[name] for name in (*_PLACE, *self._names))
        if written not in self._games_as_written:
            record = self._seated(entry)
            self._spellings += [name for side in record.sides for name in side]
            keys = tuple(tuple(map(name_key, side)) for side in record.sides)
            self._games_as_written[written] = self._games.setdefault(
                replace(record, sides=keys, division=name_key(record.division)),
                _Game(entry.number, record, Seats(record.sides, record.side_size)),
            )
        return self._games_as_written[written]

    def _seated(self, entry: Entry) -> GameRecord:
        sides = self._sides(entry)
        if [len(side) for side in sides] not in _SHAPES or (entry["c1"] and len(sides) < 3):
            raise BadRow(
                "A name is missing. A game has two sides of one, two or three names each, "
                "or three sides of one."
            )
        check_named_once([name for side in sides for name in side])
        side_size = cells.figure(entry["side size"], "size of a side") if entry["side size"] else 2
        if side_size not in (2, 3):
            raise BadRow(f"A side has two players or three, but this one has {side_size}.")
        has_legs = "round" in self._table.columns and entry["game"]
        return GameRecord(
            round=self._round(entry),
            sides=sides,
            side_size=side_size,
            division=cells.division(entry["division"]),
            table=serial(entry["table"], "table") if entry["table"] else None,
            leg=serial(entry["game"], "game") if has_legs else 1,
        )

    def _add(self, game: _Game, entry: Entry, said: Said | None) -> None:
        place: int | str
        if said is None or isinstance(said, Outcome):
            place = serial(entry["hand"], "hand")
            game.hands[place] = self._hand(entry, said, game.seats)
            game.has_a_reason |= bool(entry["reason"])
        else:
            place = "handicaps" if said is Remark.HANDICAP else "endings"
            game.record = _remarked(game.record, entry, said, game.seats)
            if self._rules.has_deciding_hand and said in (Remark.TOTALS, Ending.TIME):
                seat = game.seats.seat(entry["winner"], "winner")
                winner = None if seat is None else game.seats.layout.side_of(seat)
                game.record = replace(game.record, winner=winner)
        if (first := game.rows.setdefault(place, entry.number)) != entry.number:
            twice = place if isinstance(place, str) else f"rows for hand {place}"
            self._report.problem(f"One game has two {twice}.", first, entry.number)
        if place == 1 or (isinstance(place, str) and game.record.first_dealer is None):
            dealer = game.seats.seat(entry["dealer"], "dealer")
            if dealer is not None:
                game.record = replace(game.record, first_dealer=dealer)

    def _hand(self, entry: Entry, outcome: Outcome | None, seats: Seats) -> Hand:
        hand = hand_in(entry, outcome, seats, self._rules)
        doubt, earned = _judged(self._rules, hand, seats.layout)
        if (written := points_in(entry, seats)) not in (None, earned):
            _ask_about_the_rules(
                self._report,
                f"The file gives this hand {dashed(written or ())}, but under the rules chosen "
                f"it is counted as {dashed(earned)}.",
                entry.number,
            )
        if doubt:
            self._doubts.setdefault(doubt, []).append(entry.number)
        return hand


@lru_cache(maxsize=1024)  # a file is mostly the same few hands, over and over
def _judged(rules: Rules, hand: Hand, layout: Layout) -> tuple[str, tuple[int, ...]]:
    """What is doubtful about a hand, if anything, and each side's points for it."""
    if hand.outcome not in ONLY_POINTS:
        check_hand(rules.updated(_LOOSEST), hand, layout)
    points = award(rules, hand, layout).points
    try:
        check_hand(rules, hand, layout)
    except IllegalHand as doubt:
        return f"{doubt} It is counted as written.", points
    return "", points


def _ask_about_the_rules(report: Report, cause: str, row: int) -> None:
    """Ask before the rules overrule a file's own figures, as they may be the wrong rules."""
    question = f"{cause} Choose other rules, or say that these are right."
    report.ask("rules", question, {"right": "Score it by these rules"}, row)


def _remarked(game: GameRecord, entry: Entry, said: Ending | Remark, seats: Seats) -> GameRecord:
    if said is Ending.FORFEIT:
        if (seat := seats.seat(entry["winner"], "winner")) is None:
            raise BadRow("Say who wins the forfeit: put one of their names under “Awarded to”.")
        return replace(game, ending=said.value, winner=seats.layout.side_of(seat))
    if isinstance(said, Ending):
        return replace(game, ending=said.value)
    if said is Remark.UNFINISHED:
        return game
    if (points := points_in(entry, seats)) is None:
        raise BadRow(f"For “{said.label}”, give each side’s points.")
    if said is Remark.HANDICAP:
        return replace(game, start=points)
    return replace(game, totals=points, loners=loners_in(entry, seats))


def _finished(game: _Game, rules: Rules, report: Report) -> GameRecord:
    if gaps := set(range(1, len(game.hands) + 1)) - game.hands.keys():
        report.problem(f"The game that starts here has no row for hand {min(gaps)}.", game.row)
    record = replace(game.record, hands=tuple(game.hands[n] for n in sorted(game.hands)))
    layout = game.seats.layout
    state = play_game(rules, record.hands, layout=layout, start=record.start)
    if record.totals is not None:
        row = game.rows["endings"]
        if fault := fault_in_totals(
            rules, record.totals, start=record.start, layout=layout, winner=record.winner
        ):
            report.warn(f"{fault} It is counted as written.", row)
        if record.hands and state.score != record.totals:
            report.warn(f"The hands add up to {dashed(state.score)}, but this score counts.", row)
    elif state.surplus:
        cause = (
            f"The game that starts here has {len(record.hands)} hands, but a game "
            f"{rules.game_length} ends after {len(state.hands)}. The rest are not counted."
        )
        if game.has_a_reason:
            report.warn(cause, game.row)
        else:
            _ask_about_the_rules(report, cause, game.row)
    elif not (state.finished or "endings" in game.rows or report.problems):
        # A row that could not be read may hold the rest of the game, so it is dealt with first.
        _ask_about_the_rules(
            report,
            f"The game that starts here stops at {dashed(state.score)}, which does not end a "
            f"game {rules.game_length}. It would be kept as unfinished.",
            game.row,
        )
    return record


def _check_clashes(
    games: Sequence[_Game], sit_outs: Sequence[tuple[int, SitOutRecord]], report: Report
) -> None:
    first_rows: dict[tuple[str, int, int | None, str | int], int] = {}
    for game in games:
        record = game.record
        sitting = name_key(record.division), record.round, record.leg
        claims: dict[str | int, str] = {}
        if record.table:
            claims[record.table] = f"The names at table {record.table} differ within"
        claims |= {name_key(n): f"{n} is in two games in" for side in record.sides for n in side}
        clashes = [
            (first, opening)
            for claim, opening in claims.items()
            if (first := first_rows.setdefault((*sitting, claim), game.row)) != game.row
        ]
        for first, opening in clashes[:1]:
            game.readable = False
            report.problem(
                f"{opening} round {record.round}. If one game followed another, "
                "number them under “Game”.",
                first,
                game.row,
            )
    for row, sit_out in sit_outs:
        division, key = name_key(sit_out.division), name_key(sit_out.name)
        who = f"{sit_out.name} sits out round {sit_out.round}"
        if (first := first_rows.setdefault((division, sit_out.round, None, key), row)) != row:
            report.problem(f"{who} twice.", first, row)
        elif playing := first_rows.get((division, sit_out.round, 1, key)):
            report.problem(f"{who}, but also plays in it.", playing, row)


def _respelled(
    games: Sequence[GameRecord],
    sit_outs: Sequence[SitOutRecord],
    adjustments: Sequence[AdjustmentRecord],
    seated: Sequence[str],
) -> ResultsFile:
    others: list[SitOutRecord | AdjustmentRecord] = [*sit_outs, *adjustments]
    names = cells.Spellings([*seated, *(record.name for record in others)])
    divisions = cells.Spellings([*(g.division for g in games), *(r.division for r in others)])
    return ResultsFile(
        games=tuple(
            replace(
                game,
                sides=tuple(tuple(names[name] for name in side) for side in game.sides),
                division=divisions[game.division],
            )
            for game in games
        ),
        sit_outs=tuple(
            replace(r, name=names[r.name], division=divisions[r.division]) for r in sit_outs
        ),
        adjustments=tuple(
            replace(r, name=names[r.name], division=divisions[r.division]) for r in adjustments
        ),
    )
