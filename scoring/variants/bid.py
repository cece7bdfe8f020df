"""Bid euchre: the whole pack is dealt, and whoever bids the most tricks names trumps."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.errors import IllegalHand
from scoring.facts import PLAYED_OUT, Award, Bid, Hand, LoneBid, Outcome, Reason
from scoring.rules import Rules
from scoring.table import Layout
from scoring.variants import bid_sheet
from scoring.variants.variant import Option, Variant
from scoring.wording import describe_bid, listed


def bids(rules: Rules) -> list[Bid]:
    """Return the possible bids, lowest first."""
    return [*range(rules.lowest_bid, rules.tricks + 1), *bid_sheet.lone_bids(rules)]


def outcome_of(rules: Rules, tricks: int, bid: Bid | None) -> Outcome:
    if bid is None:
        raise IllegalHand("Say what was bid.", "bid")
    if not 0 <= tricks <= rules.tricks:
        raise IllegalHand(f"A hand has {rules.tricks} tricks: nobody takes {tricks}.", "tricks")
    if tricks < (bid if isinstance(bid, int) else rules.tricks):
        return Outcome.EUCHRED
    return Outcome.MARCH if tricks == rules.tricks else Outcome.MADE


def award(rules: Rules, hand: Hand, layout: Layout) -> Award:
    assert hand.maker is not None
    assert hand.bid is not None
    taken, made = hand.tricks or 0, hand.outcome is not Outcome.EUCHRED
    if isinstance(hand.bid, int):
        points, loner = taken if made else -hand.bid, None
    else:
        stake = bid_sheet.lone_bids(rules).get(hand.bid, rules.tricks)
        points, loner = (stake, hand.maker) if made else (-stake, None)
    makers, defended = layout.side_of(hand.maker), max(rules.tricks - taken, 0)
    reason = Reason.SET if not made else Reason.BID_MADE if loner is None else Reason.LONE_MARCH
    return Award(
        tuple(points if side == makers else defended for side in layout.sides), reason, loner
    )


def values(rules: Rules, _layout: Layout) -> frozenset[int]:
    stakes = [*range(rules.lowest_bid, rules.tricks + 1), *bid_sheet.lone_bids(rules).values()]
    return frozenset({*range(1, rules.tricks + 1), *stakes, *(-stake for stake in stakes)})


def check(rules: Rules, hand: Hand, _layout: Layout) -> None:
    if hand.outcome is Outcome.POINTS:
        raise IllegalHand("Both sides score on a hand here. Give its bid and its tricks.", "points")
    if hand.alone != ((hand.maker,) if isinstance(hand.bid, LoneBid) else ()):
        raise IllegalHand("Only the bidder goes alone, and only on a lone bid.", "alone")
    if hand.outcome not in PLAYED_OUT:
        return
    if hand.tricks is None:
        raise IllegalHand("Say how many tricks the makers took.", "tricks")
    due = outcome_of(rules, hand.tricks, hand.bid)
    if hand.bid not in bids(rules):
        raise IllegalHand(f"A bid here is {listed(bids(rules), 'or')}, never {hand.bid}.", "bid")
    if due is not hand.outcome:
        raise IllegalHand(
            f"With {hand.tricks} of the {rules.tricks} tricks, on that bid, "
            f"the hand is not “{hand.outcome.label}”.",
            "tricks",
        )


def called(rules: Rules, names: Sequence[str], maker: int) -> Option:
    """Build the menu of hands, three answers deep: who bid, what, and the tricks they took."""

    def after(bid: Bid) -> Option:
        call = Hand(Outcome.MADE, maker, bid=bid)
        options = tuple(
            Option(
                str(tricks),
                replace(call, outcome=outcome_of(rules, tricks, bid), tricks=tricks),
                short=True,
            )
            for tricks in range(rules.tricks, -1, -1)
        )
        label = bid.label if isinstance(bid, LoneBid) else str(bid)
        question = f"{names[maker]} {describe_bid(bid)}. How many tricks did that side take?"
        return Option(label, question=question, options=options, short=True)

    options = tuple(map(after, bids(rules)))
    return Option(
        names[maker], question=f"What did {names[maker]} bid?", options=options, seat=maker
    )


BID = Variant(
    opening="Who won the bidding?",
    layouts=frozenset({Layout.FOUR_HANDED}),
    outcome_of=outcome_of,
    award=award,
    values=values,
    check=check,
    called=called,
    sections=bid_sheet.sections,
    glossary=bid_sheet.GLOSSARY,
    settings=frozenset({"tricks", "lowest_bid", "lowest_no_trump", "call_two", "call_one", "moon"}),
    both_sides_score=True,
)
