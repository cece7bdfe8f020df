"""The rules of bid euchre, in plain English."""

from collections.abc import Iterator

from scoring.facts import LoneBid
from scoring.rules import AllPass, Rules
from scoring.table import Layout
from scoring.variants.variant import Section, four_handed_sides

GLOSSARY: tuple[tuple[str, str], ...] = (
    ("Makers", "The side that bid highest. The other side are the defenders."),
    ("Set", "Euchred: the makers took fewer tricks than they bid."),
    ("Moon", "A bid to take every trick alone, with no card from your partner."),
)
_LONE = {
    LoneBid.CALL_TWO: "Alone, calling for two of your partner’s cards",
    LoneBid.CALL_ONE: "Alone, calling for one of your partner’s cards",
    LoneBid.MOON: "The moon: alone, with none of them",
}


def lone_bids(rules: Rules) -> dict[LoneBid, int]:
    """Describe the lone bids that these rules allow, and what each wins or loses."""
    stakes = zip(LoneBid, (rules.call_two, rules.call_one, rules.moon), strict=True)
    return {bid: stake for bid, stake in stakes if stake is not None}


def sections(
    rules: Rules, _tables: frozenset[Layout], singles: bool = False
) -> tuple[Section, ...]:
    pack = f"Play with {4 * rules.tricks} cards, and deal them all: {rules.tricks} to each player."
    scoring = (
        "Makers who take at least their bid score the tricks that they took. With fewer, they "
        "lose their bid, so a score can go below zero.",
        "The defenders always score one for each trick that they take.",
    )
    lone = tuple((_LONE[bid], f"Wins or loses {stake}") for bid, stake in lone_bids(rules).items())
    resting = "" if singles else ", while your partner sits out"
    alone = [f"A lone bid is for all {rules.tricks} tricks{resting}."]
    if rules.lone_bonus:
        alone.append(f"Making one also adds {rules.lone_bonus} to the bidder’s own total.")
    return (
        Section("The pack", (pack,)),
        Section("Dealing and bidding", tuple(_bidding(rules, singles))),
        Section("Points", scoring),
        Section("Going alone", tuple(alone) if lone else (), lone),
    )


def _bidding(rules: Rules, singles: bool) -> Iterator[str]:
    yield f"{four_handed_sides(singles)} The deal moves to the left."
    first = "The dealer" if rules.dealer_bids_first else "The player on the dealer’s left"
    yield (
        f"{first} bids first. Each player passes, or bids a higher number of tricks. "
        "The highest bidder names trumps, or no trumps."
    )
    no_trumps = f", or {rules.lowest_no_trump} in no trumps" if rules.lowest_no_trump else ""
    yield f"The lowest bid is {rules.lowest_bid}{no_trumps}."
    yield {
        AllPass.STICK_THE_DEALER: "If nobody else will bid, the dealer must.",
        AllPass.NEXT_DEALS: "If everyone passes, nobody scores, and the next player deals.",
        AllPass.SAME_DEALS: "If everyone passes, nobody scores, and the same player deals again.",
    }[rules.all_pass]
