"""The best charts known for less than a full rotation, as found by `scripts/make_catalogue.py`.

A *chart* is a whole draw for players numbered from 0. The file has one on each line: a word for
each round and a symbol for each player, read in fours. A chart without a single repeat also
serves every shorter night, so those are left out.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import ascii_letters, digits, punctuation

from league.pairing.fairness import fairness
from league.pairing.rotation.tables import in_fours
from league.pairing.seating import Seating

PATH = Path(__file__).with_name("catalogue.txt")
SYMBOLS = digits + ascii_letters + punctuation

Row = list[int]
Size = tuple[int, int]  # players, rounds


def finished(count: int, rounds: int) -> list[Seating] | None:
    """Return the chart for `count` players and so many rounds, if the catalogue has one."""
    longer = [length for length in _lengths(count) if length >= rounds]
    if not longer:
        return None
    chart = _chart(count, min(longer))[:rounds]
    return chart if rounds in longer or not fairness(chart).tablemates.count else None


def nearest(count: int, rounds: int) -> list[Seating]:
    """Return up to so many rounds of a chart for a search to start from; none, if there is no
    chart.
    """
    lengths = _lengths(count)
    if not lengths:
        return []
    # A good chart cut short stays good, so a shorter one is the last resort.
    length = min((length for length in lengths if length >= rounds), default=max(lengths))
    return _chart(count, length)[:rounds]


def parse(text: str) -> dict[Size, list[Row]]:
    charts = (
        [[SYMBOLS.index(symbol) for symbol in word] for word in line.split()]
        for line in text.splitlines()
    )
    return {(len(rows[0]), len(rows)): rows for rows in charts}


def render(charts: Mapping[Size, Sequence[Row]]) -> str:
    return "".join(
        " ".join("".join(SYMBOLS[player] for player in row) for row in charts[size]) + "\n"
        for size in sorted(charts)
    )


def _lengths(count: int) -> list[int]:
    return [rounds for players, rounds in _shipped() if players == count]


def _chart(count: int, rounds: int) -> list[Seating]:
    return [in_fours(row) for row in _shipped()[count, rounds]]


@cache
def _shipped() -> dict[Size, list[Row]]:
    return parse(PATH.read_text(encoding="ascii"))
