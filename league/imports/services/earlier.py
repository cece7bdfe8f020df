"""Finding the season that a file was imported into before, so that it is brought up to date."""

from collections.abc import Callable, Iterable

from league.imports.services.plans import Plan, Report
from league.models import Season, Upload
from league.text.names import name_key

PASTED, SENT_AS_TEXT = "Pasted results", "Import"


def is_unnamed(plan: Plan) -> bool:
    """Return whether it has only the name that every paste has, which tells nothing."""
    return plan.name in (PASTED, SENT_AS_TEXT)


def season_for(
    plan: Plan, report: Report, seasons: Iterable[Season], holds_it: Callable[[Season], bool]
) -> Season | None:
    """Return the season that the file belongs to, or None if it needs a new one.

    The same file finds its season under any name. A changed file finds it by the name that was
    given, or else by the file's own name, or else by `holds_it`, which looks at its contents.
    """
    if plan.season or plan.choices.again:
        return plan.season
    by_id = {season.pk: season for season in seasons}
    stored = plan.club.uploads.filter(state=Upload.State.STORED, made__season__in=list(by_id))
    earlier = [
        (name, made, by_id[made["season"]]) for name, made in stored.values_list("name", "made")
    ]
    for _, made, season in earlier:
        if set(made["prints"]) & set(plan.prints):
            report.repeats = True
            return season
    candidates = []
    if not is_unnamed(plan):
        candidates += [
            each for each in by_id.values() if name_key(each.name) == name_key(plan.name)
        ]
    if plan.name == plan.file_name:
        is_open = [(name, season) for name, _, season in earlier if not season.closed]
        candidates += [
            season for name, season in is_open if name == plan.name and not is_unnamed(plan)
        ]
        latest_first = sorted(by_id.values(), key=lambda season: -season.pk)
        candidates = candidates or [each for each in latest_first[:3] if holds_it(each)]
    if candidates:
        report.checks.append(
            f"This would bring the season {candidates[0]} up to date. "
            "For a new season, give another name."
        )
    return next(iter(candidates), None)
