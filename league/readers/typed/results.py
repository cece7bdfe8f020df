"""The forms in which one result is typed, and every way to read some text by them.

Names may hold digits, so “Route 66 2 7 Top 10” has no single reading. This module offers them
all, and leaves the choice to a caller who knows the league's scores and teams.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from league.readers.cells import DASH, GAMES, games_won

# `lines` writes these for “(H)” and “(away)”, and for a gap between two columns.
AT_HOME, AWAY, COLUMN = "\ue000", "\ue001", "\ue002"
JOINERS = frozenset({"and", "of", "the", "in", "on", "o'", "o’", "n", "'n'", "de", "la", "upon"})
LONGEST_RESULT = 200

_SCORE = rf"(?:{GAMES}|nil)"
_NUMBER = re.compile(rf"(?i)(?<!\S){_SCORE}(?!\S)")
DASHED = re.compile(
    rf"(?<![^\s(])({_SCORE}) ?(?:{DASH}|:| (?:vs?\.?|x) ) ?({_SCORE})(?![^\s,.)])", re.IGNORECASE
)
_VERSUS = re.compile(rf"(?i) (?:vs?\.?|versus) | ?{COLUMN} ?")
_POSTPONED = re.compile(rf"(.+) P ?{DASH} ?P (.+)|(.+) P (.+) P")
_ONE_SIDE = re.compile(rf"(?i)(.+) ({_SCORE})")
_NOT_IN_A_NAME = re.compile(
    rf"(?i)(?:^| )(?:vs?\.?|versus)(?: |$)|{COLUMN}|(?<!\d)\d ?{DASH} ?\d(?!\d)"
)
_MOST_NUMBERS = 6
_MOST_WORDS = 8


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a result. `strain` counts what is unusual in it: the lower, the likelier.

    `open_ended` is the name, if any, that has no score after it to show where it ends.
    """

    home: str
    away: str
    games: tuple[float, float] | None
    strain: int = 0
    open_ended: str = ""

    def reversed(self) -> "Reading":
        games = self.games and (self.games[1], self.games[0])
        return replace(self, home=self.away, away=self.home, games=games)


def readings(text: str) -> list[Reading]:
    """Return every reading that accounts for all of the text."""
    if len(text) > LONGEST_RESULT or len(_NUMBER.findall(text)) > _MOST_NUMBERS:
        return []
    bare = _without_grounds(text)
    found = [*_postponed(bare), *_with_a_dash(bare), *_with_bare_numbers(bare), *_fixture(bare)]
    return [_on_its_ground(reading, text) for reading in found if _has_two_names(reading)]


def readings_of_halves(first: str, second: str) -> list[Reading]:
    """Return the reading of “Crown 6” and “Globe 3” as one result, if they have one."""
    one, other = (_ONE_SIDE.fullmatch(_without_grounds(half)) for half in (first, second))
    if not (one and other):
        return []
    reading = reading_of(one[1], other[1], one[2], other[2])
    return [_on_its_ground(reading, f"{first} {second}")] if _has_two_names(reading) else []


def reading_of(home: str, away: str, *scores: str, strain: int = 0) -> Reading:
    games = [0 if score.isalpha() else games_won(score) for score in scores]
    strain += sum(score.isalpha() for score in scores)
    home, away = home.strip(f" {COLUMN}"), away.strip(f" {COLUMN}")
    return Reading(home, away, (games[0], games[1]) if games else None, strain)


def is_name(text: str) -> bool:
    words = text.split()
    if not any(map(str.isalpha, text)) or _NOT_IN_A_NAME.search(text):
        return False
    is_whole = words[-1] not in JOINERS and words[0] not in JOINERS - {"the"}
    numbers = [at for at, word in enumerate(words) if word.isdecimal()]
    return is_whole and len(words) <= _MOST_WORDS and len(numbers) < 2


def _has_two_names(reading: Reading) -> bool:
    # “Route 66 B 6” is half of a result, and not Route against B.
    is_a_letter = len(reading.away) == 1 < len(reading.home)
    # With a number inside each name, it is two results that have nothing between them.
    is_two = all(re.search(r"\D \d+ \D", name) for name in (reading.home, reading.away))
    return is_name(reading.home) and is_name(reading.away) and not (is_a_letter or is_two)


def _postponed(text: str) -> Iterator[Reading]:
    if found := _POSTPONED.fullmatch(text):  # Crown P-P Globe
        yield reading_of(*filter(None, found.groups()))


def _with_a_dash(text: str) -> Iterator[Reading]:
    for score in DASHED.finditer(text):
        before, after = text[: score.start()], text[score.end() :]
        if after:  # Crown 6-3 Globe
            reading = reading_of(before, after, *score.groups())
            yield replace(reading, open_ended=reading.away)
        elif len(names := _VERSUS.split(before)) == 2:  # Crown v Globe 6-3
            yield reading_of(*names, *score.groups())


def _with_bare_numbers(text: str) -> Iterator[Reading]:
    for first, second in combinations(_NUMBER.finditer(text), 2):
        before, scores = text[: first.start()], (first[0], second[0])
        between, after = text[first.end() : second.start()], text[second.end() :]
        if between.strip() and not after:  # Crown 6 Globe 3, or Crown 6 v Globe 3
            away = re.sub(r"(?i)^ vs?\.? ", "", between)
            if before.strip() != away.strip():  # but not Team 4 v Team 5
                yield reading_of(before, away, *scores, strain=1)
        elif after and not between.strip():  # Crown 6 3 Globe
            yield reading_of(before, after.split(COLUMN)[0], *scores, strain=1)
        elif not after and len(names := _VERSUS.split(before)) == 2:  # Crown v Globe 6 3
            yield reading_of(*names, *scores, strain=1)


def _fixture(text: str) -> Iterator[Reading]:
    if COLUMN not in text and len(names := _VERSUS.split(text)) == 2:
        yield reading_of(*names, strain=2)


def _without_grounds(text: str) -> str:
    return " ".join(text.replace(AT_HOME, "").replace(AWAY, "").split())


def _on_its_ground(reading: Reading, text: str) -> Reading:
    """The first mark is of the team that is named before it, and says where that team played."""
    if not (mark := re.search(f"[{AT_HOME}{AWAY}]", text)):
        return reading
    is_of_the_second = reading.away in text[: mark.start()].replace(reading.home, "", 1)
    return reading.reversed() if is_of_the_second == (mark[0] == AT_HOME) else reading
