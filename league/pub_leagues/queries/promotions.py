"""Which teams have changed division since their last season."""

from typing import NamedTuple

from league.models import Entrant, Season
from league.play.rounds.queries.fixtures import division_entries, divisions


class Move(NamedTuple):
    up: bool
    division: str

    def __str__(self) -> str:
        return f"{'Up' if self.up else 'Down'} from {self.division}"


def moves(season: Season, entries: list[Entrant]) -> dict[int, Move]:
    """Return each promotion and relegation, by entry.

    Seasons are not linked, so teams and divisions are known by their names.
    """
    names = {entry.team.name_key: entry for entry in entries if entry.team}
    earlier = season.club.seasons.filter(starts_on__lt=season.starts_on, teams__name_key__in=names)
    if (last := earlier.first()) is None:
        return {}
    rung = {division.name: number for number, division in enumerate(divisions(last))}
    found = {}
    for was in division_entries(last):
        now = names.get(was.team.name_key) if was.team else None
        if now and now.event.name in rung and now.event.name != was.event.name:
            found[now.pk] = Move(rung[now.event.name] < rung[was.event.name], was.event.name)
    return found
