"""What a club can charge for at the table."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.facts import Outcome
from scoring.game import ScoredHand
from scoring.settings import Settings, setting
from scoring.table import Layout


@dataclass(frozen=True, kw_only=True)
class Marks(Settings):
    """An entrant's count of each, where no hand has recorded it."""

    euchres: int = setting(0, "Times euchred")
    reneges: int = setting(0, "Reneges")
    misdeals: int = setting(0, "Misdeals")
    loners: int = setting(0, "Loners tried and not made")

    def __add__(self, other: "Marks") -> "Marks":
        sums = {s: getattr(self, s.name) + getattr(other, s.name) for s in self.describe()}
        return Marks(**{s.name: min(total, s.most) for s, total in sums.items()})


def fined(scored: ScoredHand, layout: Layout, *, partners_pay: bool) -> Iterator[tuple[int, str]]:
    """Yield each seat that pays for this hand, and the name of its mark."""
    hand = scored.hand
    if hand.outcome is Outcome.MISDEAL:
        yield scored.dealer, "misdeals"
    at_fault = {
        Outcome.EUCHRED: (hand.maker, "euchres"),
        Outcome.RENEGE: (hand.offender, "reneges"),
    }
    culprit, mark = at_fault.get(hand.outcome, (None, ""))
    for seat in layout.seats if culprit is not None else ():
        if seat == culprit or (
            partners_pay and layout.side_of(seat) == layout.side_of(culprit or 0)
        ):
            yield seat, mark
