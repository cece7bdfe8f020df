"""What other programs call a column, and what the readers call it.

Both are written as `headings.plain` gives them: lower case, with letters and figures apart.
"""

import re
from collections.abc import Mapping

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
# These stand for a side wherever they occur, as in red_1 and blue_score.
_SIDES = {
    "team a": ("red team", "team red", "red"),
    "team b": ("blue team", "team blue", "blue", "black team", "team black", "black"),
}


def _inverted(synonyms: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    return {other: own for own, others in synonyms.items() for other in others}


_OWN_HEADING, _OWN_SIDE = _inverted(_WHOLE_HEADINGS), _inverted(_SIDES)
_A_SIDE = re.compile(rf"\b({'|'.join(_OWN_SIDE)})\b")
_PADDING = re.compile(r"(?<=\d) name$|^(please )?(enter|what is|what s) | (optional|required)$")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_A_COUNT = re.compile(rf"^(round|game|week) ({'|'.join(_COUNTS)})\b")


def usual(heading: str) -> str:
    """A plain heading in the readers' own words."""
    heading = _A_SIDE.sub(lambda side: _OWN_SIDE[side[0]], _PADDING.sub("", heading))
    heading = _A_COUNT.sub(lambda count: f"{count[1]} {_COUNTS.index(count[2]) + 1}", heading)
    return _OWN_HEADING.get(heading, heading)


def is_borrowed(heading: str) -> bool:
    return heading in _OWN_HEADING or bool(_A_SIDE.search(heading))
