"""The API for a night that repeats."""

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.clubs.services.clubs import today
from league.http.api.access import actor, body, own_event
from league.http.api.serializers import Serializer
from league.limits import MAX_WEEKS_OFF
from league.models import Event, Series
from league.night_seasons.queries.schedules import Schedule, schedules_for
from league.night_seasons.queries.series import nights_to_come, series_of
from league.night_seasons.services.series import save_series, stop_series


class Repetition(Serializer):
    every = serializers.ChoiceField(
        Series.Every.values, required=False, help_text="Counted from this night’s date."
    )
    weeks_off = serializers.ListField(
        child=serializers.DateField(),
        max_length=MAX_WEEKS_OFF,
        required=False,
        help_text="Any date in each week, from Monday to Sunday.",
    )


class RepetitionAnswer(Serializer):
    repeats = serializers.BooleanField(help_text="False if it never has, or has stopped.")
    every = serializers.CharField(allow_null=True)
    schedule = serializers.CharField(allow_null=True, help_text="Such as “Every other Tuesday”.")
    weeks_off = serializers.ListField(child=serializers.DateField())
    url = serializers.CharField(allow_null=True, help_text="It always leads to the next night.")
    next_night = serializers.IntegerField(allow_null=True, help_text="An event’s id.")
    choices = serializers.DictField(
        child=serializers.CharField(), help_text="Each `every` that suits this night’s date."
    )


def _answer(night: Event) -> Response:
    series = series_of(night)
    following = nights_to_come(series, today(night.club)).first() if series else None
    answer = {
        "repeats": series is not None and not series.stopped,
        "every": series and series.every,
        "schedule": series and Schedule.of(series),
        "weeks_off": series.dates_off if series else [],
        "url": series and series.get_absolute_url(),
        "next_night": following and following.pk,
        "choices": {schedule.every: schedule for schedule in schedules_for(night.date)},
    }
    return Response(RepetitionAnswer(answer).data)


class Repeats(APIView):
    @extend_schema(responses=RepetitionAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        night = own_event(request, event_id)
        if not night.can_have_series:
            raise exceptions.NotFound("Only a club night or a tournament can repeat.")
        return _answer(night)

    @extend_schema(request=Repetition, responses=RepetitionAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Make the night repeat, change how it does, or start it again. What is left out stays."""
        night = own_event(request, event_id)
        save_series(night, by=actor(request), **body(request, Repetition))
        return _answer(night)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: int) -> Response:
        """Stop it. A night that is set up already stays."""
        stop_series(own_event(request, event_id), by=actor(request))
        return Response(status=204)
