"""A player's figures over many events. A closed event's are stored with its standings."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from django.db.models import Q

from league.core.queries.revisions import results_stamp
from league.models import Game, Player, StoredStandings
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import sheets_of
from league.play.standings.queries.standings import Ledger
from scoring.game import GameState
from scoring.standings.career import Career, career, packed, total_of


def careers_to_store(ledger: Ledger) -> dict[str, Any]:
    """Return the figures of each player in one event, as `StoredStandings.careers` holds them."""
    sheets = [sheet for round_ in ledger.played.rounds for sheet in round_.games]
    rated = {pk for record in ledger.records.values() for pk, *_ in record.rated}
    by_player = defaultdict(list)
    for sheet in _counted(sheets, rated):
        seats = (*sheet.seats, *(earlier.seated for earlier in sheet.relieved))
        for player in {seat.player for seat in seats if seat.player}:
            by_player[player].append(sheet)
    return {_key(player): packed(_career(player, own)) for player, own in by_player.items()}


def career_of(player: Player, rated: Collection[int]) -> Career[int]:
    """Return a player's figures in published events. `rated` are the league games that count."""
    club, events = player.club, player.club.events.filter(published=True)
    stored = StoredStandings.objects.filter(event__in=events, careers__isnull=False).values_list(
        "event", "event__results_revision", "results_stamp", f"careers__{_key(player.pk)}"
    )
    current = {
        pk: figures
        for pk, revision, stamp, figures in stored.order_by("event")
        if stamp == results_stamp(pk, revision, club)
    }
    others = set(events.values_list("pk", flat=True)) - current.keys()
    sheets = _counted(_games_in(player, others), rated)
    return total_of([*filter(None, current.values()), packed(_career(player.pk, sheets))])


def _key(player: int) -> str:
    return f"p{player}"  # a query would take a bare number for a position in a list


def _games_in(player: Player, event_ids: Collection[int]) -> list[GameSheet]:
    among = Q(entrant__event__in=event_ids)
    seats = [
        *player.seats.filter(among).order_by().values_list("game", "entrant__event"),
        *player.stints.filter(among).values_list("seat__game", "entrant__event"),
    ]
    if not seats:
        return []
    games = Game.objects.filter(pk__in=[game for game, _ in seats], round__released=True)
    return sheets_of(games, player.club.events.in_bulk({event for _, event in seats}))


def _counted(sheets: Iterable[GameSheet], rated: Collection[int]) -> list[GameSheet]:
    """A league's games count here when they do for its averages: once their match stands."""
    return [s for s in sheets if (s.game.pk in rated if s.event.is_league else s.was_played)]


def _career(player: int, sheets: Iterable[GameSheet]) -> Career[int]:
    return career(player, [_part_in(sheet, player) for sheet in sheets])


def _part_in(sheet: GameSheet, player: int) -> tuple[GameState, list[int]]:
    """Return a player's part of a game, and who sat where.

    Of a seat that was shared, each has their own hands, and the last has the result.
    """
    seated = [seat.player or -1 - position for position, seat in enumerate(sheet.seats)]
    for position, earlier, _ in sheet.relieved if sheet.keeps_hands else ():
        if player == earlier.player or (sheet.hands_count and player == seated[position]):
            part = sheet.part_played(position, lambda seat: seat.player == player)
            stayed, seated[position] = seated[position] == player, player
            return replace(part, finished=part.finished and stayed), seated
    return sheet.state, seated
