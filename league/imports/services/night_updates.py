"""Which of a season's nights each column of a sheet is, and how the two differ."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from league.imports.services.differences import Difference, unticked
from league.imports.services.event_updates import event_differences, stored_scores, written_scores
from league.imports.services.likeness import likeness
from league.imports.services.plans import Plan, Report
from league.models import Event
from league.play.events.services.events import update_event
from league.readers.records import NightRecord
from league.text.history_sentences import day

# Some sheets start again at week 1 each month.
LABELS_RECUR = dt.timedelta(weeks=4)
_WEEK_LABEL = re.compile(r"(?i)(?:^|, )(?:week|wk|w|night|round)[ .#]*(\d{1,3})(?![\d/]|[-.]\d)")


def week_number(text: str) -> int | None:
    """Return the 2 of “Week 2”, in a column's heading or in the name that a night took from it."""
    numbers = _WEEK_LABEL.findall(text)
    return int(numbers[-1]) if numbers else None


def is_headed_as(event: Event, heading: NightRecord, night: Plan) -> bool:
    return event.date == heading.date or event.name == night.name


def compare_nights(
    headings: Sequence[NightRecord], nights: Sequence[Plan], held: Sequence[Event], report: Report
) -> dict[int, list[Difference]]:
    """Return the differences of each column that is a stored night, by the column's index.

    A night is one column at most. Figures count for more than headings, because a corrected date
    may be the date that another night has now. A night that is no column is left alone.
    """
    free = [event for event in held if event.source and event.seats_itself]
    stored = cache(stored_scores)
    written = [written_scores(night.contents.results, night.rules) for night in nights]
    found: dict[int, list[Difference]] = {}

    def same_heading(column: int, event: Event) -> bool:
        return is_headed_as(event, headings[column], nights[column])

    def same_figures(column: int, event: Event) -> bool:
        # Both ways round, or a full night could be taken for one that few came to.
        pairs = (stored(event), written[column]), (written[column], stored(event))
        return all(likeness(*pair).is_likely for pair in pairs)

    def same_week(column: int, event: Event) -> bool:
        heading = headings[column]
        is_near = heading.date is None or abs(heading.date - event.date) < LABELS_RECUR
        number = week_number(heading.heading)
        return number is not None and number == week_number(event.name) and (is_near or bool(found))

    def claim(*tests: Callable[[int, Event], bool]) -> Iterator[tuple[int, Event]]:
        for column in range(len(nights)):
            fitting = (e for e in free if all(test(column, e) for test in tests))
            if column not in found and (event := next(fitting, None)):
                free.remove(event)
                yield column, event

    for tests in (
        (same_heading, same_figures),
        (same_week, same_figures),
        (same_figures,),
        (same_heading,),
        (same_week,),
    ):
        for column, event in claim(*tests):
            heading, night = headings[column], nights[column]
            found[column] = event_differences(night, event)
            if same_heading(column, event):
                continue
            found[column].insert(0, _move(event, heading, night))
            if len(tests) == 1 and not likeness(stored(event), written[column]).is_certain:
                found[column] = unticked(found[column])
                report.doubts.append(
                    f"The column “{heading.heading}” is taken to be {event}, under a new heading. "
                    "If it is another night, put both columns in the sheet."
                )
    return found


def _move(event: Event, heading: NightRecord, night: Plan) -> Difference:
    change = partial(update_event, event, name=night.name, by=night.by)
    if heading.date is None:
        return Difference(f"{event} is renamed {night.name}.", change)
    return Difference(f"{event} moves to {day(heading.date)}.", partial(change, date=heading.date))
