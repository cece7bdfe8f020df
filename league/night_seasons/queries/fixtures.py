"""The fixtures of a pairs league whose pairs have one opponent a night."""

from collections.abc import Iterable
from typing import NamedTuple

from league.models import Event, Season
from league.pairing.formats.league_match import fixtures_of
from league.play.standings.queries.pairs_league import pairs_of, week_numbers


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
