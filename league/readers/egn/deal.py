"""One recorded deal, bid and played again."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile

from league.readers.egn.codes import CardCodes
from league.readers.egn.fields import BadRecord, Fields, expect, shown
from scoring import Hand, Layout, Outcome, Rules, score_hand
from scoring.bidding import Bidding, Contract
from scoring.cards import BENNY, Card, IllegalCard, Suit, check_cards
from scoring.facts import TRICKS
from scoring.play import IllegalPlay, PlayedDeal, Renege, first_leader, play_deal
from scoring.rules import WeakHand

SEATS = Layout.FOUR_HANDED.seats

_NOBODY = -1
_NOT_NAMED = "A card played is written “Xx”, which names no card"
_BIDDING, _PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplayedDeal:
    """`trumps` is None if it was thrown in. `oddities` are slips that leave the points alone."""

    hand: Hand
    dealer: int
    trumps: Suit | None
    points: tuple[int, int]
    renege: Renege | None = None
    oddities: tuple[str, ...] = ()


def replay_deal(rules: Rules, deal: Fields) -> ReplayedDeal:
    """Raises `BadRecord`, or the `ScoringError` of whichever rule the deal breaks."""
    state = deal.section("initialState")
    dealer = state.number("dealer", SEATS)
    codes = CardCodes(rules)
    if (upcard := codes.card(code := state.get("upCard", str))) is None:
        raise BadRecord(f"The card turned up is {shown(code)}, so the bidding cannot be followed.")
    bids, play = _phases(deal)
    contract = _contract(Bidding(rules, dealer, upcard), bids)
    codes.trumps = contract.trumps if contract else None
    tricks, is_cut_short = _tricks(codes, play)
    if contract is None:
        if tricks:
            raise BadRecord("Everyone passed twice, and yet cards were played.")
        return ReplayedDeal(hand=Hand(Outcome.THROWN_IN), dealer=dealer, trumps=None, points=(0, 0))

    _check_lead(rules, contract, play)
    discard = codes.card(code) if (code := bids.get("discard", str, "")) else None
    holders = _holders(rules, codes, state)
    if contract.picked_up and dealer in holders.values():
        holders = _after_discard(holders | {upcard: dealer}, dealer, discard, tricks)
    try:
        played = play_deal(rules, contract, tricks, holders)
    except IllegalPlay as fault:
        if is_cut_short:
            raise BadRecord(f"{_NOT_NAMED}, so the play is read only that far. {fault}") from None
        raise
    if played.renege and codes.assumed:
        # Nobody should be penalised on the strength of a guess at a card.
        raise BadRecord(
            f"{codes.assumption} That makes a renege in trick {played.renege.trick}. "
            "Write the cards in full, like Jh, to confirm it."
        )
    doubts = [codes.assumption] if codes.assumed else []
    if is_cut_short:
        doubts.append(f"{_NOT_NAMED}, so the deal is scored from the play before it.")
    ours, theirs = score_hand(rules, played.hand).points
    return ReplayedDeal(
        hand=played.hand,
        dealer=dealer,
        trumps=contract.trumps,
        points=(ours, theirs),
        renege=played.renege,
        oddities=(*doubts, *_oddities(contract, played, upcard, discard)),
    )


def _phases(deal: Fields) -> tuple[Fields, Fields]:
    phases: dict[str, Fields] = {}
    for value in deal.get("phases", list):
        phase = Fields.of(value, "Each phase")
        kind = phase.get("type", str)
        if kind not in (_BIDDING, _PLAY):
            raise BadRecord(f"A phase of the type {shown(kind)} is not supported.")
        if phases.setdefault(kind, phase) is not phase:
            raise BadRecord(f"There are two phases of the type {shown(kind)}.")
    if _BIDDING not in phases:
        raise BadRecord("The bidding is missing.")
    return phases[_BIDDING], phases.get(_PLAY, Fields({}))


def _contract(bidding: Bidding, bids: Fields) -> Contract | None:
    """What the calls come to, or None if the deal is thrown in."""
    calls = bids.get("calls", list)
    for position, value in enumerate(calls, 1):
        call = expect(value, str, "Each call")
        if call.lower() != "pass":
            if position < len(calls):
                raise BadRecord("The bidding goes on after trumps are made.")
            return bidding.call(_trumps(bidding, call), _loners(bidding, bids))
        # Only the dealer speaks on a Benny, but a tool may pass for the seats that come before.
        if bidding.upcard != BENNY or position >= len(SEATS):
            bidding = bidding.after_pass()
    if not bidding.thrown_in:
        raise BadRecord("The bidding stops before anyone makes trumps.")
    return None


def _trumps(bidding: Bidding, call: str) -> Suit:
    if call.lower() == "order":
        if bidding.upcard.suit is None:
            raise BadRecord("The Benny is turned up, so the dealer’s call should name a suit.")
        return bidding.upcard.suit
    try:
        return Suit.parse(call)
    except IllegalCard:
        raise BadRecord(f"The call {shown(call)} is not Pass, Order or a suit.") from None


def _loners(bidding: Bidding, bids: Fields) -> list[int]:
    maker, side_of = bidding.turn, bidding.layout.side_of
    alone = [maker] if bids.get("isAlone", bool, bidding.must_go_alone) else []
    defender = bids.number("aloneDefender", range(_NOBODY, len(SEATS)), _NOBODY)
    if defender == _NOBODY:
        return alone
    if side_of(defender) == side_of(maker):
        raise BadRecord(f"Seat {defender} is one of the makers, and cannot defend alone.")
    return [*alone, defender]


def _tricks(codes: CardCodes, play: Fields) -> tuple[list[list[Card]], bool]:
    """The tricks up to any card that is not named, and whether there was one.

    A tool may pad them with blanks to a fixed size.
    """
    tricks: list[list[Card]] = []
    is_cut_short = False
    for trick in play.get("tricks", list, []):
        cards = codes.cards(trick, "Each trick")
        tricks.append(list(filter(None, takewhile(bool, cards))))
        if is_cut_short := None in cards:
            break
    while tricks and not tricks[-1]:
        tricks.pop()
    return tricks, is_cut_short


def _check_lead(rules: Rules, contract: Contract, play: Fields) -> None:
    """Cards are matched to seats from the first lead, so a doubt about it spoils the deal."""
    leader = first_leader(rules, contract)
    stated = play.number("initialLead", SEATS, leader)
    if contract.order_from(stated)[0] != leader:
        raise BadRecord(f"Seat {stated} leads, but these rules give the lead to seat {leader}.")


def _holders(rules: Rules, codes: CardCodes, state: Fields) -> dict[Card, int]:
    """Who was dealt each card, as far as the file says."""
    if rules.farmers_hand is WeakHand.SWAP:  # the cards dealt need not be the cards held
        return {}
    listed = state.get("playerCards" if "playerCards" in state else "player_cards", list, [])
    hands = [list(filter(None, codes.cards(hand, "Each player’s hand"))) for hand in listed]
    if len(hands) > len(SEATS) or any(len(hand) > TRICKS + 1 for hand in hands):
        raise BadRecord("The cards dealt should be four hands of five.")
    check_cards(rules, chain.from_iterable(hands))
    return {card: seat for seat, hand in enumerate(hands) for card in hand}


def _after_discard(
    holders: dict[Card, int], dealer: int, discard: Card | None, tricks: list[list[Card]]
) -> dict[Card, int]:
    """Where the file names no discard, any card that the dealer never played may have been it."""
    dealers = {card for card, seat in holders.items() if seat == dealer}
    gone = {discard} if discard else dealers.difference(*tricks)
    return {card: seat for card, seat in holders.items() if card not in gone}


def _oddities(
    contract: Contract, played: PlayedDeal, upcard: Card, discard: Card | None
) -> Iterator[str]:
    for seat, card in chain.from_iterable(trick.plays for trick in played.tricks):
        if card == discard:
            yield f"The {card.name} is played, though the dealer discarded it."
        elif card == upcard and not contract.picked_up:
            yield f"The {card.name} is played, though it was turned down."
        elif card == upcard and seat != contract.dealer:
            yield f"Seat {seat} plays the {card.name}, though the dealer picked it up."
