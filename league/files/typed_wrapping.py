"""Results that a narrow column broke over two lines."""

import re
from collections.abc import Iterable, Iterator

from league.files import cells
from league.files.names import tidy
from league.files.readings import MAX_LENGTH
from league.files.report import Report, quoted
from league.files.typed_labels import is_plain
from league.files.typed_lines import is_bye, is_whole, labelled
from league.files.typed_words import is_sentence

_WORDS = re.compile(r"[A-Z][\w'’]*(?<!\d)(?: (?:[A-Z][\w'’]*|and|&|of|the)){0,3}")


def unwrapped(lines: Iterable[tuple[int, str]], report: Report) -> Iterator[tuple[int, str]]:
    """Each is moved whole to its second line."""
    held: list[tuple[int, str]] = []
    for number, line in lines:
        for above, text in held:
            kept, _, end = text.rpartition(";")
            start, semicolon, _ = line.partition(";")
            tail, head = tidy(end[: MAX_LENGTH + 1]), tidy(start[:MAX_LENGTH])
            if not (kept and _is_broken(tail, head)):
                if not _may_be_broken(tail, head, after=bool(kept), before=bool(semicolon)):
                    yield above, text
                    continue
                both = f"{quoted(tail)} and {quoted(head)}"
                report.warn(f"{both} are read as one result.", above, number)
            line = f"{end} {line}"
            if kept:
                yield above, kept
        held = [(number, line)]
    yield from held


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
