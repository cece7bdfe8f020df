"""Mail that is on its way, and those who want none."""

from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """Once it has gone, only its digests stay: enough never to send it again."""

    SPENT = {"to": "", "subject": "", "body": ""}

    key = models.CharField(max_length=64, unique=True, help_text="A digest of its occasion.")
    recipient = models.CharField(max_length=64, db_index=True, help_text="A digest of the address.")
    to = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    begun_at = models.DateTimeField(null=True, help_text="Someone is sending it.")

    def __str__(self) -> str:
        return f"Letter {self.pk}"


class MailStop(models.Model):
    recipient = models.CharField(max_length=64, unique=True, help_text="A digest of the address.")

    def __str__(self) -> str:
        return f"Stop {self.pk}"
