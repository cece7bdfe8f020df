"""A file of games or cards: a new event, or changes to the one that it became before."""

from league.imports.services import games
from league.imports.services.differences import (
    Difference,
    apply_ticked,
    report_differences,
    unticked,
)
from league.imports.services.event_updates import earlier_version, event_differences
from league.imports.services.plans import AGAIN, Plan, Report, Step
from league.models import Event


def consider(plan: Plan, report: Report) -> None:
    """Report what storing the file would add or change."""
    _work_out_changes(plan, report)


def store(plan: Plan, report: Report, step: Step) -> Event | None:
    """Store the file. Return any new event, which stays private until `games.finish`."""
    known, differences = _work_out_changes(plan, report)
    if known:
        apply_ticked(plan, report, differences, step)
        return None
    with step(0):
        event = games.begin(plan)
    games.fill(plan, event, step)
    return event


def _work_out_changes(plan: Plan, report: Report) -> tuple[Event | None, list[Difference]]:
    """Return the event that holds these games already, if any, and how the file differs."""
    differences = []
    if event := games.imported_before(plan):
        report.matched.append(f"These games were imported before, as {event}.")
    elif earlier := earlier_version(plan, report):
        event, alike = earlier
        report.matched.append(f"Most of this was imported before, as {event}.")
        games.consider_entrants(plan, report)
        differences = event_differences(plan, event)
        if differences and not alike.is_certain:
            report.doubts.append(
                f"This is taken as a correction of “{event}”, as it has {alike.equal} of that "
                f"night’s {alike.stored} scores. If it is another night, tick “{AGAIN}” "
                "(on the command line, --again)."
            )
            if alike.share < 1:
                differences = unticked(differences)
        report_differences(report, differences)
    else:
        report.added.append(games.description(plan))
        games.consider_entrants(plan, report)
    if event:
        report.url, report.repeats = event.get_absolute_url(), True
    return event, differences
