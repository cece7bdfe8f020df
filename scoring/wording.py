"""Hands, figures and lists of names, in the words used at the table."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from scoring.facts import Bid, Hand, LoneBid, Outcome
from scoring.table import Layout, by_side

MAX_DECIMALS = 4


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join items as a list in a sentence: "Ann, Bob and Cat"."""
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun: "1 hand", "2 hands"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def spelt(number: int) -> str:
    """Spell out a small number: "six", "twelve", but "13"."""
    words = "none one two three four five six seven eight nine ten eleven twelve"
    return words.split()[number] if 0 <= number <= 12 else str(number)


def figures(values: Sequence[int | Fraction]) -> list[str]:
    """Return a column of figures, with the fewest decimals that keep unequal ones apart.

    A whole number has none.

    >>> figures([Fraction(58, 7), Fraction(91, 11)])
    ['8.29', '8.27']
    """
    texts = {value: str(value) for value in set(values)}
    if parted := [value for value in texts if value.denominator != 1]:
        for places in range(1, MAX_DECIMALS + 1):
            if len({_decimal(value, places) for value in texts}) == len(texts):
                break
        texts |= {value: _decimal(value, places) for value in parted}
    return [texts[value] for value in values]


def _decimal(value: int | Fraction, places: int) -> str:
    """Format a number, rounding halves away from zero as people do on paper."""
    rounded = int(abs(value) * 10**places + Fraction(1, 2))
    whole, part = divmod(rounded, 10**places)
    return f"{'-' if value < 0 and rounded else ''}{whole}.{part:0{places}}"


def describe_bid(bid: Bid) -> str:
    """Describe a bid, in words that follow the bidder's name."""
    if isinstance(bid, int):
        return f"bid {bid}"
    lone = {LoneBid.CALL_TWO: "called for two", LoneBid.CALL_ONE: "called for one"}
    return lone.get(bid, "shot the moon")


def describe_hand(hand: Hand, names: Sequence[str]) -> str:
    """Return a hand as a scorer would say it. `names` are the players, clockwise."""
    if hand.side is not None:
        points, side = hand.points or 0, listed(by_side(names)[hand.side])
        moved = f"{abs(points)} {'to' if points > 0 else 'from'} {side}"
        return f"Penalty: {moved}" if hand.outcome is Outcome.PENALTY else moved
    if hand.offender is not None:
        loners = f", with {listed(names[seat] for seat in hand.alone)} alone" if hand.alone else ""
        return f"{names[hand.offender]} reneged{loners}"
    if hand.maker is None:
        return hand.outcome.label

    if hand.bid is not None:
        set_ = ": set" if hand.outcome is Outcome.EUCHRED else ""
        return f"{names[hand.maker]} {describe_bid(hand.bid)} and took {hand.tricks}{set_}"

    layout = Layout(len(names))
    call = f"{names[hand.maker]} {'went alone' if hand.maker in hand.alone else 'called'}"
    others = [
        f"{names[seat]} went alone"
        if layout.side_of(seat) == layout.side_of(hand.maker)
        else f"{names[seat]} defended alone"
        for seat in hand.alone
        if seat != hand.maker
    ]
    ending = {Outcome.MADE: "made it", Outcome.MARCH: "march", Outcome.EUCHRED: "euchred"}
    return f"{', '.join([call, *others])}: {ending[hand.outcome]}"


def money(hundredths: int, currency: str) -> str:
    whole, part = divmod(abs(hundredths), 100)
    sign = "−" if hundredths < 0 else ""
    return f"{sign}{currency}{whole:,}.{part:02}"
