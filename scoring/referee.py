"""Rulings on the two arguments that stop a table: who won that trick, and was that a renege?"""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.cards import BENNY, Card, Suit, check_cards, left_bower, right_bower
from scoring.play import IllegalPlay, follows, winning_card
from scoring.rules import Rules
from scoring.table import Layout


@dataclass(frozen=True, slots=True)
class Ruling:
    """A headline and its explanation. `winner` is a place among the cards as they were given."""

    verdict: str
    reason: str
    winner: int | None = None
    renege: bool | None = None


def who_wins(
    rules: Rules, trumps: Suit, cards: Sequence[Card], layout: Layout = Layout.FOUR_HANDED
) -> Ruling:
    """Return which of these cards, in the order played, takes the trick."""
    if not 2 <= len(cards) <= layout:
        raise IllegalPlay(f"A trick at this table has from 2 to {layout.value} cards.", "cards")
    check_cards(rules, cards, layout)
    best = winning_card(cards, trumps)
    reason = _why_it_wins(rules, trumps, cards, best)
    return Ruling(f"The {best.face} wins the trick.", reason, winner=cards.index(best))


def was_renege(
    rules: Rules,
    trumps: Suit,
    led: Card,
    played: Card,
    held: Card,
    layout: Layout = Layout.FOUR_HANDED,
) -> Ruling:
    """Return whether it was a renege to answer `led` with `played`, while still holding `held`."""
    check_cards(rules, (led, played, held), layout)
    suit = led.suit_under(trumps)
    followed, could_follow = follows(played, led, trumps), follows(held, led, trumps)
    if followed:
        finding = f"and the {played.face} follows suit"
    elif could_follow:
        finding = f"and the player held the {held.face} but did not follow suit"
    else:
        finding = (
            f"but the {held.face} is not a {suit.singular}, "
            f"and a player with no {suit.label} may play any card"
        )
    reason = f"{suit.label.capitalize()} were led, {finding}."
    if note := _changed_suits(trumps, suit, (led, played) if followed else (led, played, held)):
        reason = f"{note} {reason}"
    renege = could_follow and not followed
    return Ruling("That was a renege." if renege else "That was no renege.", reason, renege=renege)


def _why_it_wins(rules: Rules, trumps: Suit, cards: Sequence[Card], best: Card) -> str:
    left = left_bower(trumps)
    in_trumps = f"With {trumps.label} as trumps"
    if best == BENNY:
        bowers = left in cards or right_bower(trumps) in cards
        return f"The Benny is the highest trump of all{', above both bowers' if bowers else ''}."
    if best == right_bower(trumps):
        standing = "second only to the Benny" if rules.benny else "the highest card of all"
        beaten = f" The {left.face} is the left bower, one place below it." if left in cards else ""
        return f"{in_trumps}, the {best.face} is the right bower, {standing}.{beaten}"
    if best == left:
        above = "the Benny and the right bower beat" if rules.benny else "the right bower beats"
        return (
            f"{in_trumps}, the {best.face} is the left bower and counts as a {trumps.singular}. "
            f"Only {above} it."
        )
    if best.suit is trumps:
        place = "highest" if sum(card.suit is trumps for card in cards) > 1 else "only"
        return (
            f"{in_trumps}, the {best.face} is the {place} trump in the trick. "
            "Any trump beats every card of another suit."
        )
    suit = best.suit_under(trumps)
    return f"Nobody played a trump, so the highest card of the suit led, {suit.label}, wins."


def _changed_suits(trumps: Suit, suit_led: Suit, cards: Sequence[Card]) -> str:
    """Return a sentence on the cards that are not what they look like, if that bears on the suit
    led.
    """
    left = left_bower(trumps)
    bower = left in cards and suit_led in (trumps, trumps.next)
    benny = BENNY in cards and suit_led is trumps
    if bower and benny:
        return f"The Benny and the left bower, the {left.face}, both count as {trumps.label}."
    if bower:
        return (
            f"The {left.face} is the left bower, "
            f"so it counts as a {trumps.singular} and not as a {trumps.next.singular}."
        )
    return f"The Benny is a trump, so it counts as a {trumps.singular}." if benny else ""
