"""What must outlive a restore: lasting identities, and facts about access and privacy."""

import uuid

from django.db import models


class HasUid(models.Model):
    """A row with an identity that is never reused. Its id is given out again after a restore."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)

    class Meta:
        abstract = True


class SecurityFact(models.Model):
    """The latest decision about one subject's access or privacy. None is ever deleted.

    It has no foreign key, because its subject may be only in a backup. A newer decision replaces
    an older one, so that old password hashes do not pile up.
    """

    class Kind(models.TextChoices):
        ACCOUNT = "account", "An account’s address and password"
        ROLE = "role", "A member’s role, or removal"
        REMOVED_ADDRESS = "removed-address", "Whoever has an address was removed from a club"
        REVOKED = "revoked", "A token or an invitation was revoked or used"
        REVOKED_LABEL = "revoked-label", "A token was revoked before these facts were kept"
        LINK_KEY = "link-key", "The key in a team’s, a table’s or a door’s link"
        UNSUBSCRIBED = "unsubscribed", "Whether an address has stopped its mail"
        ANONYMISED = "anonymised", "Whether a player is anonymous"
        REWORDED = "reworded", "How text was reworded when a player was anonymised"
        MERGED = "merged", "Whom a player was merged into"
        PRIVACY = "privacy", "Who may see a club, a season or an event"

    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.CharField(max_length=200, help_text="Made of uids and digests, never of ids.")
    value = models.JSONField(null=True)
    at = models.DateTimeField()
    is_baseline = models.BooleanField(
        default=False, help_text="A restore found it so. Any recorded decision outranks it."
    )

    class Meta:
        constraints = [models.UniqueConstraint("kind", "subject", name="one_fact_of_a_subject")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.subject}"
