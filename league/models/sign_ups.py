"""Sign-ups: the list of people who may come to an event, before they are entrants."""

from django.db import models

from league.limits import MAX_CONTACT_LENGTH
from league.models.events import Entrant, Event
from league.models.fields import new_link_key
from league.models.journal import JournaledModel
from league.models.names import with_names


class SignUp(JournaledModel):
    """Someone who may come. Anyone can type a name, so it is no entrant until they are here.

    `name` is as typed and, once it is matched to the club's players, mentions them. Two who came
    alone to a pairs event share an `entrant`.
    """

    class State(models.TextChoices):
        EXPECTED = "expected", "Expected"  # a regular, who holds no place
        IN = "in", "Signed up"
        WAITING = "waiting", "Waiting list"
        HERE = "here", "Here"
        CANCELLED = "cancelled", "Cancelled"

    class Paid(models.TextChoices):
        AHEAD = "ahead"
        AT_THE_DOOR = "at-the-door"

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    name = models.TextField()
    people = models.PositiveSmallIntegerField(default=1)
    contact = models.CharField(max_length=MAX_CONTACT_LENGTH, blank=True)
    state = models.CharField(max_length=12, choices=State)
    booked = models.BooleanField(default=False, help_text="They asked for a place beforehand.")
    vouched = models.BooleanField(default=False, help_text="They may have this name’s record.")
    paid = models.CharField(max_length=12, choices=Paid, blank=True)
    arrived_at = models.DateTimeField(null=True)
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="sign_ups")
    key = models.CharField(max_length=32, unique=True, default=new_link_key)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(with_names(self.name))

    @property
    def names(self) -> list[str]:
        """Return its people's names. A pair is always stored like "The Aces: Ann & Bob"."""
        return [self.name] if self.people == 1 else self.name.rpartition(": ")[2].split(" & ")
