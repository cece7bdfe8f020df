"""What other programs call a column, and what the readers call it.

Both are written as `headings.plain` gives them: lower case, with letters and figures apart.
"""

import re
from collections.abc import Sequence

_WHOLE_HEADINGS = {
    "score": ("ft", "f t", "full time", "fulltime", "ft score", "full time score", "scoreline"),
    "home games": ("fthg", "home goals"),
    "away games": ("ftag", "away goals"),
    "date": (
        *("date time", "datetime", "date and time", "start date", "game date", "event date"),
        *("date utc", "scheduled", "scheduled date", "played at"),
    ),
    "venue": ("home location", "location name", "home field", "home bar"),
    "timestamp": ("time stamp", "submitted", "submitted at", "submission date", "completion time"),
    "email": ("e mail", "email address", "e mail address", "your email", "your email address"),
    "name": (
        *("your full name", "name first and last", "name first last", "first and last name"),
        *("first last name", "your first and last name"),
    ),
    "first name": ("name first", "name first name", "your first name"),
    "last name": ("name last", "name last name", "your last name"),
}


_OWN_HEADING = {other: own for own, others in _WHOLE_HEADINGS.items() for other in others}
_SCORE_OF = re.compile(r"(\w+)(?: team)? (?:score|points|pts)|(?:score|points|pts) (\w+)")
_PADDING = re.compile(r"(?<=\d) name$|^(please )?(enter|what is|what s) | (optional|required)$")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_A_COUNT = re.compile(rf"^(round|game|week) ({'|'.join(_COUNTS)})\b")


def usual(heading: str) -> str:
    """A plain heading in the readers' own words."""
    heading = _PADDING.sub("", heading)
    heading = _A_COUNT.sub(lambda count: f"{count[1]} {_COUNTS.index(count[2]) + 1}", heading)
    return _OWN_HEADING.get(heading, heading)


def is_borrowed(heading: str) -> bool:
    return heading in _OWN_HEADING


def side_words(headings: Sequence[str]) -> list[str]:
    """The two words that name the sides, as in green 1, green score, white 1 and white score."""
    scores = {h: found[1] or found[2] for h in headings if (found := _SCORE_OF.fullmatch(h))}
    if not scores and "score" in headings and len(seats := _seat_words(headings)) == 2:
        return seats
    if len(scores) != 2:
        return []
    elsewhere = {word for h in headings if h not in scores for word in h.split()}
    words = list(dict.fromkeys(scores.values()))
    return words if len(words) == 2 and elsewhere.issuperset(words) else []


def _seat_words(headings: Sequence[str]) -> list[str]:
    """The words that head a column 1 and a column 2, in a table that has no column of names."""
    if not {"name", "player"}.isdisjoint(headings):
        return []
    words = [heading.removesuffix(" 1") for heading in headings if re.fullmatch(r"\w+ 1", heading)]
    return [word for word in words if f"{word} 2" in headings and f"{word} 3" not in headings]


def with_usual_sides(heading: str, words: Sequence[str]) -> str:
    for word, side in zip(words, ("team a", "team b"), strict=True):
        heading = re.sub(rf"\b(team )?{word}( team)?\b", side, heading)
    return heading
