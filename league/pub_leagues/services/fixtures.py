"""A season's fixture list: drawn by a job, looked over, then released."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from league.clubs.services.clubs import today
from league.core.errors import Conflict
from league.core.services import job_runner, jobs, trash
from league.core.services.actors import UPCARD, Actor, confirm_loss, warn
from league.core.services.history import record
from league.core.services.transactions import (
    bump_revision,
    lock_and_refresh,
    open_journal,
    requires_lock,
)
from league.models import Entrant, Event, Job, Match, Round, Season, SitOut
from league.models.fields import new_seed
from league.pairing.fixtures import FixtureList, draw_fixtures, match_nights
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.fixtures import divisions, season_matches, week_dates
from league.pub_leagues.services.weeks import rounds_of
from league.text.history_actions import Action
from league.text.history_sentences import day
from scoring.wording import counted, listed

FEW_TEAMS = 120
# Each division's teams, each team's venue, and each venue's capacity, all by id.
Field = tuple[list[list[int]], dict[int, int], dict[int, int]]
Meeting = tuple[int, ...]  # two entrants' ids


def request_fixtures(season: Season, *, by: Actor = UPCARD) -> bool:
    """Draw a list to look over, in place of any earlier one. False while it is being drawn."""
    with lock_and_refresh(season):
        _check_drawable(season)
        if week_dates(season, released=False):
            discard_drafts(season)
            Season.objects.filter(pk=season.pk).update(seed=new_seed())
        record(season, Action.FIXTURES_DRAWN, by=by)
        priority = jobs.priority_by_size(season.teams.count(), FEW_TEAMS)
        jobs.request(
            Job.Task.FIXTURES, season.pk, priority, operation=str(open_journal().operation)
        )
    return job_runner.wait_for(Job.Task.FIXTURES, season.pk)


def draw(job: Job) -> None:
    """Run the job that draws a season's fixtures.

    The search runs outside the lock, and again if the teams change meanwhile.
    """
    season = Season.objects.filter(pk=job.target).first()
    while season is not None and not rounds_of(season).exists():
        _check_drawable(season)
        field, halves = _field(season), season.halves
        drawn = draw_fixtures(*field, seed=season.seed, halves=halves)
        with lock_and_refresh(season):
            unchanged = (_field(season), season.halves) == (field, halves)
            if unchanged and not rounds_of(season).exists():
                _store(season, drawn)


def release_fixtures(season: Season, *, by: Actor) -> None:
    with lock_and_refresh(season):
        if rounds_of(season).filter(released=False).update(released=True):
            record(season, Action.FIXTURES_RELEASED, by=by)
        elif not week_dates(season):
            raise Conflict("There are no fixtures to release. Draw them first.")


def take_back_fixtures(season: Season, *, by: Actor) -> None:
    with lock_and_refresh(season):
        sheets = [sheet for sheet in season_matches(season) if sheet.event.is_division]
        if played := next((sheet for sheet in sheets if sheet.started), None):
            raise Conflict(f"{played.match} has a score, so the fixtures must stand.")
        if not rounds_of(season).exists():
            return
        record(season, Action.FIXTURES_TAKEN_BACK, by=by)
        lost = [f"The line-up for {s.match}." for s in sheets if s.games]
        lost += [f"The new date of {s.match}, {day(d)}." for s in sheets if (d := s.match.moved_to)]
        confirm_loss(by, lost)
        trash.delete_rounds(rounds_of(season))


@requires_lock
def discard_drafts(season: Season) -> None:
    """Delete the unreleased fixtures, which were drawn for the teams as they were."""
    trash.delete_rounds(rounds_of(season).filter(released=False))


def find_place(late: Entrant, *, by: Actor) -> None:
    """Give a late team the matches of a withdrawn one, or else the division's free weeks."""
    division = late.event
    sheets = match_sheets(division)
    own = {_meeting(division, *sheet.sides) for sheet in sheets if late in sheet.sides}
    for gone in division.entrants.filter(withdrawn=True).exclude(pk=late.pk):
        # A team that is reinstated does not play again those whom it has played already.
        vacant = [
            sheet
            for sheet in _left_by(gone, sheets)
            if late not in sheet.sides
            and _meeting(division, *_in_place_of(gone, late, sheet)) not in own
        ]
        if vacant:
            _take_over(gone, late, vacant, by)
            return
    _fill_free_weeks(late, own)


