"""Typing in the players' own cards, at a club that seats itself."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Event, OwnCard
from league.queries.entrants import entrants_by_name
from league.queries.standings import current_standings
from league.services import own_cards
from league.web.access import actor, runs_event, scorers_may
from league.web.forms.base import posted
from league.web.forms.scores import OwnCardForm
from league.web.links import go


@runs_event
@scorers_may
def enter(request: HttpRequest, event: Event, entrant_id: int | None = None) -> HttpResponse:
    if not event.seats_itself:
        raise Http404
    entrants = entrants_by_name(event)
    cards = {card.entrant_id: card for card in OwnCard.objects.live().filter(entrant__event=event)}
    card = cards.get(entrant_id or 0)
    form = OwnCardForm(posted(request), event=event, entrants=entrants, card=card)
    if form.is_valid():
        with form.showing_refusals():
            data = form.cleaned_data
            saved = own_cards.enter_card(
                data["entrant"],
                form.entries(),
                loners=data["loners"] or 0,
                replaces=data["replaces"],
                reason=data["reason"],
                by=actor(request),
            )
            messages.success(request, f"{data['entrant']}: {own_cards.card_text(saved.rounds)}.")
            return go("own-cards", event)
    context = {
        "event": event,
        "tab": "console",
        "form": form,
        "missing": [e for e in entrants if e.pk not in cards and not e.withdrawn],
        "entered": [
            (e, own_cards.card_text(cards[e.pk].rounds)) for e in entrants if e.pk in cards
        ],
        "standings": current_standings(event),
    }
    return render(request, "run/own_cards.html", context)
