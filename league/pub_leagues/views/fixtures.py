"""The fixture list, and the results of a week or a cup's round on one screen."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.clubs.services import clubs
from league.core.errors import SERVICE_ERRORS, Invalid
from league.core.services import jobs
from league.core.services.transactions import lock_and_refresh
from league.http.access import league_only, member_of, runs_event, runs_season, scorers_may
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, posted, sent
from league.http.links import go
from league.http.live_pages import etag_of, personal_page
from league.http.request import UpcardRequest
from league.models import Event, Job, Season
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.fixtures import (
    Week,
    by_week,
    clashes,
    cups,
    latest_week,
    week_dates,
    weeks,
)
from league.play.rounds.queries.rounds import round_sheets
from league.pub_leagues.forms.scores import POSTPONED, Typed
from league.pub_leagues.forms.weeks import LostWeekForm, WalkoverForm, WeekForm
from league.pub_leagues.queries.released import divisions_to_list, released_week, released_weeks
from league.pub_leagues.services import fixtures, matches, seasons
from league.text.history_sentences import day
from scoring.wording import counted

_STEPS = {"release": fixtures.release_fixtures, "take-back": fixtures.take_back_fixtures}


@runs_season
@league_only
def listing(request: UpcardRequest, season: Season, division: str = "") -> HttpResponse:
    job = jobs.find(Job.Task.FIXTURES, season.pk)
    drawing = bool(job and not job.failure)

    def context() -> dict[str, Any]:
        listed, released = divisions_to_list(season, division), bool(week_dates(season))
        if division and not listed.shown:
            raise Http404
        drafts = (sheet for event in listed.shown for sheet in round_sheets(event))
        return {
            "season": season,
            "listed": listed,
            "drawing": drawing,
            "weeks": released_weeks(listed.shown) if released else by_week(drafts),
            "released": released,
            "clashes": clashes(season),
        }

    return personal_page(request, "pub_leagues/fixtures.html", etag_of(season, drawing), context)


@require_POST
@runs_season
@league_only
def change(request: UpcardRequest, season: Season) -> HttpResponse:
    with errors_as_messages(request):
        if step := _STEPS.get(request.POST.get("step", "")):
            step(season, by=actor(request))
        else:
            fixtures.request_fixtures(season, by=actor(request))
    return go("fixtures", season)


@runs_season
@league_only
@scorers_may
def week(request: UpcardRequest, season: Season, number: int | None = None) -> HttpResponse:
    dates = week_dates(season)
    if number is None:
        before_any = "fixtures" if member_of(request).organises else "public-season"
        latest = latest_week(dates, clubs.today(season.club))
        return go("week", season, latest) if latest else go(before_any, season)
    if number not in dates:
        raise Http404
    is_saving = request.method == "POST"
    shown = weeks(season, number=number)[0] if is_saving else released_week(season, number)
    walkover = WalkoverForm(sent(request, "walkover"), week=shown)
    lost = LostWeekForm(sent(request, "lost"), initial={"date": shown.date.isoformat()})
    if _save_walkover(walkover, request) or _save_lost_week(lost, season, request):
        return go("week", season, number)
    form = WeekForm(None if walkover.is_bound or lost.is_bound else posted(request), week=shown)
    if form.is_bound and (saved := _save(form, season, request)) is not None:
        messages.success(request, f"{counted(saved, 'change')} saved.")
        return go("week", season, number)
    context = {
        "season": season,
        "week": shown,
        "dates": dates,
        "form": form,
        "walkover": walkover,
        "lost": lost,
        "has_unplayed": any(sheet.outstanding for sheet in shown.matches),
        "cups": [cup for cup in cups(season) if not cup.finished],
    }
    return render(request, "pub_leagues/week.html", context)


def _save_walkover(form: WalkoverForm, request: UpcardRequest) -> bool:
    if form.is_valid():
        match, winner, seen = form.cleaned_data["absent"]
        with form.showing_errors():
            matches.award_match(match, winner, seen=seen, by=actor(request, up_to_date=True))
            result = (
                "both lose" if winner is None else f"walkover to {(match.home, match.away)[winner]}"
            )
            messages.success(request, f"{match}: {result}.")
            return True
    return False


def _save_lost_week(form: LostWeekForm, season: Season, request: UpcardRequest) -> bool:
    if form.is_bound and not member_of(request).organises:
        raise PermissionDenied
    if form.is_valid():
        date = form.cleaned_data["date"]
        with form.showing_errors():
            seasons.take_week_off(season, date, by=actor(request))
            messages.success(request, f"{day(date)} is now a week off.")
            return True
    return False


@runs_event
@scorers_may
def cup_round(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    if not (event.is_league and event.is_cup and event.season):
        return go("console", event)
    if not (played := round_sheets(event, number=number, released=True)):
        messages.error(request, f"Round {number} is not drawn, or it has been taken back.")
        return go("console", event)
    (shown,) = played
    form = WeekForm(posted(request), week=Week(number, shown.round.date or event.date, played))
    if form.is_of_another_draw:
        messages.error(request, "Nothing was saved: this round has been drawn again since.")
        return go("cup-round", event, number)
    if form.is_bound and (saved := _save(form, event.season, request)) is not None:
        messages.success(request, f"{counted(saved, 'change')} saved.")
        return go("console", event, number)
    context = {"event": event, "season": event.season, "shown": shown, "form": form}
    return render(request, "pub_leagues/cup_round.html", context)


def _save(form: WeekForm, season: Season, request: UpcardRequest) -> int | None:
    """Save all of the week or none of it, showing every error at once.

    Returns the number of changes, or None if they were refused.
    """
    form.full_clean()
    with lock_and_refresh(season):
        changed = form.changed()
        for sheet, typed, seen in changed:
            try:
                _enter(sheet, typed, seen, request)
            except SERVICE_ERRORS as error:
                form.refused_for(sheet, error)
        refused = bool(form.errors or form.consequences)
        transaction.set_rollback(refused)
    return None if refused else len(changed)


def _enter(sheet: MatchSheet, typed: Typed | str, seen: int | None, request: UpcardRequest) -> None:
    by = actor(request, up_to_date=True)
    if isinstance(typed, Typed):
        matches.enter_score(sheet.match, typed.games, points=typed.points, seen=seen, by=by)
    elif typed == POSTPONED:
        matches.reschedule(sheet.match, None, by=actor(request))
    elif sheet.result:
        matches.reopen_match(sheet.match, seen=seen, by=by)
    elif sheet.finished:
        raise Invalid("This result comes from its games. Open the match to change them.")
    elif sheet.match.round.date is None:
        raise Invalid("This round has no date to go back to. Open the match to give it one.")
    else:
        matches.reschedule(sheet.match, sheet.match.round.date, by=actor(request))
