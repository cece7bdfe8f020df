"""The blank sheet: which ties there are and what feeds each, whoever plays and whoever wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

LAST_ROUNDS = ("final", "semi-final", "quarter-final")


class Feed(NamedTuple):
    """Where a side comes from: a seed's number, or the key of an earlier tie."""

    role: Literal["seed", "winner", "loser"]
    of: int | str


@dataclass(frozen=True, slots=True)
class Slot:
    """A tie with nobody written in. `name` is how later ties speak of it."""

    key: str
    round: int
    section: str
    title: str
    name: str
    feeds: tuple[Feed, Feed]

    @property
    def winner(self) -> Feed:
        return Feed("winner", self.key)

    @property
    def loser(self) -> Feed:
        return Feed("loser", self.key)


def single_elimination(entrants: int) -> list[Slot]:
    return [slot for slots in _unbeaten_rounds(entrants, section="") for slot in slots]


def double_elimination(entrants: int) -> list[Slot]:
    """Every tie in order of play, ending with a deciding final that may not be needed."""
    winners = _unbeaten_rounds(entrants, section="Winners")
    losers = _losers_rounds(winners)
    winners_final = winners[-1][0]
    challenger = losers[-1][0].winner if losers else winners_final.loser
    sitting = 2 * len(winners)
    final = Slot("F1", sitting, "Final", "Final", "the final", (winners_final.winner, challenger))
    replay = (final.loser, final.winner)
    decider = Slot("F2", sitting + 1, "Final", "Deciding final", "the deciding final", replay)
    earlier = (slot for slots in winners + losers for slot in slots)
    return [*sorted(earlier, key=lambda slot: slot.round), final, decider]


def seed_order(depth: int) -> list[int]:
    """1, 8, 4, 5, 2, 7, 3, 6: the better two seeds are, the later they can meet."""
    order = [1]
    for _ in range(depth):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _unbeaten_rounds(entrants: int, section: str) -> list[list[Slot]]:
    depth = (entrants - 1).bit_length()
    feeds = [Feed("seed", number) for number in seed_order(depth)]
    rounds = []
    for number in range(1, depth + 1):
        to_come = depth - number
        if to_come < len(LAST_ROUNDS):
            stage = LAST_ROUNDS[to_come]
        else:
            stage = f"round {number}" if section else f"round of {len(feeds)}"
        rounds.append(_round(f"W{number}", number, section, stage, _neighbours(feeds)))
        feeds = [slot.winner for slot in rounds[-1]]
    return rounds


def _losers_rounds(winners: Sequence[Sequence[Slot]]) -> list[list[Slot]]:
    """By turns, the survivors play each other, and then those who have just lost a first tie."""
    rounds: list[list[Slot]] = []

    def play(pairs: Iterable[tuple[Feed, Feed]]) -> list[Feed]:
        number = len(rounds) + 1
        stage = "final" if number == 2 * (len(winners) - 1) else f"round {number}"
        rounds.append(_round(f"L{number}", number + 1, "Losers", stage, list(pairs)))
        return [slot.winner for slot in rounds[-1]]

    survivors = [slot.loser for slot in winners[0]]
    for turn, slots in enumerate(winners[1:]):
        survivors = play(_neighbours(survivors))
        dropping = _crossed([slot.loser for slot in slots], turn)
        survivors = play(zip(dropping, survivors, strict=True))
    return rounds


def _crossed(feeds: list[Feed], turn: int) -> list[Feed]:
    """Send each round's losers to a new part of the sheet, away from those whom they beat."""
    half = len(feeds) // 2
    swapped = feeds[half:] + feeds[:half]
    return (feeds[::-1], swapped[::-1], swapped, feeds)[turn % 4]


def _neighbours(feeds: Sequence[Feed]) -> list[tuple[Feed, Feed]]:
    return list(zip(feeds[::2], feeds[1::2], strict=True))


def _round(
    prefix: str, sitting: int, section: str, stage: str, pairs: Sequence[tuple[Feed, Feed]]
) -> list[Slot]:
    label = f"{section.lower()}’ {stage}" if section else stage

    def name(number: int) -> str:
        if len(pairs) == 1:
            return f"the {label}" if stage in LAST_ROUNDS else label
        return f"{label} {number}" if stage in LAST_ROUNDS else f"{label}, match {number}"

    return [
        Slot(f"{prefix}-{number}", sitting, section, label.capitalize(), name(number), feeds)
        for number, feeds in enumerate(pairs, 1)
    ]
