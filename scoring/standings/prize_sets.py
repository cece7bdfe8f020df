"""Ready-made prizes, singly and in sets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoring.standings.named_prizes import NamedPrize, WonBy

# Each is set by its key, which the API takes beside the prize rules.
PRESETS = {
    "most_loners": NamedPrize(title="Most loners", won_by=WonBy.LONERS, preset=True),
    "highest_game": NamedPrize(title="Highest game", won_by=WonBy.HIGHEST_GAME, preset=True),
    "last_place": NamedPrize(title="Last place", won_by=WonBy.LAST, preset=True),
}


class PrizeSet(NamedTuple):
    label: str
    prizes: tuple[NamedPrize, ...]


def _high_and_low(category: str = "") -> tuple[NamedPrize, ...]:
    prizes = (
        NamedPrize(title="High"),
        NamedPrize(title="Second", place=2),
        NamedPrize(title="Low", won_by=WonBy.LAST),
        NamedPrize(title="Lone hands", won_by=WonBy.LONERS),
    )
    if not category:
        return prizes
    return tuple(p.but(title=f"{category}’s {p.title.lower()}", category=category) for p in prizes)


SETS = {
    "usual": PrizeSet(
        "Most loners, highest game and last place",
        tuple(prize.but(preset=False) for prize in PRESETS.values()),
    ),
    "high-and-low": PrizeSet("High, second, low and lone hands", _high_and_low()),
    "women-and-men": PrizeSet(
        "High, second, low and lone hands, for women and for men",
        (*_high_and_low("Women"), *_high_and_low("Men")),
    ),
    "hidden-number": PrizeSet(
        "A hidden number", (NamedPrize(title="Hidden number", won_by=WonBy.HIDDEN_NUMBER),)
    ),
    "jackpot": PrizeSet(
        "A jackpot for a perfect hand",
        (NamedPrize(title="Perfect hand", won_by=WonBy.CHOSEN, rolls_over=True),),
    ),
    "door-prize": PrizeSet("A door prize", (NamedPrize(title="Door prize", won_by=WonBy.CHOSEN),)),
}


def with_presets(
    named: Sequence[NamedPrize], amounts: Mapping[str, int | None]
) -> list[NamedPrize]:
    """Return the list with just the presets that `amounts` gives a sum, ahead of the rest."""
    presets = [
        prize.but(amount=amounts[key])
        for key, prize in PRESETS.items()
        if amounts.get(key) is not None
    ]
    replaced = {(prize.title, prize.won_by) for prize in presets}
    own = [p for p in named if not p.preset and (p.title, p.won_by) not in replaced]
    return [*presets, *own]
