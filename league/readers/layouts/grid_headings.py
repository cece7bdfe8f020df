"""The headings of a sheet with a column to a round, or to a night."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest

from league.readers.dates import written_date
from league.readers.headings import DATE, DIVISION, MAX_TITLE_ROWS, Kind, plain
from league.readers.layouts.rosters import ROSTER
from league.readers.sheet import Row, Sheet

_ROUND = "(round|rnd|rd|r|game|gm|g|match)( no)?"
_FOR = "(points|pts|score)( for)?|for|pf|f|us|we"
_AGAINST = "((points|pts|score) )?(against|agst|ag)|pa|a|them|they|opp(onents?)? (score|points|pts)"
_LONERS = "loners?( made)?|lone hands?|alones?|lones?"
BESIDE_A_SCORE = f"{_AGAINST}|{_LONERS}|opp|table|tbl|wins?|won|rank|place|partner|paid"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6} )?"
_DAY = r"\d{1,2}( (st|nd|rd|th))?"
_DATE = rf"{_WEEKDAY}(\d+ \d+( \d+)*|({_DAY} )?{_MONTH}( {_DAY})?( \d+)?)|[3-6]\d{{4}}"
_WEEK = r"(week|wk|w|night)\W*\d+"
_A_NIGHT = rf"{_WEEK}(?!.* ({BESIDE_A_SCORE})$)( .*)?|{_DATE}"
_UNDER_A_ROUND = re.compile(f"{_FOR}|{BESIDE_A_SCORE}")
_A_MONTH = re.compile(rf"{_MONTH}( \d{{4}})?")


def _by_round(what: str, *, optional: bool = False) -> str:
    """“For 1”, “R1 for” and “1st game points”. Only where it is `optional` may it be left out."""
    somewhere = "" if optional else rf"(?=.*\b({what})\b)"
    number = rf"({_ROUND} )?(?P<n>\d{{1,2}})( (st|nd|rd|th))?( {_ROUND})?"
    return rf"{somewhere}(({what}) )?{number}( ({what}))?"


def _total(what: str) -> str:
    return f"(total |((no|number) )?of )?({what})( total)?"


def numbered(fields: Collection[str], word: str) -> list[str]:
    """The fields “word 1”, “word 2” and so on, as far as they run unbroken."""
    found: list[str] = []
    while (field := f"{word} {len(found) + 1}") in fields:
        found.append(field)
    return found


def word_for_a_round(fields: Collection[str]) -> str:
    """“Table 1” and “Table 2” are where people sit, unless they are all that there is to total."""
    words = ("round", "for", *["table"] * ("total" in fields))
    return max(words, key=lambda word: len(numbered(fields, word)[:2]))


def _heads_a_grid(fields: Collection[str], series: str) -> bool:
    """One column that is headed by a figure or a date could be any table's row."""
    named = ROSTER.is_complete(fields) or "pair" in fields or "player 1" in fields
    return named and bool(numbered(fields, series)[1:])


def is_a_month(heading: str) -> bool:
    return bool(_A_MONTH.fullmatch(plain(heading)))


def date_in_heading(heading: str) -> str:
    """Over a column of scores, 7.10 and 10-7 can only be dates."""
    text = re.sub(f"(?i)^{_WEEK}", "", heading).strip(" ():-–.")
    return re.sub(r"^(\d\d?)[-.](\d\d?)$", r"\1/\2", text)


_WHO = {
    "division": DIVISION,
    **{field: ROSTER.fields[field] for field in ROSTER.names},
    "name": f"{ROSTER.fields['name']}|who",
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
        "sat out": "sat out",
        "adjustment": "adjustment",
        "round": _by_round(_FOR, optional=True),
        "against": _by_round(_AGAINST),
        "lone": _by_round(_LONERS),
        "for": _FOR,
        "conceded": _AGAINST,
        "table": r"table (?P<n>\d{1,2})",
    },
    is_complete=lambda fields: _heads_a_grid(fields, word_for_a_round(fields)),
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
