"""The ways in which a file writes a card."""

from dataclasses import dataclass, field

from league.readers.egn.fields import BadRecord, expect, shown
from scoring import Rules
from scoring.cards import BENNY, Card, IllegalCard, Suit, left_bower, right_bower
from scoring.wording import listed

_OTHER_BENNIES = ("2s", "jk", "jo")
_BOWERS = {"l": left_bower, "r": right_bower}
_NOT_NAMED = "xx"


@dataclass(slots=True)
class CardCodes:
    """The cards of one deal. L, R and N are taken as players use them, and noted in `assumed`."""

    rules: Rules
    trumps: Suit | None = None
    assumed: dict[str, Card] = field(default_factory=dict)

    @property
    def assumption(self) -> str:
        taken = [f"“{code}” as the {card.name}" for code, card in self.assumed.items()]
        return f"Upcard reads {listed(taken)}."

    def card(self, value: object) -> Card | None:
        """None for a card that the file does not name."""
        code = expect(value, str, "Each card")
        plain = code.strip().lower()
        if plain == _NOT_NAMED:
            return None
        if self.rules.benny and plain in _OTHER_BENNIES:
            return BENNY
        if plain in _BOWERS:
            if self.trumps is None:
                raise BadRecord(f"{shown(code)} cannot be read as a bower until trumps are made.")
            return self.assumed.setdefault(plain.upper(), _BOWERS[plain](self.trumps))
        if plain == "n":
            raise BadRecord(f"The card {shown(code)} is not supported without a suit.")
        try:
            if plain.startswith("n"):
                return self.assumed.setdefault(plain.capitalize(), Card.parse(f"9{plain[1:]}"))
            return Card.parse(code)
        except IllegalCard:
            raise BadRecord(f"{shown(code)} is not a card.") from None

    def cards(self, value: object, what: str) -> list[Card | None]:
        return [self.card(code) for code in expect(value, list, what) if code not in ("", None)]
