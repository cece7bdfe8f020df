"""Events, their entrants and their standings."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.api.access import actor, body, own_club, own_event, query, readable_event
from league.api.shapes import Shape, id_field, reason_field, settings_field, with_settings
from league.limits import MAX_ENTRANTS, MAX_ROUNDS, MAX_SCORE
from league.models import Club, Event, Format
from league.pairing.options import DrawOptions
from league.queries.clubs import rule_sets
from league.queries.entrants import entrants_by_id
from league.queries.revisions import stamp
from league.queries.standings import compute_standings, current_standings
from league.queries.tables import plain_rows
from league.services import entrants, events, own_cards, standings
from league.services.refusals import Invalid
from scoring import Rules
from scoring.standings import Credits


def _names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), max_length=MAX_ENTRANTS, **options)


class EventChanges(Shape):
    name = serializers.CharField()
    date = serializers.DateField(required=False)
    rounds = serializers.IntegerField(source="planned_rounds", min_value=1, max_value=MAX_ROUNDS)
    published = serializers.BooleanField(default=True)
    rank_by = serializers.ListField(child=serializers.CharField(), max_length=20, required=False)
    house_rules = settings_field(Rules, source="rules", required=False)
    credits = settings_field(Credits, required=False)
    options = settings_field(DrawOptions, required=False)


class NewEvent(EventChanges):
    format = serializers.ChoiceField(
        [f.value for f in Format if f != Format.LEAGUE], default=Format.ROTATION.value
    )
    rules = serializers.CharField(
        source="preset", default="progressive", help_text="A preset, or the club’s saved rules."
    )
    players = _names(source="names", required=False)


class EventAnswer(EventChanges):
    id = serializers.IntegerField()
    url = serializers.CharField(source="get_absolute_url")
    format = serializers.CharField()
    finished = serializers.BooleanField()
    revision = serializers.IntegerField()


def rules_called(club: Club, name: str) -> Rules:
    known = rule_sets(club)
    if name not in known:
        raise Invalid(
            f"There are no rules called “{name}”. Choose from {', '.join(known)}.", "rules"
        )
    return known[name].rules


class Events(APIView):
    @extend_schema(responses=EventAnswer(many=True), operation_id="events_list")
    def get(self, request: Request) -> Response:
        """The club's events, newest first."""
        return Response(EventAnswer(own_club(request).events.order_by("-pk"), many=True).data)

    @extend_schema(request=NewEvent, responses={201: EventAnswer})
    def post(self, request: Request) -> Response:
        club, wanted = own_club(request), body(request, NewEvent)
        start = Event(rules=rules_called(club, wanted.pop("preset")))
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
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(status=304, headers=headers)
        after = query(request, After)["after"]
        table = current_standings(event) if after is None else compute_standings(event, after)
        rows = plain_rows(table)
        return Response({"revision": event.revision, "standings": rows}, headers=headers)


class Arrivals(Shape):
    players = _names()


class EntrantChanges(Shape):
    ranked = serializers.BooleanField()
    stays_at = serializers.IntegerField(min_value=1, max_value=MAX_ENTRANTS, allow_null=True)
    handicap = serializers.IntegerField(min_value=0, max_value=99)


class EntrantAnswer(EntrantChanges):
    id = serializers.IntegerField()
    name = serializers.CharField()
    withdrawn = serializers.BooleanField()


class Entrants(APIView):
    @extend_schema(responses=EntrantAnswer(many=True))
    def get(self, request: Request, event_id: int) -> Response:
        listed = entrants_by_id(own_event(request, event_id)).values()
        return Response(EntrantAnswer(listed, many=True).data)

    @extend_schema(request=Arrivals, responses={201: EntrantAnswer(many=True)})
    def post(self, request: Request, event_id: int) -> Response:
        event, names = own_event(request, event_id), body(request, Arrivals)["players"]
        added = entrants.add_entrants(event, names, by=actor(request))
        return Response(EntrantAnswer(added, many=True).data, status=201)


class OneEntrant(APIView):
    @extend_schema(request=EntrantChanges, responses={204: None})
    def patch(self, request: Request, event_id: int, entrant_id: int) -> Response:
        entrant = get_object_or_404(own_event(request, event_id).entrants, pk=entrant_id)
        wanted = body(request, EntrantChanges, partial=True)
        entrants.update_entrant(entrant, by=actor(request), **wanted)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: int, entrant_id: int) -> Response:
        """Withdraw the entrant. Results so far stay."""
        entrant = get_object_or_404(own_event(request, event_id).entrants, pk=entrant_id)
        entrants.withdraw(entrant, by=actor(request))
        return Response(status=204)


class Card(Shape):
    rounds = serializers.ListField(
        child=serializers.RegexField(r"^([0-9]{1,3}|out)$", allow_null=True),
        max_length=MAX_ROUNDS,
        help_text="For each round: its points, “out” for a sit-out, or null if it was missed.",
    )
    loners = serializers.IntegerField(min_value=0, max_value=99, default=0)
    replaces = id_field(required=False, help_text="The card being corrected, from a 409’s `card`.")
    reason = reason_field()


class EntrantCard(APIView):
    @extend_schema(request=Card, responses={204: None})
    def put(self, request: Request, event_id: int, entrant_id: int) -> Response:
        """A player's own card, where the format is `own-cards`."""
        entrant = get_object_or_404(own_event(request, event_id).entrants, pk=entrant_id)
        card = body(request, Card)
        rounds = [
            int(entry) if entry and entry.isdigit() else entry for entry in card.pop("rounds")
        ]
        own_cards.enter_card(entrant, rounds, by=actor(request), **card)
        return Response(status=204)


class Penalty(Shape):
    points = serializers.IntegerField(min_value=-MAX_SCORE, max_value=MAX_SCORE)
    reason = reason_field()


class EntrantAdjustments(APIView):
    @extend_schema(request=Penalty, responses={204: None})
    def post(self, request: Request, event_id: int, entrant_id: int) -> Response:
        """Give points or, with a negative number, take them."""
        entrant = get_object_or_404(own_event(request, event_id).entrants, pk=entrant_id)
        standings.adjust(entrant, by=actor(request), **body(request, Penalty))
        return Response(status=204)


class PlayOffResult(Shape):
    winner = id_field()
    loser = id_field()


class PlayOffs(APIView):
    @extend_schema(request=PlayOffResult, responses={204: None})
    def post(self, request: Request, event_id: int) -> Response:
        """Part two entrants who are level."""
        known, sides = entrants_by_id(own_event(request, event_id)), body(request, PlayOffResult)
        for field, entrant_id in sides.items():
            if entrant_id not in known:
                raise Invalid("That entrant is not in this event.", field)
        standings.record_play_off(known[sides["winner"]], known[sides["loser"]], by=actor(request))
        return Response(status=204)


class ChangeAnswer(Shape):
    at = serializers.DateTimeField()
    by = serializers.CharField()
    summary = serializers.CharField()
    reason = serializers.CharField()
    game = serializers.IntegerField(source="game_id", allow_null=True)


class History(APIView):
    @extend_schema(responses=ChangeAnswer(many=True))
    def get(self, request: Request, event_id: int) -> Response:
        """Newest first."""
        return Response(ChangeAnswer(own_event(request, event_id).changes.all(), many=True).data)
