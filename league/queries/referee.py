"""A table's question to the referee, from the codes that a page or the API was sent."""

from collections.abc import Sequence

from scoring import Layout, Rules
from scoring.cards import Card, Suit
from scoring.play import IllegalPlay
from scoring.referee import Ruling, was_renege, who_wins

QUESTIONS = {"trick": "Who won that trick?", "renege": "Was that a renege?"}


def ruling(
    rules: Rules, layout: Layout, *, question: str, trumps: str, cards: Sequence[str]
) -> Ruling:
    """For a renege, `cards` are the one led, the one played to it, and one that was kept back."""
    suit, played = Suit.parse(trumps), [Card.parse(card) for card in cards]
    if question == "trick":
        return who_wins(rules, suit, played, layout)
    if len(played) != 3:
        raise IllegalPlay("Give three cards: the lead, the one played, and one kept back.", "cards")
    led, answered, held = played
    return was_renege(rules, suit, led, answered, held, layout)
