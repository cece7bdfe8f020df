"""A club's rules in plain English, written from its settings so that the two cannot differ."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from scoring.cards import Suit, pack, trump_order
from scoring.rules import AllPass, LevelGame, LoneLead, Misdeal, Rules, WeakHand
from scoring.table import Layout
from scoring.wording import counted, listed

GLOSSARY: tuple[tuple[str, str], ...] = (
    (
        "Bower",
        "One of the two jacks that rank above the ace of trumps. The right bower is the jack of "
        "trumps, and the left bower is the other jack of that colour.",
    ),
    ("Benny", "The highest trump, in a pack that has one: a joker, or the two of spades."),
    ("Kitty", "The cards left over after the deal. The top one is turned up."),
    ("Order up", "To accept the turned-up suit as trumps, so that the dealer takes the card."),
    ("Next", "The other suit of the same colour as the card that was turned down."),
    ("March", "All five tricks to the makers. Also called a sweep."),
    ("Set", "Euchred: the makers took fewer than three tricks."),
    ("Stopper", "A card that wins the defenders a trick, and so prevents a march."),
    ("In the barn", "One point short of winning the game."),
)


@dataclass(frozen=True, slots=True)
class Section:
    """A heading, its paragraphs, and then perhaps a table of two columns."""

    title: str
    paragraphs: tuple[str, ...]
    table: tuple[tuple[str, str], ...] = ()


def rules_sheet(
    rules: Rules, layouts: Collection[Layout] = (Layout.FOUR_HANDED,)
) -> tuple[Section, ...]:
    """The rules for an event with tables of these layouts, less whatever cannot arise at them."""
    tables = frozenset(layouts or {Layout.FOUR_HANDED})
    sections = (
        Section("The pack", tuple(_pack(rules, tables))),
        Section("The order of trumps", tuple(_trumps(rules, tables))),
        Section("Dealing and bidding", tuple(_bidding(rules, tables))),
        Section("Going alone", tuple(_going_alone(rules, tables))),
        Section("Playing the hand", tuple(_play(rules, tables))),
        Section("Points", tuple(_scoring(rules, tables)), tuple(_points(rules, tables))),
        Section("Reneges", tuple(_reneges(rules, tables))),
        Section("Misdeals and weak hands", tuple(_misdeals(rules))),
        Section("The end of a game", tuple(_ending(rules))),
    )
    return tuple(section for section in sections if section.paragraphs)


def _has_partners(tables: frozenset[Layout]) -> bool:
    return tables != {Layout.THREE_HANDED}


def _pack(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    cards = pack(rules, min(tables))
    lowest = [card for card in cards if card.suit][-1].rank.label
    benny = ", and the Benny, which is a joker or the two of spades" if rules.benny else ""
    yield f"Play with {len(cards)} cards: {lowest} up to ace in each suit{benny}."
    if len(longer := pack(rules, max(tables))) > len(cards):
        yield f"A table of six adds the sevens and eights, to make {len(longer)}."


def _trumps(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    def example(layout: Layout) -> list[str]:
        return [card.face for card in trump_order(rules, Suit.HEARTS, layout)]

    usual = example(min(tables))
    yield (
        f"The highest trump is {'the Benny, followed by ' if rules.benny else ''}the right bower "
        "(the jack of trumps). Then comes the left bower (the other jack of that colour), and then "
        f"the rest of the suit from the ace down. With hearts as trumps: {', '.join(usual)}."
    )
    if added := example(max(tables))[len(usual) :]:
        yield f"At a table of six, the {listed(added)} come last."
    yield "The other suits run from the ace down, with any jack between the queen and the ten."


def _bidding(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    if Layout.FOUR_HANDED in tables:
        yield "Four play as two pairs, with partners facing each other."
    if Layout.SIX_HANDED in tables:
        yield "Six play as two sides of three, each player sitting between two opponents."
    if Layout.THREE_HANDED in tables:
        yield "Three play for themselves: whoever names trumps takes on the other two."
    yield (
        "Choose the first dealer at random; after that the deal moves to the left. Deal five cards "
        "each, in twos and threes, and turn up the top card of the kitty."
    )
    first = "The dealer" if rules.dealer_bids_first else "The player on the dealer’s left"
    yield (
        f"{first} bids first. Going clockwise, each player passes or orders up the turned suit as "
        "trumps. If it is ordered up, the dealer takes the card and discards one. If everyone "
        "passes, the card is turned down, and each in turn may name any other suit."
    )
    thrown_in = "If everyone passes twice, the hand is thrown in with no score, and"
    yield {
        AllPass.STICK_THE_DEALER: "If nobody else will name trumps, the dealer must.",
        AllPass.NEXT_DEALS: f"{thrown_in} the next player deals.",
        AllPass.SAME_DEALS: f"{thrown_in} the same player deals again.",
    }[rules.all_pass]
    if rules.benny:
        yield (
            "If the Benny is turned up, there is no bidding. The dealer names trumps before "
            "looking at any cards, and takes the Benny."
        )


def _going_alone(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    if not _has_partners(tables):
        return
    who = {
        (False, False): "Only the player who names trumps",
        (True, False): "The player who names trumps or a partner, but not a defender,",
        (False, True): "The player who names trumps or a defender, but not the caller’s partner,",
        (True, True): "Any player, whether making or defending,",
    }[rules.partner_alone, rules.defend_alone]
    yield (
        f"{who} may go alone, by saying so before the first lead. "
        "The rest of the lone player’s side sits out the hand."
    )
    if not rules.alone_after_passing:
        yield "Once you have passed, you may not go alone in that hand."
    if rules.order_partner_alone:
        yield "If you order up the card when your partner is dealing, you must go alone."
    if Layout.FOUR_HANDED in tables:
        yield "At a table of four, the partner who sits out passes no card."
    if Layout.SIX_HANDED in tables:
        yield "At a table of six, a lone player may ask one partner to choose and pass a card."


def _play(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    yield "The player on the dealer’s left leads to the first trick."
    if _has_partners(tables):
        lead = {
            LoneLead.DEALERS_LEFT: "If that player is sitting out, the next one leads.",
            LoneLead.LONERS_LEFT: "If someone is alone, the player on their left leads instead.",
        }[rules.lone_lead]
        both = " If both sides have a lone player, the defender leads."
        yield lead + (both if rules.defend_alone else "")
    changed = "The Benny and the left bower count" if rules.benny else "The left bower counts"
    yield (
        "You must follow the suit led if you can; if you cannot, play any card. "
        f"{changed} as trumps, and as no other suit."
    )
    yield (
        "A trick goes to its highest trump or, if it has none, to the highest card of the suit "
        "led. Whoever wins it leads to the next."
    )


def _scoring(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    yield (
        "The side that names trumps are the makers, and need three of the five tricks. "
        "With fewer they are euchred, and the defenders score."
    )
    if Layout.THREE_HANDED in tables:
        yield "At a table of three, each defender scores the points for a euchre."
    if rules.lone_bonus and _has_partners(tables):
        yield (
            f"A lone march also earns {counted(rules.lone_bonus, 'bonus point')} for the lone "
            "player’s own total. No partner shares the bonus."
        )


def _points(rules: Rules, tables: frozenset[Layout]) -> Iterator[tuple[str, str]]:
    def at(layout: Layout, words: str) -> str:
        return f", at a table of {words}" if tables != {layout} else ""

    partners = _has_partners(tables)
    yield "Makers take three or four tricks", f"{rules.made} to the makers"
    if partners:
        yield "Makers take all five", f"{rules.march} to the makers"
    if Layout.THREE_HANDED in tables:
        where = at(Layout.THREE_HANDED, "three")
        yield f"The maker takes all five{where}", f"{rules.three_handed_march} to the maker"
    if Layout.FOUR_HANDED in tables:
        yield "A lone maker takes all five", f"{rules.lone_march} to the makers"
    if Layout.SIX_HANDED in tables:
        where = at(Layout.SIX_HANDED, "six")
        yield f"A lone maker takes all five{where}", f"{rules.six_handed_lone_march} to the makers"
    yield "Makers are euchred", f"{rules.euchre} to the defenders"
    if partners:
        yield "A lone maker is euchred", f"{rules.lone_euchred} to the defenders"
    if partners and rules.defend_alone:
        yield "A lone defender euchres the makers", f"{rules.lone_defence} to the defenders"


def _reneges(rules: Rules, tables: frozenset[Layout]) -> Iterator[str]:
    cost = "the offender’s side loses" if rules.renege_deducts else "the other side scores"
    yield (
        "To renege is to fail to follow suit when you could have. "
        f"The hand ends there, and {cost} {counted(rules.renege, 'point')}."
    )
    if _has_partners(tables) and rules.lone_renege != rules.renege:
        by = "by or against" if rules.lone_offender_pays_more else "against"
        yield f"For a renege {by} a lone player, {cost} {counted(rules.lone_renege, 'point')}."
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
        LevelGame.FIRST_THERE: "the side that reached that score first wins",
    }[rules.level_game]
    when = "when time is called" if rules.hands is None else "at the end"
    yield f"If the scores are level {when}, {level}."
