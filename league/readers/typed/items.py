"""Everything that a typed column says, each thing under the headings that stand above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from league.readers.readings import MAX_LENGTH, Reading, readings
from league.readers.report import Report
from league.readers.sheet import check_length
from league.readers.typed import labels as labels
from league.readers.typed.lines import is_bye, sayings
from league.readers.typed.wrapping import unwrapped


@dataclass(frozen=True, slots=True)
class DateHeading:
    """`place` counts the dates before it on its line."""

    line: int
    place: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A result, an aside with no `readings`, or a heading or bye with no `text`.

    `label` is what led to a result, if that said more than a heading does. `under` is the heading
    that makes an aside of what would otherwise be a result.
    """

    line: int
    text: str = ""
    readings: list[Reading] = field(default_factory=list)
    label: str = ""
    under: str = ""
    division: str = ""
    date: DateHeading | None = None


@dataclass(slots=True)
class _Headings:
    """Three things mark figures that are not results, and each ends at a date or “Results”.

    `table` also ends where its rows begin, `listing` at a blank line or a division, and `figures`
    with the line.
    """

    division: str = ""
    date: DateHeading | None = None
    table: bool = False
    listing: bool = False
    figures: bool = False

    def take(self, label: str, line: int, *, leads_a_result: bool) -> None:
        if labels.announces_a_table(label):
            self.figures = True
            self.table = self.table or not leads_a_result or "tables" in label.lower()
            return
        if labels.announces_other_figures(label):
            self.figures = self.figures or leads_a_result
            self.listing = self.listing or not (leads_a_result or re.search(r"[\d.!]", label))
            return
        if division := labels.division_in(label, leads_a_result=leads_a_result):
            self.division, self.listing = division, False
        if date := labels.date_in(label):
            place = self.date.place + 1 if self.date and self.date.line == line else 0
            self.date = DateHeading(line, place, date)
        if date or labels.announces_results(label):
            self.table = self.listing = self.figures = False
        elif label[-1].isdecimal() and not (leads_a_result or self.figures or _is_plain(label)):
            self.table = False  # it has a row for each team, and those cannot pass for results


def items_of(lines: Sequence[tuple[int, str]], report: Report) -> Iterator[Item]:
    above, count = _Headings(), 0
    for number, line in unwrapped(lines, report):
        above.figures, above.listing = False, above.listing and bool(line.strip())
        for label, result in sayings(line):
            check_length(count := count + bool(result or not _is_plain(label)))
            if label:
                above.take(label[-MAX_LENGTH:], number, leads_a_result=bool(result))
            yield _item(number, label, result, above)


def _item(line: int, label: str, result: str, above: _Headings) -> Item:
    label = "" if _is_plain(label) else label
    if not result or is_bye(result):
        return Item(line=line, text=label, date=above.date)
    if above.table or above.listing or above.figures:
        under = "a table or other list"
        return Item(line=line, text=f"{label} {result}".strip(), under=under, date=above.date)
    return Item(
        line=line,
        text=result,
        readings=readings(result),
        label=label,
        division=above.division,
        date=above.date,
    )


def _is_plain(label: str) -> bool:
    return not label or (len(label) <= MAX_LENGTH and labels.is_plain(label))
