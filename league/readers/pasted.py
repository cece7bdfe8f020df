"""Names as they are pasted from a chat or a note: numbered, bulleted, or several to a line."""

import re
from collections.abc import Sequence

from league.text.names import is_suffix

_MARK = re.compile(r"^[-–•*·]\s+|(?:^|(?<=[\s,;]))\d{1,3}[.)]\s*(?=[^\W\d])")
_BETWEEN = re.compile(r"[,;]|\s(?:and|&)\s")


def pasted_names(lines: Sequence[str], *, pairs: bool = False) -> list[str]:
    """“Smith, Ann” is one person, so a lone comma parts two only where that is plain."""
    items = [item for line in lines for part in _MARK.split(line) if (item := part.strip(" ,;"))]
    if pairs:
        return [pair for item in items for pair in _pairs_in(item)]
    in_lists = any(_is_a_list(item) for item in items)
    return [
        name.strip()
        for item in items
        for name in (_BETWEEN.split(item) if _is_several(item, in_lists) else [item])
        if name.strip()
    ]


def may_be_two(name: str) -> bool:
    """Whether a name with one comma could as well be two first names."""
    return name.count(",") == 1 and not is_suffix(name.partition(",")[2])


def _is_a_list(line: str) -> bool:
    return ";" in line or ("," in line and len(_BETWEEN.findall(line)) > 1)


def _is_several(line: str, in_lists: bool) -> bool:
    whole_names = all(len(half.split()) > 1 for half in line.split(","))
    return _is_a_list(line) or (may_be_two(line) and (in_lists or whole_names))


def _pairs_in(line: str) -> list[str]:
    parts = [part.strip() for part in re.split("[,;]", line)]
    return parts if all(re.search(r"[&+/]|\sand\s", part) for part in parts) else [line]
