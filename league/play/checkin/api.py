"""The API for signing up, which needs no token, and for check-in, which does."""

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.core.services.transactions import lock_and_refresh
from league.http.api.access import actor, body, own_event, readable_event
from league.http.api.serializers import Serializer
from league.http.throttles import LinkWrites, PlacesAskedFor, address_of
from league.models import SignUp
from league.models.names import with_names
from league.money.queries.prizes import fees_paid
from league.play.checkin.queries.door import head_count
from league.play.checkin.services import door, sign_ups
from league.play.events.services.entrants import MAX_PAIR_LENGTH

State = SignUp.State


class WalkIn(Serializer):
    name = serializers.CharField(
        max_length=MAX_PAIR_LENGTH, help_text="A name, or a pair like “Ann & Bob”."
    )


class NewSignUp(WalkIn):
    contact = serializers.CharField(allow_blank=True, allow_null=True, required=False)

    def validate_contact(self, contact: str | None) -> str:
        return contact or ""


class Place(NewSignUp):
    state = serializers.ChoiceField(State.values)
    key = serializers.CharField(help_text="It changes or cancels this sign-up. Keep it private.")
    url = serializers.CharField(help_text="The path of its private page.")


class Listed(NewSignUp):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(State.values)
    paid = serializers.ChoiceField(SignUp.Paid.values, allow_blank=True)
    entrant = serializers.IntegerField(allow_null=True)


def _serialize_own(row: SignUp) -> dict[str, str]:
    return {
        "name": with_names(row.name, public=True),
        "contact": row.contact,
        "state": row.state,
        "key": row.key,
        "url": reverse("own-sign-up", args=[row.key]),
    }


def _serialize_listed(rows: list[SignUp]) -> list[dict[str, object]]:
    return [
        {
            "id": row.pk,
            "name": name,
            "entrant": row.entrant_id,
            "state": row.state,
            "contact": row.contact,
            "paid": row.paid,
        }
        for row, name in zip(rows, with_names([row.name for row in rows]), strict=True)
    ]


class SignUps(APIView):
    permission_classes = []

    @extend_schema(responses=Listed(many=True))
    def get(self, request: Request, event_id: int) -> Response:
        """In order of arrival, without those who have cancelled. It needs the club's token."""
        rows = own_event(request, event_id).sign_ups.exclude(state=State.CANCELLED)
        return Response(_serialize_listed(list(rows)))

    @extend_schema(request=NewSignUp, responses={201: Place}, auth=[])
    def post(self, request: Request, event_id: int) -> Response:
        """Ask for a place. The state is `in`, or `waiting` if the event is full."""
        event, wanted = readable_event(request, event_id), body(request, NewSignUp)
        if not PlacesAskedFor().allows(f"{address_of(request._request)} {event.pk}"):
            raise exceptions.Throttled(wait=600)
        row = sign_ups.sign_up(event, by=sign_ups.the_person(), **wanted)
        return Response(_serialize_own(row), status=201)


class OwnSignUp(APIView):
    permission_classes = []

    @extend_schema(responses=Place, auth=[])
    def get(self, request: Request, key: str) -> Response:
        return Response(_serialize_own(get_object_or_404(SignUp, key=key)))

    @extend_schema(request=NewSignUp, responses=Place, auth=[])
    def patch(self, request: Request, key: str) -> Response:
        row, wanted = get_object_or_404(SignUp, key=key), body(request, NewSignUp, partial=True)
        if not LinkWrites().allows(key):
            raise exceptions.Throttled(wait=60)
        sign_ups.change(row, by=sign_ups.the_person(), **wanted)
        return Response(_serialize_own(row))

    @extend_schema(responses={204: None}, auth=[])
    def delete(self, request: Request, key: str) -> Response:
        """Give up the place. The first who is waiting is in."""
        row = get_object_or_404(SignUp, key=key)
        sign_ups.cancel(row, by=sign_ups.the_person(), forget_contact=True)
        return Response(status=204)


class DoorChanges(NewSignUp):
    here = serializers.BooleanField()
    cancelled = serializers.BooleanField()
    paid = serializers.ChoiceField(SignUp.Paid.values, allow_blank=True)


class ListedSignUp(APIView):
    @extend_schema(request=DoorChanges, responses=Listed)
    def patch(self, request: Request, event_id: int, sign_up_id: int) -> Response:
        """Check someone in or out, take their fee, correct their name, or cancel their place."""
        event, by = own_event(request, event_id), actor(request)
        row = get_object_or_404(event.sign_ups, pk=sign_up_id)
        wanted = body(request, DoorChanges, partial=True)
        with lock_and_refresh(event):
            sign_ups.change(row, name=wanted.get("name"), contact=wanted.get("contact"), by=by)
            if wanted.get("here"):
                door.check_in(row, by=by)
            elif "here" in wanted:
                door.check_out(row, by=by)
            if wanted.get("cancelled"):
                sign_ups.cancel(row, by=by)
            elif "cancelled" in wanted:
                sign_ups.restore(row, by=by)
            if "paid" in wanted:
                door.set_paid(row, wanted["paid"], by=by)
        return Response(_serialize_listed([row])[0])


class DoorAnswer(Serializer):
    count = serializers.CharField()
    takings = serializers.IntegerField(help_text="In hundredths.")
    check_in = serializers.CharField(help_text="The path that the code at the door opens.")


class Door(APIView):
    @extend_schema(responses=DoorAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        event = own_event(request, event_id)
        path = event.door_key and reverse("check-in", args=[event.door_key])
        takings = sum(fees_paid(event).values())
        return Response({"count": head_count(event), "takings": takings, "check_in": path})

    @extend_schema(request=WalkIn, responses=Listed)
    def post(self, request: Request, event_id: int) -> Response:
        """Check in whoever has this name, on the list or not."""
        event = own_event(request, event_id)
        row = door.walk_in(event, by=actor(request), **body(request, WalkIn))
        return Response(_serialize_listed([row])[0])


class DoorLink(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, event_id: int) -> Response:
        """Revoke the code at the door, and make a new one."""
        door.replace_door_link(own_event(request, event_id), by=actor(request))
        return Response(status=204)
