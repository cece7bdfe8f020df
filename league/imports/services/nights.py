"""A season's past, stored as a finished night for each of a sheet's columns.

The same sheet, a week longer, adds only that week.
"""

import datetime as dt
from dataclasses import replace

from league.clubs.services.clubs import today
from league.core.errors import Invalid
from league.core.services.transactions import yield_lock
from league.imports.services import games
from league.imports.services.plans import Plan, Report, Step
from league.limits import MAX_IMPORTED_NIGHTS
from league.models import Event, Season
from league.night_seasons.queries.nights import seasons_of_nights
from league.night_seasons.services.nights import save_season
from league.readers.records import CardRecord, ResultsFile
from league.text.names import name_key
from scoring.standings.season import SeasonRules
from scoring.wording import counted

WEEK = dt.timedelta(weeks=1)


def consider(plan: Plan, report: Report) -> None:
    """Report what storing the file would add."""
    _work_out_changes(plan, report)


def store(plan: Plan, report: Report, step: Step) -> None:
    season, nights = _work_out_changes(plan, report)
    events = []
    for done, night in enumerate(nights):
        with step(done / len(nights)):
            events.append(games.begin(night))
        games.fill(night, events[-1], lambda share: None)
        yield_lock()
    with step(1):
        for night, event in zip(nights, events, strict=True):
            games.finish(night, event)
        if nights:
            season = _add_to_season(plan, season, events)
    report.url = season.get_absolute_url() if season else ""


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


def _work_out_changes(plan: Plan, report: Report) -> tuple[Season | None, list[Plan]]:
    """Return the season if it exists, and a plan for each night that it lacks."""
    file = plan.contents.results
    if len(file.nights) > MAX_IMPORTED_NIGHTS:
        raise Invalid(f"A sheet holds at most {MAX_IMPORTED_NIGHTS} nights.", "file")
    season = plan.season or _season_called(plan)
    if season:
        report.matched.append(f"The season {season}.")
    else:
        report.added.append(f"A season of nights, {plan.name}.")
    if not all(night.date for night in file.nights):
        report.doubts.append("Nights with no date are dated a week apart, up to today.")
    held, new = list(season.events.all()) if season else [], []
    for column, heading in enumerate(file.nights):
        night = _night(plan, column, season.name if season else plan.name)
        twins = [e for e in held if e.date == heading.date or e.name == night.name]
        if twins and games.digest(night) not in {event.source for event in twins}:
            report.doubts.append(
                f"{twins[0]} is here, so the column “{heading.heading}” is left out."
            )
        elif not twins and night.contents.results.cards:
            new.append(night)
    if new:
        report.added.append(f"{counted(len(new), 'night')}, with each one’s totals.")
        games.consider_entrants(plan, report)
    report.url = season.get_absolute_url() if season else ""
    return season, new


def _season_called(plan: Plan) -> Season | None:
    seasons = seasons_of_nights(plan.club)
    return next((s for s in seasons if name_key(s.name) == name_key(plan.name)), None)


def _night(plan: Plan, column: int, season: str) -> Plan:
    file = plan.contents.results
    heading, weeks_ago = file.nights[column], len(file.nights) - 1 - column
    cards = (
        CardRecord(name=c.name, rounds=(c.rounds[column],), division=c.division, is_pair=c.is_pair)
        for c in file.cards
        if c.rounds[column] is not None
    )
    own = ResultsFile(cards=tuple(cards), date=heading.date or today(plan.club) - weeks_ago * WEEK)
    words = f"{heading.date.day} {heading.date:%B %Y}" if heading.date else heading.heading[:20]
    contents = replace(plan.contents, results=own, warnings=())
    return replace(plan, name=f"{season[:55]}, {words}", contents=contents)
