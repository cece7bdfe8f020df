"""A round before it is played: its preview, and changes to who sits where."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from league.core.services.transactions import lock_and_refresh
from league.http.access import runs_event
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, sent
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Event
from league.play.events.queries.entrants import entrants_by_name
from league.play.rounds.forms import RoundDateForm, SitOutForm, SwapForm
from league.play.rounds.queries.rounds import round_sheet
from league.play.rounds.services import draws, rounds, seats
from league.pub_leagues.services import matches


@require_POST
@runs_event
def preview(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    """Draw a round without releasing it, and show its seating."""
    with errors_as_messages(request):
        afresh = "afresh" in request.POST
        drawn = draws.request_round(event, number, release=False, afresh=afresh, by=actor(request))
        if drawn is not draws.Drawn.SOON:
            return go("seating", event, number)
    return go("console", event)


@runs_event
def seating(request: UpcardRequest, event: Event, number: int) -> HttpResponse:
    """Show a round's seating, and handle swaps, sit-outs and a cup round's date."""
    sheet, by = round_sheet(event, number), actor(request)
    if sheet is None or event.is_division:
        messages.error(request, f"Round {number} is not drawn yet, or the room has changed since.")
        return go("console", event)
    here = [entrant for entrant in entrants_by_name(event) if not entrant.withdrawn]
    swap = SwapForm(sent(request, "swap"), entrants=here)
    resting = SitOutForm(sent(request, "sit-out"), entrants=here)
    dating = RoundDateForm(sent(request, "date"), sheet=sheet)
    if swap.is_valid():
        with swap.showing_errors():
            seats.swap(event, number, by=by, **swap.cleaned_data)
            return redirect(request.path)
    if resting.is_valid():
        with resting.showing_errors():
            draws.request_round(event, number, release=False, by=by, **resting.cleaned_data)
            return redirect(request.path)
    if dating.is_valid():
        with dating.showing_errors(), lock_and_refresh(event):
            merged = actor(request, up_to_date=True)
            rounds.set_date(event, number, dating.cleaned_data["date"], by=merged)
            for match, pub in dating.pubs().items():
                matches.set_pub(match, pub, by=merged)
            return go("console", event) if sheet.round.released else redirect(request.path)
    forms = {"swap": swap, "resting": resting, "dating": dating}
    context = {"event": event, "shown": sheet, **forms}
    return render(request, "play/rounds/seating.html", context)


@require_POST
@runs_event
def seat_waiting(request: UpcardRequest, event: Event) -> HttpResponse:
    with errors_as_messages(request):
        seats.seat_waiting(event, by=actor(request))
    return go("console", event)