def _left_by(gone: Entrant, sheets: Sequence[MatchSheet]) -> Iterator[MatchSheet]:
    """Yield a withdrawn team's unplayed matches, and those struck out and not taken over."""
    booked = Counter((sheet.match.round_id, side) for sheet in sheets for side in sheet.ids)
    for sheet in sheets:
        if gone in sheet.sides:
            replaced = any(booked[sheet.match.round_id, side] > 1 for side in sheet.ids)
            if not (sheet.started and (sheet.counted or replaced)):
                yield sheet


def _take_over(gone: Entrant, late: Entrant, vacant: Sequence[MatchSheet], by: Actor) -> None:
    """Give a late team a withdrawn one's matches.

    A struck-out match keeps its result on record, and a new one is listed beside it.
    """
    division = late.event
    told = [f"{late} take over the {counted(len(vacant), 'match', 'matches')} that {gone} left."]
    if struck_out := [sheet.match for sheet in vacant if sheet.started]:
        told.append(f"Struck out, and to be rearranged with {late}: {listed(struck_out)}.")
    warn(by, told)
    now = today(division.club)
    for sheet in vacant:
        match, (home, away) = sheet.match, _in_place_of(gone, late, sheet)
        if sheet.started:
            Match.objects.create(round=match.round, home=home, away=away, postponed=True)
            continue
        match.home, match.away = home, away
        if sheet.date and sheet.date < now:
            match.postponed, match.moved_to = True, None
        match.save(update_fields=["home", "away", "postponed", "moved_to"])
        match.tables.all().delete()
    gone.sit_outs.exclude(round__sit_outs__entrant=late).update(entrant=late)
    record(division, Action.TEAM_REPLACED, by=by, about=gone.team, before=gone, after=late)


def _fill_free_weeks(late: Entrant, own: Collection[Meeting]) -> None:
    """Match a late team with whoever was free. Weeks gone by become matches to rearrange."""
    division = late.event
    free = SitOut.objects.filter(round__event=division).exclude(entrant=late)
    if not free.exists():
        raise Conflict(f"{division} has no free week for {late} to take.", "teams")
    now = today(division.club)
    for week in free.select_related("round", "entrant"):
        home, away = (week.entrant, late) if week.at_home else (late, week.entrant)
        if _meeting(division, home, away) not in own:
            gone_by = week.round.date is not None and week.round.date < now
            Match.objects.create(round=week.round, home=home, away=away, postponed=gone_by)
            week.delete()


def _in_place_of(gone: Entrant, late: Entrant, sheet: MatchSheet) -> tuple[Entrant, Entrant]:
    home, away = sheet.sides
    return (late, away) if home == gone else (home, late)


def _meeting(division: Event, home: Entrant, away: Entrant) -> Meeting:
    """Return a key for two teams' meeting.

    Where teams meet only once, it is the same meeting whoever is at home.
    """
    assert division.season is not None
    ids = (home.pk, away.pk)
    return ids if division.season.halves == 2 else tuple(sorted(ids))


def _check_drawable(season: Season) -> None:
    if week_dates(season):
        raise Conflict("The fixtures are out. Take them back to draw them again.")
    if not (ladder := divisions(season)):
        raise Conflict("Add the teams first.")
    for division in ladder:
        if division.entrants.filter(withdrawn=False).count() < 2:
            raise Conflict(f"{division} needs at least two teams.")


def _field(season: Season) -> Field:
    entrants = Entrant.objects.filter(event__in=divisions(season), withdrawn=False)
    by_division: dict[int, list[int]] = {}
    venues, capacity = {}, {}
    for pk, division, venue, room in entrants.order_by("event", "pk").values_list(
        "pk", "event", "team__venue", "team__venue__capacity"
    ):
        by_division.setdefault(division, []).append(pk)
        venues[pk], capacity[venue] = venue, room
    return list(by_division.values()), venues, capacity


def _store(season: Season, drawn: FixtureList) -> None:
    nights = match_nights(season.starts_on, drawn.weeks, season.dates_off)
    half_weeks = drawn.weeks // season.halves
    weeks = {
        (index, week + 1): Round(
            event=division, number=week + 1, date=date, half=week // half_weeks + 1
        )
        for index, division in enumerate(divisions(season))
        for week, date in enumerate(nights)
    }
    Round.objects.bulk_create(weeks.values())
    Match.objects.bulk_create(
        Match(round=weeks[f.division, f.week], home_id=f.home, away_id=f.away)
        for f in drawn.fixtures
    )
    SitOut.objects.bulk_create(
        SitOut(round=weeks[f.division, f.week], entrant_id=f.team, at_home=f.at_home)
        for f in drawn.free
    )
    season.divisions.update(planned_rounds=drawn.weeks)
    bump_revision(season)
