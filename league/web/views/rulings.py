"""The organiser's standings page, with penalties and play-offs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from league.models import Adjustment, Event, PlayOff
from league.queries.entrants import entrants_by_name
from league.queries.seasons import divisions
from league.queries.standings import current_standings
from league.services import standings
from league.web.access import runs_event
from league.web.forms.base import refusals_as_messages, sent
from league.web.forms.rulings import AdjustmentForm, PlayOffForm
from league.web.links import go
from league.web.senders import actor


@runs_event
def rulings(request: HttpRequest, event: Event) -> HttpResponse:
    listed, by = entrants_by_name(event), actor(request)
    penalty = AdjustmentForm(sent(request, "adjust"), entrants=listed)
    play_off = PlayOffForm(sent(request, "play-off"), entrants=listed)
    if penalty.is_valid():
        with penalty.showing_refusals():
            standings.adjust(by=by, **penalty.cleaned_data)
            return go("rulings", event)
    if play_off.is_valid():
        with play_off.showing_refusals():
            standings.record_play_off(by=by, **play_off.cleaned_data)
            return go("rulings", event)
    context = {
        "event": event,
        "standings": current_standings(event),
        "divisions": divisions(event.season) if event.is_division and event.season else [],
        "penalty": penalty,
        "play_off": play_off,
        "adjustments": Adjustment.objects.live().filter(entrant__event=event),
        "play_offs": PlayOff.objects.live().filter(winner__event=event),
    }
    return render(request, "run/rulings.html", context)


@require_POST
@runs_event
def cancel_adjustment(request: HttpRequest, event: Event, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(Adjustment, entrant__event=event, pk=ruling_id)
    with refusals_as_messages(request):
        standings.cancel(event, ruling, by=actor(request))
    return go("rulings", event)


@require_POST
@runs_event
def cancel_play_off(request: HttpRequest, event: Event, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(PlayOff, winner__event=event, pk=ruling_id)
    with refusals_as_messages(request):
        standings.cancel(event, ruling, by=actor(request))
    return go("rulings", event)
