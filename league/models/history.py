"""Lines of history, undo records, and the base class of facts.

Nothing is overwritten: a fact is entered by one change, and superseded by another.
"""

from typing import Any, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from league.models.journal import JournaledModel, JournaledQuerySet
from league.models.names import with_names
from league.text.history_sentences import sentence

LIVE = Q(superseded=None)
# Nearly all lines are these, so searches of the history treat them apart.
HAND_LINE = Q(action="hand", game__isnull=False)
F = TypeVar("F", bound="Fact")


class Change(JournaledModel):
    """One line of history: who took which action, on what, and its `before` and `after` in `data`.

    `actor` and `about` are mentions, and so is every player's name. With a `key`, it also remembers
    its answer for a retry.
    """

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
    action = models.CharField(max_length=24, blank=True, help_text="Empty until prose is marked.")
    about = models.CharField(max_length=40, blank=True)
    round = models.PositiveSmallIntegerField(null=True)
    data = models.JSONField(default=dict)
    prose = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    actor = models.CharField(max_length=40, blank=True)
    by = models.TextField(help_text="What the actor was called.")
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=64, blank=True)
    answer = models.JSONField(null=True)
    operation = models.UUIDField(null=True, help_text="Lines of one operation are undone together.")

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(
                fields=["operation"],
                condition=Q(operation__isnull=False),
                name="lines_of_operation",
            ),
            models.Index(fields=["club", "id"], condition=~HAND_LINE, name="lines_but_for_hands"),
            models.Index(fields=["club"], condition=~Q(reason=""), name="lines_with_a_reason"),
        ]
        constraints = [
            models.UniqueConstraint("game", "key", condition=~Q(key=""), name="one_write_of_a_key")
        ]

    def __str__(self) -> str:
        return self.summary

    @property
    def summary(self) -> str:
        return self.worded(with_names([self.prose, self.data]))

    def worded(self, named: list[Any]) -> str:
        """The sentence, from its prose and its data with the names filled in."""
        prose, data = named
        return str(prose or sentence(self.action, data))


class UndoRecord(models.Model):
    """What one transaction changed, so that it can be put back. A long operation has several.

    `rows` holds the changes, and `footprint` is a short list of what they reach.
    """

    club = models.ForeignKey("Club", models.CASCADE, related_name="undo_records")
    operation = models.UUIDField(db_index=True)
    undoes = models.UUIDField(null=True, help_text="The operation that this one put back.")
    schema = models.CharField(max_length=16, help_text="It is void once the tables have changed.")
    footprint = models.JSONField()
    rows = models.JSONField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Operation {self.operation}"


class Facts(JournaledQuerySet[F]):
    def live(self) -> Self:
        return self.filter(LIVE)

    def supersede(self, change: Change) -> None:
        self.live().update(superseded=change)


class Fact(JournaledModel):
    """A row that is superseded instead of overwritten. It is live until then."""

    entered = models.ForeignKey(Change, models.RESTRICT, related_name="+")
    superseded = models.ForeignKey(
        Change, models.RESTRICT, null=True, related_name="+", db_index=False
    )

    objects = Facts.as_manager()  # type: ignore[misc]

    class Meta:
        abstract = True
        # Live rows are left out. With them in, SQLite takes this index for a short cut to one
        # event's live rows, and reads those of every club.
        indexes = [
            models.Index(
                fields=["superseded"],
                condition=Q(superseded__isnull=False),
                name="%(class)s_superseded",
            )
        ]
