"""The organiser's pages for a weekly pairs league."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from league.clubs.services import clubs
from league.http.access import runs_club
from league.http.actors import actor
from league.http.forms.base import posted
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Club, Season
from league.night_seasons.forms.pairs_leagues import NewPairsLeagueForm, PairsLeagueForm
from league.night_seasons.queries.fixtures import fixtures_to_come
from league.night_seasons.services import pairs_leagues
from league.play.standings.queries.pairs_league import PairsLeague


@runs_club
def new_league(request: UpcardRequest, club: Club) -> HttpResponse:
    initial = {"name": "Pairs league", "starts_on": clubs.today(club)}
    form = NewPairsLeagueForm(posted(request), club=club, initial=initial)
    if form.is_valid():
        with form.showing_errors():
            return go(
                "season",
                pairs_leagues.create_league(club, by=actor(request), **form.league_details()),
            )
    page = {
        "title": "Start a weekly pairs league",
        "lede": "The same pairs play several games each week, for one table.",
        "action": "Set up the league",
    }
    return render(request, "http/form.html", {"club": club, "form": form, **page})


def league_page(request: UpcardRequest, season: Season) -> HttpResponse:
    """Show a pairs league's table and nights, and edit its pairs and settings."""
    form = PairsLeagueForm(posted(request), season=season)
    if form.is_valid():
        with form.showing_errors():
            pairs_leagues.update_league(
                season, by=actor(request, up_to_date=True), **form.league_details()
            )
            messages.success(request, "Saved.")
            return go("season", season)
    league = PairsLeague(season)
    events = list(season.events.order_by("date", "pk"))
    context = {
        "club": season.club,
        "season": season,
        "form": form,
        "standings": league.table(),
        "flags": league.flags(),
        "events": events,
        "fixtures": fixtures_to_come(season, events),
        "next": next((event for event in events if not event.finished), None),
        "begun": bool(league.nights),
    }
    return render(request, "night_seasons/pairs_league.html", context)
