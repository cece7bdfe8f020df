"""A table's question to the referee, from the codes that a page or the API was sent."""

from collections.abc import Sequence

from scoring import Layout, Rules
from scoring.cards import Card, Suit
from scoring.play import IllegalPlay
from scoring.referee import Ruling, was_renege, who_wins
from scoring.variants import variant_of

QUESTIONS = {"trick": "Who won that trick?", "renege": "Was that a renege?"}


def why_no_referee(rules: Rules) -> str:
    """Return why the referee does not cover these rules, or "" if it does."""
    if variant_of(rules).has_referee:
        return ""
    return f"The referee knows five-trick euchre, and does not cover {rules.game.label.lower()}."


def ruling(
    rules: Rules, layout: Layout, *, question: str, trumps: str, cards: Sequence[str]
) -> Ruling:
    """Return the referee's ruling on a trick or a renege.

    For a renege, `cards` are the one led, the one played to it, and one that was kept back.
    """
    if why_not := why_no_referee(rules):
        raise IllegalPlay(why_not)
    suit, played = Suit.parse(trumps), [Card.parse(card) for card in cards]
    if question == "trick":
        return who_wins(rules, suit, played, layout)
    if len(played) != 3:
        raise IllegalPlay("Give three cards: the lead, the one played, and one kept back.", "cards")
    led, answered, held = played
    return was_renege(rules, suit, led, answered, held, layout)
