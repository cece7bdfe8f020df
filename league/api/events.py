"""Events and their standings."""

from django.utils.cache import get_conditional_response
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.api.access import actor, body, own_club, own_event, query, readable_event
from league.api.history import ChangeAnswer as ChangeAnswer
from league.api.history import History as History
from league.api.shapes import (
    Shape,
    names_field,
    settings_field,
    with_settings,
)
from league.limits import MAX_ROUNDS
from league.models import Event
from league.pairing.formats import KINDS, ROTATION
from league.pairing.options import DrawOptions
from league.queries.revisions import stamp
from league.queries.standings import compute_standings, current_standings
from league.queries.tables import plain_rows
from league.queries.warnings import warnings_for
from league.services import events
from league.services.clubs import rules_called
from scoring import Rules
from scoring.standings import Credits


class EventChanges(Shape):
    name = serializers.CharField()
    date = serializers.DateField(required=False)
    rounds = serializers.IntegerField(
        source="planned_rounds",
        min_value=1,
        max_value=MAX_ROUNDS,
        allow_null=True,
        default=None,
        help_text="Null for as many as the format needs.",
    )
    published = serializers.BooleanField(default=True)
    rank_by = serializers.ListField(child=serializers.CharField(), max_length=20, required=False)
    house_rules = settings_field(Rules, source="rules", required=False)
    credits = settings_field(Credits, required=False)
    options = settings_field(DrawOptions, required=False)


class NewEvent(EventChanges):
    format = serializers.ChoiceField(
        [kind.key for kind in KINDS.values() if not kind.is_division], default=ROTATION.key
    )
    rules = serializers.CharField(
        source="preset", default="progressive", help_text="A preset, or the club’s saved rules."
    )
    players = names_field(source="names", required=False)


class EventAnswer(EventChanges):
    id = serializers.IntegerField()
    url = serializers.CharField(source="get_absolute_url")
    format = serializers.CharField()
    fairness = serializers.CharField()
    finished = serializers.BooleanField()
    revision = serializers.IntegerField()


class Events(APIView):
    @extend_schema(responses=EventAnswer(many=True), operation_id="events_list")
    def get(self, request: Request) -> Response:
        """The club's events, newest first."""
        return Response(EventAnswer(own_club(request).events.order_by("-pk"), many=True).data)

    @extend_schema(request=NewEvent, responses={201: EventAnswer})
    def post(self, request: Request) -> Response:
        club, wanted = own_club(request), body(request, NewEvent)
        rules = rules_called(club, wanted.pop("preset"))
        start = Event(rules=rules, credits=KINDS[wanted["format"]].credits)
        wanted = {"rules": start.rules} | with_settings(start, wanted)
        event = events.create_event(club, by=actor(request), **wanted)
        return Response(EventAnswer(event).data, status=201)


class OneEvent(APIView):
    @extend_schema(responses=EventAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        return Response(EventAnswer(readable_event(request, event_id)).data)

    @extend_schema(request=EventChanges, responses=EventAnswer)
    def patch(self, request: Request, event_id: int) -> Response:
        event = own_event(request, event_id)
        wanted = with_settings(event, body(request, EventChanges, partial=True))
        events.update_event(event, by=actor(request), **wanted)
        return self.get(request, event_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: int) -> Response:
        events.delete_event(own_event(request, event_id), by=actor(request))
        return Response(status=204)


class Finish(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, event_id: int) -> Response:
        """Make the standings final."""
        events.finish_event(own_event(request, event_id), by=actor(request))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: int) -> Response:
        """Reopen the event."""
        events.reopen_event(own_event(request, event_id), by=actor(request))
        return Response(status=204)


class StandingsAnswer(Shape):
    revision = serializers.IntegerField()
    standings = serializers.ListField(child=serializers.DictField())
    warnings = serializers.ListField(child=serializers.CharField())


class After(Shape):
    after = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS, default=None, help_text="As they stood after this round."
    )


class Standings(APIView):
    @extend_schema(parameters=[After], responses={200: StandingsAnswer, 304: None})
    def get(self, request: Request, event_id: int) -> Response:
        """Send the ETag back in If-None-Match, to get 304 until something changes."""
        event = readable_event(request, event_id)
        headers = {"ETag": f'"{stamp(event)}"', "Cache-Control": "private, no-cache"}
        if get_conditional_response(request, headers["ETag"]):
            return Response(status=304, headers=headers)
        after = query(request, After)["after"]
        table = current_standings(event) if after is None else compute_standings(event, after)
        answer = {"standings": plain_rows(table), "warnings": warnings_for(event)}
        return Response({"revision": event.revision, **answer}, headers=headers)
