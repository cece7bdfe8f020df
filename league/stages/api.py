"""The API for brackets, and for starting stages and cups."""

from dataclasses import asdict
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.errors import Invalid
from league.http.api.access import actor, body, own_club, own_event, own_season, readable_event
from league.http.api.serializers import (
    Person,
    Serializer,
    id_field,
    names_field,
    number_like,
    settings_field,
)
from league.http.api.views import PostView, PutView
from league.limits import MAX_ENTRANTS, MAX_ROUNDS, MAX_TEAMS
from league.models import Club, Event, Season
from league.pairing.formats import KINDS, KNOCKOUT
from league.pairing.intake import Intake, Partnering
from league.pairing.options import DrawOptions
from league.play.events.api.events import EventAnswer
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.brackets import bracket_of
from league.play.rounds.queries.stages import visible_stages
from league.play.standings.queries.final_order import final_order
from league.play.standings.queries.season_of_nights import seasons_of_nights
from league.stages.services.cups import start_cup, start_players_cup
from league.stages.services.stages import keep_seeds, start_knockout, start_stage
from scoring.errors import InvalidSettings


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


def _place_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ENTRANTS, required=False, **options)


class NewStage(Serializer):
    name = serializers.CharField()
    format = serializers.ChoiceField(list(KINDS), default=KNOCKOUT.key)
    to = _place_field(source="through", help_text="The last place taken from each group.")
    beaten_in = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS, required=False, help_text="A round of a bracket."
    )
    group = _place_field(help_text="To take from one group or division only: its number, from 1.")
    also_from = serializers.ListField(
        child=id_field(),
        max_length=MAX_ENTRANTS,
        default=list,
        help_text="Other stages of the tournament, which give the same places.",
    )
    partners = serializers.ChoiceField(
        [each.value for each in Partnering], required=False, help_text="For single players."
    )
    carry_points = serializers.BooleanField(default=False, help_text="And wins.")
    rounds = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS, allow_null=True, default=None
    )
    options = settings_field(DrawOptions, required=False)
    date = serializers.DateField(required=False)
    players = names_field(default=list, help_text="Best first, in place of those in the standings.")
    season = id_field(required=False, help_text="A season of club nights, for it to count toward.")

    def get_fields(self) -> dict[str, Any]:
        first = _place_field(source="first", help_text="The first place taken from each group.")
        return super().get_fields() | {"from": first}  # which Python allows no attribute to be


class FinalPlaceAnswer(Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    stage = serializers.CharField(help_text="The last that they played in.")


class StagesAnswer(Serializer):
    stages = EventAnswer(many=True)
    final_order = FinalPlaceAnswer(many=True, help_text="Empty until every stage has finished.")


class Stages(APIView):
    @extend_schema(responses=StagesAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """The stages of this event's tournament, and its final order."""
        event = readable_event(request, event_id)
        stages = visible_stages(event)
        found = {"stages": stages, "final_order": final_order(event, stages)}
        return Response(StagesAnswer(found).data)

    @extend_schema(request=NewStage, responses={201: EventAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Start a stage, from some places of this event's table or the losers of a round."""
        return _start_stage(request, own_event(request, event_id))


class NewSeasonStage(NewStage):
    """The same fields, with an example that suits a season."""


class SeasonStages(APIView):
    @extend_schema(request=NewSeasonStage, responses={201: EventAnswer})
    def post(self, request: Request, season_id: int) -> Response:
        """Start a stage, from some places of the table of any kind of season."""
        return _start_stage(request, get_object_or_404(own_club(request).seasons, pk=season_id))


def _start_stage(request: Request, source: Event | Season) -> Response:
    wanted = body(request, NewStage)
    if wanted.get("options", {}).get("partners") == Partnering.DRAWN:
        wanted["partners"] = wanted["options"].pop("partners")  # as a new event spells it
    chosen = {name: wanted.pop(name) for name in Intake().as_dict() if name in wanted}
    wanted["season"] = _season_of_nights(source.club, wanted.get("season"))
    try:
        stage = start_stage(source, intake=Intake(**chosen), by=actor(request), **wanted)
    except (Invalid, InvalidSettings) as error:
        names: dict[str | None, str] = {"through": "to", "pairs": "players"}
        raise Invalid(str(error), names.get(error.field, error.field)) from None
    return Response(EventAnswer(stage).data, status=201)


def _season_of_nights(club: Club, pk: int | None) -> Season | None:
    season = seasons_of_nights(club).filter(pk=pk or 0).first()
    if pk and season is None:
        raise Invalid("That is not one of this club’s seasons of nights.", "season")
    return season


class NewKnockout(Serializer):
    name = serializers.CharField()
    through = serializers.IntegerField(min_value=1, help_text="How many from each group.")
    pairs = names_field(default=list, help_text="Best first, in place of those in the standings.")
    best_of = number_like(DrawOptions, "best_of", default=DrawOptions().best_of)
    double = serializers.BooleanField(default=False)
    date = serializers.DateField(required=False)
    season = id_field(required=False, help_text="A season of club nights, for it to count toward.")


class Knockouts(APIView):
    @extend_schema(request=NewKnockout, responses={201: EventAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Start a knockout, seeded from this event's standings."""
        event, wanted = own_event(request, event_id), body(request, NewKnockout)
        wanted["season"] = _season_of_nights(event.club, wanted.get("season"))
        knockout = start_knockout(event, by=actor(request), **wanted)
        return Response(EventAnswer(knockout).data, status=201)


class KeptSeeds(PutView):
    """Keep a knockout's seeds as they are, whatever becomes of its qualifying table."""

    find = own_event
    service = keep_seeds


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
    best_of = number_like(DrawOptions, "best_of", default=DrawOptions().best_of)


class PlayersCups(PostView):
    """A cup for pairs or singles, inside a league's season."""

    find = own_season
    serializer_class = NewPlayersCup
    service = start_players_cup
    answer_class = EventAnswer


class Cups(APIView):
    @extend_schema(request=NewCup, responses={201: EventAnswer})
    def post(self, request: Request, season_id: int) -> Response:
        season, wanted = own_season(request, season_id), body(request, NewCup)
        ids = set(wanted.pop("teams"))
        teams = list(season.teams.filter(pk__in=ids))
        if len(teams) < len(ids):
            raise Invalid("One of those teams is not in this season.", "teams")
        cup = start_cup(season, teams=teams, by=actor(request), **wanted)
        return Response(EventAnswer(cup).data, status=201)
