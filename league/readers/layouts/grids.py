"""A row to a player, and a column to a round of one night, or to a night of one season."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

from league.readers import cells
from league.readers.dates import read_dates, written_date
from league.readers.doubtful_names import before_a_remark
from league.readers.headings import Entry, Table, plain
from league.readers.layouts.grid_figures import AS_SCORES, FIGURES, Cards, as_scores
from league.readers.layouts.grid_headings import (
    BESIDE_A_SCORE,
    NIGHTS,
    date_in_heading,
    is_a_month,
    numbered,
    word_for_a_round,
)
from league.readers.layouts.grid_rows import players_rows, whose
from league.readers.layouts.grid_sums import (
    adjustments_in,
    ask_about_season_totals,
    stated_totals,
    without_slips,
)
from league.readers.layouts.payments import DOUBT, are_payments
from league.readers.layouts.sections import Placed, divisions_of
from league.readers.questions import EDIT, SKIP, question_id
from league.readers.records import CardRecord, NightRecord, ResultsFile
from league.readers.report import ANSWERED, BadRow, Report, SkippedRow, quoted
from league.text.names import name_key
from scoring import Rules
from scoring.paper import can_fall, score_range
from scoring.standings.results import SAT_OUT

_SITS_OUT = re.compile(rf"{cells.DASH}+|[xsb/]|s/?o|out|off|\(?(bye|s[ia]t([ -]?out)?)\)?", re.I)
_MISSED = re.compile(rf"|a|abs(ent)?\.?|away|dnp|n/?a|left|late|{cells.NO_RESULT}", re.IGNORECASE)
_VERDICT = re.compile(r"(?i)^[WL] ?(?=\d+$)|(?<=\d) ?\(?[WL]\)?$")
_SMALL = re.compile(r"\d{1,3}")
_AMOUNT = re.compile(r"(\d{1,4})(?:[.,]00?)?")


def holds_scores(table: Table) -> bool:
    """And is not a list of who came or paid, with a tick or the same figure for each night."""
    figures = {cell for cell in _written(table) if cell[:1].isdecimal()}
    if table.kind is NIGHTS:
        return len(figures - {"0"}) > 1
    return bool(figures) or {"total", "sat out"} <= table.columns.keys()


def holds_payments(table: Table) -> bool:
    figures = [int(m[1]) for cell in _written(table) if (m := _AMOUNT.fullmatch(cell))]
    nights = [table.headings.cells[table.columns[f]] for f in numbered(table.columns, "night")]
    days = [written_date(night) for night in nights]
    monthly = len({day.month for day in days if day}) == len(days) or all(map(is_a_month, nights))
    return are_payments(table, figures, of_nights=table.kind is NIGHTS, monthly=monthly)


def _written(table: Table) -> list[str]:
    """What the players have under the rounds or the nights."""
    word = "night" if table.kind is NIGHTS else word_for_a_round(table.columns)
    fields = numbered(table.columns, word)
    entries = list(replace(table, asked=set()).entries(Report()))
    return [_VERDICT.sub("", cells.own_score_first(e[f])) for e in entries for f in fields]


def read_round_columns(table: Table, rules: Rules, report: Report) -> ResultsFile:
    word = word_for_a_round(table.columns)
    # A column's number may have been skipped or mistyped, and its scores still count.
    later = [f for f in table.columns if re.fullmatch(rf"{word} [1-9]\d*", f)]
    rounds = _filled(table, sorted(later, key=lambda field: int(field.split()[1])))
    least, most = score_range(rules)
    table, rounds = _with_a_named_round(table, rounds, most, report)
    cards, entries = _cards(table, rounds, can_fall(rules), report, most=most)
    adjustments = list(adjustments_in(cards, entries, report))
    by_round = {row: card for row, card in cards.items() if card.total is None}
    adjustments += stated_totals(by_round, entries, table, report)
    limit = f"which a game {rules.game_length} cannot give"
    cards = without_slips(cards, least or -math.inf, most, limit, report)
    names = {card.name for card in cards.values()}
    kept = tuple(each for each in adjustments if each.name in names)
    return ResultsFile(cards=tuple(cards.values()), adjustments=kept)


def _with_a_named_round(
    table: Table, rounds: list[str], most: int, report: Report
) -> tuple[Table, list[str]]:
    """Ask about a column like “Final” after the rounds, in which partners score alike."""
    at = table.columns[rounds[-1]] + 1 if rounds else -1
    if at not in table.spare_columns() or "total" in table.columns:
        return table, rounds
    heading, written = table.headings.cells[at], table.data().get(at, [])
    if re.search(rf"\b({BESIDE_A_SCORE})\b", plain(heading)) or not all(
        map(_SMALL.fullmatch, written)
    ):
        return table, rounds
    uses = Counter(map(int, written))
    if len(uses) < 2 or any(n % 2 for n in uses.values()) or not most // 3 < max(uses) <= most:
        return table, rounds
    question = f"The figures under {table.heading_of(at)} look like a round’s. Do they count?"
    choices = {"count": "It is one more round", SKIP: "Leave the column out"}
    if (
        report.ask(question_id("column", heading), question, choices, table.headings.number)
        != "count"
    ):
        return table, rounds
    word, number = rounds[-1].split()
    field = f"{word} {int(number) + 1}"
    return replace(table, columns={**table.columns, field: at}), [*rounds, field]


def read_night_columns(table: Table, rules: Rules, report: Report) -> ResultsFile:
    fields = _filled(table, _without_subtotals(table))
    headings = [table.headings.cells[table.columns[field]] for field in fields]
    dated = {
        at: text for at, text in enumerate(map(date_in_heading, headings)) if written_date(text)
    }
    dates = read_dates(dated, report.on_row(table.headings.number), titles=table.title)
    for night, uses in Counter(dates.get(at) or plain(h) for at, h in enumerate(headings)).items():
        if uses > 1:
            question = f"{uses} columns are headed {quoted(str(night))}. Is each a night?"
            choices = {"both": "Count every one", EDIT: "Correct the headings"}
            report.ask(question_id("twice", str(night)), question, choices, table.headings.number)
    by_row, entries = _cards(table, fields, can_fall(rules), report, most=math.inf)
    by_row = _with_absences(by_row, report)
    ask_about_season_totals(by_row, entries, report)
    by_row = without_slips(by_row, -math.inf, _far_above(by_row), "far above the rest", report)
    nights = (NightRecord(text, dates.get(place)) for place, text in enumerate(headings))
    return ResultsFile(cards=tuple(by_row.values()), nights=tuple(nights))


def _with_absences(cards: Cards, report: Report) -> Cards:
    """Return the cards without the nights that were missed, and ask whether a 0 is one."""
    missed: list[int | str] = [SAT_OUT]  # nobody sits a whole night out, so a dash is an absence
    if rows := [row for row, card in cards.items() if 0 in card.rounds]:
        choices = {"missed": "They did not come", "played": "They played, and scored nothing"}
        if report.ask("zeros", "What does a 0 for a night mean?", choices, *rows) == "missed":
            missed.append(0)
    return {
        row: replace(card, rounds=tuple(None if n in missed else n for n in card.rounds))
        for row, card in cards.items()
    }


def _far_above(cards: Cards) -> float:
    """A night's total that only a slip would give, such as 580 for 58."""
    totals = [n for card in cards.values() for n in card.rounds if isinstance(n, int) and n > 0]
    return 5 * median(totals) if len(totals) > 3 else math.inf


