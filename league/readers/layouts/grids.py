"""A row to a player, and a column to a round of one night, or to a night of one season."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest

from league.readers import cells
from league.readers.dates import read_dates, written_date
from league.readers.doubtful_names import holds_a_remark, warn_of_more
from league.readers.headings import DATE, DIVISION, MAX_TITLE_ROWS, Entry, Kind, Table, plain
from league.readers.layouts.grid_figures import AS_SCORES, FIGURES, Cards, as_scores
from league.readers.layouts.grid_rows import players_rows, whose
from league.readers.layouts.payments import DOUBT, are_payments
from league.readers.layouts.rosters import ROSTER
from league.readers.layouts.sections import Placed, divisions_of
from league.readers.records import CardRecord, NightRecord, ResultsFile
from league.readers.report import ANSWERED, BadRow, Report, SkippedRow, quoted
from league.readers.sheet import Row, Sheet
from league.text.names import name_key
from scoring import Rules
from scoring.paper import can_fall, score_range
from scoring.standings.results import SAT_OUT, Verdict, card_results

_ROUND = "(round|rnd|rd|r|game|gm|g|match)( no)?"
_FOR = "(points|pts|score)( for)?|for|pf|f|us|we"
_AGAINST = "((points|pts|score) )?(against|agst|ag)|pa|a|them|they|opp(onents?)? (score|points|pts)"
_LONERS = "loners?( made)?|lone hands?|alones?|lones?"
_BESIDE_A_SCORE = f"{_AGAINST}|{_LONERS}|opp|table|tbl|wins?|won|rank|place|partner|paid"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6} )?"
_DAY = r"\d{1,2}( (st|nd|rd|th))?"
_DATE = rf"{_WEEKDAY}(\d+ \d+( \d+)*|({_DAY} )?{_MONTH}( {_DAY})?( \d+)?)|[3-6]\d{{4}}"
_WEEK = r"(week|wk|w|night)\W*\d+"
_A_NIGHT = rf"{_WEEK}(?!.* ({_BESIDE_A_SCORE})$)( .*)?|{_DATE}"
_SITS_OUT = re.compile(rf"{cells.DASH}+|[xsb/]|s/?o|out|off|\(?(bye|s[ia]t([ -]?out)?)\)?", re.I)
_MISSED = re.compile(rf"|a|abs(ent)?\.?|away|dnp|n/?a|left|late|{cells.NO_RESULT}", re.IGNORECASE)
_UNDER_A_ROUND = re.compile(f"{_FOR}|{_BESIDE_A_SCORE}")
_VERDICT = re.compile(r"(?i)^[WL] ?(?=\d+$)|(?<=\d) ?\(?[WL]\)?$")
_AMOUNT = re.compile(r"(\d{1,4})(?:[.,]00?)?")
_A_MONTH = re.compile(rf"{_MONTH}( \d{{4}})?")


def _by_round(what: str, *, optional: bool = False) -> str:
    """“For 1”, “R1 for” and “1st game points”. Only where it is `optional` may it be left out."""
    somewhere = "" if optional else rf"(?=.*\b({what})\b)"
    number = rf"({_ROUND} )?(?P<n>\d{{1,2}})( (st|nd|rd|th))?( {_ROUND})?"
    return rf"{somewhere}(({what}) )?{number}( ({what}))?"


def _total(what: str) -> str:
    return f"(total |((no|number) )?of )?({what})( total)?"


def _numbered(fields: Collection[str], word: str) -> list[str]:
    """The fields “word 1”, “word 2” and so on, as far as they run unbroken."""
    found: list[str] = []
    while (field := f"{word} {len(found) + 1}") in fields:
        found.append(field)
    return found


def _word_for_a_round(fields: Collection[str]) -> str:
    """“Table 1” and “Table 2” are where people sit, unless they are all that there is to total."""
    words = ("round", "for", *["table"] * ("total" in fields))
    return max(words, key=lambda word: len(_numbered(fields, word)[:2]))


def _heads_a_grid(fields: Collection[str], series: str) -> bool:
    """One column that is headed by a figure or a date could be any table's row."""
    named = ROSTER.is_complete(fields) or "pair" in fields or "player 1" in fields
    return named and bool(_numbered(fields, series)[1:])


