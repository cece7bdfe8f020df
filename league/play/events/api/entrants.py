"""The API for an event's entrants and their own score cards."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.errors import Invalid
from league.core.services.transactions import lock_and_refresh
from league.http.api.access import actor, body, entrants_in, own_entrant, own_event
from league.http.api.serializers import (
    Serializer,
    id_field,
    names_field,
    reason_field,
    settings_field,
)
from league.http.api.views import PostView
from league.limits import MAX_ENTRANTS, MAX_ROUNDS
from league.models import Entrant, Event, OwnCard, Player
from league.play.events.queries.entrants import entrants_by_id
from league.play.events.queries.labels import labels_of
from league.play.events.services import entrants
from league.play.games.services import own_cards
from league.play.games.services.results import MAX_LONERS
from scoring.standings.fines import Marks


class Arrivals(Serializer):
    players = names_field(source="names")
    ranked = serializers.BooleanField(default=True, help_text="False enters them as spares.")


class EntrantChanges(Serializer):
    pair = serializers.CharField(write_only=True, help_text="New names, like “Ann & Bob”.")
    card = serializers.IntegerField(
        min_value=1, max_value=MAX_ENTRANTS, help_text="Its tally card’s number, from 1."
    )
    ranked = serializers.BooleanField()
    stays_at = serializers.IntegerField(min_value=1, max_value=MAX_ENTRANTS, allow_null=True)
    handicap = serializers.IntegerField(min_value=0, max_value=entrants.MAX_HANDICAP)
    stands_in_for = id_field(
        source="stands_in_for_id",
        allow_null=True,
        help_text="For a substitute: the player who has their points in the season’s standings.",
    )
    marks = settings_field(Marks, allow_null=True, help_text="Counts for fines that no hand has.")


class EntrantAnswer(EntrantChanges):
    labels = serializers.SerializerMethodField()
    id = serializers.IntegerField()
    name = serializers.CharField()
    group = serializers.CharField()
    seeding = serializers.IntegerField(allow_null=True)
    withdrawn = serializers.BooleanField()

    def get_labels(self, entrant: Entrant) -> list[str]:
        """Its categories in the event's prizes, and the draws that it won."""
        return sorted(labels_of(entrant.event, [entrant])[entrant.pk])


class Entrants(APIView):
    @extend_schema(responses=EntrantAnswer(many=True))
    def get(self, request: Request, event_id: int) -> Response:
        listed = entrants_by_id(own_event(request, event_id)).values()
        return Response(EntrantAnswer(listed, many=True).data)

    @extend_schema(request=Arrivals, responses={201: EntrantAnswer(many=True)})
    def post(self, request: Request, event_id: int) -> Response:
        event = own_event(request, event_id)
        added = entrants.add_entrants(event, by=actor(request), **body(request, Arrivals))
        return Response(EntrantAnswer(added, many=True).data, status=201)


class OneEntrant(APIView):
    @extend_schema(request=EntrantChanges, responses={204: None})
    def patch(self, request: Request, event_id: int, entrant_id: int) -> Response:
        entrant = own_entrant(request, event_id, entrant_id)
        wanted = body(request, EntrantChanges, partial=True)
        if wanted.get("marks") is not None:
            wanted["marks"] = (entrant.marks or Marks()).updated(wanted["marks"])
        if "stands_in_for_id" in wanted:
            wanted["stands_in_for"] = _own_player(entrant.event, wanted.pop("stands_in_for_id"))
        with lock_and_refresh(entrant.event):
            if "pair" in wanted:
                entrants.change_pair(entrant, wanted.pop("pair"), by=actor(request))
            if "card" in wanted:
                entrants.give_card(entrant, wanted.pop("card"), by=actor(request))
            entrants.update_entrant(entrant, by=actor(request), **wanted)
        return Response(status=204)


def _own_player(event: Event, pk: int | None) -> Player | None:
    player = event.club.players.filter(pk=pk or 0).first()
    if pk is not None and player is None:
        raise Invalid("That is not one of this club’s players.", "stands_in_for")
    return player


class Departure(Serializer):
    game = serializers.ChoiceField(
        entrants.Leaving.values,
        default=entrants.Leaving.AFTER_IT.value,
        help_text="What becomes of a game in play.",
    )
    substitute = serializers.CharField(default="")
    spare = serializers.BooleanField(default=False)


class Departures(PostView):
    """Withdraw the entrant. Results so far stay."""

    find = own_entrant
    serializer_class = Departure
    service = entrants.withdraw


class Card(Serializer):
    rounds = serializers.ListField(
        child=serializers.RegexField(r"^(-?[0-9]{1,3}|out)$", allow_null=True),
        max_length=MAX_ROUNDS,
        required=False,
        help_text="For each round: its points, “out” for a sit-out, or null if it was missed.",
    )
    total = serializers.IntegerField(
        required=False, help_text="The whole night’s points, in place of `rounds`."
    )
    sat_out = serializers.IntegerField(
        required=False, help_text="With `total`: the rounds sat out, which the total leaves out."
    )
    loners = serializers.IntegerField(min_value=0, max_value=MAX_LONERS, default=0)
    replaces = id_field(required=False, help_text="The card being corrected, from a 409’s `card`.")
    reason = reason_field()


class EntrantCard(APIView):
    @extend_schema(request=Card, responses={204: None})
    def put(self, request: Request, event_id: int, entrant_id: int) -> Response:
        """A player's own card: its `total` alone, or its `rounds`.

        Where there is a draw, the card counts in place of that player's games.
        """
        entrant = own_entrant(request, event_id, entrant_id)
        card = body(request, Card)
        if ("rounds" in card) == ("total" in card):
            raise Invalid("Give either the card’s “total” or its “rounds”.", "total")
        if "total" in card:
            own_cards.enter_total(entrant, by=actor(request), **card)
        elif "sat_out" in card:
            raise Invalid("With “rounds”, write “out” for each round sat out.", "sat_out")
        else:
            rounds = [int(each) if each and each != "out" else each for each in card.pop("rounds")]
            own_cards.enter_card(entrant, rounds, by=actor(request), **card)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: int, entrant_id: int) -> Response:
        own_cards.remove_card(
            _get_card_or_404(own_event(request, event_id), entrant_id), by=actor(request)
        )
        return Response(status=204)


class CardMove(Serializer):
    entrant = id_field(help_text="Whose card it really is.")


class EntrantCardMove(APIView):
    @extend_schema(request=CardMove, responses={204: None})
    def post(self, request: Request, event_id: int, entrant_id: int) -> Response:
        """Move a card that was entered under the wrong name."""
        event = own_event(request, event_id)
        (to,) = entrants_in(event, body(request, CardMove)).values()
        own_cards.move_card(_get_card_or_404(event, entrant_id), to, by=actor(request))
        return Response(status=204)


def _get_card_or_404(event: Event, entrant_id: int) -> OwnCard:
    return get_object_or_404(OwnCard.objects.live(), entrant__event=event, entrant=entrant_id)
