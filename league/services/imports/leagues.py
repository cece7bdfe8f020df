"""Teams, fixtures and match results, added to a league's season. Call these under the lock."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import F

from league.files.names import name_key
from league.files.records import MatchRecord, TeamRecord
from league.files.teams import venue_of
from league.history.actions import Action
from league.limits import MAX_MATCHES_IN_A_SEASON, MAX_NIGHTS_IN_A_SEASON
from league.models import Change, Entrant, Match, MatchResult, Round, Season
from league.queries.matches import MatchSheet, match_sheets
from league.queries.seasons import division_entries, divisions, week_dates
from league.services import fixtures, history, seasons, teams
from league.services.clubs import today
from league.services.imports.plans import Plan, Report, report_names, report_players
from league.services.progress import after_result
from league.services.refusals import Invalid
from scoring import LEAGUES
from scoring.paper import dashed
from scoring.wording import counted

WEEK = dt.timedelta(weeks=1)
Meeting = tuple[Entrant, Entrant, MatchRecord]


def add_to_season(plan: Plan, report: Report) -> Change:
    """Returns the change under which any results were entered."""
    matches = plan.contents.results.matches
    season = plan.season or _season_called(plan, report)
    records = plan.contents.teams or _teams_in(matches)
    known = list(season.teams.values_list("name", flat=True))
    report_names(report, "team", (record.name for record in records), known)
    keys = set(map(name_key, known))
    new = [record for record in records if name_key(record.name) not in keys]
    report_players(plan, report, [player for record in new for player in record.players])
    if (new or matches) and week_dates(season, released=False):
        report.costs.append(f"The draft of {season}’s fixtures, which has not been released.")
    teams.add_teams(season, new, by=plan.by, take_free_weeks=not matches)
    change = history.record(season, Action.IMPORTED, by=plan.by, name=plan.name)
    if matches:
        _add_matches(season, _meetings(season, matches), change, report)
        for division in divisions(season)[:1]:
            after_result(division)
    report.url = season.get_absolute_url()
    return change


def _season_called(plan: Plan, report: Report) -> Season:
    """So that a file which made its own season finds it the second time."""
    for season in plan.club.seasons.filter(nights__isnull=True):
        if name_key(season.name) == name_key(plan.name):
            report.matched.append(f"The season {season}.")
            report.questions.append(
                f"There is a season called {season} already, and these would be added to it. "
                "For a new season, give another name."
            )
            return season
    dates = [match.date for match in plan.contents.results.matches if match.date]
    usual = LEAGUES["st-austell"]
    report.added.append(f"A season, {plan.name}, with {plan.league.games} games in a match.")
    return seasons.create_season(
        plan.club,
        name=plan.name,
        starts_on=min(dates, default=today(plan.club)),
        rules=usual.rules,
        league=plan.league,
        rank_by=usual.rank_by,
        by=plan.by,
    )


def _teams_in(matches: Sequence[MatchRecord]) -> list[TeamRecord]:
    named = {name_key(n): (n, m.division) for m in reversed(matches) for n in (m.away, m.home)}
    first_seen = dict.fromkeys(name_key(name) for m in matches for name in (m.home, m.away))
    return [
        TeamRecord(name=name, division=division, venue=venue_of(name))
        for name, division in (named[key] for key in first_seen)
    ]


def _meetings(season: Season, matches: Sequence[MatchRecord]) -> list[Meeting]:
    entries = {name_key(entry.name): entry for entry in division_entries(season)}
    meetings = [(entries[name_key(m.home)], entries[name_key(m.away)], m) for m in matches]
    for home, away, _ in meetings:
        if home == away:
            raise Invalid(f"{home} cannot play itself.", "file")
        if home.event_id != away.event_id:
            raise Invalid(f"{home} is in {home.event}, but {away} is in {away.event}.", "file")
    return meetings


def _add_matches(season: Season, meetings: list[Meeting], change: Change, report: Report) -> None:
    fixtures.discard_drafts(season)
    listed = defaultdict(list)
    for division in divisions(season):
        for fixture in match_sheets(division):
            listed[fixture.ids].append(fixture)
    total = sum(map(len, listed.values()))
    meetings = [_as_listed(meeting, listed) for meeting in meetings]
    found = [(m, _take(listed[m[0].pk, m[1].pk], m[2])) for m in meetings]
    new = [meeting for meeting, sheet in found if sheet is None]
    if total + len(new) > MAX_MATCHES_IN_A_SEASON:
        raise Invalid(f"A season holds at most {MAX_MATCHES_IN_A_SEASON:,} matches.", "file")
    scored = list(zip(_list(season, new, report), (record for *_, record in new), strict=True))
    same = 0
    for (*_, record), sheet in found:
        if sheet is None:
            continue
        if record.games is None or (sheet.finished and sheet.score == record.games):
            same += 1
        elif sheet.finished or sheet.cards:
            stands = f"stands at {dashed(sheet.score)}" if sheet.finished else "has a card waiting"
            report.doubts.append(f"{sheet.match} {stands}, so {dashed(record.games)} is left out.")
        else:
            scored.append((sheet.match, record))
    results = MatchResult.objects.bulk_create(
        MatchResult(match=match, kind=MatchResult.Kind.SCORE, games=record.games, entered=change)
        for match, record in scored
        if record.games
    )
    settled = MatchResult.objects.filter(entered=change).values("match")
    Match.objects.filter(pk__in=settled).update(settled=True, revision=F("revision") + 1)
    for match, record in scored:
        if record.games and record.date and match.postponed and not match.moved_to:
            Match.objects.filter(pk=match.pk).update(moved_to=record.date)
    report.added += [
        f"{counted(n, noun)}." for n, noun in [(len(new), "fixture"), (len(results), "result")] if n
    ]
    report.matched += [f"{counted(same, 'match', 'matches')} with nothing new."] * bool(same)


def _as_listed(meeting: Meeting, listed: Mapping[tuple[int, int], list[MatchSheet]]) -> Meeting:
    """A result is often written winner first. If it has a date, that says who was at home."""
    home, away, record = meeting

    def that_night(one: Entrant, other: Entrant) -> bool:
        sheets = listed.get((one.pk, other.pk), [])
        return any(record.date in (sheet.date, sheet.match.round.date) for sheet in sheets)

    if record.date and record.games and that_night(away, home) and not that_night(home, away):
        turned: dict[str, Any] = {
            "home": record.away,
            "away": record.home,
            "games": record.games[::-1],
        }
        return away, home, replace(record, **turned)
    return meeting


def _take(sheets: list[MatchSheet], record: MatchRecord) -> MatchSheet | None:
    """The listed match that a row most likely means. Each is meant by one row at most."""

    def unlikeness(sheet: MatchSheet) -> tuple[bool, bool, bool]:
        same_night = record.date in (sheet.date, sheet.match.round.date)
        return not same_night, sheet.score != record.games, sheet.finished

    best = min(sheets, key=unlikeness, default=None)
    # Played out on another night to another score, it is a second meeting and not a correction.
    if best is None or (record.date and all(unlikeness(best))):
        return None
    sheets.remove(best)
    return best


def _list(season: Season, meetings: list[Meeting], report: Report) -> list[Match]:
    """Put matches on the fixture list, in the weeks of their dates."""
    if not meetings:
        return []
    dates = _dates(season, meetings, report)
    every = sorted({*dates, *week_dates(season).values()})
    if len(every) > MAX_NIGHTS_IN_A_SEASON:
        raise Invalid(f"A season holds at most {MAX_NIGHTS_IN_A_SEASON:,} match nights.", "file")
    weeks = {(w.event_id, w.date): w for w in Round.objects.filter(event__in=divisions(season))}
    # Out of the way first, as no two of a division's weeks may share a number even for a moment.
    Round.objects.filter(event__in=divisions(season)).update(number=F("number") + len(every) + 1)
    for division in divisions(season):
        for number, date in enumerate(every, 1):
            week = weeks.setdefault((division.pk, date), Round(event=division, date=date))
            week.number, week.released = number, True
            week.half = week.half if week.pk else 1 + (2 * number > len(every) + 1)
    Round.objects.bulk_update([week for week in weeks.values() if week.pk], ["number"], 200)
    Round.objects.bulk_create(week for week in weeks.values() if not week.pk)
    season.divisions.update(planned_rounds=len(every))
    return Match.objects.bulk_create(
        Match(round=weeks[home.event_id, date], home=home, away=away)
        for (home, away, _), date in zip(meetings, dates, strict=True)
    )


def _dates(season: Season, meetings: list[Meeting], report: Report) -> list[dt.date]:
    """A match with no date goes in the week after each of its teams' last."""
    weeks_played: defaultdict[int, int] = defaultdict(int)
    start = max(week_dates(season).values(), default=season.starts_on - WEEK) + WEEK
    dates = []
    for home, away, record in meetings:
        week = max(weeks_played[home.pk], weeks_played[away.pk])
        dates.append(record.date or start + week * WEEK)
        weeks_played[home.pk] = weeks_played[away.pk] = week + (record.date is None)
    if undated := sum(record.date is None for *_, record in meetings):
        report.doubts.append(
            f"No date is given for {counted(undated, 'match', 'matches')}: "
            f"listed week by week from {start.day} {start:%B %Y}."
        )
    return dates
