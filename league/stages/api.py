"""The API for brackets, and for starting knockouts and cups."""

from dataclasses import asdict

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.errors import Invalid
from league.http.api.access import actor, body, own_event, own_season, readable_event
from league.http.api.serializers import Person, Serializer, id_field, names_field
from league.limits import MAX_TEAMS
from league.night_seasons.queries.nights import seasons_of_nights
from league.play.events.api.events import EventAnswer
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.brackets import bracket_of
from league.stages import services as knockouts


class BracketAnswer(Serializer):
    entrants = Person(many=True)
    ties = serializers.ListField(child=serializers.DictField())
    champion = serializers.IntegerField(allow_null=True)


class Bracket(APIView):
    @extend_schema(responses=BracketAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """A knockout's ties in order of play, once its first round is released."""
        event = readable_event(request, event_id)
        entrants = entrants_by_id(event)
        matches = match_sheets(event, entrants, round__released=True)
        bracket = bracket_of(event, entrants, matches) if matches else None
        if not bracket:
            raise Http404
        ties = [asdict(tie) for tie in bracket.ties]
        found = {"entrants": entrants.values(), "ties": ties, "champion": bracket.champion}
        return Response(BracketAnswer(found).data)


class NewKnockout(Serializer):
    name = serializers.CharField()
    through = serializers.IntegerField(min_value=1, help_text="How many from each group.")
    pairs = names_field(default=list, help_text="Best first, in place of those in the table.")
    best_of = serializers.IntegerField(default=1)
    double = serializers.BooleanField(default=False)
    date = serializers.DateField(required=False)
    season = id_field(required=False, help_text="A season of club nights, for it to count toward.")


class Knockouts(APIView):
    @extend_schema(request=NewKnockout, responses={201: EventAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Start a knockout, seeded from this event's standings."""
        event, wanted = own_event(request, event_id), body(request, NewKnockout)
        if "season" in wanted:
            wanted["season"] = seasons_of_nights(event.club).filter(pk=wanted["season"]).first()
            if wanted["season"] is None:
                raise Invalid("That is not one of this club’s seasons of nights.", "season")
        knockout = knockouts.start_knockout(event, by=actor(request), **wanted)
        return Response(EventAnswer(knockout).data, status=201)


class KeptSeeds(APIView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, event_id: int) -> Response:
        """Keep a knockout's seeds as they are, whatever becomes of its qualifying table."""
        knockouts.keep_seeds(own_event(request, event_id), by=actor(request))
        return Response(status=204)


class NewCup(Serializer):
    name = serializers.CharField()
    date = serializers.DateField()
    double = serializers.BooleanField(default=False)
    through = serializers.IntegerField(
        min_value=1, default=None, help_text="For play-offs: how many from each division."
    )
    teams = serializers.ListField(child=id_field(), max_length=MAX_TEAMS, default=list)


class NewPlayersCup(Serializer):
    name = serializers.CharField()
    date = serializers.DateField()
    players = names_field(help_text="Pairs, like “Ann & Bob”, or single players.")
    singles = serializers.BooleanField(default=False)
    best_of = serializers.IntegerField(default=1)


class PlayersCups(APIView):
    @extend_schema(request=NewPlayersCup, responses={201: EventAnswer})
    def post(self, request: Request, season_id: int) -> Response:
        """A cup for pairs or singles, inside a league's season."""
        season, wanted = own_season(request, season_id), body(request, NewPlayersCup)
        cup = knockouts.start_players_cup(season, by=actor(request), **wanted)
        return Response(EventAnswer(cup).data, status=201)


class Cups(APIView):
    @extend_schema(request=NewCup, responses={201: EventAnswer})
    def post(self, request: Request, season_id: int) -> Response:
        season, wanted = own_season(request, season_id), body(request, NewCup)
        ids = set(wanted.pop("teams"))
        teams = list(season.teams.filter(pk__in=ids))
        if len(teams) < len(ids):
            raise Invalid("One of those teams is not in this season.", "teams")
        cup = knockouts.start_cup(season, teams=teams, by=actor(request), **wanted)
        return Response(EventAnswer(cup).data, status=201)
