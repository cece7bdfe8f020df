"""Euchre as most people play it: five tricks, and the makers need three."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.errors import IllegalHand
from scoring.facts import Award, Hand, Outcome, Reason
from scoring.rules import Rules
from scoring.table import Layout
from scoring.variants import five_trick_sheet
from scoring.variants.variant import Option, Variant

_ENDINGS = (Outcome.MADE, Outcome.MARCH, Outcome.EUCHRED)


def award(rules: Rules, hand: Hand, layout: Layout) -> Award:
    def to(sides: tuple[int, ...], points: int, reason: Reason, loner: int | None = None) -> Award:
        return Award(layout.giving(sides, points), reason, loner)

    def euchre(points: int, reason: Reason, loner: int | None = None) -> Award:
        if rules.euchre_deducts:
            return to((makers,), -points, reason, loner)
        return to(layout.rivals_of(makers), points, reason, loner)

    assert hand.maker is not None
    makers = layout.side_of(hand.maker)
    lone_maker = next((s for s in hand.alone if layout.side_of(s) == makers), None)
    lone_defender = next((s for s in hand.alone if layout.side_of(s) != makers), None)
    if hand.outcome is Outcome.MADE:
        return to((makers,), rules.made, Reason.MADE)
    if hand.outcome is Outcome.MARCH:
        if lone_maker is not None:
            return to((makers,), lone_march_points(rules, layout), Reason.LONE_MARCH, lone_maker)
        return to((makers,), _march_points(rules, layout), Reason.MARCH)
    if lone_defender is not None:
        return euchre(rules.lone_defence, Reason.LONE_DEFENCE, lone_defender)
    if lone_maker is not None:
        return euchre(rules.lone_euchred, Reason.LONE_EUCHRED)
    return euchre(rules.euchre, Reason.EUCHRE)


def lone_march_points(rules: Rules, layout: Layout) -> int:
    return rules.six_handed_lone_march if layout is Layout.SIX_HANDED else rules.lone_march


def _march_points(rules: Rules, layout: Layout) -> int:
    return rules.three_handed_march if layout is Layout.THREE_HANDED else rules.march


def values(rules: Rules, layout: Layout) -> frozenset[int]:
    made, euchres = {rules.made, _march_points(rules, layout)}, {rules.euchre}
    if layout is not Layout.THREE_HANDED:
        made.add(lone_march_points(rules, layout))
        euchres.add(rules.lone_euchred)
        if rules.defend_alone:
            euchres.add(rules.lone_defence)
    return frozenset(made | {-points if rules.euchre_deducts else points for points in euchres})


def is_unclaimed_loner(rules: Rules, hand: Hand, layout: Layout = Layout.FOUR_HANDED) -> bool:
    """Return whether a hand known only by its points can only be a lone march."""
    euchres = () if rules.euchre_deducts else (rules.euchre, rules.lone_euchred)
    ordinary = (rules.made, _march_points(rules, layout), *euchres)
    lone = hand.points == lone_march_points(rules, layout) and hand.points not in ordinary
    return hand.outcome is Outcome.POINTS and layout is not Layout.THREE_HANDED and lone


def check(rules: Rules, hand: Hand, layout: Layout) -> None:
    if hand.bid is not None:
        raise IllegalHand("Nobody bids a number of tricks under these rules.", "bid")
    _check_loners(rules, hand, layout)
    if hand.tricks is not None and Outcome.of_tricks(hand.tricks) is not hand.outcome:
        raise IllegalHand(
            f"With {hand.tricks} of the five tricks, the hand is not “{hand.outcome.label}”.",
            "tricks",
        )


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


def called(rules: Rules, names: Sequence[str], maker: int) -> Option:
    """Build the menu of hands. A usual hand is two answers deep, and a lone hand three."""
    options = _endings(rules, names, Hand(Outcome.MADE, maker=maker))
    question = f"{names[maker]} called. What happened?"
    return Option(names[maker], question=question, options=options, seat=maker)


def _endings(rules: Rules, names: Sequence[str], call: Hand) -> tuple[Option, ...]:
    """Return how this call can end, and who else might have gone alone in it."""
    layout = Layout(len(names))
    options = [Option(ending.label, replace(call, outcome=ending)) for ending in _ENDINGS]
    for seat in sorted(layout.seats, key=lambda seat: seat != call.maker):
        further = replace(call, alone=(*call.alone, seat))
        try:
            _check_loners(rules, further, layout)
        except IllegalHand:
            continue
        loners = " and ".join(names[alone] for alone in further.alone)
        options.append(
            Option(
                f"{names[seat]} {'too' if call.alone else 'alone'}",
                question=f"{loners} alone. How did the callers do?"
                if further.alone != (call.maker,)
                else f"{loners} went alone. What happened?",
                options=_endings(rules, names, further),
                rare=bool(call.alone) or seat != call.maker,
            )
        )
    return tuple(options)


FIVE_TRICK = Variant(
    opening="Who called trumps?",
    layouts=frozenset(Layout),
    outcome_of=lambda _rules, tricks, _bid: Outcome.of_tricks(tricks),
    award=award,
    values=values,
    check=check,
    called=called,
    sections=five_trick_sheet.sections,
    glossary=five_trick_sheet.GLOSSARY,
    settings=frozenset(
        {
            *("made", "march", "lone_march", "euchre", "lone_euchred", "lone_defence"),
            *("euchre_deducts", "six_handed_lone_march", "three_handed_march"),
            *("lone_renege", "lone_offender_pays_more", "benny", "sevens_and_eights"),
            *("defend_alone", "partner_alone", "alone_after_passing", "order_partner_alone"),
            "lone_lead",
        }
    ),
    has_referee=True,
)
