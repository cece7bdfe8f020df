"""A season's fixture list: drawn by a job, looked over, then released."""

from league.history.actions import Action
from league.history.sentences import day
from league.models import Entrant, Job, Match, Round, Season, SitOut, Table
from league.models.fields import new_seed
from league.pairing.fixtures import FixtureList, draw_fixtures, match_nights
from league.queries.matches import match_sheets
from league.queries.seasons import divisions, season_matches, week_dates
from league.services import jobs, runner
from league.services.actors import UPCARD, confirm_loss, warn
from league.services.clubs import today
from league.services.history import record
from league.services.refusals import Conflict
from league.services.weeks import date_weeks as date_weeks
from league.services.weeks import rounds_of
from league.services.writing import editing, touch
from scoring.wording import counted

FEW_TEAMS = 120
# Each division's teams, each team's venue, and each venue's capacity, all by id.
Field = tuple[list[list[int]], dict[int, int], dict[int, int]]


def request_fixtures(season: Season, *, by: str = UPCARD) -> bool:
    """Draw a list to look over, in place of any earlier one. False while it is being drawn."""
    with editing(season):
        _check_drawable(season)
        if week_dates(season, released=False):
            discard_drafts(season)
            Season.objects.filter(pk=season.pk).update(seed=new_seed())
        record(season, Action.FIXTURES_DRAWN, by=by)
        jobs.request(Job.Task.FIXTURES, season.pk, jobs.by_size(season.teams.count(), FEW_TEAMS))
    return runner.wait_for(Job.Task.FIXTURES, season.pk)


def draw(job: Job) -> None:
    """The search runs outside the lock, and again if the teams change meanwhile."""
    season = Season.objects.filter(pk=job.target).first()
    while season is not None and not rounds_of(season).exists():
        _check_drawable(season)
        field, halves = _field(season), season.halves
        drawn = draw_fixtures(*field, seed=season.seed, halves=halves)
        with editing(season):
            if (_field(season), season.halves) == (field, halves) and not rounds_of(
                season
            ).exists():
                _store(season, drawn)


def release_fixtures(season: Season, *, by: str) -> None:
    with editing(season):
        if rounds_of(season).filter(released=False).update(released=True):
            record(season, Action.FIXTURES_RELEASED, by=by)
        elif not week_dates(season):
            raise Conflict("There are no fixtures to release. Draw them first.")


def take_back_fixtures(season: Season, *, by: str) -> None:
    with editing(season):
        sheets = [sheet for sheet in season_matches(season) if sheet.event.is_division]
        if played := next((sheet for sheet in sheets if sheet.started), None):
            raise Conflict(f"{played.match} has a score, so the fixtures must stand.")
        if not rounds_of(season).exists():
            return
        record(season, Action.FIXTURES_TAKEN_BACK, by=by)
        lost = [f"The line-up for {s.match}." for s in sheets if s.games]
        lost += [f"The new date of {s.match}, {day(d)}." for s in sheets if (d := s.match.moved_to)]
        confirm_loss(by, lost)
        rounds_of(season).delete()


def discard_drafts(season: Season) -> None:
    """A draft was drawn for the teams as they were. Call it under the lock."""
    rounds_of(season).filter(released=False).delete()


def find_place(late: Entrant, *, by: str) -> None:
    """A late team takes over what a withdrawn one had left to play, or else the free weeks."""
    division = late.event
    unplayed = [sheet for sheet in match_sheets(division) if not sheet.started]
    vacant = [side for sheet in unplayed for side in sheet.sides if side.withdrawn and side != late]
    if not vacant:
        fill_free_weeks(late)
        return
    gone = vacant[0]
    taken = [sheet.match for sheet in unplayed if gone in sheet.sides and late not in sheet.sides]
    warn(by, [f"{late} take over the {counted(len(taken), 'match', 'matches')} that {gone} left."])
    now = today(division.club)
    for match in taken:
        match.home, match.away = (
            late if side == gone else side for side in (match.home, match.away)
        )
        date = match.moved_to or match.round.date
        if date and date < now:
            match.postponed, match.moved_to = True, None
        match.save(update_fields=["home", "away", "postponed", "moved_to"])
    Table.objects.filter(match__in=taken).delete()
    gone.sit_outs.exclude(round__sit_outs__entrant=late).update(entrant=late)
    record(division, Action.TEAM_REPLACED, by=by, about=gone.team, before=gone, after=late)


def fill_free_weeks(late: Entrant) -> None:
    """The late team meets whoever was free. Weeks gone by become matches to be rearranged."""
    division = late.event
    free = SitOut.objects.filter(round__event=division)
    if not free.exists():
        raise Conflict(f"{division} has no free week for {late} to take.", "teams")
    now = today(division.club)
    Match.objects.bulk_create(
        Match(
            round=week.round,
            home=week.entrant if week.at_home else late,
            away=late if week.at_home else week.entrant,
            postponed=week.round.date is not None and week.round.date < now,
        )
        for week in free.select_related("round", "entrant")
    )
    free.delete()


def _check_drawable(season: Season) -> None:
    if week_dates(season):
        raise Conflict("The fixtures are out. Take them back to draw them again.")
    if not (listed := divisions(season)):
        raise Conflict("Add the teams first.")
    for division in listed:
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
    touch(season)
