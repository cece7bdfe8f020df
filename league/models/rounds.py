"""An event's rounds, and who sits each one out."""

from django.db import models
from django.utils import timezone

from league.models.entrants import Entrant
from league.models.events import Event
from league.models.journal import JournaledModel


class Round(JournaledModel):
    """One sitting. Until it is released it is a draft, which only organisers see."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    released = models.BooleanField(default=False)
    date = models.DateField(null=True)
    half = models.PositiveSmallIntegerField(default=1)
    clock_ends_at = models.DateTimeField(null=True)
    drawn_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("event", "number", name="one_round_of_a_number")]

    def __str__(self) -> str:
        return f"{self.event.kind.round_noun} {self.number}"


class SitOut(JournaledModel):
    """A round off: a sit-out, a bye or a free week. `at_home` lets a late team take the slot."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="sit_outs")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sit_outs")
    at_home = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("round", "entrant", name="one_sit_out_in_a_round")]

    def __str__(self) -> str:
        return f"{self.entrant} sits out"
