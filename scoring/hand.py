"""One deal, and the points that follow from it. A hand that is played out goes to its variant."""

from scoring.errors import IllegalHand
from scoring.facts import (
    MAX_PENALTY,
    SCORELESS,
    Award,
    Hand,
    Outcome,
    Reason,
    check_shape,
)
from scoring.rules import AllPass, Misdeal, Rules
from scoring.table import Layout
from scoring.variants import variant_of, variant_of_hand


def score_hand(rules: Rules, hand: Hand, layout: Layout = Layout.FOUR_HANDED) -> Award:
    """Return who scores for this hand, how much, and under which rule."""
    check_hand(rules, hand, layout)
    return award(rules, hand, layout)


def award(rules: Rules, hand: Hand, layout: Layout) -> Award:
    """Score a hand that was accepted once, even if the rules have since ruled it out."""
    if hand.side is not None and hand.points is not None:
        reason = Reason.PENALTY if hand.outcome is Outcome.PENALTY else Reason.AS_WRITTEN
        return Award(layout.giving((hand.side,), hand.points), reason)
    if hand.offender is not None:
        offenders = layout.side_of(hand.offender)
        points = _renege_points(rules, hand, layout, offenders)
        if rules.renege_deducts:
            return Award(layout.giving((offenders,), -points), Reason.RENEGE)
        given = (-rules.renege_cost if side == offenders else points for side in layout.sides)
        return Award(tuple(given), Reason.RENEGE)
    if hand.maker is None:
        return Award(layout.giving((), 0), Reason.NO_SCORE)
    return variant_of_hand(hand).award(rules, hand, layout)


def _renege_points(rules: Rules, hand: Hand, layout: Layout, offenders: int) -> int:
    against_a_loner = any(layout.side_of(seat) != offenders for seat in hand.alone)
    by_a_loner = hand.offender in hand.alone and rules.lone_offender_pays_more
    return rules.lone_renege if against_a_loner or by_a_loner else rules.renege


def counts_toward_length(rules: Rules, hand: Hand) -> bool:
    """Return whether this is one of a game's fixed number of hands."""
    if hand.outcome is Outcome.PENALTY:
        return False
    return hand.outcome not in SCORELESS or rules.scoreless_hands_count


def passes_the_deal(rules: Rules, hand: Hand) -> bool:
    if hand.outcome is Outcome.THROWN_IN:
        return rules.all_pass is not AllPass.SAME_DEALS
    if hand.outcome is Outcome.MISDEAL:
        return rules.misdeal is Misdeal.NEXT_DEALS
    return hand.outcome not in (Outcome.REDEAL, Outcome.PENALTY)


def hand_values(rules: Rules, layout: Layout) -> frozenset[int]:
    """Return every number of points that one hand can give a side."""
    reneges = {rules.renege}
    if has_lone_reneges(rules, layout):
        reneges.add(rules.lone_renege)
    values = {-points if rules.renege_deducts else points for points in reneges}
    if rules.renege_cost:
        values.add(-rules.renege_cost)
    return variant_of(rules).values(rules, layout) | values


def has_lone_reneges(rules: Rules, layout: Layout) -> bool:
    """Return whether a renege can be worth more because someone was alone."""
    return layout is not Layout.THREE_HANDED and "lone_renege" in variant_of(rules).settings


def check_hand(rules: Rules, hand: Hand, layout: Layout = Layout.FOUR_HANDED) -> None:
    """Raise `IllegalHand` unless this hand can happen under these rules."""
    check_shape(hand, layout)
    variant_of(rules).check(rules, hand, layout)
    if hand.outcome is Outcome.THROWN_IN and rules.all_pass is AllPass.STICK_THE_DEALER:
        raise IllegalHand("No hand is thrown in here: the dealer must name trumps.", "outcome")
    if hand.outcome is Outcome.REDEAL and not rules.allows_redeal:
        raise IllegalHand("These rules give no redeal for a weak hand.", "outcome")
    if hand.outcome is Outcome.PENALTY:
        if not 0 < abs(hand.points or 0) <= MAX_PENALTY:
            raise IllegalHand(f"Give or take from 1 to {MAX_PENALTY} points.", "points")
    elif hand.points is not None and hand.points not in (values := hand_values(rules, layout)):
        *most, last = map(str, sorted(values))
        worth = f"{', '.join(most)} or {last}" if most else last
        raise IllegalHand(f"A hand is worth {worth} here, never {hand.points}.", "points")
