"""Saving a grid of cards. Each game, or each own card, goes in whole or is handed back."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from league.core.errors import SERVICE_ERRORS, Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.transactions import lock_and_refresh
from league.models import Entrant, Event, Game, OwnCard
from league.play.games.queries.card_grid import LONERS, CellKey, Grid
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.services import own_cards, results
from league.play.rounds.services import draws
from scoring.game import needs_deciding_hand
from scoring.wording import listed

_FIGURE = re.compile(r"(-?[0-9]{1,3}) ?(\**) ?([wW]?)")


class Fault(NamedTuple):
    """A game or card that was not saved. `sheet` is the game, if its own page can put it right."""

    words: str
    places: list[CellKey]
    sheet: GameSheet | None = None


def save_grid(
    event: Event,
    grid: Grid,
    typed: Mapping[CellKey, str],
    shown: Mapping[CellKey, str],
    *,
    by: Actor,
) -> tuple[int, list[Fault]]:
    """Save the grid, and return how many games or cards were saved and the faults of the rest.

    Only cells that differ from what was `shown` count.
    """
    names = {entrant.pk: entrant for entrant in grid.entrants}
    groups = defaultdict(list)
    for place, cell in grid.cells.items():
        if not cell.fixed:
            groups[cell.sheet.game.pk if cell.sheet else place[0]].append(place)
    changed = {place: text for place, text in typed.items() if text != shown.get(place, "")}
    saved, faults = 0, _without_a_game(grid, changed, names)
    for own in groups.values():
        stands = {place: grid.cells[place].written for place in own}
        wanted = stands | {place: changed[place] for place in own if place in changed}
        if wanted == stands:
            continue
        sheet = grid.cells[own[0]].sheet
        try:
            if any(stands[place] != shown.get(place, "") for place in own):
                now = listed(dict.fromkeys(filter(None, stands.values()))) or "nothing"
                raise Conflict(f"Someone else has entered {now}. To replace that, save again.")
            if sheet:
                _save_game(sheet, wanted, grid, names, by)
            else:
                _save_card(names[own[0][0]], wanted, by)
            saved += 1
        except SERVICE_ERRORS as error:
            where = sheet.game if sheet else names[own[0][0]]
            openable = sheet if sheet and sheet.game.round.released else None
            faults.append(Fault(f"{where}: {error}", own, openable))
    return saved, faults


def _without_a_game(
    grid: Grid, changed: Mapping[CellKey, str], names: Mapping[int, Entrant]
) -> list[Fault]:
    """Return a fault for each score that has no game, as the seating may have changed."""
    return [
        Fault(f"{names.get(who, 'Someone')} has no game to score {text} in round {number}.", [])
        for (who, number), text in changed.items()
        if text and ((cell := grid.cells.get((who, number))) is None or cell.fixed)
    ]


def _save_game(
    sheet: GameSheet,
    cards: Mapping[CellKey, str],
    grid: Grid,
    names: Mapping[int, Entrant],
    by: Actor,
) -> None:
    sides: list[dict[Entrant, int]] = [{} for _ in sheet.sides]
    loners, seated = [0] * len(sheet.seats), [seat.entrant for seat in sheet.seats]
    winners = set()
    for place, text in cards.items():
        if text:
            if not (figure := _FIGURE.fullmatch(text)):
                raise Invalid(f"{names[place[0]]}’s “{text}” is not a score, like 12 or 12*.")
            sides[grid.cells[place].side][names[place[0]]] = int(figure[1])
            loners[seated.index(place[0])] = len(figure[2])
            if figure[3]:
                winners.add(grid.cells[place].side)
    for name, figures in zip(sheet.sides, sides, strict=True):
        if not figures:
            raise Invalid(f"There is no figure yet from {name}.")
        if len(set(figures.values())) > 1:
            told = listed(f"{who} has {points}" for who, points in figures.items())
            raise Invalid(f"Partners score alike, but {told}.")
    event, score = sheet.event, [max(figures.values()) for figures in sides]
    if winners and not event.rules.has_deciding_hand:
        raise Invalid("W marks the winners of a deciding hand, and these rules have none.")
    if needs_deciding_hand(event.rules, score) and len(winners) != 1:
        raise Invalid(f"Mark the side that won the deciding hand, like {max(score)}W.")
    winner = winners.pop() if len(winners) == 1 else None
    with lock_and_refresh(event):
        for draft in event.rounds.filter(released=False, number__lte=sheet.game.round.number):
            draws.request_round(event, draft.number, by=by)
        game = Game.objects.filter(pk=sheet.game.pk).select_related("round__event").first()
        if game is None:
            raise Conflict("The seating has just changed.")
        results.enter_totals(
            game, score, loners=loners, winner=winner, seen=sheet.game.revision, by=by
        )


def _save_card(entrant: Entrant, cells: Mapping[CellKey, str], by: Actor) -> None:
    event = entrant.event
    with lock_and_refresh(event):
        card = OwnCard.objects.live().filter(entrant=entrant).first()
        entries = dict(enumerate(card.rounds if card else [], 1))
        for (_, number), text in cells.items():
            pattern = "[0-9]{1,3}" if number == LONERS else "-?[0-9]{1,3}"
            if text.lower() in ("s", "out") and number != LONERS:
                entries[number] = OwnCard.SAT_OUT
            elif text and not re.fullmatch(pattern, text):
                raise Invalid(f"“{text}” is not a figure. Type the points, or S for a sit-out.")
            else:
                entries[number] = int(text) if text else None
        rounds = [entries.get(number) for number in range(1, event.planned_rounds + 1)]
        loners, replaces = entries[LONERS] or 0, card.pk if card else None
        own_cards.enter_card(entrant, rounds, loners=loners, replaces=replaces, by=by)
