"""The API for games: their hands, totals, corrections and disputes."""

import json
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.errors import Invalid
from league.http.api.access import (
    actor,
    body,
    own_dispute,
    own_event,
    own_game,
    readable_game,
)
from league.http.api.serializers import Person, Serializer, id_field, number_or_word, reason_field
from league.http.api.views import PostView
from league.limits import MAX_SCORE
from league.models import Dispute, Game, GameResult
from league.play.games.queries.disputes import by_the_phone, open_disputes
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheet
from league.play.games.services import hands, pads, recordings, results
from scoring import Hand, Outcome
from scoring.facts import LoneBid
from scoring.rules import MAX_TRICKS
from scoring.table import by_side
from scoring.variants import variant_of


class HandFacts(Serializer):
    maker = id_field(required=False, allow_null=True, help_text="The player who called.")
    tricks = serializers.IntegerField(required=False, allow_null=True, help_text="The makers’.")
    bid = number_or_word(
        MAX_TRICKS, list(LoneBid), required=False, allow_null=True, help_text="In bid euchre."
    )
    alone = serializers.BooleanField(default=False, help_text="Whether the maker went alone.")
    also_alone = serializers.ListField(
        child=id_field(), max_length=2, default=list, help_text="Any other player who went alone."
    )
    outcome = serializers.ChoiceField(
        [outcome.value for outcome in Outcome], required=False, help_text="Needed without `tricks`."
    )
    offender = id_field(required=False, allow_null=True, help_text="The player who reneged.")
    side = serializers.IntegerField(required=False, help_text="With the outcome `points`.")
    points = serializers.IntegerField(required=False)


class Keyed(Serializer):
    key = serializers.CharField(max_length=10_000, trim_whitespace=False)
    number = serializers.IntegerField(min_value=1, max_value=2**31)


class NextHand(Keyed, HandFacts):
    pass


class Correction(HandFacts):
    reason = reason_field()


class Score(Serializer):
    score = serializers.ListField(child=serializers.IntegerField())
    finished = serializers.BooleanField()


class GameAnswer(Score):
    id = serializers.IntegerField()
    table = serializers.IntegerField()
    revision = serializers.IntegerField()
    sides = serializers.ListField(child=Person(many=True))
    hands = serializers.ListField(child=serializers.DictField())


def game_answer(sheet: GameSheet) -> dict[str, Any]:
    return {
        "id": sheet.game.pk,
        "table": sheet.game.table.number,
        "revision": sheet.game.revision,
        "sides": [
            [{"id": s.player, "name": s.name} for s in side] for side in by_side(sheet.seats)
        ],
        "score": sheet.state.score,
        "finished": sheet.finished,
        "hands": [line._asdict() for line in sheet.lines],
    }


def _hand(game: Game, facts: dict[str, Any]) -> Hand:
    """Return the hand that a body describes, with its players turned into seats."""
    seats = dict(game.seats.values_list("player", "position"))

    def seat(field: str, player: int) -> int:
        if player not in seats:
            raise Invalid("That player is not at this table.", field)
        return seats[player]

    maker, offender = (facts.get(f) and seat(f, facts[f]) for f in ("maker", "offender"))
    alone = [seat("also_alone", player) for player in facts["also_alone"]]
    if facts["alone"]:
        if maker is None:
            raise Invalid("Say who called.", "maker")
        alone.append(maker)
    tricks, bid, rules = facts.get("tricks"), facts.get("bid"), game.event.rules
    if facts.get("outcome") == Outcome.PENALTY:
        raise Invalid("A penalty needs a reason. Post it to the game’s penalties.", "outcome")
    if "outcome" in facts:
        outcome = Outcome(facts["outcome"])
    elif offender is not None:
        outcome = Outcome.RENEGE
    elif tricks is not None:
        outcome = variant_of(rules).outcome_of(rules, tricks, bid)
    else:
        raise Invalid("Give the makers’ tricks, or an outcome.", "tricks")
    return Hand(
        outcome, maker, tuple(alone), tricks, offender, facts.get("side"), facts.get("points"), bid
    )


def _score_response(answer: hands.Answer, created: int) -> Response:
    figures = {"score": answer.score, "finished": answer.finished}
    return Response(figures, status=200 if answer.repeated else created)


def _updated_game_response(game: Game) -> Response:
    game.refresh_from_db(fields=["revision"])
    return Response(game_answer(game_sheet(game)))


class OneGame(APIView):
    @extend_schema(responses=GameAnswer)
    def get(self, request: Request, game_id: int) -> Response:
        return Response(game_answer(game_sheet(readable_game(request, game_id))))


