"""The organiser's console: the round in play, what is missing, and the next step."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from league.core.services import jobs
from league.http.access import runs_event, scorers_may
from league.http.actors import actor
from league.http.forms.base import errors_as_messages
from league.http.links import go
from league.http.live_pages import etag_of, personal_page
from league.http.request import UpcardRequest
from league.models import Event, Job, SignUp
from league.play.checkin.queries.door import head_count, unpartnered, unvouched
from league.play.events.services import events
from league.play.games.queries.card_grid import has_grid
from league.play.games.queries.disputes import open_disputes
from league.play.games.services import results
from league.play.rounds.queries.brackets import bracket_view, seeds_of
from league.play.rounds.queries.rounds import RoundSheet, round_sheets, what_is_missing
from league.play.rounds.queries.routes import waiting
from league.play.rounds.queries.stages import stages_with
from league.play.rounds.services import draws, rounds, seats
from league.play.standings.queries.standings import current_standings
from league.play.standings.queries.warnings import loner_warnings, misseeded


@runs_event
@scorers_may
def console(request: UpcardRequest, event: Event, number: int | None = None) -> HttpResponse:
    """Show the organiser's console, at the latest round or at round `number`."""
    if event.seats_itself:
        return go("own-cards", event)
    if event.is_division and event.season:
        return go("week", event.season)
    job = jobs.find(Job.Task.DRAW, event.pk)
    busy = bool(job and not job.failure)
    pilot = jobs.find(Job.Task.AUTOPILOT, event.pk) if event.options.autopilot else None
    stalled = pilot.failure if pilot else ""

    def context() -> dict[str, Any]:
        played = round_sheets(event, released=True)
        if number is not None and not 1 <= number <= len(played):
            raise Http404
        due = len(played) + 1
        return {
            "event": event,
            "rounds": played,
            "stages": stages_with(event),
            "may_go_on": _may_go_on(event, played),
            "shown": played[(number or len(played)) - 1] if played else None,
            "due": due if due <= event.planned_rounds else None,
            "missing": what_is_missing(played),
            "awaited": [game for sheet in played for game in sheet.missing],
            "stalled": stalled,
            "head_count": head_count(event),
            "still_to_come": event.sign_ups.filter(state=SignUp.State.IN).count(),
            "unvouched": unvouched(event),
            "unpartnered": unpartnered(event),
            "has_grid": has_grid(event),
            "following": event.club.events.filter(previous=event).first(),
            "first_missing": next((game for sheet in played for game in sheet.missing), None),
            "first_undecided": next((m for sheet in played for m in sheet.undecided), None),
            "seeds": [] if played or not event.is_bracket else seeds_of(event),
            "present": event.entrants.filter(withdrawn=False).count(),
            # A short draw's error has been given to the request that asked for it.
            "not_drawn": job and job.priority == Job.Priority.LONG and job.failure,
            "drawing": job
            if busy and job and (job.detail["release"] or job.detail["by"])
            else None,
            "disputes": open_disputes(event),
            "standings": current_standings(event),
            "misseeded": misseeded(event),
            "warnings": [] if event.has_fixed_sides or event.source else loner_warnings(event),
            "waiting": waiting(played[-1]) if played else [],
            "bracket": event.is_bracket and bracket_view(event),
            "can_seat_more": not event.finished and seats.waiting_tables(event) is not None,
        }

    etag = etag_of(event, busy, job and job.percent, bool(stalled))
    return personal_page(request, "play/rounds/console.html", etag, context)


def _may_go_on(event: Event, played: list[RoundSheet]) -> bool:
    """Return whether to offer a next stage. A bracket's losers need not wait for its end."""
    if not played or event.kind.of_a_season:
        return False
    if event.is_bracket:
        return not what_is_missing(played[:1])
    is_last = event.has_fixed_sides or len(played) >= event.planned_rounds
    return is_last and not what_is_missing(played)


@require_POST
@runs_event
def draw(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    with errors_as_messages(request):
        draws.request_round(event, number, by=actor(request))
    return go("console", event)


@require_POST
@runs_event
def take_back(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    with errors_as_messages(request):
        draws.take_back_round(event, number, by=actor(request))
        messages.success(request, f"Round {number} was taken back.")
    return go("console", event)


@require_POST
@runs_event
def clock(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    with errors_as_messages(request):
        rounds.set_clock(event, number, running="start" in request.POST, by=actor(request))
    return go("console", event)


@require_POST
@runs_event
def autopilot(request: UpcardRequest, event: Event) -> HttpResponse:
    with errors_as_messages(request):
        rounds.pause_autopilot(event, paused="pause" in request.POST, by=actor(request))
    return go("console", event)


@require_POST
@runs_event
def call_time(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    with errors_as_messages(request):
        for sheet in results.call_time(event, number, by=actor(request)):
            if not sheet.hands:
                why = "has no hands: enter its card"
            elif event.rules.has_deciding_hand:
                why = "is level, and plays a deciding hand. Open its game to say who won that"
            else:
                why = "is level, and plays one more hand"
            messages.warning(request, f"{sheet.game.table} {why}.")
    return go("console", event)


@require_POST
@runs_event
def finish(request: UpcardRequest, event: Event) -> HttpResponse:
    with errors_as_messages(request):
        events.finish_event(event, by=actor(request))
    return go("console", event)


@require_POST
@runs_event
def reopen(request: UpcardRequest, event: Event) -> HttpResponse:
    with errors_as_messages(request):
        events.reopen_event(event, by=actor(request))
    return go("console", event)
