"""Teams, fixtures and match results, added to a league's season.

What to add is worked out with no lock held, and is then stored in many short transactions. A new
season stays private until the last of them.
"""

import datetime as dt
from collections import Counter
from collections.abc import Sequence, Set
from functools import partial

from league.clubs.services.clubs import today
from league.core.errors import Invalid
from league.core.services import history
from league.core.services.naming import refuse_twins
from league.core.services.transactions import batches_with_progress, bump_revision, dry_run
from league.imports.services import match_rows
from league.imports.services import matches as meetings
from league.imports.services.adjustments import adjustment_differences
from league.imports.services.differences import Difference, apply_ticked, report_differences
from league.imports.services.earlier import is_unnamed, season_for
from league.imports.services.plans import (
    Plan,
    Report,
    Step,
    abridged_list,
    report_names,
    report_players,
)
from league.imports.services.team_updates import team_differences
from league.limits import MAX_TEAMS, MAX_TEAMS_IN_A_DIVISION
from league.models import Season
from league.play.games.queries.matches import match_sheets
from league.play.games.services.after_scoring import after_result
from league.play.rounds.queries.fixtures import division_entries, divisions, week_dates
from league.pub_leagues.services import fixtures, seasons, teams
from league.readers.kinds import FileKind
from league.readers.layouts.teams import venue_of
from league.readers.records import MatchRecord, TeamRecord
from league.text.history_actions import Action
from league.text.names import name_key
from scoring import LEAGUES
from scoring.wording import counted

TEAMS_IN_A_TRANSACTION = 6
WEEK = meetings.WEEK


def consider(plan: Plan, report: Report) -> None:
    """Report what storing the file would add, and check its teams in a dry run."""
    season, new, _, _ = _work_out_changes(plan, report)
    for records, _ in batches_with_progress(new, TEAMS_IN_A_TRANSACTION):
        with dry_run(plan.club):
            _add_teams(plan, season or _new_season(plan), records)


def store(plan: Plan, report: Report, step: Step) -> Season:
    season, new, matches, differences = _work_out_changes(plan, report)
    if season is None or new or (matches and (matches.new or matches.listed)):
        season = _add_to_season(plan, season, new, matches, step)
    for adjustment in _adjustments(plan, season):
        if not adjustment.loses:
            with step(1):
                adjustment.apply()
    apply_ticked(plan, report, differences, step)
    report.url = season.get_absolute_url()
    return season


def _add_to_season(
    plan: Plan,
    known: Season | None,
    new: Sequence[TeamRecord],
    matches: match_rows.SortedMatches | None,
    step: Step,
) -> Season:
    with step(0):
        season = known or _new_season(plan)
    for records, share in batches_with_progress(new, TEAMS_IN_A_TRANSACTION):
        with step(share / 2):
            _add_teams(plan, season, records)
    with step(0.5):
        change = history.record(season, Action.IMPORTED, by=plan.by, name=plan.name)
        if matches:
            fixtures.discard_drafts(season)
    if matches:
        match_rows.store(season, matches, change, lambda share: step((1 + share) / 2), plan.by)
    with step(1):
        if known is None:
            Season.objects.filter(pk=season.pk).update(published=True)
            season.events.update(published=True)
        bump_revision(season)
        if matches and (all_divisions := divisions(season)):
            after_result(all_divisions[0])
    return season


def _adjustments(plan: Plan, season: Season) -> list[Difference]:
    records = plan.contents.results.adjustments
    return [
        difference
        for division in (divisions(season) if records else ())
        for difference in adjustment_differences(division, records, plan.by)
    ]


def _work_out_changes(
    plan: Plan, report: Report
) -> tuple[Season | None, list[TeamRecord], match_rows.SortedMatches | None, list[Difference]]:
    """Return the season if it exists, its new teams, what to do with matches, and changes."""
    matches = plan.contents.results.matches
    season = _season_of(plan, report)
    records = plan.contents.teams or _teams_in(matches)
    entered = {e.name: e.event.name for e in (division_entries(season) if season else ())}
    report_names(plan, report, "team", (record.name for record in records), list(entered))
    keys = set(map(name_key, entered))
    new = [record for record in records if name_key(record.name) not in keys]
    if plan.contents.kind is FileKind.TYPED:
        _point_out_long_names(new, report)
    report_players(plan, report, [player for record in records for player in record.players])
    if season and (new or matches) and week_dates(season, released=False):
        report.costs.append(f"The draft of {season}’s fixtures, which has not been released.")
    division_of = _divisions(entered, new)
    found, differences = None, []
    if matches:
        starts_on = season.starts_on if season else _first_night(plan)
        found = meetings.sort_out(season, starts_on, matches, division_of, report, plan.by)
        differences = [*found.differences, *_changed_adjustments(plan, season, keys, report)]
    elif season:
        differences = list(team_differences(plan, season, report))
    report_differences(report, differences)
    return season, new, found, differences


