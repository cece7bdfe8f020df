"""Files that were uploaded to be imported."""

from django.db import models
from django.utils import timezone

from league.text.names import MAX_NAME_LENGTH


class Upload(models.Model):
    """An uploaded file and the state of its import.

    `choices` say how to read it, `report` what came of that, and `made` its events.
    """

    class State(models.TextChoices):
        READING = "reading", "Being read"
        REFUSED = "refused", "Refused"
        READY = "ready", "Not imported yet"
        STORING = "storing", "Being imported"
        STORED = "stored", "Imported"
        UNDONE = "undone", "Undone"

    club = models.ForeignKey("Club", models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    data = models.BinaryField(help_text="Emptied once it is imported.")
    state = models.CharField(max_length=8, choices=State, default=State.READING)
    percent = models.PositiveSmallIntegerField(default=0)
    choices = models.JSONField(default=dict)
    report = models.JSONField(default=dict)
    made = models.JSONField(default=dict)
    operation = models.UUIDField(null=True, help_text="That of its import, by which it is undone.")
    by = models.TextField()
    actor = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.READING, self.State.STORING)
