"""What the rules refuse. Every message is fit to show to a player."""


class ScoringError(ValueError):
    """Something that the rules do not allow. `field` names the part at fault, where one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class InvalidSettings(ScoringError):
    """Settings that are out of range, or that contradict each other."""


class IllegalHand(ScoringError):
    """A hand that cannot have happened under these rules."""


class ImpossibleScore(ScoringError):
    """A total that no game or match under these rules can end on."""