def holds_scores(table: Table) -> bool:
    """And is not a list of who came or paid, with a tick or the same figure for each night."""
    figures = {cell for cell in _written(table) if cell[:1].isdecimal()}
    return len(figures - {"0"}) > 1 if table.kind is NIGHTS else bool(figures)


def holds_payments(table: Table) -> bool:
    figures = [int(m[1]) for cell in _written(table) if (m := _AMOUNT.fullmatch(cell))]
    nights = [table.headings.cells[table.columns[f]] for f in _numbered(table.columns, "night")]
    days = [written_date(night) for night in nights]
    monthly = len({day.month for day in days if day}) == len(days) or all(map(_is_a_month, nights))
    return are_payments(table, figures, of_nights=table.kind is NIGHTS, monthly=monthly)


def _written(table: Table) -> list[str]:
    """What the players have under the rounds or the nights."""
    word = "night" if table.kind is NIGHTS else _word_for_a_round(table.columns)
    fields = _numbered(table.columns, word)
    entries = list(replace(table, asked=set()).entries(Report()))
    return [_VERDICT.sub("", cells.own_score_first(e[f])) for e in entries for f in fields]


def _is_a_month(heading: str) -> bool:
    return bool(_A_MONTH.fullmatch(plain(heading)))


_WHO = {
    "division": DIVISION,
    **{field: ROSTER.fields[field] for field in ROSTER.names},
    "pair": "(team|pair|couple)s?( names?)?|partners",
    "player 1": "player 1",
    "partner": "partner( s)?( name)?|player 2",
}
_NIGHTS_TOTAL = {
    "total": "((grand|season) )?(total|tot|sum)( (points|pts|score))?|total (points )?for",
    "wins": _total("wins?|won|w|games won"),
    "loners": _total(_LONERS),
}
ROUNDS = Kind(
    fields={
        **_WHO,
        "date": DATE,
        **_NIGHTS_TOTAL,
        "total against": f"total ({_AGAINST})",
        "round": _by_round(_FOR, optional=True),
        "against": _by_round(_AGAINST),
        "lone": _by_round(_LONERS),
        "for": _FOR,
        "conceded": _AGAINST,
        "table": r"table (?P<n>\d{1,2})",
    },
    is_complete=lambda fields: _heads_a_grid(fields, _word_for_a_round(fields)),
    names=(*ROSTER.names, "pair", "player 1"),
    pairs={},
    repeats=("for", "conceded", "loners", "total"),
    corner="name",
)
NIGHTS = replace(
    ROUNDS,
    fields={**_WHO, **_NIGHTS_TOTAL, "night": _A_NIGHT, "for": "points|pts"},
    is_complete=lambda fields: _heads_a_grid(fields, "night"),
    series=("night",),
)


def with_one_row_of_headings(sheet: Sheet) -> Sheet:
    """“Round 1” above “For” and “Against” becomes “Round 1” and “Round 1 Against”.

    “Week 1” above its date becomes “Week 1 7 Oct”.
    """
    for index, (above, below) in enumerate(pairwise(sheet.rows[: MAX_TITLE_ROWS + 2])):
        parts = [cell for cell in below.filled if _UNDER_A_ROUND.fullmatch(plain(cell))]
        own = [cell for cell in parts if re.fullmatch(_FOR, plain(cell))]
        if dated := all(written_date(cell) or plain(cell) == "date" for cell in below.filled):
            parts = [cell for cell in below.filled if written_date(cell)]
        if ((own[1:] or dated) and "night 1" in NIGHTS.columns(above)) or (
            own[1:] and "round 1" in ROUNDS.columns(above)
        ):
            tops, bottoms = zip(*zip_longest(above.cells, below.cells, fillvalue=""), strict=True)
            spread: Iterator[str] = accumulate(tops, lambda left, top: top or left)
            joined = tuple(
                (over if over and bottom in own else f"{over} {bottom}".strip())
                if bottom in parts
                else top or bottom
                for top, over, bottom in zip(tops, spread, bottoms, strict=True)
            )
            rows = (*sheet.rows[:index], Row(below.number, joined), *sheet.rows[index + 2 :])
            return replace(sheet, rows=rows)
    return sheet


