"""The errors that services raise, with messages for the person who tried the write."""

from collections.abc import Sequence
from typing import Any

from league.pairing.seating import ImpossibleDraw
from scoring import ScoringError


class ServiceError(Exception):
    """A refused write. `field` names the input at fault, and `standing` is the current state."""

    def __init__(self, message: str, field: str | None = None, **standing: Any) -> None:
        super().__init__(message)
        self.field = field
        self.standing = standing


class Invalid(ServiceError):
    """The request could never be right. `field` names the part at fault, where one is."""


class Conflict(ServiceError):
    """The request does not fit how things stand now. `standing` shows how they do."""


class Stale(Conflict):
    """Someone else has changed the same thing since the sender last saw it."""


class ConfirmationRequired(Conflict):
    """It can be done, once the sender has seen its `consequences` and sends `agreed` back."""

    def __init__(self, title: str, consequences: Sequence[str], agreed: str) -> None:
        super().__init__(f"{title}: {consequences[0]}", consequences=consequences, agreed=agreed)
        self.title = title
        self.consequences = consequences
        self.agreed = agreed


SERVICE_ERRORS = (ServiceError, ScoringError, ImpossibleDraw)
