"""What can be said of one deal, in any game, and what it can be worth."""

import dataclasses
from dataclasses import dataclass

from scoring.errors import IllegalHand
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


class LoneBid(Choice):
    """In bid euchre, a bid for every trick, with some of the partner's cards or none."""

    CALL_TWO = "call-two", "Call two"
    CALL_ONE = "call-one", "Call one"
    MOON = "moon", "Moon"


Bid = int | LoneBid
PLAYED_OUT = frozenset({Outcome.MADE, Outcome.MARCH, Outcome.EUCHRED})
ONLY_POINTS = frozenset({Outcome.POINTS, Outcome.PENALTY})
SCORELESS = frozenset({Outcome.THROWN_IN, Outcome.MISDEAL, Outcome.REDEAL})


@dataclass(frozen=True, slots=True)
class Hand:
    """What happened, by seat.

    `maker` named trumps, `alone` lists who played without a partner, and `offender` reneged.
    `side` and `points` belong to `Outcome.POINTS`: a paper card that says only who scored what.
    They also belong to `Outcome.PENALTY`, which is an organiser's ruling between two deals.
    Only bid euchre has a `bid`.
    """

    outcome: Outcome
    maker: int | None = None
    alone: tuple[int, ...] = ()
    tricks: int | None = None
    offender: int | None = None
    side: int | None = None
    points: int | None = None
    # Out of the repr, from which the digests of files that were imported have been made.
    bid: Bid | None = dataclasses.field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "outcome", Outcome(self.outcome))
        alone = set()
        if isinstance(self.bid, str):
            object.__setattr__(self, "bid", LoneBid(self.bid))
            alone = {self.maker} - {None, *self.alone}
        object.__setattr__(self, "alone", tuple(sorted([*self.alone, *alone])))

    def agrees_with(self, other: "Hand") -> bool:
        """Whether two scorers describe one hand. Either may have left the trick count out."""
        counts = {self.tricks, other.tricks} - {None}
        facts = ("outcome", "maker", "alone", "offender", "side", "points", "bid")
        return len(counts) < 2 and all(getattr(self, f) == getattr(other, f) for f in facts)


class Reason(Choice):
    """The rule under which a hand scored."""

    MADE = "made", "Three or four tricks"
    MARCH = "march", "March"
    LONE_MARCH = "lone-march", "Lone march"
    EUCHRE = "euchre", "Euchre"
    LONE_EUCHRED = "lone-euchred", "Lone player euchred"
    LONE_DEFENCE = "lone-defence", "Euchre by a lone defender"
    BID_MADE = "bid-made", "The bid was made"
    SET = "set", "The bid was not made"
    RENEGE = "renege", "Renege"
    AS_WRITTEN = "as-written", "As written on the card"
    PENALTY = "penalty", "The organiser’s ruling"
    DECIDING = "deciding", "A deciding hand, which scores nothing"
    NO_SCORE = "no-score", "No score"


@dataclass(frozen=True, slots=True)
class Award:
    """Points for each side, and the rule that gave them. `loner` is a seat that won alone."""

    points: tuple[int, ...]
    reason: Reason
    loner: int | None = None


def check_shape(hand: Hand, layout: Layout) -> None:
    if hand.outcome in PLAYED_OUT:
        needed, allowed = {"maker"}, {"maker", "alone", "tricks", "bid"}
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
    "bid": "the bid",
}
