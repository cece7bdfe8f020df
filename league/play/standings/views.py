"""The organiser's standings page, with penalties and play-offs."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from league.http.access import runs_event
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, sent
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Adjustment, Event, PlayOff
from league.play.events.queries.entrants import entrants_by_name
from league.play.rounds.queries.fixtures import divisions
from league.play.standings import services as standings
from league.play.standings.forms import AdjustmentForm, PlayOffForm
from league.play.standings.queries.standings import current_standings


@runs_event
def rulings(request: UpcardRequest, event: Event) -> HttpResponse:
    """Show the standings, and handle the forms for point adjustments and play-offs."""
    listed, by = entrants_by_name(event), actor(request)
    penalty = AdjustmentForm(sent(request, "adjust"), entrants=listed)
    play_off = PlayOffForm(sent(request, "play-off"), entrants=listed)
    if penalty.is_valid():
        with penalty.showing_errors():
            standings.adjust(by=by, **penalty.cleaned_data)
            return go("rulings", event)
    if play_off.is_valid():
        with play_off.showing_errors():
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
    return render(request, "play/standings/rulings.html", context)


@require_POST
@runs_event
def cancel_adjustment(request: UpcardRequest, event: Event, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(Adjustment, entrant__event=event, pk=ruling_id)
    with errors_as_messages(request):
        standings.cancel(event, ruling, by=actor(request))
    return go("rulings", event)


@require_POST
@runs_event
def cancel_play_off(request: UpcardRequest, event: Event, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(PlayOff, winner__event=event, pk=ruling_id)
    with errors_as_messages(request):
        standings.cancel(event, ruling, by=actor(request))
    return go("rulings", event)
