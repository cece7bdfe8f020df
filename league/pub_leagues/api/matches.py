"""League matches: their results, their dates and their cards."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.errors import Invalid
from league.core.services.transactions import lock_and_refresh
from league.http.api.access import actor, body, own_match, readable_match
from league.http.api.serializers import Person, Serializer, reason_field
from league.http.api.views import DeleteView
from league.limits import MAX_NOTE_LENGTH, MAX_SQUAD
from league.models import Match, MatchResult
from league.play.games.queries.match_sheet import MatchSheet, State
from league.play.games.queries.matches import match_sheet
from league.pub_leagues.services import card_photos, match_cards, matches
from league.readers.images import MAX_PHOTO_BYTES
from scoring.league_rules import MAX_GAMES, MAX_PAIRS
from scoring.match import halved


class GamesField(serializers.FloatField):
    """Games won, which may end in a half."""

    def to_internal_value(self, data: Any) -> float:
        halves = 2 * super().to_internal_value(data)
        if not (halves.is_integer() and abs(halves) < 2**32):
            raise serializers.ValidationError("Give a whole number, or one that ends in .5.")
        return halved(int(halves))

    def to_representation(self, value: float) -> Any:
        return value


class MatchAnswer(Serializer):
    id = serializers.IntegerField(source="match.pk")
    event = serializers.IntegerField(source="event.pk")
    round = serializers.IntegerField(source="match.round.number")
    listed_date = serializers.DateField(source="match.round.date", allow_null=True)
    date = serializers.DateField(allow_null=True)
    home = Person(source="match.home")
    away = Person(source="match.away")
    state = serializers.ChoiceField(State.values)
    score = serializers.ListField(child=GamesField())
    pub = serializers.CharField(source="match.pub", allow_null=True)
    late_card = serializers.BooleanField(source="match.late_card")
    revision = serializers.IntegerField(source="match.revision")
    games = serializers.SerializerMethodField(help_text="Their ids, in playing order.")

    def get_games(self, sheet: MatchSheet) -> list[int]:
        return [game.game.pk for game in sheet.games]


def _match_response(match: Match) -> Response:
    return Response(MatchAnswer(match_sheet(match)).data)


def _side(**options: Any) -> serializers.IntegerField:
    about = "0 is the home team, and 1 the visitors."
    return serializers.IntegerField(min_value=0, max_value=1, help_text=about, **options)


def _figures() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=2, default=list)


class MatchChanges(Serializer):
    late_card = serializers.BooleanField()
    pub = serializers.CharField(allow_blank=True, help_text="A neutral one, for a cup’s tie.")


class OneMatch(APIView):
    @extend_schema(request=MatchChanges, responses=MatchAnswer)
    def patch(self, request: Request, match_id: int) -> Response:
        match, wanted = own_match(request, match_id), body(request, MatchChanges, partial=True)
        with lock_and_refresh(match):
            if "late_card" in wanted:
                matches.set_late(match, wanted["late_card"], by=actor(request))
            if "pub" in wanted:
                matches.set_pub(match, wanted["pub"], by=actor(request))
        return _match_response(match)

    @extend_schema(responses=MatchAnswer)
    def get(self, request: Request, match_id: int) -> Response:
        return _match_response(readable_match(request, match_id))


class MatchRuling(Serializer):
    kind = serializers.ChoiceField([*MatchResult.Kind.values, "none"], default="score")
    games = serializers.ListField(child=GamesField(), max_length=2, default=list)
    points = _figures()
    winner = _side(default=None)
    reason = reason_field()
    revision = serializers.IntegerField(
        source="seen", default=None, help_text="The match’s, as last read. Needed to correct it."
    )


class MatchResultView(APIView):
    @extend_schema(request=MatchRuling, responses=MatchAnswer)
    def put(self, request: Request, match_id: int) -> Response:
        """The secretary's word, which stands above any card. `none` clears it, and the cards."""
        match, wanted = own_match(request, match_id), body(request, MatchRuling)
        common = {"seen": wanted["seen"], "reason": wanted["reason"], "by": actor(request)}
        if wanted["kind"] == MatchResult.Kind.SCORE:
            matches.enter_score(match, wanted["games"], points=wanted["points"], **common)
        elif wanted["kind"] == MatchResult.Kind.DOUBLE_FORFEIT:
            matches.award_match(match, None, **common)
        elif wanted["kind"] == "none":
            matches.reopen_match(match, **common)
        elif wanted["winner"] is None:
            raise Invalid("Say which team has the walkover.", "winner")
        else:
            matches.award_match(match, wanted["winner"], **common)
        return _match_response(match)


