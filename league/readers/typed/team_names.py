"""Typed names that may have taken in a word beside them, as “Gutsy Crown” has."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from league.readers.layouts.matches import WrittenMatch
from league.readers.report import Report
from league.readers.typed.labels import HEADING, WEEKDAY
from league.text.names import name_key

_CAPITALISED = re.compile(r"[A-Z][\w'’]*(?: (?:(?:and|&|of|the|in) )*[A-Z][\w'’]*)*")
_MARGIN = re.compile(r"(\d{1,3}) (?=[A-Z])")
# Words that are not written as a name's are: “QF1”, “19.37”, “Table-topping”, “EUCHRE”.
_ODD_START = re.compile(
    r"(?:[A-Z]{1,3}\d+|\d+[.:/-]\d+|[A-Z]\w+-[a-z]{4,}|[A-Z]{5,}(?= [A-Z][a-z])) (.+)"
)
_ODD_END = re.compile(
    rf"(.+?) (?:(?i:{HEADING.pattern}|{WEEKDAY})|\d+ \D+|(?:in|on) (?:the )?[A-Z].*)"
)
_MARKED = re.compile(r"(.+) [WL]")
_BRACKETED = re.compile(r"(.+) \(.+\)")


def with_names_checked(
    matches: Sequence[WrittenMatch],
    prose: Sequence[str],
    open_ended: Collection[str],
    report: Report,
) -> list[WrittenMatch]:
    """Return the matches, and ask about each name that comes once and may hold other words."""
    matches = _without_a_margin(matches)
    uses = Counter(name_key(team) for each in matches for team in _teams(each))
    spellings = {name_key(team): team for each in matches for team in _teams(each)}
    mentioned = {name_key(run): run for text in prose for run in _CAPITALISED.findall(text)}
    stems = Counter(found[1] for key in uses if (found := _BRACKETED.fullmatch(key)))
    nights: dict[str, set[object]] = defaultdict(set)
    for each in matches:
        for team in _teams(each):
            nights[name_key(team)].add(each.match.date or each.when)
    for each in matches:
        night = each.match.date or each.when
        for team in _teams(each):
            key = name_key(team)
            if uses[key] > 1 or key in mentioned:
                continue
            # Two teams that both play on one night are two teams, however alike their names.
            teams = [p for p in _parts(key) if p in uses and not (night and night in nights[p])]
            told_of = [
                p for p in _parts(key) if p in mentioned and key.endswith(p) and p not in uses
            ]
            shorter = [*map(spellings.get, teams), *map(mentioned.get, told_of)]
            odd = _ODD_START.fullmatch(team) or _MARKED.fullmatch(team)
            if team in open_ended:
                odd = odd or _ODD_END.fullmatch(team)
            if (bracketed := _BRACKETED.fullmatch(team)) and stems[name_key(bracketed[1])] == 1:
                odd = bracketed
            if meant := shorter[0] if shorter else odd and odd[1]:
                report.ask_which_name(team, meant, each.row)
    return matches


def _teams(written: WrittenMatch) -> tuple[str, str]:
    return written.match.home, written.match.away


def _parts(key: str) -> Iterator[str]:
    """What is left without the first words or the last. “Crown B” is not Crown with more."""
    words = key.split()
    for cut in range(1, len(words)):
        tail, is_a_sister = " ".join(words[cut:]), len(words[-cut]) == 1 or words[-cut].isdecimal()
        if len(tail) > 2 and words[cut - 1] not in ("and", "&"):
            yield tail
        if not is_a_sister:
            yield " ".join(words[:-cut])


def _without_a_margin(matches: Sequence[WrittenMatch]) -> list[WrittenMatch]:
    """Figures that count up from 1 before every home team only number the lines."""
    margins = [found for each in matches if (found := _MARGIN.match(each.match.home))]
    hosts = {margin.string[margin.end() :] for margin in margins}
    if len(margins) < len(matches) or len(hosts) < 2 or margins[0][1] != "1":
        return list(matches)
    return [
        replace(each, match=replace(each.match, home=each.match.home[margin.end() :]))
        for each, margin in zip(matches, margins, strict=True)
    ]
