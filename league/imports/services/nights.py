"""A season's past, stored as a finished night for each of a sheet's columns.

The same sheet, a week longer, adds only that week.
"""

import datetime as dt
from dataclasses import replace
from functools import partial

from league.clubs.services.clubs import today
from league.core.errors import Invalid
from league.core.services.transactions import yield_lock
from league.imports.services import games
from league.imports.services.differences import Difference, apply_ticked, report_differences
from league.imports.services.digests import digest
from league.imports.services.earlier import season_for
from league.imports.services.night_updates import compare_nights, is_headed_as, week_number
from league.imports.services.plans import Plan, Report, Step
from league.limits import MAX_IMPORTED_NIGHTS
from league.models import Event, Season
from league.night_seasons.services.nights import save_season
from league.play.standings.queries.season_of_nights import seasons_of_nights
from league.readers.records import CardRecord, ResultsFile
from league.text.history_sentences import day
from scoring.standings.season import SeasonRules
from scoring.wording import counted

WEEK = dt.timedelta(weeks=1)


def consider(plan: Plan, report: Report) -> None:
    """Report what storing the file would add."""
    _work_out_changes(plan, report)


def store(plan: Plan, report: Report, step: Step) -> Season | None:
    season, nights, differences = _work_out_changes(plan, report)
    events = []
    for done, night in enumerate(nights):
        with step(done / len(nights)):
            events.append(games.begin(night))
        games.fill(night, events[-1], step)
        yield_lock()
    with step(1):
        for night, event in zip(nights, events, strict=True):
            games.finish(night, event)
        if nights:
            season = _add_to_season(plan, season, events)
    apply_ticked(plan, report, differences, step)
    report.url = season.get_absolute_url() if season else ""
    return season


def _add_to_season(plan: Plan, season: Season | None, events: list[Event]) -> Season:
    had = list(season.events.values_list("pk", flat=True)) if season else []
    return save_season(
        plan.club,
        season,
        name=season.name if season else plan.name,
        rules=(season and season.ranking_rules) or SeasonRules(),
        nights=[*had, *(event.pk for event in events)],
        published=season.published if season else True,
        by=plan.by,
    )


def _work_out_changes(
    plan: Plan, report: Report
) -> tuple[Season | None, list[Plan], list[Difference]]:
    """Return the season if it exists, a plan for each night that it lacks, and its changes."""
    file = plan.contents.results
    if len(file.nights) > MAX_IMPORTED_NIGHTS:
        raise Invalid(f"A sheet holds at most {MAX_IMPORTED_NIGHTS} nights.", "file")
    season = season_for(plan, report, seasons_of_nights(plan.club), partial(_holds_a_night, plan))
    if season:
        report.matched.append(f"The season {season}.")
    else:
        report.added.append(f"A season of nights, {plan.name}.")
    if not all(night.date for night in file.nights):
        report.doubts.append("Nights with no date are dated a week apart, up to today.")
    held, new = list(season.events.all()) if season else [], []
    differences: list[Difference] = []
    name = season.name if season else plan.name
    nights = [_night(plan, column, name) for column in range(len(file.nights))]
    known = compare_nights(file.nights, nights, held, report) if held else {}
    others = [event for event in held if not (event.source and event.seats_itself)]
    for column, (heading, night) in enumerate(zip(file.nights, nights, strict=True)):
        if column in known:
            differences += known[column]
        elif twins := [event for event in others if is_headed_as(event, heading, night)]:
            report.doubts.append(
                f"{twins[0]} is here, so the column “{heading.heading}” is left out."
            )
        elif night.contents.results.cards:
            new.append(night)
    if new:
        report.added.append(f"{counted(len(new), 'night')}, with each one’s totals.")
    if new or differences:
        games.consider_entrants(plan, report)
    report_differences(report, differences)
    report.url = season.get_absolute_url() if season else ""
    return season, new, differences


def _holds_a_night(plan: Plan, season: Season) -> bool:
    """Return whether any of the sheet's columns is a night of this season, figure for figure."""
    nights = (
        _night(plan, column, season.name) for column in range(len(plan.contents.results.nights))
    )
    digests = [digest(night) for night in nights if night.contents.results.cards]
    return season.events.filter(source__in=digests).exists()


def _night(plan: Plan, column: int, season: str) -> Plan:
    file = plan.contents.results
    heading, weeks_ago = file.nights[column], len(file.nights) - 1 - column
    cards = (
        CardRecord(name=c.name, rounds=(c.rounds[column],), division=c.division, is_pair=c.is_pair)
        for c in file.cards
        if c.rounds[column] is not None
    )
    own = ResultsFile(cards=tuple(cards), date=heading.date or today(plan.club) - weeks_ago * WEEK)
    words = day(heading.date) if heading.date else heading.heading[:20]
    if heading.date and (number := week_number(heading.heading)) is not None:
        # The name keeps the week, by which the night is known if its date is corrected.
        season, words = season[:50], f"week {number}, {words}"
    contents = replace(plan.contents, results=own, warnings=())
    return replace(plan, name=f"{season[:55]}, {words}", contents=contents)
