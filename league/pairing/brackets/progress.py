"""Filling in the sheet from the seeding and the decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from league.pairing.brackets.layout import (
    FIRST_FINAL,
    Feed,
    Slot,
    match_numbers,
    slots_for,
)
from league.pairing.brackets.values import Bracket, Decision, Side, Tie
from league.pairing.seating import ImpossibleDraw

NOBODY = Side(empty=True)


def bracket(
    seeds: Sequence[int],
    results: Mapping[str, Decision],
    *,
    double: bool = False,
    ladder: bool = False,
) -> Bracket:
    """Return the knockout of `seeds`, best first, after the `results`, which go by the keys of its
    ties.

    A decision between entrants who are not now in its tie is ignored.
    """
    if len(seeds) < 2:
        raise ImpossibleDraw("A knockout needs at least 2 entrants.")
    slots = slots_for(len(seeds), double=double, ladder=ladder)
    sides = {Feed("seed", number): Side(entrant) for number, entrant in enumerate(seeds, 1)}
    numbers = match_numbers(slots, len(seeds))
    ties: list[Tie] = []
    for slot in slots:
        if double and slot is slots[-1]:
            if not _unbeaten_side_lost(final=ties[-1]):
                break
            ties[-1] = replace(ties[-1], title=FIRST_FINAL)
        first, second = (sides.get(feed, NOBODY) for feed in slot.feeds)
        ties.append(_tie(slot, numbers.get(slot.key), first, second, results.get(slot.key)))
        sides[slot.winner], sides[slot.loser] = _onward(ties[-1])
    rounds = slots[-1].round
    places = dict.fromkeys(seeds, rounds + 1) | _exits(slots[: len(ties)], ties)
    return Bracket(tuple(ties), rounds, places)


def _tie(
    slot: Slot, number: int | None, first: Side, second: Side, decision: Decision | None
) -> Tie:
    is_bye = first.empty or second.empty
    if is_bye:
        through = second if first.empty else first
        winner, decided = through.entrant, through.empty or through.entrant is not None
    elif decision and set(decision.entrants) == {first.entrant, second.entrant}:
        winner, decided = decision.winner, True
    else:
        winner, decided = None, False
    return Tie(
        key=slot.key,
        round=slot.round,
        section=slot.section,
        title=slot.title,
        sides=(first, second),
        winner=winner,
        decided=decided,
        is_bye=is_bye,
        number=number,
        follows=slot.follows,
    )


def _onward(tie: Tie) -> tuple[Side, Side]:
    """Return what later ties receive as this one's winner, and as its loser."""
    first, second = tie.sides
    if tie.is_bye:
        return (second if first.empty else first), NOBODY
    if not tie.decided:
        name = f"match {tie.number}"
        return Side(source=f"Winner of {name}"), Side(source=f"Loser of {name}")
    if tie.winner is None:
        return NOBODY, NOBODY
    return (first, second) if tie.winner == first.entrant else (second, first)


def _unbeaten_side_lost(final: Tie) -> bool:
    challenger = final.sides[1].entrant
    return not final.is_bye and final.winner is not None and final.winner == challenger


def _exits(slots: Sequence[Slot], ties: Sequence[Tie]) -> dict[int, int]:
    """Return the sitting at which each beaten entrant went out.

    A double forfeit among the unbeaten counts as losing the second chance too: it ranks with
    those who go out in the round to which its loser would have dropped.
    """
    needed_in = {feed: slot.round for slot in slots for feed in slot.feeds}
    exits: dict[int, int] = {}
    for slot, tie in zip(slots, ties, strict=True):
        second_chance = needed_in.get(slot.loser)
        if tie.decided and (tie.winner is None or second_chance is None):
            beaten = (entrant for entrant in tie.entrants if entrant != tie.winner)
            exits |= dict.fromkeys(beaten, second_chance or slot.round)
    return exits
