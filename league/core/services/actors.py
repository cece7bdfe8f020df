"""Who is writing, what they had seen, and what they have agreed to."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from django.db.models import QuerySet

from league.core.errors import ConfirmationRequired, Stale
from league.models import Change


@dataclass
class Actor:
    """Whoever a service acts for. By default they may do least, and are asked about any loss."""

    name: str  # as history shows it
    mention: str = ""  # of the member, token or link
    organises: bool = False
    seen: int | None = None  # the latest line of history when their page was made
    agreed: str | None = ""  # what they sent back to confirm, or None if they cannot be asked
    is_person: bool = False  # so they can be warned of what is no loss
    own_lines: list[int] = field(default_factory=list)
    was_told: bool = False  # that their page was out of date

    @classmethod
    def trusted(cls, name: str, mention: str = "") -> Self:
        """Return an organiser who is asked nothing, for a command, a job or Upcard itself."""
        return cls(name, mention, organises=True, agreed=None)


UPCARD = Actor.trusted("Upcard")  # for what follows by itself from someone's act


def refuse_if_stale(by: Actor, lines: QuerySet[Change]) -> None:
    """Refuse if any of these lines of history is news to the sender."""
    if by.seen is None:
        return
    if news := lines.filter(pk__gt=by.seen).exclude(pk__in=by.own_lines).first():
        by.was_told = True
        raise Stale(f"Since you last saw this, {news.by} has changed it. {news.summary}.")


def confirm_loss(by: Actor, consequences: Sequence[str], title: str = "This would be lost") -> None:
    """Raise `ConfirmationRequired` unless the sender has agreed to exactly these consequences."""
    agreed = by.agreed
    shown = hashlib.sha256("\n".join(consequences).encode()).hexdigest()[:16]
    if consequences and agreed is not None and shown not in agreed.split("."):
        raise ConfirmationRequired(title, list(consequences), f"{agreed}.{shown}".lstrip("."))


def warn(by: Actor, consequences: Sequence[str], title: str = "Before you go on") -> None:
    """Ask a person to confirm consequences that lose nothing unasked. A program is not asked."""
    if by.is_person:
        confirm_loss(by, consequences, title)
