"""Typed names that may have taken in a word beside them, as “Gutsy Crown” has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.readers.labels import HEADING, WEEKDAY
from league.readers.layouts.matches import WrittenMatch
from league.readers.report import Report
from league.readers.typed.results import Reading
from league.text.names import name_key

_CAPITALISED = re.compile(r"[A-Z][\w'’]*(?: (?:(?:and|&|of|the|in) )*[A-Z][\w'’]*)*")
_MARGIN = re.compile(r"(\d{1,3}) (?=[A-Z])")
# Words that are not written as a name's are: “QF1”, “19.37”, “Table-topping”, “EUCHRE”.
_ODD_START = re.compile(
    r"(?:[A-Z]{1,3}\d+|\d+(?:[.:/-]\d+|th)|[A-Z]\w+-[a-z]{4,}|[A-Z]{5,}(?= [A-Z][a-z])"
    rf"|(?i:(?:last|this) (?:night|week)(?= \w{{4}})|{WEEKDAY}(?! club))) (.+)"
)
_ODD_END = re.compile(
    rf"(.+?) (?:(?i:{HEADING.pattern}|{WEEKDAY})|\d+ \D+|(?:in|on) (?:the )?[A-Z].*)"
)
_MARKED = re.compile(r"(.+) [WL]")
_BRACKETED = re.compile(r"(.+) \(.+\)")


def with_names_checked(
    matches: Sequence[WrittenMatch],
    prose: Sequence[str],
    readings: Sequence[Reading],
    report: Report,
) -> list[WrittenMatch]:
    """Return the matches, and ask about each name that comes once and may hold other words."""
    matches = _without_a_margin(matches)
    evidence = _Evidence(matches, prose, readings)
    for each in matches:
        for team in _teams(each):
            if meant := evidence.shorter_name(team, each):
                report.ask_which_name(team, meant, each.row)
    return matches


class _Evidence:
    """What the rest of a file says about its names."""

    def __init__(
        self,
        matches: Sequence[WrittenMatch],
        prose: Sequence[str],
        readings: Sequence[Reading],
    ) -> None:
        self._nights: dict[str, list[object]] = defaultdict(list)
        for each in matches:
            for team in _teams(each):
                self._nights[name_key(team)].append(each.match.date or each.when)
        self._teams = {name_key(team): team for each in matches for team in _teams(each)}
        runs = (run for text in prose for run in _CAPITALISED.findall(text))
        self._mentioned: dict[str, str] = {name_key(run): run for run in runs}
        self._stems = Counter(m[1] for key in self._teams if (m := _BRACKETED.fullmatch(key)))
        self._open_ended = {reading.open_ended for reading in readings}
        written = {team for reading in readings for team in (reading.home, reading.away)}
        self._maybe_away = {f"{team[:-4]} A" for team in written if team.endswith(" (A)")}

    def shorter_name(self, team: str, match: WrittenMatch) -> str:
        """Return the name that this one may be without its other words, or ""."""
        key, night = name_key(team), match.match.date or match.when
        if len(self._nights[key]) > 1 or key in self._mentioned:
            return ""
        for part in (*_parts(key), *([key[:-2]] if team in self._maybe_away else [])):
            # Two teams that both play on one night are two teams, however alike their names.
            if part in self._teams and not (night and night in self._nights[part]):
                return self._teams[part]
            if part in self._mentioned and part not in self._teams and key.endswith(part):
                return self._mentioned[part]
        if (found := _BRACKETED.fullmatch(team)) and self._stems[name_key(found[1])] == 1:
            return str(found[1])
        shapes = [_ODD_START, _MARKED]
        if team in self._open_ended:
            shapes.append(_ODD_END)
        return next((str(found[1]) for shape in shapes if (found := shape.fullmatch(team))), "")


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
