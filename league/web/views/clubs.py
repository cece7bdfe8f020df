"""A club's own pages: its events, its players and its settings."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from league.models import Club
from league.services import accounts, clubs
from league.web.access import actor, runs_club, signed_in
from league.web.forms.accounts import ClubForm, NameForm
from league.web.forms.base import posted
from league.web.links import go


def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            name, zone = form.cleaned_data["club"], form.cleaned_data["time_zone"]
            return go("club", clubs.create_club(name, owner=signed_in(request), time_zone=zone))
    page = {"title": "Add a club", "action": "Add the club"}
    return render(request, "run/form.html", {"form": form, **page})


@runs_club
def overview(request: HttpRequest, club: Club) -> HttpResponse:
    events = club.events.filter(league__isnull=True).annotate(size=Count("entrants"))
    context = {"club": club, "events": events.order_by("finished", "-date", "-pk")}
    return render(request, "run/club.html", context | {"seasons": club.seasons.all()})


@runs_club
def players(request: HttpRequest, club: Club) -> HttpResponse:
    listed = club.players.annotate(events=Count("entries")).order_by("name_key")
    return render(request, "run/players.html", {"club": club, "players": listed})


@runs_club
def player(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    found = get_object_or_404(club.players, pk=player_id)
    form = NameForm(posted(request), initial={"name": found.name})
    if form.is_valid():
        with form.showing_refusals():
            clubs.rename_player(found, form.cleaned_data["name"], by=actor(request))
            messages.success(request, "The name is changed on every page.")
            return go("players", club)
    page = {"title": found.name, "action": "Rename", "tab": "players"}
    return render(request, "run/form.html", {"club": club, "form": form, **page})


@runs_club
def club_settings(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClubForm(posted(request), initial={"club": club.name, "time_zone": club.time_zone})
    if form.is_valid():
        with form.showing_refusals():
            name, zone = form.cleaned_data["club"], form.cleaned_data["time_zone"]
            clubs.update_club(club, name=name, time_zone=zone, by=actor(request))
            messages.success(request, "Saved.")
            return go("club-settings", club)
    return render(request, "run/club_settings.html", {"club": club, "form": form})


@runs_club
def tokens(request: HttpRequest, club: Club) -> HttpResponse:
    form, secret = NameForm(posted(request)), None
    form.fields["name"].label = "What will use it"
    if form.is_valid():
        with form.showing_refusals():
            secret = accounts.issue_token(club, form.cleaned_data["name"])
    context = {"club": club, "form": form, "secret": secret, "tab": "club-settings"}
    return render(request, "run/tokens.html", context)


@require_POST
@runs_club
def revoke_token(request: HttpRequest, club: Club, token_id: int) -> HttpResponse:
    accounts.revoke_token(get_object_or_404(club.tokens, pk=token_id))
    messages.success(request, "That token no longer works.")
    return go("tokens", club)
