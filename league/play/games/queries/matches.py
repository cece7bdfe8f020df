"""Reading matches from their rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from league.models import Entrant, Event, Match, MatchCard, MatchResult
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.games.queries.match_sheet import MatchSheet


def match_sheets(
    event: Event,
    entrants: Mapping[int, Entrant] | None = None,
    games: Sequence[GameSheet] | None = None,
    **chosen: Any,
) -> list[MatchSheet]:
    """Return the event's matches that fit `chosen`, in order, in a fixed number of queries."""
    entrants = entrants_by_id(event) if entrants is None else entrants
    matches = Match.objects.filter(round__event=event, **chosen)
    listed = list(matches.select_related("round", "venue").order_by("round__number", "pk"))
    own_games, cards = defaultdict(list), defaultdict(list)
    for game in game_sheets(event, entrants, match__in=matches) if games is None else games:
        own_games[game.game.match_id].append(game)
    results = {}
    if event.is_league:
        results = {r.match_id: r for r in MatchResult.objects.live().filter(match__in=matches)}
        for card in MatchCard.objects.live().filter(match__in=matches):
            cards[card.match_id].append(card)
    # A match of someone who arrived since the entrants were read is left for the next reading.
    listed = [match for match in listed if {match.home_id, match.away_id} <= entrants.keys()]
    for match in listed:
        match.round.event = event
        match.home, match.away = entrants[match.home_id], entrants[match.away_id]
    return [MatchSheet(event, m, own_games[m.pk], results.get(m.pk), cards[m.pk]) for m in listed]


def match_sheet(match: Match) -> MatchSheet:
    (sheet,) = match_sheets(match.event, pk=match.pk)
    return sheet
