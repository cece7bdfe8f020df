"""Every hand that a set of rules allows, arranged as the questions that a scorer is asked.

A usual hand is two answers deep (who called, what happened), and a lone hand three.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scoring.errors import IllegalHand
from scoring.hand import SCORELESS, Hand, Outcome, check_hand
from scoring.rules import Rules
from scoring.table import Layout

_ENDINGS = (Outcome.MADE, Outcome.MARCH, Outcome.EUCHRED)


@dataclass(frozen=True, slots=True)
class Option:
    """A button. It names a `hand`, or else asks `question` and offers `options`."""

    label: str
    hand: Hand | None = None
    question: str = ""
    options: tuple["Option", ...] = ()
    seat: int | None = None
    rare: bool = False

    def hands(self) -> Iterator[Hand]:
        if self.hand is not None:
            yield self.hand
        for option in self.options:
            yield from option.hands()


def menu(rules: Rules, names: Sequence[str]) -> Option:
    """The first question of a hand. `names` are the players, clockwise."""
    return _Menu(rules, names, Layout(len(names))).root()


@dataclass(frozen=True, slots=True)
class _Menu:
    rules: Rules
    names: Sequence[str]
    layout: Layout

    def root(self) -> Option:
        callers = [self.called(seat) for seat in self.layout.seats]
        offenders = tuple(self.reneged(seat) for seat in self.layout.seats)
        rare = [Option("Renege", question="Who reneged?", options=offenders, rare=True)]
        rare += [
            Option(outcome.label, Hand(outcome), rare=True)
            for outcome in Outcome
            if outcome in SCORELESS and self.allows(Hand(outcome))
        ]
        return Option("", question="Who called trumps?", options=(*callers, *rare))

    def called(self, maker: int) -> Option:
        question = f"{self.names[maker]} called. What happened?"
        options = self.endings(Hand(Outcome.MADE, maker=maker))
        return Option(self.names[maker], question=question, options=options, seat=maker)

    def endings(self, call: Hand) -> tuple[Option, ...]:
        """How this call can end, and who else might have gone alone in it."""
        options = [Option(ending.label, replace(call, outcome=ending)) for ending in _ENDINGS]
        for seat in sorted(self.layout.seats, key=lambda seat: seat != call.maker):
            further = replace(call, alone=(*call.alone, seat))
            if self.allows(further):
                loners = " and ".join(self.names[alone] for alone in further.alone)
                options.append(
                    Option(
                        f"{self.names[seat]} {'too' if call.alone else 'alone'}",
                        question=f"{loners} alone. How did the callers do?"
                        if further.alone != (call.maker,)
                        else f"{loners} went alone. What happened?",
                        options=self.endings(further),
                        rare=bool(call.alone) or seat != call.maker,
                    )
                )
        return tuple(options)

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
