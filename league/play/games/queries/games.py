"""Reading games from their rows, in few queries."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from league.core.queries.prepared import prepared
from league.models import Entrant, Event, Game, GameResult, Round, Seat, StoredHand, Table
from league.models.games import Stint
from league.play.events.queries.entrants import with_players
from league.play.games.queries.game_sheet import GameSheet, Relieved, Seated
from scoring import Hand
from scoring.table import by_side

FEW = 5
_JSON_FACTS = ("alone", "bid")
PLAYING_ORDER = ("round__number", "leg", "table__number")


def game_sheets(
    event: Event, entrants: Mapping[int, Entrant] | None = None, **chosen: Any
) -> list[GameSheet]:
    """Return the event's games that match `chosen`, in playing order."""
    return sheets_of(Game.objects.filter(round__event=event, **chosen), {event.pk: event}, entrants)


def game_sheet(game: Game) -> GameSheet:
    (sheet,) = sheets_by_id(game.event, None, [game.pk]).values()
    return sheet


def sheets_by_id(
    event: Event, entrants: Mapping[int, Entrant] | None, games: Collection[int]
) -> dict[int, GameSheet]:
    """Return these games by id, using prepared queries when there are few, as after a hand."""
    if len(games) > FEW:
        return {sheet.game.pk: sheet for sheet in game_sheets(event, entrants, pk__in=games)}
    read = ([rows(pk) for rows in _OF_ONE_GAME] for pk in games)
    return {
        s.game.pk: s for rows in read for s in _build_sheets({event.pk: event}, entrants, *rows)
    }


def sheets_of(
    games: QuerySet[Game],
    events: Mapping[int, Event],
    entrants: Mapping[int, Entrant] | None = None,
) -> list[GameSheet]:
    """Return these games, of any of these events, in a fixed number of queries."""
    listed = list(games.order_by(*PLAYING_ORDER))
    if not listed:
        return []
    # Many games share each of these, and making a copy for each game was a third of the work.
    rounds = Round.objects.in_bulk({game.round_id for game in listed})
    tables = Table.objects.in_bulk({game.table_id for game in listed})
    listed = [game for game in listed if game.round_id in rounds and game.table_id in tables]
    for game in listed:
        game.round, game.table = rounds[game.round_id], tables[game.table_id]
    # A list of ids is far quicker to build into a query than a subquery is, until it is long.
    wanted = Q(game__in=[game.pk for game in listed] if len(listed) < 100 else games)
    return _build_sheets(events, entrants, listed, _seats(wanted), _hands(wanted), _results(wanted))


def _seats(wanted: Q) -> "QuerySet[Seat, Any]":
    columns = "game", "entrant", "player", "player__name", "entrant__title", "since"
    return Seat.objects.filter(wanted).values_list(*columns)


def _hands(wanted: Q) -> "QuerySet[StoredHand, Any]":
    stored = StoredHand.objects.live().filter(wanted).order_by("number")
    # As text, each row is a key to `_hand`, and its JSON is parsed only the first time.
    facts = (Cast(fact, TextField()) if fact in _JSON_FACTS else fact for fact in StoredHand.FACTS)
    return stored.values_list("game", *facts)


@lru_cache(maxsize=4096)  # few different things can happen in a hand
def _hand(stored: tuple[Any, ...]) -> Hand:
    facts = dict(zip(StoredHand.FACTS, stored, strict=True))
    return Hand(**facts | {fact: json.loads(facts[fact] or "null") for fact in _JSON_FACTS})


def _results(wanted: Q) -> QuerySet[GameResult]:
    return GameResult.objects.live().filter(wanted)


_OF_ONE_GAME: tuple[Callable[[int], list[Any]], ...] = (
    prepared(lambda pk: Game.objects.filter(pk=pk).select_related("round", "table")),
    prepared(lambda pk: _seats(Q(game=pk))),
    prepared(lambda pk: _hands(Q(game=pk))),
    prepared(lambda pk: _results(Q(game=pk))),
)


def _build_sheets(
    events: Mapping[int, Event],
    entrants: Mapping[int, Entrant] | None,
    listed: list[Game],
    seat_rows: Iterable[Any],
    hand_rows: Iterable[Any],
    result_rows: Iterable[GameResult],
) -> list[GameSheet]:
    seats, taken_over = defaultdict(list), []
    for game_id, entrant, player, name, title, since in seat_rows:
        seats[game_id].append(Seated(entrant, player, name or "", title))
        if since:
            taken_over.append(game_id)
    relieved = _relieved(taken_over)
    hands = defaultdict(list)
    for row in hand_rows:
        hands[row[0]].append(_hand(row[1:]))
    results = {result.game_id: result for result in result_rows}
    unnamed = {seat.entrant for own in seats.values() for seat in own if not seat.player}
    entrants = entrants or {}
    if not unnamed <= entrants.keys():
        entrants = with_players(Entrant.objects.filter(pk__in=unnamed).select_related("team"))

    sheets = []
    # A round that is taken back between two of these queries leaves games without seats.
    for game in listed:
        if not seats[game.pk]:
            continue
        game.table.event = game.round.event = event = events[game.round.event_id]
        named, sides = _name_seats_and_sides(seats[game.id], entrants)
        facts = tuple(hands[game.id]), results.get(game.id), tuple(relieved[game.id])
        sheets.append(GameSheet(event, game, named, sides, *facts))
    return sheets


def _relieved(games: list[int]) -> Mapping[int, list[Relieved]]:
    found = defaultdict(list)
    for stint in Stint.objects.filter(seat__game__in=games).select_related("seat") if games else ():
        seated = Seated(stint.entrant_id, stint.player_id, str(stint))
        found[stint.seat.game_id].append(Relieved(stint.seat.position, seated, stint.until))
    return found


def side_name(title: str, players: list[str]) -> str:
    """Return a side's name: its players, after its title if it has one."""
    names = " & ".join(players)
    return f"{title} ({names})" if title else names


def _name_seats_and_sides(
    seats: list[Seated], entrants: Mapping[int, Entrant]
) -> tuple[tuple[Seated, ...], tuple[str, ...]]:
    """Name each seat and each side, falling back on the entrant where no player was given."""
    sides = tuple(
        side_name(side[0].title, [seat.name for seat in side])
        if all(seat.player for seat in side)
        else entrants[side[0].entrant].name
        for side in by_side(seats)
    )
    named = []
    for position, seat in enumerate(seats):
        if seat.player:
            named.append(seat)
            continue
        entrant = entrants[seat.entrant]
        first_player = seats[position % len(sides)].player
        if entrant.player and first_player == entrant.player.pk:  # at singles
            named.append(seat._replace(name=entrant.name))
        else:
            named.append(seat._replace(name=f"{entrant.name} ({position // len(sides) + 1})"))
    return tuple(named), sides