def read_round_columns(table: Table, rules: Rules, report: Report) -> ResultsFile:
    rounds = _filled(table, _numbered(table.columns, _word_for_a_round(table.columns)))
    least, most = score_range(rules)
    cards = _cards(table, rounds, can_fall(rules), report, most=most)
    for row, card in cards.items():
        for number, points in enumerate(card.rounds, 1):
            if isinstance(points, int) and (points > most or (least and points < least)):
                report.warn(
                    f"{card.name} has {points} in round {number}, which a game "
                    f"{rules.game_length} cannot give. It is counted as written.",
                    row,
                )
    return ResultsFile(cards=tuple(cards.values()))


def read_night_columns(table: Table, rules: Rules, report: Report) -> ResultsFile:
    fields = _filled(table, _without_subtotals(table))
    data = table.data()
    while fields and all(
        c == "0" or cells.is_blank(c) for c in data.get(table.columns[fields[-1]], ())
    ):
        table.asked.add(fields.pop())  # a formula shows 0 for a night that is yet to come
    headings = [table.headings.cells[table.columns[field]] for field in fields]
    dated = {at: text for at, text in enumerate(map(_date_in, headings)) if written_date(text)}
    dates = read_dates(dated, report.on_row(table.headings.number), titles=table.title)
    for night, uses in Counter(dates.get(at) or plain(h) for at, h in enumerate(headings)).items():
        if uses > 1:
            report.warn(f"{uses} columns are headed {quoted(str(night))}, and each is a night.")
    cards = [
        # Nobody sits a whole night out: a dash means that they did not come.
        replace(card, rounds=tuple(None if total == SAT_OUT else total for total in card.rounds))
        for card in _cards(table, fields, can_fall(rules), report, most=math.inf).values()
    ]
    if any(0 in card.rounds for card in cards):
        report.warn("A 0 counts as a night played. For one that was missed, leave the cell empty.")
    nights = (NightRecord(text, dates.get(place)) for place, text in enumerate(headings))
    return ResultsFile(cards=tuple(cards), nights=tuple(nights))


def _without_subtotals(table: Table) -> list[str]:
    """Among nights, “October” and “Week 2 total” are sums, unless all are headed so."""
    fields = _numbered(table.columns, "night")
    headings = {field: table.headings.cells[table.columns[field]] for field in fields}
    plainer = [f for f, h in headings.items() if not (_is_a_month(h) or "total" in plain(h))]
    return plainer if plainer[1:] else fields


def _date_in(heading: str) -> str:
    """Over a column of scores, 7.10 and 10-7 can only be dates."""
    text = re.sub(f"(?i)^{_WEEK}", "", heading).strip(" ():-–.")
    return re.sub(r"^(\d\d?)[-.](\d\d?)$", r"\1/\2", text)


def _filled(table: Table, fields: list[str]) -> list[str]:
    """Without those at the end that are yet to be played."""
    data = table.data()
    while fields and table.columns[fields[-1]] not in data:
        fields.pop()
    return fields


def _cards(
    table: Table, rounds: list[str], signed: bool, report: Report, *, most: float
) -> dict[int, CardRecord]:
    cards, first_rows = {}, dict[str, int]()
    entries = {entry.number: entry for entry in players_rows(table, rounds, report)}
    for row, entry in entries.items():
        with report.reading(row):
            card = _card(entry, rounds, signed)
            if cells.is_bye(card.name):
                raise SkippedRow("It is a bye.")
            if not any(isinstance(points, int) for points in card.rounds):
                report.skip_and_warn(row, f"{card.name} has no scores, and is left out.")
                continue
            card = replace(card, name=_identified(card, report, row))
            if (first := first_rows.setdefault(name_key(card.name), row)) != row:
                twice = f"{card.name} has two rows. If they are two people, tell them apart."
                report.problem(twice, first, row)
            if not card.is_pair and holds_a_remark(card.name):
                warn_of_more(card.name, report, row)
            cards[row] = card
    cards = _in_divisions(cards, entries, report)
    cards = as_scores(cards, {row: entries[row]["total"] for row in cards}, report, most=most)
    if holds_payments(table) and report.is_kind_chosen:
        report.warn(f"The figures {DOUBT}, but are counted as scores.")
    elif cards and holds_payments(table):
        report.ask(FIGURES, f"The figures {DOUBT}. Are they scores?", AS_SCORES, min(cards))
    if report.answered.get(FIGURES) != "places":
        for row, card in cards.items():
            for doubt in _misstated(entries[row], card):
                report.warn(doubt, row)
    return cards


