"""Finds text that is cut off, overlapped, split or too small, and tables that hide their point."""

from pathlib import Path


def _script(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").strip().rstrip(";")


MEASURE_TEXT = _script("layout.js")
MEASURE_TABLES = _script("tables.js")


def layout_faults(page, smallest=0):
    """A sentence for each. `smallest` is the least size of type, in px."""
    return page.evaluate(MEASURE_TEXT, smallest)


def table_faults(page):
    """A sentence for each rank, name or deciding figure that is hidden, however a table scrolls."""
    return page.evaluate(MEASURE_TABLES)
