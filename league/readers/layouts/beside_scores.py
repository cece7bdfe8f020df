"""What stands beside a score and may overrule it, such as a note, or stands in its place."""

import re
from collections import Counter
from collections.abc import Sequence

from league.readers import cells
from league.readers.dates import written_date
from league.readers.headings import Table, plain
from league.readers.layouts.match_checks import Check
from league.readers.questions import SKIP, question_id
from league.readers.report import Report, quoted
from league.text.names import name_key
from scoring import ScoringError

_WINNER = re.compile(r"winn(ers?|ing)( (team|pair|side))?|won by")
_APART = re.compile(r"(?i)\b(cup|shield|trophy|friendly|knock-?out|play-?offs?|not league)\b")
_TIME = re.compile(r"\d\d?:(00|15|30|45)")
_LIKELY_GAMES = 12  # for one side
_VOID = re.compile(r"(?i)\b(void(ed)?|annulled|expunged|abandoned|cancell?ed|to be replayed)\b")


def winner_column(table: Table) -> int | None:
    """Return the column that names each winner, unless it is one of the two sides' own."""
    headed = (at for at, cell in enumerate(table.headings.cells) if _WINNER.fullmatch(plain(cell)))
    return next((at for at in headed if at not in table.columns.values()), None)


def is_winner_first(
    winner: str, sides: Sequence[str], score: Sequence[float], row: int, report: Report
) -> bool:
    """Ask about a winner who has the lower score, and return whether to turn the score round."""
    if len(sides) != 2 or score[0] == score[1]:
        return False
    if name_key(winner) != name_key(sides[score[0] > score[1]]):
        return False
    question = f"{winner} is named as the winner, but has the lower score. Which is right?"
    choices = {"named": "The named winner, who has the higher figure", "score": "The score"}
    return report.ask("winner", question, choices, row) == "named"


def is_voided(beside: Sequence[str], row: int, report: Report) -> bool:
    """Ask about a score with a note like “Void”, and return whether to leave the score out."""
    if not _VOID.search(" ".join(beside)):
        return False
    note = next(filter(_VOID.search, beside), " ".join(beside))
    question = f"This score is marked {quoted(note)}. Does it count?"
    choices = {"count": "Count it", SKIP: "Leave the score out"}
    return report.ask(question_id("note", note), question, choices, row) == SKIP


def other_competition(beside: Sequence[str]) -> str:
    """Return any note that says a match is not the league's own, such as “Cup, round 1”."""
    return next(filter(_APART.search, beside), "")


def days_to_come(written: Sequence[tuple[int, str]], check: Check, report: Report) -> set[str]:
    """Return those of a table's scores, given with their rows, that say when a match will be.

    A spreadsheet turns scores into dates too, but then it turns nearly all of them.
    """
    uses = Counter(cell for _, cell in written if any(map(str.isdecimal, cell)))
    days = {cell: figures for cell in uses if (figures := _as_a_day_or_time(cell))}
    is_late_in_a_month = len({sum(day) for day in days.values() if day[0] > _LIKELY_GAMES}) > 1
    are_few = 2 * sum(uses[cell] for cell in days) < uses.total()
    are_unlike = all(re.search(cells.DASH, cell) for cell in uses.keys() - days.keys())
    found = set()
    for cell, figures in days.items() if is_late_in_a_month or (are_few and are_unlike) else ():
        try:
            check(*figures)
        except ScoringError:
            found.add(cell)
            continue
        if cells.is_score(cell) and not is_late_in_a_month:
            question = f"{quoted(cell)} is not written as the other scores are. What is it?"
            choices = {"count": "It is a score", "unplayed": "It says when the match will be"}
            rows = (row for row, text in written if text == cell)
            if report.ask(question_id("score", cell), question, choices, *rows) != "count":
                found.add(cell)
    if found:
        report.warn(
            f"Cells like {quoted(min(found))} are taken as matches that are yet to be played."
        )
    return found


def _as_a_day_or_time(cell: str) -> tuple[int, int] | None:
    """Return the score that a cell would be, if it reads as a date or a time."""
    if _TIME.fullmatch(cell):
        hour, _, minute = cell.partition(":")
        return int(hour), int(minute)
    if (date := written_date(cell)) is None:
        return None
    return (date.month, 0) if date.year == 2000 else (date.day, date.month)  # 9-0 is September 2000