class Hands(APIView):
    @extend_schema(request=NextHand, responses={200: Score, 201: Score})
    def post(self, request: Request, game_id: int) -> Response:
        """Add the next hand. A repeated key adds nothing, and gets its first answer with 200."""
        game, facts = own_game(request, game_id), body(request, NextHand)
        hand = _hand(game, facts)
        answer = hands.record_hand(
            game, hand, number=facts["number"], key=facts["key"], by=actor(request)
        )
        return _score_response(answer, 201)


class Undo(APIView):
    @extend_schema(request=Keyed, responses=Score)
    def post(self, request: Request, game_id: int) -> Response:
        """Take back hand `number`, if it is still the last."""
        game = own_game(request, game_id)
        return _score_response(
            hands.undo_hand(game, by=actor(request), **body(request, Keyed)), 200
        )


class OneHand(APIView):
    @extend_schema(request=Correction, responses=GameAnswer)
    def put(self, request: Request, game_id: int, number: int) -> Response:
        """Correct a hand. The old one stays in the history."""
        game, facts = own_game(request, game_id), body(request, Correction)
        results.correct_hand(
            game, number, _hand(game, facts), was=None, by=actor(request), reason=facts["reason"]
        )
        return _updated_game_response(game)


class Result(Serializer):
    kind = serializers.ChoiceField([*GameResult.Kind.values, "none"], default="totals")
    score = serializers.ListField(
        child=serializers.IntegerField(min_value=-MAX_SCORE, max_value=MAX_SCORE),
        max_length=3,
        default=list,
    )
    loners = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=6,
        default=None,
        help_text="By seat, clockwise. Left out, those that are recorded stay.",
    )
    winner = serializers.IntegerField(
        default=None, help_text="The side that wins a forfeit, or a level game’s deciding hand."
    )
    accept_odd = serializers.BooleanField(default=False)
    reason = reason_field()
    revision = serializers.IntegerField(
        source="seen", default=None, help_text="The game’s, as last read. Needed once it is over."
    )


class GameResultView(APIView):
    @extend_schema(request=Result, responses=GameAnswer)
    def put(self, request: Request, game_id: int) -> Response:
        """Settle the game by its totals, on time, by forfeit or as void. `none` clears that."""
        game, wanted = own_game(request, game_id), body(request, Result)
        common = {"seen": wanted["seen"], "reason": wanted["reason"], "by": actor(request)}
        if wanted["kind"] == GameResult.Kind.TOTALS:
            totals = {name: wanted[name] for name in ("score", "loners", "accept_odd", "winner")}
            results.enter_totals(game, **totals, **common)
        elif wanted["kind"] == "none":
            results.clear_result(game, **common)
        else:
            results.end_game(game, wanted["kind"], winner=wanted["winner"], **common)
        return _updated_game_response(game)


class SidePenalty(Serializer):
    side = serializers.IntegerField()
    points = serializers.IntegerField(help_text="Negative to take them away.")
    reason = reason_field()


class Penalties(APIView):
    @extend_schema(request=SidePenalty, responses=GameAnswer)
    def post(self, request: Request, game_id: int) -> Response:
        game = own_game(request, game_id)
        results.penalise(game, by=actor(request), **body(request, SidePenalty))
        return _updated_game_response(game)


class Recording(Serializer):
    egn = serializers.JSONField(help_text="A game in Euchre Game Notation.")
    first_seat = serializers.IntegerField(
        min_value=0, max_value=3, default=None, help_text="Needed if its names are not the table’s."
    )
    revision = serializers.IntegerField(source="seen", default=None)


class GameRecording(APIView):
    @extend_schema(request=Recording, responses=GameAnswer)
    def put(self, request: Request, game_id: int) -> Response:
        """Take a recorded game's deals as this game's hands."""
        game, wanted = own_game(request, game_id), body(request, Recording)
        data = json.dumps(wanted.pop("egn")).encode()
        recordings.upload_recording(game, data, by=actor(request), **wanted)
        return _updated_game_response(game)


class DisputeAnswer(Serializer):
    id = serializers.IntegerField()
    game = serializers.IntegerField(source="game_id")
    cause = serializers.CharField(source="__str__")
    writes = serializers.JSONField()
    scores = serializers.SerializerMethodField(help_text="As it stands, and by the phone.")

    def get_scores(self, dispute: Dispute) -> list[list[int]]:
        sheet = game_sheet(dispute.game)
        return [list(each.state.score) for each in (sheet, by_the_phone(sheet, dispute))]


class Disputes(APIView):
    @extend_schema(responses=DisputeAnswer(many=True))
    def get(self, request: Request, event_id: int) -> Response:
        """Pads' queues that clashed with what stands."""
        return Response(DisputeAnswer(open_disputes(own_event(request, event_id)), many=True).data)


class Ruling(Serializer):
    accept = serializers.BooleanField(help_text="Whether the phone’s hands replace what stands.")


class DisputeRuling(PostView):
    """Settle a clash between a pad's queue and what stands."""

    find = own_dispute
    serializer_class = Ruling
    service = pads.settle_dispute