def _changed_adjustments(
    plan: Plan, season: Season | None, entered: Set[str], report: Report
) -> list[Difference]:
    """Report the adjustments that are new, and return those that would replace a team's own."""
    known = _adjustments(plan, season) if season else []
    of_new_teams = {name_key(each.name) for each in plan.contents.results.adjustments} - entered
    if added := len(of_new_teams) + sum(not each.loses for each in known):
        report.added.append(f"Points given to, or taken from, {counted(added, 'team')}.")
    return [each for each in known if each.loses]


def _point_out_long_names(new: Sequence[TeamRecord], report: Report) -> None:
    """Nothing but capital letters shows where a typed name starts and ends."""
    if names := [f"“{team.name}”" for team in new if " " in venue_of(team.name)]:
        report.doubts.append(
            f"Check that every word of these is part of the team’s name: {abridged_list(names)}. "
            "If one is not, change its row."
        )


def _divisions(entered: dict[str, str], new: Sequence[TeamRecord]) -> dict[str, str]:
    """Return each team's division, by its name's key.

    It also checks the limits that no single batch of teams would show.
    """
    refuse_twins((record.name for record in new), "teams")
    refuse_twins((player for record in new for player in record.players), "teams")
    found = {name_key(team): division for team, division in entered.items()}
    for record in new:
        first = next(iter(found.values()), teams.ONLY_DIVISION)
        found[name_key(record.name)] = record.division.strip() or first
    if len(found) > MAX_TEAMS:
        raise Invalid(f"A season holds at most {MAX_TEAMS} teams.", "teams")
    if max(Counter(map(name_key, found.values())).values(), default=0) > MAX_TEAMS_IN_A_DIVISION:
        raise Invalid(f"A division holds at most {MAX_TEAMS_IN_A_DIVISION} teams.", "teams")
    return found


def _add_teams(plan: Plan, season: Season, records: Sequence[TeamRecord]) -> None:
    teams.add_teams(season, records, by=plan.by, take_free_weeks=bool(plan.contents.teams))


def _season_of(plan: Plan, report: Report) -> Season | None:
    """Return the season to add to, if there is one, and report which it is."""
    leagues = plan.club.seasons.filter(kind=Season.Kind.PUB_LEAGUE)
    season = season_for(plan, report, leagues, partial(_holds_it, plan))
    if season is None:
        report.added.append(
            f"A season, {plan.name}, with {plan.match_rules.match_length} in a match."
        )
    elif plan.season is None:
        report.matched.append(f"The season {season}.")
    return season


def _holds_it(plan: Plan, season: Season) -> bool:
    """Return whether the file's contents show that it is of this season.

    Next season's sheet has the same teams, so a file with its own name needs results in common.
    """
    matches = plan.contents.results.matches
    if is_unnamed(plan):
        named = {name_key(record.name) for record in plan.contents.teams or _teams_in(matches)}
        known = named.intersection(season.teams.values_list("name_key", flat=True))
        return not season.closed and 2 * len(known) > len(named)
    stored = {
        (name_key(sheet.match.home.name), name_key(sheet.match.away.name), sheet.score)
        for division in divisions(season)
        for sheet in match_sheets(division)
        if sheet.finished
    }
    same = stored.intersection((name_key(m.home), name_key(m.away), m.games) for m in matches)
    return len(same) > 1 and 2 * len(same) > len(stored)


def _new_season(plan: Plan) -> Season:
    usual = LEAGUES["st-austell"]
    return seasons.create_season(
        plan.club,
        name=plan.name,
        starts_on=_first_night(plan),
        rules=usual.rules,
        match_rules=plan.match_rules,
        rank_by=usual.rank_by,
        published=False,
        by=plan.by,
    )


def _first_night(plan: Plan) -> dt.date:
    dates = [match.date for match in plan.contents.results.matches if match.date]
    return min(dates, default=today(plan.club))


def _teams_in(matches: Sequence[MatchRecord]) -> list[TeamRecord]:
    named = {name_key(n): (n, m.division) for m in reversed(matches) for n in (m.away, m.home)}
    first_seen = dict.fromkeys(name_key(name) for m in matches for name in (m.home, m.away))
    return [
        TeamRecord(name=name, division=division, venue=venue_of(name))
        for name, division in (named[key] for key in first_seen)
    ]
