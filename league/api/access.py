"""Who is asking, and what they may fetch. Another club's rows do not exist for them."""

from typing import Any, TypeVar

from django.db.models import Q
from django.shortcuts import get_object_or_404
from rest_framework import exceptions, serializers
from rest_framework.request import Request

from league.models import ApiToken, Club, Event, Game

S = TypeVar("S", bound=serializers.Serializer[Any])


def own_club(request: Request) -> Club:
    if not isinstance(request.auth, ApiToken):
        raise exceptions.NotAuthenticated
    return request.auth.club


def actor(request: Request) -> str:
    return str(request.auth)


def own_event(request: Request, event_id: int) -> Event:
    return get_object_or_404(own_club(request).events, pk=event_id)


def readable(request: Request, path: str = "") -> Q:
    """What is published, and the token's own. `path` leads to the event or the season."""
    allowed = Q(**{f"{path}published": True})
    return allowed | Q(**{f"{path}club": own_club(request)}) if request.auth else allowed


def readable_event(request: Request, event_id: int) -> Event:
    return get_object_or_404(Event.objects.select_related("club"), readable(request), pk=event_id)


def own_game(request: Request, game_id: int) -> Game:
    return _game(game_id, Q(round__event__club=own_club(request)))


def readable_game(request: Request, game_id: int) -> Game:
    return _game(game_id, readable(request, "round__event__"))


def body(request: Request, shape: type[S], **options: Any) -> dict[str, Any]:
    serializer = shape(data=request.data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _game(game_id: int, allowed: Q) -> Game:
    games = Game.objects.select_related("round__event", "table")
    return get_object_or_404(games, allowed, pk=game_id, round__released=True)
