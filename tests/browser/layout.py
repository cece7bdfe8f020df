"""Finds text that is cut off, overlapped or too small, and pages that scroll sideways."""

from pathlib import Path

MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").strip().rstrip(";")


def layout_faults(page, smallest=0):
    """A sentence for each. `smallest` is the least size of type, in px."""
    return page.evaluate(MEASURE, smallest)
