"""Every hand that a set of rules allows, arranged as the questions that a scorer is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.errors import IllegalHand
from scoring.facts import SCORELESS, Hand, Outcome
from scoring.hand import check_hand
from scoring.rules import Rules
from scoring.table import Layout
from scoring.variants import variant_of
from scoring.variants.variant import Option


def menu(rules: Rules, names: Sequence[str]) -> Option:
    """Return the first question of a hand. `names` are the players, clockwise."""
    return _Menu(rules, names, Layout(len(names))).root()


@dataclass(frozen=True, slots=True)
class _Menu:
    rules: Rules
    names: Sequence[str]
    layout: Layout

    def root(self) -> Option:
        variant = variant_of(self.rules)
        # At singles, one player has both of a side's seats.
        seats = [seat for seat, name in enumerate(self.names) if self.names.index(name) == seat]
        callers = [variant.called(self.rules, self.names, seat) for seat in seats]
        offenders = tuple(self.reneged(seat) for seat in seats)
        rare = [Option("Renege", question="Who reneged?", options=offenders, rare=True)]
        rare += [
            Option(outcome.label, Hand(outcome), rare=True)
            for outcome in Outcome
            if outcome in SCORELESS and self.allows(Hand(outcome))
        ]
        return Option("", question=variant.opening, options=(*callers, *rare))

    def reneged(self, offender: int) -> Option:
        plain = Hand(Outcome.RENEGE, offender=offender)
        lone = [
            Option(f"{self.names[seat]} was alone", hand)
            for seat in self.layout.seats
            if self.allows(hand := replace(plain, alone=(seat,)))
        ]
        if not lone:
            return Option(self.names[offender], plain, seat=offender)
        options = (Option("Nobody was alone", plain), *lone)
        question = f"{self.names[offender]} reneged. Was anyone alone?"
        return Option(self.names[offender], question=question, options=options, seat=offender)

    def allows(self, hand: Hand) -> bool:
        try:
            check_hand(self.rules, hand, self.layout)
        except IllegalHand:
            return False
        return True
