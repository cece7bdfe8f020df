"""The API for starting a casual game."""

from django.conf import settings
from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.http.api.access import body
from league.http.api.serializers import Serializer
from league.http.throttles import CasualGames, address_of
from league.play.casual import services as casual


class NewGame(Serializer):
    rules = serializers.CharField(default=casual.DEFAULT_RULES)
    names = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        max_length=len(casual.SEATS),
        default=list,
        help_text="Clockwise.",
    )


class GameLinks(Serializer):
    pad = serializers.CharField()
    watch = serializers.CharField()


class Play(APIView):
    permission_classes = []

    @extend_schema(request=NewGame, responses={201: GameLinks}, auth=[])
    def post(self, request: Request) -> Response:
        """A game for anyone, with no token. The answer has the paths of its pad and to watch it."""
        if not settings.CASUAL_GAMES:
            raise Http404
        wanted = body(request, NewGame)
        if not CasualGames().allows(address_of(request._request)):
            raise exceptions.Throttled(wait=600)
        table = casual.start_game(**wanted)
        watch = reverse("watch", args=[table.event.club.slug])
        return Response({"pad": reverse("pad", args=[table.key]), "watch": watch}, status=201)
