"""The stored responses that make a repeated request harmless."""

from django.db import models
from django.utils import timezone


class IdempotencyRecord(models.Model):
    """A request that wrote something, committed with that write so that a repeat cannot."""

    key = models.CharField(max_length=64, unique=True)
    request = models.CharField(max_length=64, help_text="A digest of what was sent.")
    attempt = models.CharField(max_length=32, help_text="Which of the repeats did the writing.")
    answer = models.BinaryField(null=True, help_text="Encrypted under the sender’s secret.")
    is_final = models.BooleanField(default=True, help_text="False while it waits for a job.")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Request of {self.at}"
