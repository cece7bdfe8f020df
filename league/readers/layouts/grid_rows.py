"""Which rows of a sheet of scores are players', and which only sum up the others.

A row's label is no guide, as anyone may be called Winner or Kitty. The evidence is arithmetic:
partners score alike, tables seat four, and a summary follows from the rows above it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import mean, median

from league.readers import cells
from league.readers.headings import TOTALS_ROW, Entry, Table, skip_note
from league.readers.layouts.rosters import name_in
from league.readers.questions import SKIP, question_id
from league.readers.report import ANSWERED, Report, quoted

Figures = Sequence[float | None]  # one row's, round by round

UNLIKE = "stands at the foot, with figures unlike anyone else’s"

_MOST_SUMMARIES = 8
# How many times lower or higher than any other row's: after an empty row, and without one.
_UNLIKE_AFTER_A_GAP, _UNLIKE = 1.5, 4
_FEWEST_TO_SUM_UP = 3


def players_rows(table: Table, rounds: Sequence[str], report: Report) -> list[Entry]:
    """Return the rows of players, and ask about each that may be something else."""
    entries = []
    for entry in table.entries(report, carry=["division"]):
        if whose(entry) or any(entry[field] for field in rounds):
            entries.append(entry)
        else:
            report.skip(entry.number, "It has no name and no scores.")
    while entries[1:] and _is_only_words(entries[-1], rounds):
        skip_note(entries.pop().row, report)
    doubts: dict[int, str] = {}
    for _, division in groupby(entries, key=lambda entry: entry["division"]):
        doubts |= _doubts(list(division), rounds, table, report)
    return [
        entry
        for entry in entries
        if entry.number not in doubts
        or is_player(whose(entry), entry.number, doubts[entry.number], report)
    ]


def whose(entry: Entry) -> str:
    """A pair that has only a number goes by its players."""
    pair = "" if entry["pair"].isdecimal() else entry["pair"]
    return pair or entry["player 1"] or name_in(entry) or entry["pair"]


def unpaired(rows: Sequence[Figures]) -> int:
    """How many scores have no equal in their round, as a partner's would be."""
    return sum(map(len, _odd_scores(rows)))


def _odd_scores(rows: Sequence[Figures]) -> list[set[float]]:
    columns = (Counter(column) for column in zip(*rows, strict=True))
    return [{n for n, uses in c.items() if n is not None and uses % 2} for c in columns]


def _is_only_words(entry: Entry, rounds: Sequence[str]) -> bool:
    """Whether a row is a note that a comma has spread over a few cells."""
    written = [entry[field] for field in rounds]
    return not all(written) and all(_figure(cell) is None for cell in [*written, entry["total"]])


def is_player(name: str, row: int, doubt: str, report: Report) -> bool:
    """Ask whether a doubtful row is a player's, unless the club knows the name."""
    if report.knows(name):
        return True
    question = f"{quoted(name) if name else 'This row'} {doubt}. Is it a player?"
    choices = {"yes": "It is a player", SKIP: "Leave it out"}
    answer = report.ask(question_id("player", name), question, choices, row)
    if answer == SKIP:
        report.skip(row, ANSWERED)
    return answer == "yes"


def _doubts(
    entries: Sequence[Entry], rounds: Sequence[str], table: Table, report: Report
) -> dict[int, str]:
    """Why each doubtful row of one division may not be a player's, by its number."""
    figures = [[_figure(entry[field]) for field in rounds] for entry in entries]
    is_by_pair = all(e["pair"] or e["partner"] or " & " in whose(e) for e in entries[:2])
    doubts = dict(_set_apart(entries, figures, table, report.skipped))
    if not _fill_their_tables(figures):
        doubts |= dict.fromkeys(unlike_the_rest(entries, figures, table), UNLIKE)
        summaries = dict(_summaries(figures, 2 if is_by_pair else 4))
        odd = dict(_odd_one_out(figures))
        is_elsewhere = odd and odd.keys().isdisjoint(summaries)
        doubts |= dict(_subtotals(figures)) or (odd if is_elsewhere else summaries)
    return {entries[at].number: doubt for at, doubt in doubts.items()}


def _fill_their_tables(rows: Sequence[Figures]) -> bool:
    """Whether every score has a partner's beside it, and every round seats whole tables."""
    seated = (sum(n is not None for n in column) for column in zip(*rows, strict=True))
    return all(count % 4 == 0 for count in seated) and not unpaired(rows)


