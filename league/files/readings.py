"""Every way to read one typed result.

Names may hold digits, so “Ferry Boat 1 8 49 Club” has no single grammar. This module offers
all the readings, and leaves the choice to one who knows the league's scores and teams.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from league.files.cells import DASH, NO_RESULT

MAX_LENGTH = 300
MAX_SCORES = 12

_SCORE = re.compile(r"(?<![^\s,(])(?:\d{1,2}|nil)(?![^\s,.)*])", re.IGNORECASE)
_DASHED = re.compile(
    rf"(?<![^\s,])\(?(\d{{1,2}}|nil) ?(?:{DASH}|:| v ) ?(\d{{1,2}}|nil)\)?(?![^\s,.*])",
    re.IGNORECASE,
)
_VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)
_NO_RESULT = re.compile(rf"[ ,:]\(?(?:match )?(?:{NO_RESULT})(?:\)|\.?$|,| \(| {DASH})", re.I)
_POSTPONED_BETWEEN = re.compile(rf" P ?{DASH} ?P ", re.IGNORECASE)
# A bracket that holds more than a team's letter, a dash, a comma, or lower case to the end.
_NOTE = re.compile(
    rf" [(\[](?![A-Za-z][)\]])| {DASH}+ |, |\*| (?!(?:and|of|the|in|on) )(?=[a-z]{{2}}[^A-Z]*$)"
)
_TRIMMED = " ,.:-–—"


@dataclass(frozen=True, slots=True)
class Reading:
    """`strain` counts what is unusual in it: the lower, the likelier."""

    home: str
    away: str
    games: tuple[int, int] | None
    note: str = ""
    strain: int = 0


def readings(text: str) -> list[Reading]:
    if len(text) > MAX_LENGTH or len(_SCORE.findall(text)) > MAX_SCORES:
        return []
    # A dash between two numbers leaves no doubt that they are the score.
    for form in (_with_a_dash, _with_no_result, _with_bare_numbers):
        if found := [r for r in form(text) if _is_name(r.home) and _is_name(r.away)]:
            return found
    return []


def _with_a_dash(text: str) -> Iterator[Reading]:
    for score in _DASHED.finditer(text):
        before, after = text[: score.start()], text[score.end() :]
        if versus := _VERSUS.search(before):  # Crown v Globe (6-3)
            home, away = before[: versus.start()], before[versus.end() :]
            yield _reading(home, away, score.groups(), after)
        elif before.count("(") == before.count(")"):  # Crown 6-3 Globe
            for away, note, strain in _name_and_note(after):
                yield _reading(before, away, score.groups(), note, strain)


def _with_no_result(text: str) -> Iterator[Reading]:
    if versus := _VERSUS.search(text) or _POSTPONED_BETWEEN.search(text):
        home, rest = text[: versus.start()], text[versus.end() :]
        if reason := _NO_RESULT.search(rest):  # Crown v Globe postponed
            yield _reading(home, rest[: reason.start()], (), rest[reason.start() :])
            return
        if _SCORE.search(home[-2:]) and _SCORE.search(rest):  # Crown 6 v Globe 3
            yield from _with_bare_numbers(f"{home} {rest}")
        for away, note, strain in _name_and_note(rest):
            yield _reading(home, away, (), note, strain + 1)


def _with_bare_numbers(text: str) -> Iterator[Reading]:
    numbers = list(_SCORE.finditer(text))
    for index, first in enumerate(numbers):
        for second in numbers[index + 1 :]:
            home, scores = text[: first.start()], (first[0], second[0])
            between, after = text[first.end() : second.start()], text[second.end() :]
            if between.strip(_TRIMMED):  # Crown 6 Globe 3
                unmarked = bool(after.strip(_TRIMMED + ")")) and not _NOTE.match(after)
                yield _reading(home, between, scores, after, 2 * unmarked)
            else:  # Crown 6 3 Globe
                for away, note, strain in _name_and_note(after):
                    yield _reading(home, away, scores, note, strain)


def _name_and_note(text: str) -> Iterator[tuple[str, str, int]]:
    """Where nothing marks the end of a name, what follows may be a note or more of the name."""
    text = text.strip(_TRIMMED)
    note = None if text.islower() and not re.search("[(,]", text) else _NOTE.search(text)
    if note:
        yield text[: note.start()], text[note.start() :], 0
    yield text, "", int(note is not None)


def _reading(home: str, away: str, scores: tuple[str, ...], note: str, strain: int = 0) -> Reading:
    points = [int(score) if score.isdecimal() else 0 for score in scores]
    home, away = home.strip(_TRIMMED).rstrip("( "), away.strip(_TRIMMED).lstrip(") ").rstrip("( ")
    strain += sum(not score.isdecimal() for score in scores)
    strain += sum(name.count(",") + (name.count("(") != name.count(")")) for name in (home, away))
    games = (points[0], points[1]) if points else None
    return Reading(home, away, games, note.strip(_TRIMMED + "()[]"), strain)


def _is_name(text: str) -> bool:
    return any(map(str.isalpha, text))
