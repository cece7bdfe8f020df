"""Every way to read one typed result.

Names may hold digits, so “Route 66 2 7 Top 10” has no single grammar. This module offers
all the readings, and leaves the choice to one who knows the league's scores and teams.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from league.files.cells import DASH, GAMES, NO_RESULT, games_won

MAX_LENGTH = 300

_MOST_NUMBERS = 12
_NUMBER = re.compile(rf"(?<![^\s,(])(?:{GAMES}|nil)(?![^\s,.)*]|\.\d)", re.IGNORECASE)
_DASHED = re.compile(
    rf"(?<![^\s,])\(?({GAMES}|nil) ?(?:{DASH}|:(?![0-5]\d)| v ) ?({GAMES}|nil)\)?(?![^\s,.*])",
    re.IGNORECASE,
)
_VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)
_NO_RESULT = re.compile(rf"[ ,:]\(?(?:match )?(?:{NO_RESULT})(?![^\s,.)])", re.IGNORECASE)
_POSTPONED = re.compile(rf"(.+?) P ?{DASH} ?P (.+)|(.+?) P,? (.+) P\.?", re.IGNORECASE)
_NOTE = re.compile(
    rf"""
    \ [(\[](?![A-Za-z][)\]])                # a bracket that holds more than a team's letter
    | \ {DASH}+\ | ,\ | \*
    | \ (?=\d\d?(?:[.:]\d\d|\ ?pm))          # a time of day
    | (?<!\ and)(?<!\ of)(?<!\ the)\ (?!and\ |of\ |the\ )(?=[a-z]{{2}}[^A-Z]*$)  # lower case
    """,
    re.VERBOSE,
)
# What shows that a would-be name has swallowed more: a comma between cells, a “v”, or a score.
_NOT_IN_A_NAME = re.compile(rf",\S|(?:^| )vs?\.? |(?<!\d)\d ?{DASH} ?\d(?!\d)")
_TRIMMED = " ,.:-–—"


@dataclass(frozen=True, slots=True)
class Reading:
    """`strain` counts what is unusual in it: the lower, the likelier."""

    home: str
    away: str
    games: tuple[float, float] | None
    note: str = ""
    strain: int = 0

    @property
    def is_prose(self) -> bool:
        """Whether its names read like pieces of a sentence: “Next meeting on”, “October at”."""
        names = [name for name in (self.home, self.away) if not name.islower()]
        return bool(names) and (len(names) == 1 or any(n.split()[-1].islower() for n in names))


def readings(text: str) -> list[Reading]:
    if len(text) > MAX_LENGTH or len(_NUMBER.findall(text)) > _MOST_NUMBERS:
        return []
    for form in (_called_off, _scored, _fixture):
        if found := [r for r in form(text) if _is_name(r.home) and _is_name(r.away)]:
            return found
    return []


def _called_off(text: str) -> Iterator[Reading]:
    if postponed := _POSTPONED.fullmatch(text):  # Crown P-P Globe
        home, away = filter(None, postponed.groups())
        yield _reading(home, away, (), "postponed")
    elif (versus := _VERSUS.search(text)) and (reason := _NO_RESULT.search(text, versus.end())):
        away = text[versus.end() : reason.start()]  # Crown v Globe postponed
        yield _reading(text[: versus.start()], away, (), text[reason.start() :])


def _scored(text: str) -> Iterator[Reading]:
    dashed = list(_with_a_dash(text))
    yield from dashed
    for reading in _with_bare_numbers(text):
        yield replace(reading, strain=reading.strain + 3) if dashed else reading


def _with_a_dash(text: str) -> Iterator[Reading]:
    for score in _DASHED.finditer(text):
        before, after = text[: score.start()], text[score.end() :]
        if versus := _VERSUS.search(before):  # Crown v Globe (6-3)
            home, away = before[: versus.start()], before[versus.end() :]
            yield _reading(home, away, score.groups(), after)
        else:  # Crown 6-3 Globe
            for away, note, strain in _name_and_note(after):
                yield _reading(before, away, score.groups(), note, strain)


def _with_bare_numbers(text: str) -> Iterator[Reading]:
    for first, second in combinations(_NUMBER.finditer(text), 2):
        before, scores = text[: first.start()], (first[0], second[0])
        between, after = text[first.end() : second.start()], text[second.end() :]
        if between.strip(_TRIMMED):  # Crown 6 Globe 3
            unmarked = bool(after.strip(_TRIMMED + ")")) and not _NOTE.match(after)
            yield _reading(before, between, scores, after, 2 * unmarked)
        elif versus := _VERSUS.search(before):  # Crown v Globe 6 3
            yield _reading(before[: versus.start()], before[versus.end() :], scores, after)
        else:  # Crown 6 3 Globe
            for away, note, strain in _name_and_note(after):
                yield _reading(before, away, scores, note, strain)


def _fixture(text: str) -> Iterator[Reading]:
    if versus := _VERSUS.search(text):
        home, rest = text[: versus.start()], text[versus.end() :]
        if home[-1:].isdecimal():  # Crown 6 v Globe 3, but not Team 4 v Team 5
            yield from (r for r in _with_bare_numbers(f"{home} {rest}") if r.home != r.away)
        for away, note, strain in _name_and_note(rest):
            yield _reading(home, away, (), note, strain + 1)


def _name_and_note(text: str) -> Iterator[tuple[str, str, int]]:
    """Where nothing marks the end of a name, what follows may be a note or more of the name."""
    text = text.strip(_TRIMMED)
    note = None if text.islower() and not re.search("[(,]", text) else _NOTE.search(text)
    if note:
        yield text[: note.start()], text[note.start() :], 0
    yield text, "", int(note is not None)


def _reading(home: str, away: str, scores: tuple[str, ...], note: str, strain: int = 0) -> Reading:
    points = [0 if score.isalpha() else games_won(score) for score in scores]
    home, away = home.strip(_TRIMMED).rstrip("( "), away.strip(_TRIMMED).lstrip(") ").rstrip("( ")
    strain += sum(score.isalpha() for score in scores)
    strain += sum(name.count(",") + (name.count("(") != name.count(")")) for name in (home, away))
    games = (points[0], points[1]) if points else None
    return Reading(home, away, games, note.strip(_TRIMMED + "()[]"), strain)


def _is_name(text: str) -> bool:
    numbers = sum(word.isdecimal() for word in text.split())
    return any(map(str.isalpha, text)) and numbers < 2 and not _NOT_IN_A_NAME.search(text)