def _without_subtotals(table: Table) -> list[str]:
    """Among nights, “October” and “Week 2 total” are sums, unless all are headed so."""
    fields = numbered(table.columns, "night")
    headings = {field: table.headings.cells[table.columns[field]] for field in fields}
    plainer = [f for f, h in headings.items() if not (is_a_month(h) or "total" in plain(h))]
    return plainer if plainer[1:] else fields


def _filled(table: Table, fields: list[str]) -> list[str]:
    """Without those at the end that are yet to be played, or that only add up the others."""
    data = table.data()

    def is_to_come(column: Sequence[str]) -> bool:
        # A formula shows 0 for these, and a whole table cannot have scored nothing.
        is_everyones = table.kind is NIGHTS or len(column) >= 4
        return not column or (is_everyones and all(c == "0" or cells.is_blank(c) for c in column))

    while fields and is_to_come(data.get(table.columns[fields[-1]], ())):
        table.asked.add(fields.pop())
    rows = ([row.cell(table.columns[field]) for field in fields] for row in table.body)
    figures = [[int(cell) for cell in row if _SMALL.fullmatch(cell)] for row in rows]
    long = [own for own in figures if own[2:]]
    if len(long) >= 4 and all(own[-1] == sum(own[:-1]) for own in long):
        fields.pop()
    return fields


