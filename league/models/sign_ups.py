"""Sign-ups: the list of people who may come to an event, before they are entrants."""

import uuid

from django.db import models

from league.limits import MAX_CONTACT_LENGTH
from league.models.clubs import Player
from league.models.entrants import Entrant
from league.models.events import Event
from league.models.fields import new_link_key
from league.models.journal import JournaledModel
from league.text.names import MAX_NAME_LENGTH, short_name


class SignUp(JournaledModel):
    """One person on the door's list.

    Anyone can type a `name`, so it is no `player` until a helper or the club's own list vouches for
    it. A side that is known only by its `title` has one row with neither.
    """

    class State(models.TextChoices):
        EXPECTED = "expected", "Expected"  # a regular, who holds no place
        IN = "in", "Signed up"
        WAITING = "waiting", "Waiting list"
        HERE = "here", "Here"
        CANCELLED = "cancelled", "Cancelled"

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="sign_ups")
    party = models.UUIDField(
        default=uuid.uuid4, help_text="Shared by those who signed up together."
    )
    side = models.UUIDField(null=True, help_text="Shared by those who chose to play together.")
    title = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Of their side.")
    contact = models.CharField(max_length=MAX_CONTACT_LENGTH, blank=True)
    state = models.CharField(max_length=12, choices=State)
    booked = models.BooleanField(default=False, help_text="They asked for a place beforehand.")
    arrived_at = models.DateTimeField(null=True)
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="sign_ups")
    key = models.CharField(max_length=32, unique=True, default=new_link_key)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.player.full_name if self.player else self.name or self.title

    @property
    def own_name(self) -> str:
        """The name for the holder of its link: what they typed, or a player's published name."""
        return self.player.name if self.player else self.name or self.title

    @property
    def public_name(self) -> str:
        """The name for anyone else who is no helper. A typed one is shortened as a player's is."""
        if self.name and self.is_person and self.event.club.short_names:
            return short_name(self.name)
        return self.own_name

    @property
    def is_person(self) -> bool:
        """Whether it names one person, and not a team or a side that is known by its title."""
        return bool(self.player_id or (self.name and self.event.entrant_noun != "team"))

    @property
    def is_vouched_for(self) -> bool:
        return not self.name

    @property
    def size(self) -> int:
        """How many people the row stands for."""
        return 1 if self.name or self.player_id else self.event.side_size
