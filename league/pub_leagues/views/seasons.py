"""A league's season, for its secretary: setting it up, and what is left to do."""

import datetime as dt

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.clubs.services import clubs
from league.corrections.views.history import history_page
from league.http.access import league_only, member_of, runs_club, runs_season, scorers_may
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, posted
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Club, Season
from league.night_seasons.views.nights import season_page
from league.night_seasons.views.pairs_leagues import league_page
from league.play.events.queries.deletion_summary import what_goes_with
from league.play.rounds.queries.fixtures import cups, divisions, week_dates
from league.pub_leagues.forms.season_settings import NewSeasonForm, SeasonSettingsForm
from league.pub_leagues.forms.seasons import (
    NextSeasonForm,
)
from league.pub_leagues.queries.todo import to_do
from league.pub_leagues.services import seasons


@runs_club
def new_season(request: UpcardRequest, club: Club) -> HttpResponse:
    initial = {"name": _usual_name(clubs.today(club))}
    form = NewSeasonForm(posted(request), request.FILES or None, club=club, initial=initial)
    if form.is_valid_telling(request):
        with form.showing_errors():
            details = form.season_details()
            if "name" not in form.changed_data:
                details["name"] = _usual_name(details["starts_on"])
            season = seasons.create_season(club, by=actor(request), **details)
            return go("season", season)
    page = {"title": "Start a league season", "action": "Set up the season"}
    return render(request, "http/form.html", {"club": club, "form": form, **page})


@runs_season
@scorers_may
def overview(request: UpcardRequest, season: Season) -> HttpResponse:
    if not member_of(request).organises:
        return go("week" if week_dates(season) else "public-season", season)
    if season.is_pairs_league:
        return league_page(request, season)
    if not season.is_pub_league:
        return season_page(request, season.club, season)
    if not week_dates(season):
        return go("fixtures" if season.teams.exists() else "teams", season)
    context = {"season": season, "to_do": to_do(season, clubs.today(season.club))}
    return render(request, "pub_leagues/to_do.html", context | {"cups": cups(season)})


@runs_season
@league_only
def cups_page(request: UpcardRequest, season: Season) -> HttpResponse:
    return render(request, "pub_leagues/cups.html", {"season": season, "cups": cups(season)})


@runs_season
@league_only
def tables(request: UpcardRequest, season: Season) -> HttpResponse:
    listed = divisions(season)
    return go("rulings", listed[0]) if listed else go("teams", season)


@runs_season
@league_only
def season_settings(request: UpcardRequest, season: Season) -> HttpResponse:
    form = SeasonSettingsForm(posted(request), season=season)
    if form.is_valid():
        with form.showing_errors():
            said = form.wording()
            seasons.update_season(season, by=actor(request, up_to_date=True), **form.changes())
            messages.success(request, SeasonSettingsForm(season=season).saved_message(said))
            return go("season-settings", season)
    return render(request, "pub_leagues/settings.html", {"season": season, "form": form})


@runs_season
@league_only
def next_season(request: UpcardRequest, season: Season) -> HttpResponse:
    start = season.starts_on + dt.timedelta(weeks=52)
    usual = {"name": _usual_name(start), "starts_on": start}
    form = NextSeasonForm(posted(request), last=season, initial=usual)
    if form.is_valid():
        with form.showing_errors():
            if "name" not in form.changed_data:
                form.cleaned_data["name"] = _usual_name(form.cleaned_data["starts_on"])
            new = seasons.next_season(season, by=actor(request), **form.cleaned_data)
            messages.success(
                request,
                "Check the divisions, then draw the fixtures. Each captain needs a new link, "
                "from Captains’ links.",
            )
            return go("teams", new)

    page = {
        "title": "Start the next season",
        "lede": "It takes this one’s teams, players and rules. Teams go up and down by the tables "
        "as they stand, and you can move any afterwards. This season closes, and each "
        "captain gets a new link for you to send.",
        "action": "Set up the season",
    }
    return render(request, "http/form.html", {"season": season, "form": form, **page})


@require_POST
@runs_season
@league_only
def close(request: UpcardRequest, season: Season) -> HttpResponse:
    with errors_as_messages(request):
        seasons.close_season(season, "reopen" not in request.POST, by=actor(request))
    return go("season-settings", season)


@runs_season
def delete_season(request: UpcardRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with errors_as_messages(request):
            seasons.delete_season(season, by=actor(request))
            messages.success(request, f"{season} was deleted.")
            return go("club", season.club)
        return go("delete-season", season)
    page = {
        "title": f"Delete {season}?",
        "lede": "Its standings go. Its nights stay as they are. This cannot be undone."
        if not season.is_pub_league
        else "Its teams, fixtures, results and history go for good. This cannot be undone.",
        "action": "Delete it for good",
        "losses": what_goes_with(season),
    }
    return render(request, "http/confirm.html", {"season": season, **page})


@runs_season
@league_only
def history(request: UpcardRequest, season: Season) -> HttpResponse:
    return history_page(request, season)


def _usual_name(start: dt.date) -> str:
    """Return a name like “2027–28”, or just the year for a season that starts by June."""
    if start.month <= 6:
        return str(start.year)
    return f"{start.year}–{(start.year + 1) % 100:02}"
