"""Names that may have taken in something beside them, so that a user can be told."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache

from league.readers import cells
from league.readers.report import Report, quoted
from league.readers.typed.words import WEEKDAY, is_of_any_pub, is_sentence, may_hold_more
from league.text.names import name_key

_BRACKETED = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_CAPITALISED = re.compile(r"[A-Z][\w'’]*(?: (?:(?:and|&|of|the|in) )*[A-Z][\w'’]*)*")
_ADJECTIVE = re.compile(r"\w{3}(ing|ed|y|less|ful|ant|ent|ous|ive)$")
_WHEN = re.compile(rf"(?i)(last|this) (night|week|evening|{WEEKDAY})\S* ")
_NUMBERED = re.compile(r"(\D+?) #?\d{1,4}")
_FIGURE = re.compile(r"(?<=[\s(:=.£$€–-])\d+(?!\d|st|nd|rd|th| [A-Z][a-z]+$| [A-H]$)")
_REMARK = re.compile(rf" {cells.DASH} |: | vs?\.? |(?: \S+){{6}}|\S {{3,}}\S")
_TEAM_LETTERS = frozenset("abcdefg")
_GROUNDS = {"a": "away", "h": "at home"}

Written = Sequence[tuple[int, str]]  # each piece of text, after its row


def warn_of_more(name: str, report: Report, row: int) -> None:
    report.warn(f"{quoted(name)} is read as one name. If it is not, remove the other words.", row)


def holds_a_remark(entry: str) -> bool:
    """Of an entry in a list: “Ann Lee - paid”, or a whole sentence."""
    return bool(_REMARK.search(entry.strip()))


def with_figures(names: Sequence[str]) -> list[str]:
    """Those that seem to have points beside them. Team 1 and Team 2 are only told apart."""
    stems = {name: name_key(m[1] if (m := _NUMBERED.fullmatch(name)) else name) for name in names}
    uses = Counter(stems.values())
    return [name for name in stems if _FIGURE.search(name) and uses[stems[name]] == 1]


def warn_of_brackets(written: Written, report: Report, *, in_cells: bool = False) -> None:
    """“Barge (A)” is a team where the file has lettered teams, and otherwise may be Barge, away.

    A cell is meant for a name alone, so a bracket there is doubted only on other evidence.
    """
    rows = {name: row for row, name in reversed(written)}
    parts = {name: found for name in rows if (found := _BRACKETED.fullmatch(name))}
    uses = Counter(_key(name) for _, name in written)
    stems = Counter(stem for stem, _ in {_halves(found) for found in parts.values()})
    is_lettered = any(
        _key(name).split()[-1] in _TEAM_LETTERS - ({"a"} if name in parts else set())
        for name in rows
    )
    marks = {_halves(found)[1] for found in parts.values()}
    for name, found in parts.items():
        stem, mark = _halves(found)
        is_also_bare = stem in uses and stems[stem] == 1
        if mark in _GROUNDS:
            if is_also_bare or "h" in marks or not (is_lettered or in_cells or name[-1] == "]"):
                team = f"is read as the team {found[1]} {mark.upper()}"
                other = f"could be {found[1]} playing {_GROUNDS[mark]}"
                report.warn(f"{quoted(name)} {team}, but {other}.", rows[name])
        elif mark not in _TEAM_LETTERS:
            is_alone = uses[_key(name)] == stems[stem] == 1
            if is_also_bare or (is_alone and (not in_cells or mark[0].isdecimal())):
                warn_of_more(name, report, rows[name])


def warn_of_stray_words(written: Written, prose: Written, report: Report) -> None:
    """Nothing tells “Gutsy Crown” from “Old Crown”, unless the file speaks of Crown as well, or
    it stands in a line of report.
    """
    uses = Counter(_key(name) for _, name in written)
    known = uses + Counter(name_key(run) for _, text in prose for run in _CAPITALISED.findall(text))
    endings = {key[-2:] for key in uses}
    # Letters that come in these pairs say who won, or who was at home.
    marks = {" w", " l"} if {" w", " l"} <= endings else set()
    marks |= {" h"} if " a" in endings and " g" not in endings else set()
    reports = {row for row, text in prose if is_sentence(text) and text.endswith((".", "!"))}
    for name, row in {name: row for row, name in reversed(written)}.items():
        key = _key(name)
        parts = list(_parts(key)) if known[key] == 1 else []
        holds_another = any(part in (known if key.endswith(part) else uses) for part in parts)
        first, _, rest = key.partition(" ")
        is_described = row in reports and rest in parts and _ADJECTIVE.search(first)
        is_labelled = key[-2:] in marks or (uses[key] == 1 and _WHEN.match(name))
        if holds_another or is_described or is_labelled or may_hold_more(name):
            warn_of_more(name, report, row)


def holding_known(new: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """For each new name that is a known one with other words, that one, for a user to decide."""
    names = {name_key(name): name for name in known}
    found = ((name, _known_part(name_key(name), names)) for name in new)
    return {name: names[part] for name, part in found if part}


def _known_part(key: str, known: Container[str]) -> str:
    parts = [*_parts(key), key.removesuffix(" a")]
    return "" if key in known else next((part for part in parts if part in known), "")


def _parts(key: str) -> Iterator[str]:
    """What is left without the first words or the last. “Crown B” is not Crown with more."""
    words = key.split()
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:-cut]), " ".join(words[cut:])
        is_a_sister = words[-cut] in _TEAM_LETTERS or words[-cut].isdecimal()
        for part in [tail] if is_a_sister or key.endswith(")") else [tail, head]:
            if any(not is_of_any_pub(word) and word[1:] for word in part.split()):
                yield part


def _halves(bracketed: re.Match[str]) -> tuple[str, str]:
    return name_key(bracketed[1]), name_key(bracketed[2])


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return name_key(cells.team_name(name, "team"))
