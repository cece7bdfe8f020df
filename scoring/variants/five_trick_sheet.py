"""The rules of five-trick euchre, in plain English."""

from collections.abc import Iterator

from scoring.cards import Suit, pack, trump_order
from scoring.rules import AllPass, LoneLead, Rules
from scoring.table import Layout
from scoring.variants.variant import Section, four_handed_sides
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


def sections(rules: Rules, tables: frozenset[Layout], singles: bool = False) -> tuple[Section, ...]:
    return (
        Section("The pack", tuple(_pack(rules, tables))),
        Section("The order of trumps", tuple(_trumps(rules, tables))),
        Section("Dealing and bidding", tuple(_bidding(rules, tables, singles))),
        Section("Going alone", tuple(_going_alone(rules, tables, singles))),
        Section("Playing the hand", tuple(_play(rules, tables, singles))),
        Section("Points", tuple(_scoring(rules, tables, singles)), tuple(_points(rules, tables))),
    )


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


def _bidding(rules: Rules, tables: frozenset[Layout], singles: bool) -> Iterator[str]:
    if Layout.FOUR_HANDED in tables:
        yield four_handed_sides(singles)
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


def _going_alone(rules: Rules, tables: frozenset[Layout], singles: bool) -> Iterator[str]:
    if not _has_partners(tables):
        return
    if singles:
        yield "To play for a lone hand’s points, say “alone” before the first lead."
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


def _play(rules: Rules, tables: frozenset[Layout], singles: bool) -> Iterator[str]:
    yield "The player on the dealer’s left leads to the first trick."
    if _has_partners(tables) and not singles:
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


def _scoring(rules: Rules, tables: frozenset[Layout], singles: bool) -> Iterator[str]:
    cost = "lose points, even below zero" if rules.euchre_deducts else "the defenders score"
    yield (
        "The side that names trumps are the makers, and need three of the five tricks. "
        f"With fewer they are euchred, and {cost}."
    )
    if Layout.THREE_HANDED in tables and not rules.euchre_deducts:
        yield "At a table of three, each defender scores the points for a euchre."
    if rules.lone_bonus and _has_partners(tables):
        yield (
            f"A lone march also earns {counted(rules.lone_bonus, 'bonus point')} for the lone "
            "player’s own total." + ("" if singles else " No partner shares the bonus.")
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
    euchred = "from the makers" if rules.euchre_deducts else "to the defenders"
    yield "Makers are euchred", f"{rules.euchre} {euchred}"
    if partners:
        yield "A lone maker is euchred", f"{rules.lone_euchred} {euchred}"
    if partners and rules.defend_alone:
        yield "A lone defender euchres the makers", f"{rules.lone_defence} {euchred}"
