"""From the first lead to a `Hand`: following suit, winning tricks and finding reneges."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from scoring.bidding import Contract
from scoring.cards import Card, Suit, check_cards, height
from scoring.errors import ScoringError
from scoring.facts import TRICKS, Hand, Outcome
from scoring.rules import LoneLead, Rules
from scoring.wording import counted


class IllegalPlay(ScoringError):
    """Cards that do not make up a trick, or tricks that do not make up a hand."""


@dataclass(frozen=True, slots=True)
class Trick:
    """Cards in the order played, and who played them. An unfinished trick has no winner."""

    seats: tuple[int, ...]
    cards: tuple[Card, ...]
    winner: int | None

    @property
    def plays(self) -> Iterator[tuple[int, Card]]:
        return zip(self.seats, self.cards, strict=True)


@dataclass(frozen=True, slots=True)
class Renege:
    """Who failed to follow suit, and in which trick, counting from 1."""

    seat: int
    trick: int


@dataclass(frozen=True, slots=True)
class PlayedDeal:
    hand: Hand
    tricks: tuple[Trick, ...]
    renege: Renege | None


def first_leader(rules: Rules, contract: Contract) -> int:
    if len(contract.alone) > 1:
        return next(seat for seat in contract.alone if not contract.is_making(seat))
    from_the_loner = contract.alone and rules.lone_lead is LoneLead.LONERS_LEFT
    after = contract.alone[0] if from_the_loner else contract.dealer
    return contract.order_from(contract.layout.left_of(after))[0]


def follows(card: Card, led: Card, trumps: Suit) -> bool:
    return card.suit_under(trumps) is led.suit_under(trumps)


def playable(held: Collection[Card], led: Card | None, trumps: Suit) -> tuple[Card, ...]:
    """Return which of a player's cards may be played. `led` is None for the player who leads."""
    following = tuple(card for card in held if led is not None and follows(card, led, trumps))
    return following or tuple(held)


def winning_card(cards: Sequence[Card], trumps: Suit) -> Card:
    """Return the card that takes a trick, given in the order played."""
    trumped = [card for card in cards if card.suit_under(trumps) is trumps]
    contenders = trumped or [card for card in cards if follows(card, cards[0], trumps)]
    return max(contenders, key=lambda card: height(card, trumps))


def play_deal(
    rules: Rules,
    contract: Contract,
    played: Sequence[Sequence[Card]],
    holders: Mapping[Card, int] | None = None,
) -> PlayedDeal:
    """Referee a deal from its tricks, each in the order played.

    Play may stop early, at a renege or once the outcome is certain. A renege shows when the
    player later produces a card of the suit led, or is known by `holders` to have had one.
    """
    if len(played) > TRICKS:
        raise IllegalPlay(f"A hand has five tricks, not {len(played)}.")
    check_cards(rules, chain.from_iterable(played), contract.layout)
    tricks = tuple(_tricks(rules, contract, played))
    seen = {card: seat for trick in tricks for seat, card in trick.plays}
    renege = _first_renege(tricks, contract.trumps, seen | dict(holders or {}))
    if renege is None:
        return PlayedDeal(_outcome(contract, tricks), tricks, None)
    hand = Hand(Outcome.RENEGE, contract.maker, contract.alone, offender=renege.seat)
    return PlayedDeal(hand, tricks, renege)


def _tricks(rules: Rules, contract: Contract, played: Sequence[Sequence[Card]]) -> Iterator[Trick]:
    leader = first_leader(rules, contract)
    for number, cards in enumerate(played, 1):
        seats = contract.order_from(leader)
        if len(cards) == len(seats):
            leader = seats[cards.index(winning_card(cards, contract.trumps))]
            yield Trick(seats, tuple(cards), leader)
        elif len(cards) < len(seats) and number == len(played):
            yield Trick(seats[: len(cards)], tuple(cards), None)
        else:
            raise IllegalPlay(
                f"Trick {number} has {counted(len(cards), 'card')}, but {len(seats)} are playing."
            )


def _first_renege(tricks: Sequence[Trick], trumps: Suit, holders: dict[Card, int]) -> Renege | None:
    """Find the first renege. It ends the hand, so nothing after it is judged."""
    for seat, size in Counter(holders.values()).items():
        if size > TRICKS:
            raise IllegalPlay(f"Seat {seat} would have held {size} cards, not five.")
    for number, trick in enumerate(tricks, 1):
        for seat, card in trick.plays:
            held = [other for other, holder in holders.items() if holder == seat]
            if card not in held:
                raise IllegalPlay(
                    f"In trick {number}, seat {seat} plays the {card.name}, "
                    f"which seat {holders[card]} held."
                )
            if card not in playable(held, trick.cards[0], trumps):
                return Renege(seat, number)
            del holders[card]
    return None


def _outcome(contract: Contract, tricks: Sequence[Trick]) -> Hand:
    winners = [trick.winner for trick in tricks if trick.winner is not None]
    taken, unplayed = sum(map(contract.is_making, winners)), TRICKS - len(winners)
    outcome = Outcome.of_tricks(taken)
    if outcome is not Outcome.of_tricks(taken + unplayed):
        raise IllegalPlay(
            f"Play stops after {counted(len(winners), 'trick')}, before the hand is decided."
        )
    return Hand(outcome, contract.maker, contract.alone, tricks=None if unplayed else taken)
