"""What everyone may see of a club and its events."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.models import Club, Event
from league.queries.brackets import bracket_view
from league.queries.rounds import released_numbers, round_sheet
from league.queries.standings import current_standings
from league.web.access import shows_event
from league.web.live import etag_of, public_page
from league.web.views.games import sheet_or_404
from league.web.views.public_seasons import division_page


@login_not_required
def club(request: HttpRequest, club: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=club)

    def context() -> dict[str, Any]:
        events = found.events.filter(published=True, league__isnull=True)
        return {
            "club": found,
            "events": events.order_by("finished", "-date", "-pk"),
            "seasons": found.seasons.filter(published=True),
        }

    return public_page(request, "public/club.html", etag_of(found), context)


@shows_event
def event(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    if event.is_division:
        return division_page(request, event)

    def context() -> dict[str, Any]:
        numbers = released_numbers(event)
        if number is not None and number not in numbers:
            raise Http404
        return {
            "event": event,
            "standings": None if number else current_standings(event),
            "bracket": event.is_bracket and not number and bracket_view(event),
            "knockouts": event.knockouts.filter(published=True) if event.has_fixed_sides else (),
            "numbers": numbers,
            "shown": round_sheet(event, number or numbers[-1]) if numbers else None,
        }

    return public_page(request, "public/event.html", etag_of(event), context)


@shows_event
def game(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {"event": event, "sheet": sheet_or_404(event, game_id)}

    return public_page(request, "public/game.html", etag_of(event), context)
