"""Starting a knockout from qualifying rounds, or a cup from a league's teams."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.files.names import MAX_NAME_LENGTH
from league.models import Event, Season
from league.services import knockouts
from league.web.access import actor, league_only, runs_event, runs_season
from league.web.forms.base import posted, refusals_as_messages
from league.web.forms.room import CupForm, KnockoutForm
from league.web.links import go


@runs_event
def new_knockout(request: HttpRequest, event: Event) -> HttpResponse:
    grouped = event.options.groups > 1
    name = f"{event.name[: MAX_NAME_LENGTH - 10]}: knockout"
    form = KnockoutForm(posted(request), initial={"name": name, "through": 2 if grouped else 4})
    if not grouped:
        form.fields["through"].label = "How many go through"
    if form.is_valid():
        with form.showing_refusals():
            knockout = knockouts.start_knockout(event, by=actor(request), **form.cleaned_data)
            return go("console", knockout)
    page = {
        "title": "On to a knockout",
        "lede": "These rounds finish here, and the best pairs are seeded by their standings.",
        "action": "Set up the knockout",
    }
    return render(request, "run/form.html", {"event": event, "form": form, **page})


@require_POST
@runs_event
def keep_seeds(request: HttpRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        knockouts.keep_seeds(event, by=actor(request))
        messages.success(request, "The seeds stay as they are.")
    return go("console", event)


@runs_season
@league_only
def new_cup(request: HttpRequest, season: Season) -> HttpResponse:
    form = CupForm(posted(request), season=season)
    if form.is_valid():
        with form.showing_refusals():
            cup = knockouts.start_cup(season, by=actor(request), **form.cleaned_data)
            return go("console", cup)
    page = {
        "title": "Start a cup, or play-offs",
        "lede": "Its matches are played and reported like the league’s, and never move its tables.",
        "action": "Set it up",
    }
    return render(request, "run/form.html", {"season": season, "form": form, **page})
