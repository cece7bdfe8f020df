"""Entering the tally cards by their numbers, with a total and loners for each."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse

from league.core.errors import Conflict, Invalid
from league.http.access import member_of, runs_event, scorers_may
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, posted
from league.http.links import go
from league.http.live_pages import etag_of, personal_page
from league.http.request import UpcardRequest
from league.models import Event, OwnCard
from league.money.queries.contenders import contenders_of
from league.play.games.forms.totals import CardTotalForm
from league.play.games.queries.own_cards import sit_outs_due, stack_of
from league.play.games.services import own_cards
from league.play.rounds.queries.routes import sit_outs_as_drawn
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.warnings import card_warnings
from scoring.paper import score_range


@runs_event
@scorers_may
def totals(request: UpcardRequest, event: Event) -> HttpResponse:
    """Take one card after another, and say which are still out."""
    if not (event.takes_totals or _cards(event).exists()):
        raise Http404
    form = CardTotalForm(posted(request), event=event, initial=_to_correct(request, event))
    # Errors are messages, as that is where the queue of unsaved taps looks for them.
    if form.is_valid():
        with errors_as_messages(request):
            _save(request, event, form)
            return go("totals", event)
    elif form.is_bound:
        messages.error(request, form.complaint)

    def context() -> dict[str, Any]:
        played, organises = played_so_far(event), member_of(request).organises
        stack = stack_of(event, played)
        is_complete = stack.handed_in and (event.finished or not stack.out)
        drawn = sit_outs_as_drawn(event)
        has_sit_outs = (
            drawn or sit_outs_due(event, played) or any(card.sat_out for card in played.cards)
        )
        return {
            "event": event,
            "title": "Enter scores",
            "form": form,
            "stack": stack,
            "most": score_range(event.rules)[1] * event.planned_rounds,
            "has_sit_outs": bool(has_sit_outs),
            "knows_sit_outs": bool(drawn),
            "still_out": [(entrant, drawn[entrant.pk]) for entrant in stack.out],
            "may_change": organises or not event.finished,
            "warnings": card_warnings(event, played),
            "contenders": contenders_of(event, played) if organises and is_complete else None,
        }

    return personal_page(request, "play/games/totals.html", etag_of(event), context)


def _cards(event: Event) -> QuerySet[OwnCard]:
    return OwnCard.objects.live().filter(entrant__event=event)


def _to_correct(request: UpcardRequest, event: Event) -> dict[str, Any]:
    """Return the figures of the card that the address names, if it is in."""
    number = request.GET.get("card", "")
    if not (number.isascii() and number.isdigit() and len(number) < 5):
        return {}
    if (card := _cards(event).filter(entrant__card=number).first()) is None:
        return {"card": number}
    figures = {"total": card.points, "loners": card.loners, "sat_out": card.sat_out or None}
    return figures | {"card": number, "was": card.points}


def _save(request: UpcardRequest, event: Event, form: CardTotalForm) -> None:
    data = form.cleaned_data
    if (entrant := event.entrants.filter(card=data["card"]).first()) is None:
        raise Invalid(f"Nobody here has card {data['card']}.")
    standing = _cards(event).filter(entrant=entrant).first()
    try:
        own_cards.enter_total(
            entrant,
            data["total"],
            loners=data["loners"] or 0,
            sat_out=data["sat_out"],
            replaces=standing.pk if standing and standing.points == data["was"] else None,
            by=actor(request, up_to_date=True),
        )
    except Conflict as error:
        if standing is None or "card" not in error.standing:
            raise
        form.resubmit_with(was=standing.points)
        raise Conflict(f"{error} To replace it, save this one again.") from None
