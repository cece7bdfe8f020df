"""The blank sheet: which ties there are and what feeds each, whoever plays and whoever wins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

LAST_ROUNDS = ("final", "semi-final", "quarter-final")
FIRST_FINAL = "First final"  # in double elimination, once a deciding one is needed


class Feed(NamedTuple):
    """Where a side comes from: a seed's number, or the key of an earlier tie."""

    role: Literal["seed", "winner", "loser"]
    of: int | str


@dataclass(frozen=True, slots=True)
class Slot:
    """A tie with nobody written in."""

    key: str
    round: int
    section: str
    title: str
    feeds: tuple[Feed, Feed]

    @property
    def winner(self) -> Feed:
        return Feed("winner", self.key)

    @property
    def loser(self) -> Feed:
        return Feed("loser", self.key)

    @property
    def follows(self) -> tuple[str | None, str | None]:
        first, second = (str(feed.of) if feed.role == "winner" else None for feed in self.feeds)
        return first, second


def single_elimination(entrants: int) -> list[Slot]:
    return [slot for slots in _unbeaten_rounds(entrants, section="") for slot in slots]


def double_elimination(entrants: int) -> list[Slot]:
    """Return every tie in order of play, ending with a deciding final that may not be needed."""
    winners = _unbeaten_rounds(entrants, section="Winners")
    losers = _losers_rounds(winners, entrants)
    winners_final = winners[-1][0]
    challenger = losers[-1][0].winner if losers else winners_final.loser
    sitting = 2 * len(winners)
    final = Slot("F1", sitting, "Final", "Final", (winners_final.winner, challenger))
    replay = (final.loser, final.winner)
    decider = Slot("F2", sitting + 1, "Final", "Deciding final", replay)
    earlier = (slot for slots in winners + losers for slot in slots)
    return [*sorted(earlier, key=lambda slot: slot.round), final, decider]


def stepladder(entrants: int) -> list[Slot]:
    """Return a tie for each seed but the last, who meets the winner of all those below."""
    slots: list[Slot] = []
    challenger = Feed("seed", entrants)
    for number, seed in enumerate(range(entrants - 1, 0, -1), 1):
        title = LAST_ROUNDS[seed - 1].capitalize() if seed <= 2 else f"Round {number}"
        slots.append(Slot(f"W{number}-1", number, "", title, (Feed("seed", seed), challenger)))
        challenger = slots[-1].winner
    return slots


def slots_for(entrants: int, *, double: bool, ladder: bool) -> list[Slot]:
    if ladder:
        return stepladder(entrants)
    return double_elimination(entrants) if double else single_elimination(entrants)


@lru_cache(maxsize=64)
def tie_titles(entrants: int, *, double: bool, ladder: bool = False) -> Mapping[str, str]:
    """Return each tie's title, by its key."""
    if entrants < 2:
        return {}
    return {slot.key: slot.title for slot in slots_for(entrants, double=double, ladder=ladder)}


def match_numbers(slots: Iterable[Slot], entrants: int) -> dict[str, int]:
    """Return each tie's number by key, from 1 in order of play. A bye from seeding has none."""
    numbers: dict[str, int] = {}
    somebody = {Feed("seed", number) for number in range(1, entrants + 1)}
    for slot in slots:
        if somebody.issuperset(slot.feeds):
            numbers[slot.key] = len(numbers) + 1
            somebody.add(slot.loser)
        if somebody.intersection(slot.feeds):
            somebody.add(slot.winner)
    return numbers


def seed_order(depth: int) -> list[int]:
    """Return the seeds in bracket order, so that the best meet last: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    for _ in range(depth):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _unbeaten_rounds(entrants: int, section: str) -> list[list[Slot]]:
    depth = (entrants - 1).bit_length()
    feeds = [Feed("seed", number) for number in seed_order(depth)]
    rounds = []
    for number in range(1, depth + 1):
        stage = _stage(number, entrants, double=bool(section))
        rounds.append(_round(f"W{number}", number, section, stage, _neighbours(feeds)))
        feeds = [slot.winner for slot in rounds[-1]]
    return rounds


def _stage(number: int, entrants: int, *, double: bool) -> str:
    """Name a round. It is named for how many are in it only if they all play."""
    depth = (entrants - 1).bit_length()
    to_come, byes = depth - number, 2**depth - entrants
    if number == 1 and double and (byes or depth == 1):
        return "round 1"
    if number == 1 and byes and entrants > 3:
        return "preliminary round" if 2 * byes >= entrants else "first round"
    if to_come < len(LAST_ROUNDS):
        return LAST_ROUNDS[to_come]
    return f"round {number}" if double else f"round of {2 ** (to_come + 1)}"


def _losers_rounds(winners: Sequence[Sequence[Slot]], entrants: int) -> list[list[Slot]]:
    """Lay out the losers' bracket.

    By turns, the survivors play each other, and then those who have just lost a first tie.
    """
    rounds: list[list[Slot]] = []
    # With a bye in every other opening tie, no two of their losers meet.
    unplayed = 1 if 2 * entrants <= 3 * len(winners[0]) else 0

    def play(pairs: Iterable[tuple[Feed, Feed]]) -> list[Feed]:
        number = len(rounds) + 1
        is_last = number == 2 * (len(winners) - 1)
        stage = "final" if is_last else f"round {max(number - unplayed, 1)}"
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
    return [
        Slot(f"{prefix}-{number}", sitting, section, label.capitalize(), feeds)
        for number, feeds in enumerate(pairs, 1)
    ]
