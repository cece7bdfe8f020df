"""Seasons of club nights, and prizes."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.api.access import actor, body, own_club, own_event, readable_event, readable_season
from league.api.shapes import Shape, id_field, settings_field
from league.limits import MAX_ENTRANTS
from league.models import Season
from league.queries.night_seasons import table_of_nights
from league.queries.prizes import SOURCES, SUMS, prizes_of
from league.queries.tables import plain_rows
from league.services import nights, prizes, seasons
from league.services.writing import editing
from scoring.standings.named_prizes import MAX_NAMED_PRIZES, NamedPrize
from scoring.standings.prizes import PrizeRules
from scoring.standings.season import SeasonRules


class NightsSeason(Shape):
    name = serializers.CharField()
    rules = settings_field(SeasonRules, default=dict)
    nights = serializers.ListField(child=id_field(), max_length=1000, required=False)
    published = serializers.BooleanField(default=True)


class NightsSeasonAnswer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    url = serializers.CharField(source="get_absolute_url")
    rules = settings_field(SeasonRules, source="nights")
    standings = serializers.SerializerMethodField()

    def get_standings(self, season: Season) -> list[dict[str, Any]]:
        return plain_rows(table_of_nights(season))


def _save(request: Request, season: Season | None) -> Season:
    club, wanted = own_club(request), body(request, NightsSeason)
    wanted["rules"] = SeasonRules().updated(wanted["rules"])
    wanted.setdefault("nights", list(season.events.values_list("pk", flat=True)) if season else [])
    return nights.save_season(club, season, by=actor(request), **wanted)


def _own(request: Request, season_id: int) -> Season:
    return get_object_or_404(own_club(request).seasons, nights__isnull=False, pk=season_id)


class NightsSeasons(APIView):
    @extend_schema(responses=NightsSeasonAnswer(many=True), operation_id="night_seasons_list")
    def get(self, request: Request) -> Response:
        listed = own_club(request).seasons.filter(nights__isnull=False)
        return Response(NightsSeasonAnswer(listed, many=True).data)

    @extend_schema(request=NightsSeason, responses={201: NightsSeasonAnswer})
    def post(self, request: Request) -> Response:
        return Response(NightsSeasonAnswer(_save(request, None)).data, status=201)


class OneNightsSeason(APIView):
    @extend_schema(responses=NightsSeasonAnswer)
    def get(self, request: Request, season_id: int) -> Response:
        return Response(
            NightsSeasonAnswer(readable_season(request, season_id, of_nights=True)).data
        )

    @extend_schema(request=NightsSeason, responses=NightsSeasonAnswer)
    def put(self, request: Request, season_id: int) -> Response:
        return Response(NightsSeasonAnswer(_save(request, _own(request, season_id))).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, season_id: int) -> Response:
        """Its nights stay."""
        seasons.delete_season(_own(request, season_id), by=actor(request))
        return Response(status=204)


class Takings(Shape):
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


class PrizesAnswer(Shape):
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
        paid = wanted.get("paid", [entrant.pk for entrant in event.entrants.filter(paid=True)])
        with editing(event):
            if "named" in wanted:
                named = [NamedPrize().updated(prize) for prize in wanted["named"]]
                prizes.name_prizes(event, named, by=actor(request))
            prizes.set_prizes(event, rules, paid=paid, labels=wanted["labels"], by=actor(request))
        return self.get(request, event_id)
