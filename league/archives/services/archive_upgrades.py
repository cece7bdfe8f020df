"""Reading an archive of any version as one of today's, a step at a time."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from league.archives.queries import VERSION
from league.models import Season

Row = dict[str, Any]
# From the name of a table's file to its rows.
Reader = Callable[[str], Iterable[Row]]


def up_to_date(read: Reader, version: int) -> Reader:
    """Wrap a reader of an older version, so that it gives today's rows."""
    for older in range(version, VERSION):
        read = partial(_STEPS[older], read)
    return read


def _from_1(read: Reader, file: str) -> Iterable[Row]:
    """Read version 1 as version 2. It had four tables fewer, and its history was prose."""
    if file in ("formername.jsonl", "stint.jsonl", "signup.jsonl", "pair.jsonl"):
        return ()
    if file == "change.jsonl":
        return (row | {"prose": row["summary"]} for row in read(file))
    return read(file)


def _from_2(read: Reader, file: str) -> Iterable[Row]:
    """Read version 2 as version 3.

    It had other names for three columns, and left a season's kind to be inferred.
    """
    for row in read(file):
        if file == "event.jsonl":
            row |= {"match_rules": row["league"], "structure_revision": row.get("outline", 0)}
        elif file == "season.jsonl":
            row |= {"match_rules": row["league"], "ranking_rules": row["nights"]}
            if row.get("pairs_league") is not None:
                row["kind"] = Season.Kind.PAIRS_LEAGUE
            elif row["nights"] is not None:
                row["kind"] = Season.Kind.NIGHTS
            else:
                row["kind"] = Season.Kind.PUB_LEAGUE
        yield row


# Each reads its own version as the next. A column that a step does not fill takes its default.
_STEPS: Mapping[int, Callable[[Reader, str], Iterable[Row]]] = {1: _from_1, 2: _from_2}