def _summaries(rows: Sequence[Figures], to_a_table: int) -> Iterator[tuple[int, str]]:
    """Rows at the foot, or one at the head, that follow from the rest."""
    at_the_head = _statistic(rows[0], rows[1:]) if len(rows) > _FEWEST_TO_SUM_UP else ""
    if at_the_head in ("sum", "count"):
        yield 0, f"is the {at_the_head} of each column"
    figures = sum(n is not None for row in rows for n in row)
    could_all_play = len(rows) % to_a_table == 0 and (
        to_a_table == 2 or 4 * unpaired(rows) <= figures
    )
    starts = range(max(2, len(rows) - _MOST_SUMMARIES), len(rows))
    full = [start for start in starts if _fill_their_tables(rows[:start])]
    # Rows that fill whole tables are players, however good or bad their scores.
    for start in range(max(full, default=starts.start), len(rows)):
        above, below = rows[:start], rows[start:]
        if not _statistic(below[0], above):
            continue
        found = [_statistic(row, above) for row in below]
        # The best or worst player has each column's highest or lowest too, but fills a table.
        is_needed = could_all_play and {*found} <= {"highest", "lowest", ""}
        is_too_good = found[0] in ("sum", "count") and start >= _FEWEST_TO_SUM_UP
        signs = [all(found), start in full, not is_needed]
        if is_too_good or sum(signs) > 1:
            for at, statistic in enumerate(found, start):
                follows = f"is the {statistic} of each column"
                yield at, follows if statistic else "stands under a row that sums up the others"
            return


def _subtotals(rows: Sequence[Figures]) -> list[tuple[int, str]]:
    """Two rows or more, each of which is the sum of those since the one before."""
    found: list[int] = []
    sums, count = [0.0] * len(rows[0]), 0
    for at, row in enumerate(rows):
        if count > 1 and len(sums) > 1 and list(row) == sums:
            found.append(at)
            sums, count = [0.0] * len(row), 0
        else:
            sums, count = [total + (n or 0) for total, n in zip(sums, row, strict=True)], count + 1
    return [(at, "is the sum of the rows above it") for at in found] if found[1:] else []


def _statistic(row: Figures, others: Sequence[Figures]) -> str:
    """The name of what this row is of each column, or "" if it is nothing of the kind."""
    columns = ([n for n in column if n is not None] for column in zip(*others, strict=True))
    pairs = [(own, column) for own, column in zip(row, columns, strict=True) if column]
    written = [(own, column) for own, column in pairs if own is not None]
    if len(written) < max(2, len(pairs)):
        return ""
    if all(own == sum(column) for own, column in written):
        return "sum"
    if len(others) < _FEWEST_TO_SUM_UP:
        return ""
    for name, of in (("highest", max), ("lowest", min), ("median", median), ("average", mean)):
        if all(abs(own - of(column)) <= 0.5 for own, column in written):
            return name
    return "count" if all(own == len(column) for own, column in written) else ""


def _odd_one_out(rows: Sequence[Figures]) -> Iterator[tuple[int, str]]:
    """A row, anywhere, without which everybody has a partner and every table is full."""
    odd = _odd_scores(rows)
    if len(rows) <= 4 or sum(map(bool, odd)) < 2 or any(len(scores) > 1 for scores in odd):
        return
    alone = [next(iter(scores), None) for scores in odd]
    places = [at for at, row in enumerate(rows) if list(row) == alone]
    if places and _fill_their_tables([*rows[: places[-1]], *rows[places[-1] + 1 :]]):
        for at in places:
            yield at, "has no partner’s score beside it in any round"


def _set_apart(
    entries: Sequence[Entry], figures: Sequence[Figures], table: Table, skipped: Mapping[int, str]
) -> Iterator[tuple[int, str]]:
    """Rows at the foot that stand under the totals, or that are written as a label and a figure."""
    numbers = {row.number for row in table.body}
    first, last = entries[0].number, entries[-1].number
    totals = [n for n, why in skipped.items() if why == TOTALS_ROW and first < n < last]
    is_after_a_gap = False
    for at, entry in enumerate(entries):
        is_after_a_gap |= at > 1 and entry.number - 1 not in numbers
        if at == 0 or at < len(entries) - _MOST_SUMMARIES:
            is_after_a_gap = False
            continue
        is_sparse = not entry["total"] and all(n is None for n in figures[at][1:])
        if totals and entry.number > max(totals) and 2 * at >= len(entries):
            yield at, "stands under the totals"
        elif whose(entry).endswith(":") or (is_after_a_gap and is_sparse and figures[at][1:]):
            yield at, "stands apart from the others"


def unlike_the_rest(entries: Sequence[Entry], figures: Sequence[Figures], table: Table) -> range:
    """Return the places of any last rows that count something else, such as tables or money."""
    numbers = {row.number for row in table.body}
    means = [mean([n for n in row if n is not None] or [0]) for row in figures]
    for start in range(max(len(entries) // 2 + 1, len(entries) - _MOST_SUMMARIES), len(entries)):
        above = [own for own in means[:start] if own]
        is_after_a_gap = entries[start].number - 1 not in numbers
        # One who came to a single night may have any total.
        is_a_series = sum(n is not None for n in figures[start]) > 2
        if len(above) < _FEWEST_TO_SUM_UP or not (is_after_a_gap or is_a_series):
            continue
        times = _UNLIKE_AFTER_A_GAP if is_after_a_gap else _UNLIKE
        low, high = min(above) / times, max(above) * times
        if all(0 < own < low or own > high for own in means[start:]):
            return range(start, len(entries))
    return range(0)


def _figure(cell: str) -> float | None:
    """The row's own figure in a cell, which an average may give to several places."""
    found = cells.FIRST_FIGURE.match(cells.own_score_first(cell))
    return float(found[1].replace(",", ".")) if found else None