def _in_divisions(cards: Cards, entries: Mapping[int, Entry], report: Report) -> Cards:
    placed = [Placed(row, [c.name], c.division, entries[row].section) for row, c in cards.items()]
    kept = {}
    for (row, card), division in zip(cards.items(), divisions_of(placed, report), strict=True):
        if division is None:
            report.skip(row, ANSWERED)
        else:
            kept[row] = replace(card, division=division)
    return kept


def _identified(card: CardRecord, report: Report, row: int) -> str:
    if report.knows(card.name):
        return card.name
    return " & ".join(report.identify(name, row) for name in card.name.split(" & "))


def _card(entry: Entry, rounds: Sequence[str], signed: bool) -> CardRecord:
    scored, against, loners, verdicts = [], [], 0, ""
    for number, field in enumerate(rounds, 1):
        cell = cells.own_score_first(entry[field].rstrip("* "))
        verdicts += "".join(_VERDICT.findall(cell)).upper()
        cell = _VERDICT.sub("", cell)
        loners += entry[field].count("*")
        loners += _count(entry[f"lone {number}"] or entry[f"loners {number}"], "loners") or 0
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
        wins=verdicts.count("W") if verdicts else _count(entry["wins"], "wins"),
        loners=_count(entry["loners"], "loners") or loners,
        division=cells.division(entry["division"]),
        is_pair=bool(entry["pair"]) or " & " in name,
    )


def _round(cell: str, against: str, signed: bool) -> tuple[int | str | None, int | None]:
    if _SITS_OUT.fullmatch(cell):
        return SAT_OUT, None
    if _MISSED.fullmatch(cell):
        return None, None
    if re.search(rf"\d ?({cells.DASH}|[:/])", cell) and (
        both := cells.score([cell], signed=signed)
    ):
        return both
    figures = [cells.points(c, signed=signed) for c in (cell, against) if not cells.is_blank(c)]
    if cells.is_blank(cell) or max(map(abs, figures)) > cells.LARGEST_NUMBER:
        raise BadRow(f"{quoted(cell)} is not a score. For a sit-out, put a dash.")
    return figures[0], figures[1] if figures[1:] else None


def _count(cell: str, what: str) -> int | None:
    if cells.is_blank(cell):
        return None
    if (count := cells.whole_number(cell, f"number of {what}")) > cells.LARGEST_NUMBER:
        raise BadRow(f"{quoted(cell)} is too many {what}.")
    return count


def _misstated(entry: Entry, card: CardRecord) -> Iterator[str]:
    """Where a row's own sums are not what its rounds come to."""
    results = card_results("", card.rounds, card.against).values()
    sums = {"a total": (entry["total"] or entry["for"], sum(r.points_for for r in results))}
    if card.against:
        stated = entry["total against"] or entry["conceded"]
        sums["a total against"] = stated, sum(r.points_against for r in results)
        claimed = entry["wins"] or str(card.wins or "")
        sums["a count of wins"] = claimed, sum(r.verdict is Verdict.WON for r in results)
    elif card.wins is not None:
        sums["a count of wins"] = entry["wins"], min(card.wins, len(results))
    for what, (stated, found) in sums.items():
        if not cells.is_blank(stated) and not cells.is_number(stated, found):
            yield f"{card.name} has {what} of {stated}, but the row comes to {found}, which counts."