class NewDate(Serializer):
    date = serializers.DateField(source="to", allow_null=True, help_text="Null postpones it.")
    reason = reason_field()


class MatchDate(APIView):
    @extend_schema(request=NewDate, responses=MatchAnswer)
    def put(self, request: Request, match_id: int) -> Response:
        match = own_match(request, match_id)
        matches.reschedule(match, by=actor(request), **body(request, NewDate))
        return _match_response(match)


class LineUp(Serializer):
    names = serializers.ListField(
        child=serializers.ListField(
            child=serializers.CharField(allow_blank=True), max_length=2 * MAX_PAIRS
        ),
        max_length=2,
        help_text="The home team’s players, pair by pair, then the visitors’.",
    )


class Lots(Serializer):
    team = _side()
    here = serializers.ListField(child=serializers.CharField(), max_length=MAX_SQUAD)


class MatchLineUp(APIView):
    @extend_schema(request=Lots, responses=MatchAnswer)
    def post(self, request: Request, match_id: int) -> Response:
        """Draw one team's pairs by lot, from those who are here."""
        match = own_match(request, match_id)
        match_cards.draw_line_up(match, side=None, by=actor(request), **body(request, Lots))
        return _match_response(match)

    @extend_schema(request=LineUp, responses=MatchAnswer)
    def put(self, request: Request, match_id: int) -> Response:
        """Name the players. The match's games can then take hands."""
        match = own_match(request, match_id)
        match_cards.set_line_up(match, side=None, by=actor(request), **body(request, LineUp))
        return _match_response(match)


class LineUpNoted(DeleteView):
    """Take the line-up's flags off the list of things to do."""

    find = own_match
    service = matches.note_line_up


class MatchScores(Serializer):
    side = _side(default=None)
    scores = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField(allow_null=True), max_length=3),
        max_length=MAX_GAMES,
        help_text=(
            "Each game, in playing order. Null marks a pair that forfeited. In a level game, a "
            "third number is the side that won the deciding hand: 0 at home, or 1."
        ),
    )


class MatchCards(APIView):
    @extend_schema(request=MatchScores, responses=MatchAnswer)
    def post(self, request: Request, match_id: int) -> Response:
        """A captain's card or, with no `side`, the secretary's. Two that agree settle the match."""
        match = own_match(request, match_id)
        match_cards.send_card(match, by=actor(request), **body(request, MatchScores))
        return _match_response(match)


class Objection(Serializer):
    side = _side()
    objection = serializers.CharField(max_length=MAX_NOTE_LENGTH)


class MatchDisputes(APIView):
    @extend_schema(request=Objection, responses=MatchAnswer)
    def post(self, request: Request, match_id: int) -> Response:
        match = own_match(request, match_id)
        match_cards.dispute_match(match, by=actor(request), **body(request, Objection))
        return _match_response(match)


class Photo(Serializer):
    photo = serializers.FileField(help_text="A JPEG, PNG or WebP, in a multipart request.")


class MatchPhoto(APIView):
    """The signed card, from the home side (0) or the visitors (1). Only a token can see it."""

    parser_classes = [MultiPartParser]

    @extend_schema(responses={(200, "image/jpeg"): bytes})
    def get(self, request: Request, match_id: int, side: int) -> HttpResponse:
        photo = get_object_or_404(own_match(request, match_id).photos, side=side)
        return HttpResponse(bytes(photo.jpeg), content_type="image/jpeg")

    @extend_schema(request=Photo, responses={204: None})
    def post(self, request: Request, match_id: int, side: int) -> Response:
        match, file = own_match(request, match_id), body(request, Photo)["photo"]
        card_photos.attach(match, side, file.read(MAX_PHOTO_BYTES + 1), by=actor(request))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, match_id: int, side: int) -> Response:
        card_photos.remove(own_match(request, match_id), side, by=actor(request))
        return Response(status=204)
