"""What an organiser prints, and where else the tables can be shown."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.models import Club, Event, Season
from league.queries.routes import tables_by_round
from league.queries.seasons import weeks
from league.services import parcels
from league.web.access import league_only, runs_club, runs_event, runs_season, signed_in
from league.web.forms.base import refusals_as_messages
from league.web.links import go
from league.web.views.parcels import on_to
from scoring.match import playing_order


@runs_event
def share_event(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "run/share.html", {"event": event})


@runs_season
@league_only
def share_season(request: HttpRequest, season: Season) -> HttpResponse:
    return render(request, "seasons/share.html", {"season": season})


@runs_event
def scorecards(request: HttpRequest, event: Event) -> HttpResponse:
    if event.league:
        raise Http404
    context = {"event": event, "routes": tables_by_round(event)}
    return render(request, "run/scorecards.html", context)


@runs_season
@league_only
def match_cards(request: HttpRequest, season: Season, number: int | None = None) -> HttpResponse:
    """A week's cards with their teams filled in, or else two blank ones."""
    if season.league.any_length:
        raise Http404
    listed = weeks(season, number=number, released=True) if number else []
    context = {
        "season": season,
        "matches": listed[0].matches if listed else [None, None],
        "order": playing_order(season.league),
        "pairs": range(1, season.league.pairs + 1),
    }
    return render(request, "seasons/match_cards.html", context)


@require_POST
@runs_club
def static_site(request: HttpRequest, club: Club) -> HttpResponse:
    with refusals_as_messages(request):
        return on_to(request, parcels.request_site(club, user=signed_in(request)))
    return go("club-settings", club)
