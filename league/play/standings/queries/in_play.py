"""An event's released rounds, brought up to date a game at a time while it is in play."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.core.queries import cache
from league.core.queries.prepared import prepared
from league.models import Adjustment, Change, Entrant, Event, OwnCard, PlayOff
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.game_sheet import GameSheet, keep_working
from league.play.games.queries.games import sheets_by_id
from league.play.rounds.queries.rounds import RoundSheet, round_sheets


class Played(NamedTuple):
    """An event's entrants, released rounds, rulings and own cards: all that it is ranked on."""

    entrants: Mapping[int, Entrant]
    rounds: list[RoundSheet]
    adjustments: list[Adjustment]
    play_offs: list[tuple[int, int]]
    cards: list[OwnCard]


def read_afresh(event: Event) -> Played:
    """Read what has been played from the database, bypassing the cache.

    The entrants are read after the rulings, so that every ruling has its own.
    """
    adjustments = Adjustment.objects.live().filter(entrant__event=event).select_related("entered")
    play_offs = PlayOff.objects.live().filter(winner__event=event).values_list("winner", "loser")
    rulings = list(adjustments.order_by("pk")), list(play_offs.order_by("pk"))
    entrants = entrants_by_id(event)
    rounds = round_sheets(event, entrants, released=True)
    has_cards = rounds[0].by_cards if rounds else event.may_have_cards
    cards = OwnCard.objects.live().filter(entrant__event=event).order_by("pk") if has_cards else ()
    return Played(entrants, rounds, *rulings, [c for c in cards if c.entrant_id in entrants])


def is_cacheable(event: Event) -> bool:
    """Return whether all the event's games are worth caching, as they are while it is in play."""
    return not cache.is_suspended() and (not event.finished or cache.keeps_finished_events())


def is_cached(event: Event) -> bool:
    """Return whether the event's games are in the cache now."""
    kept = _cache_for(event).peek(event.pk, event.club.epoch)
    return kept is not None and kept.structure == event.structure_revision


def structure_key(event: Event) -> tuple[int, int]:
    """Return the cache key of the event's structure.

    While this stays the same, nothing has changed but what happened within games.
    """
    return event.club.epoch, event.structure_revision


class _Kept(NamedTuple):
    structure: int  # the event's `structure_revision`
    line: int  # the id of its last line of history
    played: Played


def played_so_far(event: Event) -> Played:
    """Return what has been played, as of the event's revision, or later."""
    if cache.is_suspended():
        return read_afresh(event)

    def catch_up(earlier: _Kept | None) -> _Kept:
        own = copy(event)  # the caller may go on to change its own
        if earlier is None or earlier.structure != own.structure_revision:
            line = own.changes.values_list("pk", flat=True).first() or 0
            played = read_afresh(own)
            if earlier:
                keep_working(_games_of(earlier.played), _games_of(played))
            return _Kept(own.structure_revision, line, played)
        news, played = dict(_lines_after(own.pk, earlier.line)), earlier.played
        fresh = sheets_by_id(own, played.entrants, set(filter(None, news.values())))
        played = played._replace(rounds=[_with_fresh_games(fresh, each) for each in played.rounds])
        return earlier._replace(line=max(news, default=earlier.line), played=played)

    return _cache_for(event).get(event.pk, event.club.epoch, event.revision, catch_up).played


def _cache_for(event: Event) -> cache.RevisionCache:
    """Neither a league's many events nor a visitor to past ones may push out tonight's."""
    if event.is_league or (event.finished and event.kind.of_a_season):
        return cache.LEAGUE_GAMES
    return cache.PAST_GAMES if event.finished else cache.GAMES


def _games_of(played: Played) -> list[GameSheet]:
    return [game for sheet in played.rounds for game in sheet.games]


@prepared
def _lines_after(event: int, line: int) -> "QuerySet[Change, Any]":
    return Change.objects.filter(event=event, pk__gt=line).values_list("pk", "game")


def _with_fresh_games(fresh: Mapping[int, GameSheet], sheet: RoundSheet) -> RoundSheet:
    """Return the round with these games replaced, or the very same sheet if none is its own."""

    def renewed(games: list[GameSheet]) -> list[GameSheet]:
        return [fresh.get(game.game.id, game) for game in games]

    own = [game.game for game in fresh.values() if game.game.round_id == sheet.round.id]
    if not own:
        return sheet
    changed = {game.match_id for game in own}
    matches = [
        replace(match, games=renewed(match.games)) if match.match.pk in changed else match
        for match in sheet.matches
    ]
    return replace(sheet, games=renewed(sheet.games), matches=matches)
