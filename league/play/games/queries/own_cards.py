"""Which of an event's tally cards are in, and which are still out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from league.models import Entrant, Event, OwnCard
from league.pairing.options import TableSize
from league.play.standings.queries.in_play import Played, played_so_far
from scoring.wording import listed


@dataclass(frozen=True, slots=True)
class Stack:
    """An event's cards. `handed_in` has the latest last, and `out` is in order of number."""

    handed_in: list[tuple[Entrant, OwnCard]]
    out: list[Entrant]
    not_awaited: list[Entrant]  # spares, those who left, and those scored table by table

    @property
    def size(self) -> int:
        return len(self.handed_in) + len(self.out)

    @property
    def by_number(self) -> list[tuple[Entrant, OwnCard]]:
        return sorted(self.handed_in, key=lambda pair: pair[0].card or 0)

    @property
    def numbers_out(self) -> str:
        """The numbers of the cards that are out, in words: "3, 7 to 12 and 20"."""
        numbers = [entrant.card or 0 for entrant in self.out]
        parts = []
        for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0]):
            own = [str(number) for _, number in run]
            parts += [f"{own[0]} to {own[-1]}"] if len(own) > 2 else own
        return listed(parts)


def stack_of(event: Event, played: Played) -> Stack:
    """Return the event's cards, sorted into those that are in and those that are not."""
    owners, scored = {card.entrant_id for card in played.cards}, _scored_by_table(event, played)
    stack = Stack([(played.entrants[card.entrant_id], card) for card in played.cards], [], [])
    for entrant in sorted(played.entrants.values(), key=lambda entrant: entrant.card or 0):
        if entrant.pk not in owners:
            is_awaited = entrant.ranked and not entrant.withdrawn and entrant.pk not in scored
            (stack.out if is_awaited else stack.not_awaited).append(entrant)
    return stack


def is_scored_by_cards(event: Event, played: Played) -> bool:
    """Return whether the event's scores are expected from each player's card, and not by table."""
    if event.seats_itself or played.cards:
        return True
    expects_cards = event.club.uses_paper and event.takes_totals
    return expects_cards and not any(sheet.started for sheet in played.rounds)


def _scored_by_table(event: Event, played: Played) -> set[int]:
    """Return the entrants whose whole night has been entered game by game."""
    if len(played.rounds) < event.planned_rounds:
        return set()
    unscored = (game for sheet in played.rounds for game in sheet.unscored)
    return played.entrants.keys() - {seat.entrant for game in unscored for seat in game.seats}


def sit_outs_due(event: Event, played: Played) -> int:
    """Return how many rounds are sat out in all: as drawn, and then as the numbers leave over."""
    rounds_of = {card.entrant_id: card.rounds for card in played.cards}
    here = [e for e in played.entrants.values() if e.pk in rounds_of or not e.withdrawn]
    spares = sum(not entrant.ranked for entrant in here)
    due = sum(len(sheet.sitting_out) for sheet in played.rounds)
    for index in range(len(played.rounds), event.planned_rounds):
        missed = sum(rounds[index : index + 1] == [None] for rounds in rounds_of.values())
        due += _left_over(event, len(here) - spares - missed, spares)
    return due


def _left_over(event: Event, present: int, spares: int) -> int:
    """Return how many of those present have no seat in one round."""
    if event.options.tables is TableSize.FOUR_OR_THREE:
        return 1 if present == 5 else 0  # any other number makes fours and threes
    at_a_table = 2 if event.has_fixed_sides else event.options.tables.seats
    left_over = present % at_a_table
    return 0 if left_over + spares >= at_a_table else left_over


def sit_outs_counted(event: Event, played: Played) -> int:
    """Return how many rounds count as sat out: by each card, or by the draw for those with none."""
    owners = {card.entrant_id for card in played.cards}
    drawn = sum(e.pk not in owners for sheet in played.rounds for e in sheet.sitting_out)
    return drawn + sum(
        card.sat_out + card.rounds[: event.planned_rounds].count(OwnCard.SAT_OUT)
        for card in played.cards
    )


def card_rows(event: Event, name_of: Callable[[Entrant], str] = str) -> list[dict[str, Any]]:
    """Return a plain row for each card that is in, with all that an import needs to rank it."""
    played = played_so_far(event)
    cards, adjustments = stack_of(event, played).by_number, Counter[int]()
    for ruling in played.adjustments:
        adjustments[ruling.entrant_id] += ruling.points
    numbers = range(1, event.planned_rounds + 1)
    rows = []
    for entrant, card in cards:
        entries = dict(enumerate(card.rounds, 1))
        row: dict[str, Any] = {"card": entrant.card, "name": name_of(entrant)}
        row |= {f"round_{number}": entries.get(number) for number in numbers}
        row |= {"total": card.points, "loners": card.loners}
        row |= {f"against_{number}": points for number, points in enumerate(card.against, 1)}
        where_known = {
            "division": entrant.group or None,
            "wins": card.wins,
            "sat_out": card.sat_out if card.total is not None else None,
            "adjustment": adjustments[entrant.pk] or None,
        }
        rows.append(row | {key: value for key, value in where_known.items() if value is not None})
    return rows
