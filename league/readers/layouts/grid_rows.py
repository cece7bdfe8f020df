"""Which rows of a sheet of scores are players', and which are the sums and notes around them."""

import re
from collections.abc import Mapping, Sequence

from league.readers.headings import Entry, Table, label_of, plain, warn_of_note
from league.readers.layouts.rosters import name_in
from league.readers.report import Report, quoted
from league.readers.sheet import Row

_NOT_A_PLAYER = re.compile(
    r"(.* )?(totals?|averages?|avg|scores?|winners?|loners|players|attendance)|check( ?sum)?|50 50"
    r"|(totals?|sum|average) (of|for|per) .*|(high|low)est|m(ax|in)imum|mean"
    r"|(.* )?(tables|payouts?|takings|collected|prizes?)|prize (money|fund)|\w+ly (high|low)"
)
# Any of these could be somebody, unless it is under the totals.
_UNDER_THE_TOTALS = re.compile(r"(the )?(kitty|pot|money|cash|fees|dues|raffle|high|low|max|min)")


def players_rows(table: Table, rounds: Sequence[str], report: Report) -> list[Entry]:
    entries, rows = [], {row.number: row for row in table.body}
    for entry in table.entries(report, carry=["division"]):
        name = whose(entry)
        if not entry["pair"] and _NOT_A_PLAYER.fullmatch(plain(name)):
            warn_of_note(rows[entry.number], report)
        elif name or any(entry[field] for field in rounds):  # and not a spare row, ready numbered
            entries.append(entry)
    while entries[1:] and _ends_in_a_note(entries, rounds, rows):
        warn_of_note(rows[entries.pop().number], report)
    for entry in _under_the_totals(table, entries):
        if _UNDER_THE_TOTALS.fullmatch(plain(name := whose(entry))):
            warn_of_note(rows[entry.number], report)
            entries.remove(entry)
        else:
            report.warn(f"{quoted(name)} is under the totals, but is counted.", entry.number)
    return entries


def whose(entry: Entry) -> str:
    """A pair that has only a number goes by its players."""
    pair = "" if entry["pair"].isdecimal() else entry["pair"]
    return pair or entry["player 1"] or name_in(entry) or entry["pair"]


def _ends_in_a_note(entries: list[Entry], rounds: Sequence[str], rows: Mapping[int, Row]) -> bool:
    """A note may have a figure or two, as in “Raffle, 40”."""
    last, written = entries[-1], rows[entries[-1].number].filled
    if not any(last[field][-1:].isdecimal() for field in rounds):
        return True
    gaps = (at for at in range(1, len(entries)) if entries[at].number - 1 not in rows)
    is_sparse = 2 * len(written) <= len(rows[entries[0].number].filled)
    is_label = any(cell.endswith(":") for cell in written)
    return is_label or (is_sparse and not last["total"] and next(gaps, 0) > 1)


def _under_the_totals(table: Table, entries: list[Entry]) -> list[Entry]:
    """The last few, if a row of sums parts them from the rest of their division."""
    later = entries[len(entries) // 2 :]
    for row in table.body if later else ():
        if row.number > later[0].number and _holds_sums(row, table):
            above = [entry for entry in later if entry.number <= row.number]
            if above[-1]["division"] == entries[-1]["division"]:
                return later[len(above) :]
    return []


def _holds_sums(row: Row, table: Table) -> bool:
    is_a_full_row = len(row.filled) > 2 and row.filled != table.headings.filled
    return is_a_full_row and bool(_NOT_A_PLAYER.fullmatch(plain(label_of(row))))
