"""Names in a list or a cell that may have taken in something beside them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from league.readers import cells
from league.readers.report import Report, quoted
from league.text.names import name_key

_NUMBERED = re.compile(r"(\D+?) #?\d{1,4}")
_FIGURE = re.compile(r"(?<=[\s(:=.£$€–-])\d+(?!\d|st|nd|rd|th| [A-Z][a-z]+$| [A-H]$)")
_REMARK = re.compile(rf" {cells.DASH} |: | vs?\.? |(?: \S+){{6}}|\S {{3,}}\S")


def warn_of_more(name: str, report: Report, row: int) -> None:
    report.warn(f"{quoted(name)} is read as one name. If it is not, remove the other words.", row)


def holds_a_remark(entry: str) -> bool:
    """Whether an entry in a list is like “Ann Lee - paid”, or is a whole sentence."""
    return bool(_REMARK.search(entry.strip()))


def with_figures(names: Sequence[str]) -> list[str]:
    """Return those that seem to have points beside them. Team 1 and Team 2 are only numbered."""
    stems = {name: name_key(m[1] if (m := _NUMBERED.fullmatch(name)) else name) for name in names}
    uses = Counter(stems.values())
    return [name for name in stems if _FIGURE.search(name) and uses[stems[name]] == 1]


def holding_known(new: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """For each new name that is a known one with other words, that one, for a user to decide."""
    names = {name_key(name): name for name in known}
    found = {}
    for name in (name for name in new if name_key(name) not in names):
        words = name_key(name).split()
        parts = [" ".join(words[cut:]) for cut in range(1, len(words))]
        parts.append(" ".join(words).removesuffix(" a"))  # “(A)” may have meant away
        if part := next((part for part in parts if part in names), ""):
            found[name] = names[part]
    return found
