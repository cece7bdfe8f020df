"""Where a file and what is stored disagree. Only the differences that are ticked are applied."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from league.core.digests import digest
from league.imports.services.plans import Plan, Report, Step

ALL = "all"
REASON = "From the file."


@dataclass(frozen=True, slots=True)
class Difference:
    """One change that a file would make.

    `text` says both what is stored and what would be, so that a tick is void if either changes.
    One that `loses` a result or a player's place is not ticked to begin with.
    """

    text: str
    apply: Callable[[], object]
    loses: bool = False

    @property
    def id(self) -> str:
        return digest(self.text)[:10]


def unticked(found: Iterable[Difference]) -> list[Difference]:
    """Return the differences with none ticked, for a file that may be of something else."""
    return [replace(difference, loses=True) for difference in found]


def report_differences(report: Report, found: Iterable[Difference]) -> None:
    report.differences += [{"id": d.id, "text": d.text, "loses": d.loses} for d in found]


def apply_ticked(plan: Plan, report: Report, found: Iterable[Difference], step: Step) -> None:
    """Apply the differences that were ticked, and leave the others in the report."""
    ticked = set(plan.choices.apply)
    for difference in found:
        if ticked & {ALL, difference.id}:
            with step(1):
                difference.apply()
            report.changed.append(difference.text)
    applied = set(report.changed)
    report.differences = [each for each in report.differences if each["text"] not in applied]
