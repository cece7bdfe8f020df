"""Nothing is overwritten: a fact is entered by one change, and superseded by another."""

from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from league.limits import MAX_NOTE_LENGTH

LIVE = Q(superseded=None)
F = TypeVar("F", bound="Fact")


class Change(models.Model):
    """One line of history. With a `key`, it also remembers its answer for a retry."""

    class Kind(models.TextChoices):
        SET_UP = "set-up"
        HAND = "hand"
        UNDO = "undo"
        RESULT = "result"
        CORRECTION = "correction"

    club = models.ForeignKey("Club", models.CASCADE, related_name="changes")
    season = models.ForeignKey("Season", models.SET_NULL, null=True, related_name="changes")
    event = models.ForeignKey("Event", models.CASCADE, null=True, related_name="changes")
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="changes")
    game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="changes")
    kind = models.CharField(max_length=12, choices=Kind)
    summary = models.TextField()
    reason = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    by = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=64, blank=True)
    answer = models.JSONField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint("game", "key", condition=~Q(key=""), name="one_write_of_a_key")
        ]

    def __str__(self) -> str:
        return self.summary


class Facts(models.QuerySet[F]):
    def live(self) -> Self:
        return self.filter(LIVE)

    def supersede(self, change: Change) -> None:
        self.live().update(superseded=change)


class Fact(models.Model):
    entered = models.ForeignKey(Change, models.RESTRICT, related_name="+")
    superseded = models.ForeignKey(Change, models.RESTRICT, null=True, related_name="+")

    objects = Facts.as_manager()

    class Meta:
        abstract = True
