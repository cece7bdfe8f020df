"""A captain's pages. The team's link opens its own matches, and nothing else."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from league.clubs.services import clubs
from league.http.access import captains_team
from league.http.actors import actor
from league.http.forms.base import sent
from league.http.request import UpcardRequest
from league.models import Team
from league.models.names import with_names
from league.play.games.queries.match_sheet import State
from league.play.rounds.queries.fixtures import team_matches
from league.pub_leagues.forms.matches import ObjectionForm
from league.pub_leagues.services import match_cards
from league.pub_leagues.views.matches import CardPage


@captains_team
def fixtures(request: UpcardRequest, team: Team) -> HttpResponse:
    sheets, today = team_matches(team), clubs.today(team.season.club)
    off = (State.POSTPONED, State.WITHDRAWN)
    open_ = [s for s in sheets if (s.outstanding or s.cards) and s.state not in off]
    open_ = [] if team.season.closed else open_
    due = [s for s in open_ if s.state != State.DUE or (s.date and s.date <= today)] or open_[:1]
    context = {"season": team.season, "team": team, "matches": sheets, "due": due}
    return render(request, "pub_leagues/captains/fixtures.html", context)


@captains_team
def match(request: UpcardRequest, team: Team, match_id: int) -> HttpResponse:
    sheet = next((s for s in team_matches(team) if s.match.pk == match_id), None)
    if sheet is None:
        raise Http404
    side, by = int(sheet.match.away.team_id == team.pk), actor(request)
    page = CardPage(request, sheet, side, by)
    so_far = {"objection": with_names(sheet.objection_from(side), public=True)}
    objection = ObjectionForm(sent(request, "dispute"), initial=so_far)
    if page.saved():
        return redirect(request.path)
    if objection.is_valid():
        with objection.showing_errors():
            match_cards.dispute_match(sheet.match, side=side, by=by, **objection.cleaned_data)
            messages.success(request, "The secretary will see this, and settle it.")
            return redirect(request.path)
    # Their own card is put right by sending it again.
    only_own = {card.side for card in sheet.cards} == {side}
    disputable = any(game.started for game in sheet.games) if only_own else sheet.started
    context = {
        "season": team.season,
        "team": team,
        "objection": objection,
        "disputable": disputable,
    }
    return render(request, "pub_leagues/captains/match.html", page.context() | context)
