"""Outgoing email, unsubscribed addresses, and messages that could not be emailed."""

from django.db import models
from django.utils import timezone

from league.models.journal import JournaledModel


class OutgoingEmail(models.Model):
    """An email in the outbox. Once it is sent only its digests stay, to prevent a repeat."""

    SPENT = {"to": "", "subject": "", "body": "", "fallback": None}

    key = models.CharField(max_length=64, unique=True, help_text="A digest of its occasion.")
    recipient = models.CharField(max_length=64, db_index=True, help_text="A digest of the address.")
    to = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)
    fallback = models.JSONField(
        null=True, help_text="The `UnsentMessage` to make if it is refused."
    )
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Email {self.pk}"


class Unsubscribe(models.Model):
    recipient = models.CharField(max_length=64, unique=True, help_text="A digest of the address.")

    def __str__(self) -> str:
        return f"Unsubscribe {self.pk}"


class UnsentMessage(JournaledModel):
    """What some people should be told and could not be mailed, for an organiser to pass on.

    Each of its `people` has a name and a contact.
    """

    club = models.ForeignKey("Club", models.CASCADE, related_name="unsent_messages")
    text = models.TextField()
    people = models.JSONField()
    about = models.JSONField(default=list, help_text="A later message about all these replaces it.")
    was_refused = models.BooleanField(default=False, help_text="The mail server would not take it.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Message {self.pk}"
