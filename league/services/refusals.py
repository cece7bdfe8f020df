"""Why a write was refused, in words for the person who tried it."""

from typing import Any

from league.pairing.seating import ImpossibleDraw
from scoring import ScoringError


class Refusal(Exception):
    def __init__(self, message: str, field: str | None = None, **standing: Any) -> None:
        super().__init__(message)
        self.field = field
        self.standing = standing


class Invalid(Refusal):
    """The request could never be right. `field` names the part at fault, where one is."""


class Conflict(Refusal):
    """The request does not fit how things stand now. `standing` shows how they do."""


REFUSALS = (Refusal, ScoringError, ImpossibleDraw)
