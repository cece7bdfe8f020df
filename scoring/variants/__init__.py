"""The games that can be scored. To add one, write its `Variant` and list it here."""

from collections.abc import Mapping

from scoring.facts import Hand
from scoring.rules import Game, Rules
from scoring.variants.bid import BID
from scoring.variants.five_trick import FIVE_TRICK
from scoring.variants.variant import Variant

VARIANTS: Mapping[Game, Variant] = {Game.FIVE_TRICK: FIVE_TRICK, Game.BID: BID}


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.game]


def variant_of_hand(hand: Hand) -> Variant:
    """Return the variant that a hand was played under, whatever the rules have become since."""
    return FIVE_TRICK if hand.bid is None else BID


def heeded(rules: Rules) -> list[str]:
    """Return the settings that make a difference to this game."""
    others = [variant.settings for game, variant in VARIANTS.items() if game is not rules.game]
    return [name for name in rules.as_dict() if not any(name in own for own in others)]
