"""Reading an archive of any version as one of today's, a step at a time."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from league.archives.queries import VERSION

Row = dict[str, Any]
# From the name of a table's file to its rows.
Reader = Callable[[str], Iterable[Row]]


def up_to_date(read: Reader, version: int) -> Reader:
    for older in range(version, VERSION):
        read = partial(_STEPS[older], read)
    return read


def _from_1(read: Reader, file: str) -> Iterable[Row]:
    """Version 1 had four tables fewer, and its history was prose."""
    if file in ("formername.jsonl", "stint.jsonl", "signup.jsonl", "pair.jsonl"):
        return ()
    if file == "change.jsonl":
        return (row | {"prose": row["summary"]} for row in read(file))
    return read(file)


# Each reads its own version as the next. A column that a step does not fill takes its default.
_STEPS: Mapping[int, Callable[[Reader, str], Iterable[Row]]] = {1: _from_1}
