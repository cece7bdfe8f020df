"""The API for a night's fees and prizes."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.services.transactions import lock_and_refresh
from league.http.api.access import actor, body, own_club, own_event, readable_event
from league.http.api.serializers import Serializer, id_field, settings_field
from league.limits import MAX_ENTRANTS
from league.money import services as prizes
from league.money.queries.prizes import SOURCES, SUMS, prizes_of
from league.play.checkin.queries.fees import paid_entrants
from scoring.standings.named_prizes import MAX_NAMED_PRIZES, NamedPrize
from scoring.standings.prizes import PrizeRules


class Takings(Serializer):
    rules = settings_field(PrizeRules, allow_null=True, help_text="Amounts are in hundredths.")
    paid = serializers.ListField(
        child=id_field(),
        max_length=MAX_ENTRANTS,
        required=False,
        help_text="Left out, it stays as it is.",
    )
    named = serializers.ListField(
        child=settings_field(NamedPrize),
        max_length=MAX_NAMED_PRIZES,
        required=False,
        help_text="The organiser’s own prizes, in order. Left out, they stay.",
    )
    labels = serializers.DictField(
        child=serializers.ListField(child=id_field(), max_length=MAX_ENTRANTS),
        default=dict,
        help_text="All the entrants who are in a category, or who drew a prize, by its name.",
    )


class PrizesAnswer(Serializer):
    pot = serializers.CharField()
    prizes = serializers.ListField(
        child=serializers.DictField(), help_text="Each has an `amount` for each of its `winners`."
    )
    takings = serializers.IntegerField(help_text="The prizes, `kept` and `left_over` add up to it.")
    kept = serializers.IntegerField()
    left_over = serializers.IntegerField()
    fees = serializers.IntegerField(help_text="With `fines` and `stakes`, it makes the takings.")
    fines = serializers.IntegerField()
    stakes = serializers.IntegerField()
    accounts = serializers.ListField(
        child=serializers.DictField(), required=False, help_text="For the club’s own token."
    )


class Prizes(APIView):
    @extend_schema(responses=PrizesAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """The prize list as it stands, in hundredths. The club's token also sees who is unpaid."""
        event = readable_event(request, event_id)
        own = request.auth is not None and own_club(request) == event.club
        nothing = {"pot": "", "prizes": [], **dict.fromkeys((*SUMS, *SOURCES), 0)}
        return Response(prizes_of(event, private=own) or nothing)

    @extend_schema(request=Takings, responses=PrizesAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        event, wanted = own_event(request, event_id), body(request, Takings)
        rules = None if wanted["rules"] is None else PrizeRules().updated(wanted["rules"])
        paid = wanted.get("paid", paid_entrants(event))
        with lock_and_refresh(event):
            if "named" in wanted:
                named = [NamedPrize().updated(prize) for prize in wanted["named"]]
                prizes.name_prizes(event, named, by=actor(request))
            prizes.set_prizes(event, rules, paid=paid, labels=wanted["labels"], by=actor(request))
        return self.get(request, event_id)
