"""One deal and what came of it: the facts, and the points that follow from them."""

from dataclasses import dataclass

from scoring.errors import IllegalHand
from scoring.rules import AllPass, Misdeal, Rules
from scoring.settings import Choice
from scoring.table import Layout

TRICKS = 5
MAX_PENALTY = 20


class Outcome(Choice):
    MADE = "made", "Made it"
    MARCH = "march", "March"
    EUCHRED = "euchred", "Euchred"
    RENEGE = "renege", "Renege"
    THROWN_IN = "thrown-in", "Thrown in"
    MISDEAL = "misdeal", "Misdeal"
    REDEAL = "redeal", "Redeal"
    POINTS = "points", "Points only"
    PENALTY = "penalty", "Penalty"

    @classmethod
    def of_tricks(cls, tricks: int) -> "Outcome":
        """What it means for the makers to take this many tricks."""
        if not 0 <= tricks <= TRICKS:
            raise IllegalHand(f"A hand has five tricks: nobody takes {tricks}.", "tricks")
        return cls.MARCH if tricks == TRICKS else cls.MADE if tricks >= 3 else cls.EUCHRED


PLAYED_OUT = frozenset({Outcome.MADE, Outcome.MARCH, Outcome.EUCHRED})
ONLY_POINTS = frozenset({Outcome.POINTS, Outcome.PENALTY})
SCORELESS = frozenset({Outcome.THROWN_IN, Outcome.MISDEAL, Outcome.REDEAL})


@dataclass(frozen=True, slots=True)
class Hand:
    """What happened, by seat.

    `maker` named trumps, `alone` lists who played without a partner, and `offender` reneged.
    `side` and `points` belong to `Outcome.POINTS`: a paper card that says only who scored what.
    They also belong to `Outcome.PENALTY`, which is an organiser's ruling between two deals.
    """

    outcome: Outcome
    maker: int | None = None
    alone: tuple[int, ...] = ()
    tricks: int | None = None
    offender: int | None = None
    side: int | None = None
    points: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "outcome", Outcome(self.outcome))
        object.__setattr__(self, "alone", tuple(sorted(self.alone)))

    def agrees_with(self, other: "Hand") -> bool:
        """Whether two scorers describe one hand. Either may have left the trick count out."""
        counts = {self.tricks, other.tricks} - {None}
        facts = ("outcome", "maker", "alone", "offender", "side", "points")
        return len(counts) < 2 and all(getattr(self, f) == getattr(other, f) for f in facts)


class Reason(Choice):
    """The rule under which a hand scored."""

    MADE = "made", "Three or four tricks"
    MARCH = "march", "March"
    LONE_MARCH = "lone-march", "Lone march"
    EUCHRE = "euchre", "Euchre"
    LONE_EUCHRED = "lone-euchred", "Lone player euchred"
    LONE_DEFENCE = "lone-defence", "Euchre by a lone defender"
    RENEGE = "renege", "Renege"
    AS_WRITTEN = "as-written", "As written on the card"
    PENALTY = "penalty", "The organiser’s ruling"
    NO_SCORE = "no-score", "No score"


@dataclass(frozen=True, slots=True)
class Award:
    """Points for each side, and the rule that gave them. `loner` is a seat that won alone."""

    points: tuple[int, ...]
    reason: Reason
    loner: int | None = None


def score_hand(rules: Rules, hand: Hand, layout: Layout = Layout.FOUR_HANDED) -> Award:
    """Who scores for this hand, how much, and under which rule."""
    check_hand(rules, hand, layout)
    return award(rules, hand, layout)


def award(rules: Rules, hand: Hand, layout: Layout) -> Award:
    """Score a hand that was accepted once, even if the rules have since ruled it out."""

    def to(sides: tuple[int, ...], points: int, reason: Reason, loner: int | None = None) -> Award:
        return Award(tuple(points if side in sides else 0 for side in layout.sides), reason, loner)

    if hand.side is not None and hand.points is not None:
        ruled = hand.outcome is Outcome.PENALTY
        return to((hand.side,), hand.points, Reason.PENALTY if ruled else Reason.AS_WRITTEN)
    if hand.offender is not None:
        offenders = layout.side_of(hand.offender)
        points = _renege_points(rules, hand, layout, offenders)
        if rules.renege_deducts:
            return to((offenders,), -points, Reason.RENEGE)
        return to(layout.rivals_of(offenders), points, Reason.RENEGE)
    if hand.maker is None:
        return to((), 0, Reason.NO_SCORE)

    makers = layout.side_of(hand.maker)
    lone_maker = next((s for s in hand.alone if layout.side_of(s) == makers), None)
    lone_defender = next((s for s in hand.alone if layout.side_of(s) != makers), None)
    if hand.outcome is Outcome.MADE:
        return to((makers,), rules.made, Reason.MADE)
    if hand.outcome is Outcome.MARCH:
        if lone_maker is not None:
            return to((makers,), lone_march_points(rules, layout), Reason.LONE_MARCH, lone_maker)
        return to((makers,), _march_points(rules, layout), Reason.MARCH)
    defenders = layout.rivals_of(makers)
    if lone_defender is not None:
        return to(defenders, rules.lone_defence, Reason.LONE_DEFENCE, lone_defender)
    if lone_maker is not None:
        return to(defenders, rules.lone_euchred, Reason.LONE_EUCHRED)
    return to(defenders, rules.euchre, Reason.EUCHRE)


