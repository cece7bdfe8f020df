"""Results that a narrow column broke over two lines."""

import re
from collections.abc import Iterable, Iterator

from league.readers import cells
from league.readers.readings import MAX_LENGTH
from league.readers.report import Report, quoted
from league.readers.typed.labels import is_plain
from league.readers.typed.lines import is_bye, is_whole, labelled
from league.readers.typed.words import is_sentence
from league.text.names import tidy

Line = tuple[int, str]  # its number, and its text
_WORDS = re.compile(r"[A-Z][\w'’]*(?<!\d)(?: (?:[A-Z][\w'’]*|and|&|of|the)){0,3}")


def unwrapped(lines: Iterable[Line], report: Report) -> Iterator[Line]:
    """Each is moved whole to its second line."""
    last: Line | None = None
    for number, line in lines:
        if last and _runs_on(last, (number, line), report):
            kept, _, end = last[1].rpartition(";")
            last, line = (last[0], kept) if kept else None, f"{end} {line}"
        if last:
            yield last
        last = number, line
    if last:
        yield last


def _runs_on(above: Line, below: Line, report: Report) -> bool:
    kept, _, end = above[1].rpartition(";")
    start, semicolon, _ = below[1].partition(";")
    tail, head = tidy(end[: MAX_LENGTH + 1]), tidy(start[:MAX_LENGTH])
    if kept and _is_broken(tail, head):
        return True
    if likely := _may_be_broken(tail, head, after=bool(kept), before=bool(semicolon)):
        both = f"{quoted(tail)} and {quoted(head)}"
        report.warn(f"{both} are read as one result.", above[0], below[0])
    return likely


def _is_broken(tail: str, head: str) -> bool:
    """Neither is a result, and together they are."""
    if is_plain(tail) or is_plain(head) or is_sentence(tail):
        return False
    return not (is_whole(tail) or is_whole(head)) and is_whole(f"{tail} {head}")


def _may_be_broken(tail: str, head: str, *, after: bool, before: bool) -> bool:
    """The two come `after` a semicolon, or `before` one."""
    if after and _is_words(tail):  # Kings / Arms 4, Globe 5
        return is_whole(head) and not labelled(head)[0]
    if before and _is_words(head) and tail[-1:].isalpha():  # Crown 6-3 White / Hart
        return is_whole(tail)
    return "," in tail and (before or head.endswith(".")) and _is_broken(tail, head)


def _is_words(text: str) -> bool:
    if not _WORDS.fullmatch(text):
        return False
    return not (is_plain(text) or is_bye(text) or cells.is_blank(text))
