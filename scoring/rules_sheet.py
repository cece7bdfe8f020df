"""A club's rules in plain English, written from its settings so that the two cannot differ."""

from collections.abc import Collection, Iterator

from scoring.hand import has_lone_reneges
from scoring.rules import LevelGame, Misdeal, Rules, WeakHand
from scoring.table import Layout
from scoring.variants import variant_of
from scoring.variants.variant import Section
from scoring.wording import counted


def rules_sheet(
    rules: Rules, layouts: Collection[Layout] = (Layout.FOUR_HANDED,), *, singles: bool = False
) -> tuple[Section, ...]:
    """Return the rules for an event with tables of these layouts, less whatever cannot arise at
    them.

    At `singles`, each side is one player.
    """
    tables = frozenset(layouts or {Layout.FOUR_HANDED})
    sections = (
        *variant_of(rules).sections(rules, tables, singles),
        Section("Reneges", tuple(_reneges(rules, tables))),
        Section("Misdeals and weak hands", tuple(_misdeals(rules))),
        Section("The end of a game", tuple(_ending(rules))),
    )
    return tuple(section for section in sections if section.paragraphs)


def _reneges(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    cost = "the offender’s side loses" if rules.renege_deducts else "the other side scores"
    yield (
        "To renege is to fail to follow suit when you could have. "
        f"The hand ends there, and {cost} {counted(rules.renege, 'point')}."
    )
    has_loners = any(has_lone_reneges(rules, layout) for layout in tables)
    if has_loners and rules.lone_renege != rules.renege:
        by = "by or against" if rules.lone_offender_pays_more else "against"
        yield f"For a renege {by} a lone player, {cost} {counted(rules.lone_renege, 'point')}."
    if rules.renege_cost:
        yield f"The offender’s side also loses {counted(rules.renege_cost, 'point')}."
    if Layout.THREE_HANDED in tables and not rules.renege_deducts:
        yield "At a table of three, both of the other players score for a renege."


def _misdeals(rules: Rules) -> Iterator[str]:
    again = rules.misdeal is Misdeal.SAME_DEALS
    dealer = "the same player deals again" if again else "the next player deals"
    yield f"Nobody scores for a misdeal, and {dealer}."
    remedies = {
        WeakHand.REDEAL: "ask for the cards to be dealt again",
        WeakHand.SWAP: "swap three cards with the kitty, and the hand is then played as usual",
    }
    weak_hands = {
        "only nines and tens (a farmer’s hand)": rules.farmers_hand,
        "one ace and otherwise only nines and tens (ace, no face)": rules.ace_no_face,
    }
    for holding, remedy in weak_hands.items():
        if remedy in remedies:
            yield f"If you are dealt {holding}, you may {remedies[remedy]}."
    if not remedies.keys() & weak_hands.values():
        yield "A weak hand must be played as it was dealt."


def _ending(rules: Rules) -> Iterator[str]:
    ends = []
    if rules.target is not None:
        ends.append(f"when a side reaches {counted(rules.target, 'point')}")
    if rules.floor is not None:
        ends.append(f"when a side falls to −{rules.floor}")
    if rules.hands is not None:
        ends.append(f"after {counted(rules.hands, 'hand')}")
    yield f"A game ends {' or '.join(ends)}{', whichever comes first' if len(ends) > 1 else ''}."
    if rules.hands is not None:
        counts = "counts" if rules.scoreless_hands_count else "does not count"
        yield f"A deal with no score, such as a misdeal, {counts} toward that number of hands."
    if rules.cap is not None:
        yield f"No side can score more than {counted(rules.cap, 'point')} in a game."
    elif rules.target is not None:
        yield f"Points past {rules.target} still count."
    level = {
        LevelGame.DRAW: "the game is a draw",
        LevelGame.EXTRA_HAND: "one more hand decides it",
        LevelGame.DECIDING_HAND: "one more hand names the winner, and scores nothing",
        LevelGame.FIRST_THERE: "the side that reached that score first wins",
    }[rules.level_game]
    when = "when time is called" if rules.hands is None else "at the end"
    yield f"If the scores are level {when}, {level}."