def _cards(
    table: Table, rounds: list[str], signed: bool, report: Report, *, most: float
) -> tuple[Cards, dict[int, Entry]]:
    """Return each player's card, and the row that it was read from, by the row's number."""
    cards, first_rows = {}, dict[str, int]()
    entries = {entry.number: entry for entry in players_rows(table, rounds, report)}
    for row, entry in entries.items():
        with report.reading(row):
            card = _card(entry, rounds, signed)
            if cells.is_bye(card.name):
                raise SkippedRow("It is a bye.")
            is_empty = not any(isinstance(points, int) for points in card.rounds)
            if is_empty and entry["sat out"] and entry["total"]:
                card = _by_its_total(card, entry, table)
            elif is_empty:
                if re.fullmatch(r"[1-9]\d*", entry["total"]):
                    raise BadRow(f"{card.name} has a total but no rounds. Put it under a round.")
                report.skip_and_warn(row, f"{card.name} has no scores, and is left out.")
                continue
            if not card.is_pair and (shorter := before_a_remark(card.name)):
                report.ask_which_name(card.name, shorter, row)
            card = replace(card, name=report.identify_side(card.name, row))
            if (first := first_rows.setdefault(name_key(card.name), row)) != row:
                twice = f"{card.name} has two rows. If they are two people, tell them apart."
                report.problem(twice, first, row)
            cards[row] = card
    cards = _in_divisions(cards, entries, report)
    by_round = {row: card for row, card in cards.items() if card.total is None}
    cards |= as_scores(by_round, {row: entries[row]["total"] for row in cards}, report, most=most)
    if holds_payments(table) and report.is_kind_chosen:
        report.warn(f"The figures {DOUBT}, but are counted as scores.")
    elif cards and holds_payments(table):
        report.ask(FIGURES, f"The figures {DOUBT}. Are they scores?", AS_SCORES, min(cards))
    return cards, entries


def _by_its_total(card: CardRecord, entry: Entry, table: Table) -> CardRecord:
    """Return a card that has no rounds. Its count of sit-outs tells it from a row of sums."""
    rounds = numbered(table.columns, word_for_a_round(table.columns))
    sat_out = cells.count(entry["sat out"], "rounds sat out") or 0
    if sat_out >= len(rounds):
        raise BadRow(f"{card.name} has a total, but sat out every round.")
    total = cells.figure(entry["total"], "total")
    return replace(card, rounds=(None,) * len(rounds), total=total, sat_out=sat_out)


def _in_divisions(cards: Cards, entries: Mapping[int, Entry], report: Report) -> Cards:
    placed = [Placed(row, [c.name], c.division, entries[row].section) for row, c in cards.items()]
    kept = {}
    for (row, card), division in zip(cards.items(), divisions_of(placed, report), strict=True):
        if division is None:
            report.skip(row, ANSWERED)
        else:
            kept[row] = replace(card, division=division)
    return kept


def _card(entry: Entry, rounds: Sequence[str], signed: bool) -> CardRecord:
    scored, against, loners, verdicts = [], [], 0, ""
    for field in rounds:
        number = field.split()[1]
        cell = cells.own_score_first(entry[field].rstrip("* "))
        verdicts += "".join(_VERDICT.findall(cell)).upper()
        cell = _VERDICT.sub("", cell)
        loners += entry[field].count("*")
        loners += cells.count(entry[f"lone {number}"] or entry[f"loners {number}"], "loners") or 0
        own, theirs = _round(
            cell, entry[f"against {number}"] or entry[f"conceded {number}"], signed
        )
        scored.append(own)
        against.append(theirs)
    names = [cells.label(whose(entry), "name")]
    if "player 1" in entry.cells and entry["partner"] and whose(entry) != entry["pair"]:
        names.append(cells.name(entry["partner"], "partner"))
    name = cells.name(" & ".join(names), "name")
    return CardRecord(
        name=name,
        rounds=tuple(scored),
        against=tuple(against) if any(points is not None for points in against) else (),
        wins=verdicts.count("W") if verdicts else cells.count(entry["wins"], "wins"),
        loners=cells.count(entry["loners"], "loners") or loners,
        division=cells.division(entry["division"]),
        is_pair=bool(entry["pair"]) or " & " in name,
    )


def _round(cell: str, against: str, signed: bool) -> tuple[int | str | None, int | None]:
    if _SITS_OUT.fullmatch(cell):
        return SAT_OUT, None
    if _MISSED.fullmatch(cell):
        return None, None
    if re.search(rf"\d ?({cells.DASH}|[:/])", cell) and (
        both := cells.score((cell,), signed=signed)
    ):
        return both
    figures = [cells.points(c, signed=signed) for c in (cell, against) if not cells.is_blank(c)]
    if cells.is_blank(cell) or max(map(abs, figures)) > cells.LARGEST_NUMBER:
        raise BadRow(f"{quoted(cell)} is not a score. For a sit-out, put a dash.")
    return figures[0], figures[1] if figures[1:] else None
