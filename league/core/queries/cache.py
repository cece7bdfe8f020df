"""All that a process keeps between requests. It is never stale, as it is kept by revision.

What is kept is shared between threads: it is only for showing, and is never changed.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")
_suspended = ContextVar("suspended", default=False)


@dataclass(slots=True)
class _Entry:
    making: threading.Lock = field(default_factory=threading.Lock)
    kept: tuple[Hashable, int, Any] = (None, -1, None)


class RevisionCache:
    """The latest of each of the `size` things that were last asked for."""

    def __init__(self, size: int) -> None:
        self.size, self._finding = size, threading.Lock()
        self._entries = OrderedDict[Hashable, _Entry]()

    def get(self, key: Hashable, era: Hashable, revision: int, make: Callable[[T | None], T]) -> T:
        """The thing as of `revision` or later, made by one thread while any others wait.

        `make` is given the one that it replaces, if that was of the same `era`.
        """
        if _suspended.get():
            return make(None)
        with self._finding:
            self._entries[key] = entry = self._entries.pop(key, None) or _Entry()
            if len(self._entries) > self.size:
                self._entries.popitem(last=False)
        with entry.making:
            its_era, its_revision, thing = entry.kept
            if its_era != era or its_revision < revision:
                thing = make(thing if its_era == era else None)
                entry.kept = era, revision, thing
            return thing  # type: ignore[no-any-return]

    def peek(self, key: Hashable, era: Hashable, revision: int = 0) -> Any:
        """The same, if it is there already."""
        entry = None if _suspended.get() else self._entries.get(key)
        its_era, its_revision, thing = entry.kept if entry else (None, -1, None)
        return thing if its_era == era and its_revision >= revision else None

    def clear(self) -> None:
        with self._finding:
            self._entries.clear()


GAMES = RevisionCache(16)  # of events in play, so that a hand costs the reading of one game
STANDINGS = RevisionCache(16)  # and the adding up of four players' figures
ROOMS = RevisionCache(16)  # and every phone on My night, a look-up
PAGES = RevisionCache(200)
RATINGS = RevisionCache(4)


@contextmanager
def suspended() -> Iterator[None]:
    """For a write, which must see its own changes, and may yet roll back."""
    token = _suspended.set(True)
    try:
        yield
    finally:
        _suspended.reset(token)


def is_suspended() -> bool:
    return _suspended.get()


def clear_all() -> None:
    for memory in (GAMES, STANDINGS, ROOMS, PAGES, RATINGS):
        memory.clear()