def lone_march_points(rules: Rules, layout: Layout) -> int:
    return rules.six_handed_lone_march if layout is Layout.SIX_HANDED else rules.lone_march


def _march_points(rules: Rules, layout: Layout) -> int:
    return rules.three_handed_march if layout is Layout.THREE_HANDED else rules.march


def _renege_points(rules: Rules, hand: Hand, layout: Layout, offenders: int) -> int:
    against_a_loner = any(layout.side_of(seat) != offenders for seat in hand.alone)
    by_a_loner = hand.offender in hand.alone and rules.lone_offender_pays_more
    return rules.lone_renege if against_a_loner or by_a_loner else rules.renege


def counts_toward_length(rules: Rules, hand: Hand) -> bool:
    """Whether this is one of a game's fixed number of hands."""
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
    """Every number of points that one hand can give a side."""
    values = {rules.made, _march_points(rules, layout), rules.euchre}
    reneges = {rules.renege}
    if layout is not Layout.THREE_HANDED:
        values |= {lone_march_points(rules, layout), rules.lone_euchred}
        values |= {rules.lone_defence} if rules.defend_alone else set()
        reneges.add(rules.lone_renege)
    return frozenset(values | {-points if rules.renege_deducts else points for points in reneges})


def is_unclaimed_loner(rules: Rules, hand: Hand, layout: Layout = Layout.FOUR_HANDED) -> bool:
    """Whether a hand known only by its points is worth a lone march, and no ordinary hand."""
    ordinary = (rules.made, _march_points(rules, layout), rules.euchre, rules.lone_euchred)
    lone = hand.points == lone_march_points(rules, layout) and hand.points not in ordinary
    return hand.outcome is Outcome.POINTS and layout is not Layout.THREE_HANDED and lone


def check_hand(rules: Rules, hand: Hand, layout: Layout = Layout.FOUR_HANDED) -> None:
    """Raise `IllegalHand` unless this hand can happen under these rules."""
    check_shape(hand, layout)
    _check_loners(rules, hand, layout)
    if hand.tricks is not None and Outcome.of_tricks(hand.tricks) is not hand.outcome:
        raise IllegalHand(
            f"With {hand.tricks} of the five tricks, the hand is not “{hand.outcome.label}”.",
            "tricks",
        )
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


def check_shape(hand: Hand, layout: Layout) -> None:
    if hand.outcome in PLAYED_OUT:
        needed, allowed = {"maker"}, {"maker", "alone", "tricks"}
    elif hand.outcome is Outcome.RENEGE:
        needed, allowed = {"offender"}, {"offender", "maker", "alone"}
    elif hand.outcome in ONLY_POINTS:
        needed = allowed = {"side", "points"}
    else:
        needed = allowed = set()
    for field, words in _FACTS.items():
        given = getattr(hand, field) not in (None, ())
        if field in needed and not given:
            raise IllegalHand(f"Say {words}.", field)
        if given and field not in allowed:
            raise IllegalHand(f"For “{hand.outcome.label}”, leave out {words}.", field)
    seats = {"maker": (hand.maker,), "offender": (hand.offender,), "alone": hand.alone}
    for field, named in seats.items():
        if any(seat is not None and seat not in layout.seats for seat in named):
            raise IllegalHand(f"This table has only {layout.value} seats.", field)
    if hand.side is not None and hand.side not in layout.sides:
        raise IllegalHand(f"This table has only {len(layout.sides)} sides.", "side")


_FACTS = {
    "maker": "who called",
    "alone": "who went alone",
    "tricks": "the tricks",
    "offender": "who reneged",
    "side": "which side scored",
    "points": "the points",
}


def _check_loners(rules: Rules, hand: Hand, layout: Layout) -> None:
    if not hand.alone:
        return
    if layout is Layout.THREE_HANDED:
        raise IllegalHand("Three-handed, the maker always plays without a partner.", "alone")
    lone_sides = {layout.side_of(seat) for seat in hand.alone}
    if len(lone_sides) < len(hand.alone):
        raise IllegalHand("Only one player on a side can go alone.", "alone")
    makers = None if hand.maker is None else layout.side_of(hand.maker)
    defending = len(lone_sides) > 1 if makers is None else bool(lone_sides - {makers})
    if defending and not rules.defend_alone:
        raise IllegalHand("These rules do not let a defender go alone.", "alone")
    if makers in lone_sides and hand.maker not in hand.alone and not rules.partner_alone:
        raise IllegalHand("Under these rules only the caller may go alone.", "alone")
    offender = hand.offender
    if offender not in (None, *hand.alone) and layout.side_of(offender or 0) in lone_sides:
        raise IllegalHand("A lone player’s partner sits out, and cannot renege.", "offender")
