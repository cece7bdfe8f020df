"""Checks on the rows of a table of games: their scores, and who plays in which round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby
from operator import attrgetter

from league.readers.headings import Entry
from league.readers.layouts.slips import are_slips, is_left_out
from league.readers.questions import SKIP, question_id
from league.readers.records import Ending
from league.readers.report import ANSWERED, BadRow, Report, quoted
from league.text.names import name_key
from scoring import Layout, Rules, ScoringError, check_totals
from scoring.game import leaders, needs_deciding_hand
from scoring.paper import dashed, score_range

_ENDS_A_GAME = {name_key(ending.label) for ending in (Ending.TIME, Ending.FORFEIT)}


@dataclass(slots=True)
class Played:
    """A row as it is understood so far.

    With no totals, it is its one side's bye or `adjustment`.
    """

    entry: Entry
    row: int
    round: int
    division: str
    sides: tuple[tuple[str, ...], ...]
    totals: tuple[int, ...] | None
    note: str = ""
    winner: int | None = None
    adjustment: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return sum(self.sides, ())

    @property
    def is_double_forfeit(self) -> bool:
        return self.note == Ending.DOUBLE_FORFEIT.label and set(self.totals or ()) == {0}


def named_twice(names: Sequence[str]) -> str:
    """Return a name that fills two seats of one game, or ""."""
    seats = Counter(map(name_key, names))
    return next((name for name in names if seats[name_key(name)] > 1), "")


def check_named_once(names: Sequence[str]) -> None:
    if name := named_twice(names):
        raise BadRow(f"{name} is named twice in one game.")


def with_scores_checked(
    rows: Sequence[Played], rules: Rules, side_size: int, report: Report
) -> list[Played]:
    """Return the rows that count, and ask about each score that is in doubt."""

    @cache
    def fault(totals: tuple[int, ...], seats: int, winner: int | None) -> str:
        layout = Layout(max(seats, 2 * side_size if len(totals) == 2 else 3))
        return fault_in_totals(rules, totals, layout=layout, winner=winner)

    most = score_range(rules)[1]
    _take_gains_if_running(rows, most, report)
    odd: dict[int, tuple[Played, str]] = {}
    for played in rows:
        if played.is_double_forfeit:
            continue
        if played.totals and fault(played.totals, len(played.names), played.winner):
            played.winner = _ask_who_won(played, rules, report)
            if cause := fault(played.totals, len(played.names), played.winner):
                odd[played.row] = played, cause
    too_high = {row for row, (played, _) in odd.items() if max(played.totals or ()) > most}
    slips = too_high if are_slips(len(too_high), len(rows)) else set()
    left_out = set()
    for row, (played, cause) in odd.items():
        if row in slips:
            subject = f"{' '.join(played.names)} {dashed(played.totals or ())}"
            if is_left_out("score", subject, cause, report, row):
                left_out.add(row)
        elif _is_void(played, rules, report):
            left_out.add(row)
        else:
            report.warn(f"{cause} It is counted as written.", row)
    return [played for played in rows if played.row not in left_out]


def _take_gains_if_running(rows: Sequence[Played], most: int, report: Report) -> None:
    """Ask about scores that only rise, far beyond a game's, and take each game's own if so."""
    so_far: dict[object, int] = {}
    gains = []
    for played in (played for played in rows if played.totals):
        totals = dict(zip(played.sides, played.totals or (), strict=True))
        gain = tuple(total - so_far.get(side, 0) for side, total in totals.items())
        if min(gain) < 0 or max(gain) > most or len(gain) < len(played.sides):
            return
        gains.append((played, gain))
        so_far.update(totals.items())
    if len(too_high := [p.row for p, _ in gains if max(p.totals or ()) > most]) < 2:
        return
    question = "Each side’s figures only rise, as running totals do. What are they?"
    choices = {"running-totals": "Each is the total so far", "scores": "They are scores"}
    if report.ask("figures", question, choices, too_high[0]) != "scores":
        for played, gain in gains:
            played.totals = gain


def fault_in_totals(
    rules: Rules,
    totals: Sequence[int],
    *,
    start: Sequence[int] = (),
    layout: Layout = Layout.FOUR_HANDED,
    winner: int | None = None,
) -> str:
    """Return why no game ends on this score, or ""."""
    try:
        check_totals(rules, totals, start=start, layout=layout, winner=winner)
    except ScoringError as doubt:
        return str(doubt)
    return ""


def _is_void(played: Played, rules: Rules, report: Report) -> bool:
    """Ask about a score that ends no game and has a note beside it, such as “Abandoned”."""
    is_level = needs_deciding_hand(rules, played.totals or ())
    if not played.note or is_level or name_key(played.note) in _ENDS_A_GAME:
        return False
    question = f"This score does not end a game, and is marked {quoted(played.note)}. Count it?"
    choices = {"count": "Count it as a finished game", SKIP: "Leave it out"}
    return report.ask_to_skip(question_id("note", played.note), question, choices, played.row)


def _ask_who_won(played: Played, rules: Rules, report: Report) -> int | None:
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


def in_rounds(rows: Sequence[Played], report: Report, *, are_numbered: bool) -> list[Played]:
    """Return the rows that count, in rounds in which nobody plays twice.

    A round that has somebody twice is split, and the later ones move along.
    """
    left_out: set[int] = set()
    clashes: list[tuple[str, Played, Played]] = []
    rounds: list[list[Played]] = []
    by_round = attrgetter("round")
    for _, group in groupby(sorted(rows, key=by_round), key=by_round):
        together = list(group)
        names = list(chain.from_iterable(played.names for played in together))
        if len(set(names)) < len(names):
            left_out |= _faulty_rows(together, report, are_numbered=are_numbered)
            together = [played for played in together if played.row not in left_out]
            clashes += _clashes(together) if are_numbered else []
        rounds.append(together)
    if clashes:
        left_out |= _ask_about_clashes(clashes, len(rows), report)
    if clashes or not are_numbered:
        _renumber([[p for p in together if p.row not in left_out] for together in rounds])
    return [played for played in rows if played.row not in left_out]


def _faulty_rows(together: Sequence[Played], report: Report, *, are_numbered: bool) -> set[int]:
    """Return the rows of one round that name somebody twice, or repeat a game by mistake."""
    first_rows: dict[object, int] = {}
    faulty = set()
    for played in together:
        if len(set(names := played.names)) < len(names):
            report.problem(f"{named_twice(names)} is named twice in one game.", played.row)
            faulty.add(played.row)
        elif are_numbered and played.totals:
            game = frozenset(zip(map(frozenset, played.sides), played.totals, strict=True))
            first = first_rows.setdefault((played.division, game), played.row)
            if first != played.row and _counts_once(played, first, report):
                report.skip(played.row, ANSWERED)
                faulty.add(played.row)
    return faulty


def _counts_once(played: Played, first_row: int, report: Report) -> bool:
    answer = report.ask(
        question_id("twice", f"round {played.round} {' '.join(played.names)}"),
        f"One game is here twice in round {played.round}. Was it played twice?",
        {"both": "Count both", "first": "Count it once"},
        first_row,
        played.row,
    )
    return answer == "first"


def _clashes(together: Sequence[Played]) -> list[tuple[str, Played, Played]]:
    """Return each row of a round that has somebody from an earlier row, with the name and both."""
    firsts: dict[str, Played] = {}
    found = []
    for played in together:
        again = [name for name in played.names if firsts.setdefault(name, played) is not played]
        found += [(name, firsts[name], played) for name in again[:1]]
    return found


def _ask_about_clashes(
    clashes: Sequence[tuple[str, Played, Played]], games: int, report: Report
) -> set[int]:
    """A rare clash between two tables may be a mistyped name. Return the rows to leave out."""
    name, first, later = clashes[0]
    said = f"{name} plays twice in round {later.round}, so the rounds are numbered afresh."
    report.warn(said, first.row, later.row)
    left_out = set()
    for name, first, later in clashes if are_slips(len(clashes), games) else ():
        if set(first.names) == set(later.names):
            continue
        cause = f"{name} is on row {first.row} as well, in round {later.round}."
        if is_left_out("seat", f"round {later.round} {name}", cause, report, later.row):
            left_out.add(later.row)
    return left_out


def _renumber(rounds: Sequence[Sequence[Played]]) -> None:
    added = 0
    for together in rounds:
        next_sitting: dict[str, int] = {}
        for played in together:
            names = played.names
            sitting = max([next_sitting.get(name, 0) for name in names])
            next_sitting |= dict.fromkeys(names, sitting + 1)
            played.round += added + sitting
        added += max(next_sitting.values(), default=1) - 1
