"""Who is writing, what they had seen, and what they have agreed to.

A door makes an `Actor` and passes it as `by`. A plain name, as a command or a script gives, is an
organiser who has seen everything and is asked nothing.
"""

import hashlib
from collections.abc import Sequence
from typing import Self

from django.db.models import QuerySet

from league.core.errors import Costly, Stale
from league.models import Change


class Actor(str):
    """The name that history shows, and:

    `mention`, of the member, token or link; `seen`, the last line of history that there was when
    their page was made; `agreed`, what they sent back from a `Costly`, or None if they cannot be
    asked; and `reads`, whether they are a person, who can be warned of what is no loss.
    """

    mention: str
    organises: bool
    seen: int | None
    agreed: str | None
    reads: bool
    own_lines: list[int]
    was_told: bool

    def __new__(
        cls,
        name: str,
        *,
        mention: str = "",
        organises: bool = True,
        seen: int | None = None,
        agreed: str | None = None,
        reads: bool = False,
    ) -> Self:
        self = super().__new__(cls, name)
        self.mention, self.organises, self.seen = mention, organises, seen
        self.agreed, self.reads, self.own_lines, self.was_told = agreed, reads, [], False
        return self


UPCARD = "Upcard"  # for what follows by itself from someone's act


def acting(by: str) -> Actor:
    return by if isinstance(by, Actor) else Actor(by)


def refuse_if_stale(by: str, lines: QuerySet[Change]) -> None:
    """Refuse if any of these lines of history is news to the sender."""
    actor = acting(by)
    if actor.seen is None:
        return
    if news := lines.filter(pk__gt=actor.seen).exclude(pk__in=actor.own_lines).first():
        actor.was_told = True
        raise Stale(f"Since you last saw this, {news.by} has changed it. {news.summary}.")


def confirm_loss(by: str, consequences: Sequence[str], title: str = "This would be lost") -> None:
    """Go on only if the sender has been shown just these, and has agreed."""
    agreed = acting(by).agreed
    shown = hashlib.sha256("\n".join(consequences).encode()).hexdigest()[:16]
    if consequences and agreed is not None and shown not in agreed.split("."):
        raise Costly(title, list(consequences), f"{agreed}.{shown}".lstrip("."))


def warn(by: str, consequences: Sequence[str], title: str = "Before you go on") -> None:
    """The same, where nothing is lost that was not asked for. A program is not held up by it."""
    if acting(by).reads:
        confirm_loss(by, consequences, title)
