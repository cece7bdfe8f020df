"""Messages that could not be mailed, for an organiser to pass on."""

from django.db.models import QuerySet
from rest_framework import generics, serializers

from league.http.api.access import own_club
from league.models import UnsentMessage
from league.notifications import services as notifications


class UnsentMessageAnswer(serializers.ModelSerializer[UnsentMessage]):
    class Meta:
        model = UnsentMessage
        fields = ["id", "at", "text", "people", "was_refused"]


class OwnUnsentMessages(generics.GenericAPIView[UnsentMessage]):
    serializer_class = UnsentMessageAnswer
    lookup_url_kwarg = "message_id"
    queryset = UnsentMessage.objects.none()

    def get_queryset(self) -> QuerySet[UnsentMessage]:
        return own_club(self.request).unsent_messages.all()


class UnsentMessages(OwnUnsentMessages, generics.ListAPIView[UnsentMessage]):
    """Changes of date, time or place that could not be mailed, with who needs to know."""


class OneUnsentMessage(OwnUnsentMessages, generics.DestroyAPIView[UnsentMessage]):
    """Say that it has been passed on."""

    def perform_destroy(self, instance: UnsentMessage) -> None:
        notifications.mark_passed_on(instance)
