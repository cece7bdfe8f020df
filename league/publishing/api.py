"""The API for what a club publishes as a whole."""

from django.db.models import Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.clubs.services.clubs import today
from league.core.queries.visibility import open_club
from league.http.api.access import own_club
from league.http.api.serializers import Serializer
from league.models import Club
from league.publishing.queries.honours import roll_of_honour


class HonourAnswer(Serializer):
    date = serializers.DateField(help_text="Of its last night.")
    title = serializers.CharField(help_text="The name of the season, the division or the cup.")
    season = serializers.CharField(help_text="What a division or a cup was part of, or empty.")
    url = serializers.CharField()
    winners = serializers.ListField(child=serializers.CharField())


class RollOfHonour(APIView):
    @extend_schema(responses=HonourAnswer(many=True))
    def get(self, request: Request, club: str) -> Response:
        """The winners of each published season and cup, the latest first.

        `club` is the part of the club's public address that follows /c/.
        """
        readable = open_club() | Q(pk=own_club(request).pk) if request.auth else open_club()
        found = get_object_or_404(Club, readable, slug=club)
        return Response(HonourAnswer(roll_of_honour(found, today(found)), many=True).data)
