"""Pages that start a knockout, play-offs or a cup."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.clubs.services import clubs
from league.http.access import league_only, runs_event, runs_season
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, posted
from league.http.links import go
from league.http.request import UpcardRequest
from league.models import Event, Season
from league.play.events.forms.events import season_field
from league.stages import services as knockouts
from league.stages.forms import CupForm, KnockoutForm, PlayersCupForm, PlayOffsForm
from league.text.names import MAX_NAME_LENGTH


@runs_event
def new_knockout(request: UpcardRequest, event: Event) -> HttpResponse:
    grouped = event.options.groups > 1
    name = f"{event.name[: MAX_NAME_LENGTH - 10]}: knockout"
    date = max(event.date, clubs.today(event.club))
    initial = {"name": name, "date": date, "through": 2 if grouped else 4}
    form = KnockoutForm(posted(request), initial=initial)
    form.fields |= season_field(event.club)
    if not grouped:
        form.fields["through"].label = f"How many {event.entrant_noun}s go through"
    if not event.has_fixed_sides:
        form.fields["through"].help_text = "The first of them partners the last, and so on."
    if form.is_valid():
        with form.showing_errors():
            knockout = knockouts.start_knockout(event, by=actor(request), **form.cleaned_data)
            return go("console", knockout)
    page = {
        "title": "On to a knockout",
        "lede": "These rounds finish here, and the best are seeded by their standings.",
        "action": "Set up the knockout",
    }
    return render(request, "http/form.html", {"event": event, "form": form, **page})


@runs_season
def new_play_offs(request: UpcardRequest, season: Season) -> HttpResponse:
    if not season.is_pairs_league:
        raise Http404
    name = f"{season.name[: MAX_NAME_LENGTH - 11]}: play-offs"
    form = PlayOffsForm(
        posted(request),
        initial={"name": name, "through": 4, "date": knockouts.week_after(season)},
    )
    if form.is_valid():
        with form.showing_errors():
            bracket = knockouts.start_play_offs(season, by=actor(request), **form.cleaned_data)
            return go("console", bracket)
    page = {
        "title": "Start the play-offs",
        "lede": "They are seeded from the league’s table, and follow it if a score is corrected.",
        "action": "Set up the play-offs",
    }
    return render(request, "http/form.html", {"club": season.club, "form": form, **page})


@require_POST
@runs_event
def keep_seeds(request: UpcardRequest, event: Event) -> HttpResponse:
    """Stop a knockout's seeds from following its qualifying table."""
    with errors_as_messages(request):
        knockouts.keep_seeds(event, by=actor(request))
        messages.success(request, "The seeds stay as they are.")
    return go("console", event)


@runs_season
@league_only
def new_cup(request: UpcardRequest, season: Season) -> HttpResponse:
    form = CupForm(posted(request), season=season)
    if season.match_rules.split_season:
        form.fields["through"].label = "For play-offs: how many go through from each half"
    if form.is_valid():
        with form.showing_errors():
            cup = knockouts.start_cup(season, by=actor(request), **form.cleaned_data)
            return go("console", cup)
    page = {
        "title": "Start a cup, or play-offs",
        "lede": "Its matches are played and reported like the league’s, and never move its tables.",
        "action": "Set it up",
    }
    return render(request, "http/form.html", {"season": season, "form": form, **page})


@runs_season
@league_only
def new_players_cup(request: UpcardRequest, season: Season) -> HttpResponse:
    form = PlayersCupForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            cup = knockouts.start_players_cup(season, by=actor(request), **form.cleaned_data)
            return go("console", cup)
    page = {
        "title": "Start a cup for pairs or singles",
        "lede": "They enter by name, from any team. Each round has a night, and each tie a pub.",
        "action": "Set it up",
    }
    return render(request, "http/form.html", {"season": season, "form": form, **page})
