"""What the words around typed results say of them: their date and division, or that they are
not results at all.
"""

import datetime as dt
import re

from league.readers.dates import written_date
from league.readers.typed.words import DATE, DIVISION, HEADING, WEEKDAY, is_sentence

_DATE, _DIVISION = re.compile(DATE, re.IGNORECASE), re.compile(DIVISION, re.IGNORECASE)
_OPENING_DIVISION = re.compile(rf"(?:in )?(?:the )?{DIVISION}", re.IGNORECASE)
_PLAIN_WORD = re.compile(
    r"\b(?:results?|scores?|scorelines?|played|date[ds]?|for|from|on|in|of|the|and|were|was|are|as"
    r"|follows?|last|this|night|week|evening|euchre|league|match(?:es)?|latest|full|other|here"
    rf"|elsewhere|meanwhile|also|finally|while|but|ending|commencing|w/[ce]|{WEEKDAY})(?:['’]s)?\b",
    re.IGNORECASE,
)
_RESULTS = re.compile(r"\b(?:results?|scores?)\b", re.IGNORECASE)
_TABLE = re.compile(
    r"(?:(?:current|final|leading|top|updated|team|division(?:al)?) )*"
    r"(?:tables?|standings|positions|placings|points|totals|averages|how they stand)"
    r"(?: (?:after|at|to|so|now|reads?|stands?)\b.*)?",
    re.IGNORECASE,
)
_OTHER_FIGURES = re.compile(
    r"\b(?:(?:top|high(?:est)?|best|low(?:est)?|leading|individual) (?:\w+ )?"
    r"(?:scores?|pairs?|players?|teams?)|scorers?|winners|raffle|most (?:loners|points|wins)"
    r"|(?:last|next) (?:year|season)|next week)\b"
    r"|\b(?:table|standings|positions|leaders)(?: now)? (?:is|are|reads?)\b|^leaders ?:"
    r"|^\D+ \d+ ?(?:pts|points),$",
    re.IGNORECASE,
)
_CUP = re.compile(r"\b(?:cup|knock-?out|plate|shield|trophy|friendl(?:y|ies))\b", re.IGNORECASE)
_OF_A_ROW = re.compile(r"(?: [-+]?[\d.½]{1,6}){3}(?: ?pts|\*)?$|\bP(?:ld?)? ?\d+,? W ?\d")


def is_plain(label: str) -> bool:
    """Whether it is only a heading, like “Week 3 results”, so that nothing is lost with it."""
    return not _unusual_words(label) or written_date(label.rstrip(":")) is not None


def date_in(label: str) -> str:
    """A date that is only mentioned, as in “Held over from 5 May”, is not the results' own."""
    if written_date(whole := label.strip(" :,.-–—")):
        return whole
    found = _DATE.search(label)
    return found[0] if found and (is_plain(label) or announces_results(label)) else ""


def sure_date_in(title: str) -> dt.date | None:
    """Its only date, if that has a year and can be read only one way."""
    match [written_date(text) for text in _DATE.findall(title)]:
        case [date] if date and date.year and not date.swappable:
            return date.in_year(date.year)
    return None


def division_in(label: str, *, leads_a_result: bool) -> str:
    found: list[str] = _DIVISION.findall(label)
    is_heading = _OPENING_DIVISION.match(label) or announces_results(label) or is_plain(label)
    return found[-1] if found and (leads_a_result or is_heading or not is_sentence(label)) else ""


def announces_results(label: str) -> bool:
    return bool(_RESULTS.search(label)) and not announces_other_figures(label)


def announces_a_table(label: str) -> bool:
    return bool(_TABLE.fullmatch(_unusual_words(label))) and not _RESULTS.search(label)


def announces_other_figures(label: str) -> bool:
    return bool(_OTHER_FIGURES.search(label))


def announces_a_cup(label: str) -> bool:
    return bool(_CUP.search(label)) and not label.endswith((".", "!"))


def is_table_row(text: str) -> bool:
    return bool(_OF_A_ROW.search(text))


def _unusual_words(label: str) -> str:
    return " ".join(re.findall(r"\w+", _PLAIN_WORD.sub(" ", HEADING.sub(" ", label))))
