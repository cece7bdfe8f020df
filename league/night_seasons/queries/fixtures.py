"""The fixtures of a pairs league: one opponent a night, or matches that the pairs arrange."""

from collections.abc import Iterable
from typing import NamedTuple

from league.models import Event, Season
from league.pairing.formats.league_match import fixtures_of
from league.play.games.queries.game_sheet import GameSheet
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.pairs_league import pairs_of, week_numbers
from scoring.paper import dashed


class NightFixtures(NamedTuple):
    """Who meets on one night, by name. `bye` is the odd pair out, or ""."""

    night: Event
    matches: list[tuple[str, str]]
    bye: str


def fixtures_to_come(season: Season, nights: Iterable[Event]) -> list[NightFixtures]:
    """Return the fixtures of each of these nights that has them, and has not finished."""
    to_come = [night for night in nights if night.kind.has_fixtures and not night.finished]
    if not to_come:
        return []
    names, weeks = {pair.pk: str(pair) for pair in pairs_of(season)}, week_numbers(season)
    found = []
    for night in to_come:
        if games := fixtures_of(list(names), weeks[night.pk]):
            playing = {pair for game in games for pair in game}
            bye = next((name for pk, name in names.items() if pk not in playing), "")
            found.append(NightFixtures(night, [(names[a], names[b]) for a, b in games], bye))
    return found


class ArrangedMatch(NamedTuple):
    """A match that its pairs play when they like. `game` is the one to score, or else its last."""

    sides: list[str]
    game: GameSheet
    score: str
    finished: bool


def arranged_matches(events: Iterable[Event]) -> list[ArrangedMatch]:
    """Return the matches of those of these events whose pairs arrange their own dates."""
    rounds = (r for e in events if e.kind.is_self_paced for r in played_so_far(e).rounds)
    found = []
    for sheet in (match for round_ in rounds for match in round_.matches):
        game = next((game for game in sheet.games if not game.finished), sheet.games[-1])
        score = "Void" if game.void else dashed(sheet.score)
        names = [side.name for side in sheet.sides]
        found.append(ArrangedMatch(names, game, score, sheet.finished or game.finished))
    return found
