"""Knockouts that are filled from elsewhere: from qualifying rounds, or from a league's teams."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby, zip_longest

from league.models import Entrant, Event, Format, Season, Team
from league.pairing.fixtures import match_nights
from league.pairing.options import DrawOptions
from league.queries.entrants import entrants_by_id
from league.queries.rounds import round_sheets, what_is_missing
from league.queries.seasons import divisions
from league.queries.standings import current_standings
from league.services import events
from league.services.planning import replan
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing, touch
from scoring.wording import listed

Placed = list[tuple[int, Entrant]]


def start_knockout(
    qualifier: Event, *, name: str, through: int, double: bool, best_of: int, by: str
) -> Event:
    """Seed the top `through` of each group: all the winners first, then the runners-up."""
    with editing(qualifier):
        if qualifier.format not in (Format.ROUND_ROBIN, Format.SWISS):
            raise Conflict("Only a round robin or a Swiss event can feed a knockout.")
        played = round_sheets(qualifier, released=True)
        if missing := what_is_missing(played) if played else "round 1":
            raise Conflict(f"There is no result yet from {missing}.")
        seeds = qualifiers([qualifier], through)
        knockout = events.create_event(
            qualifier.club,
            name=name,
            format=_format(double),
            rules=qualifier.rules,
            options=DrawOptions(best_of=best_of, seeded=True, minutes=qualifier.options.minutes),
            planned_rounds=None,
            published=qualifier.published,
            qualifier=qualifier,
            by=by,
        )
        copied = ("player_id", "partner_id", "title", "stays_at", "handicap")
        _fill(knockout, [Entrant(**{c: getattr(seed, c) for c in copied}) for seed in seeds])
        events.finish_event(qualifier, by=by)
        touch(qualifier)
        return knockout


def start_cup(
    season: Season,
    *,
    name: str,
    date: dt.date,
    by: str,
    double: bool = False,
    through: int | None = None,
    teams: Sequence[Team] = (),
) -> Event:
    """Play-offs, seeded from the top `through` of each division, or else a cup drawn by lot.

    A cup is between `teams` or, with none, all that have not withdrawn.
    """
    with editing(season):
        match_nights(date, 1)
        if through is not None:
            teams = [seed.team for seed in qualifiers(divisions(season), through) if seed.team]
        playing = season.teams.exclude(entries__withdrawn=True).order_by("pk")
        cup = events.create_league_event(season, name, _format(double), by=by)
        cup.date, cup.rounds_follow_format = date, True
        cup.options = DrawOptions(seeded=through is not None)
        cup.save(update_fields=["date", "rounds_follow_format", "options"])
        _fill(cup, [Entrant(team=team) for team in teams or playing])
        return cup


def finishing_order(event: Event) -> list[Placed]:
    """Each group's ranks and entrants, best first, without those who have left."""
    entrants = entrants_by_id(event)
    rows = [r for r in current_standings(event)["rows"] if not entrants[r["entrant"]].withdrawn]
    return [
        [(row["rank"], entrants[row["entrant"]]) for row in group]
        for _, group in groupby(rows, lambda row: row["division"])
    ]


def cut(placed: Placed, line: int) -> tuple[list[Entrant], list[Entrant]]:
    """Those above the line and those below, provided that it does not fall within a tie."""
    if 0 < line < len(placed) and placed[line - 1][0] == placed[line][0]:
        level = [entrant for rank, entrant in placed if rank == placed[line][0]]
        where = level[0].group or level[0].event
        raise Conflict(f"{listed(level)} are level in {where}. Record a play-off under the table.")
    entrants = [entrant for _, entrant in placed]
    return entrants[:line], entrants[line:]


def qualifiers(sources: Sequence[Event], through: int) -> list[Entrant]:
    groups = [cut(placed, through)[0] for event in sources for placed in finishing_order(event)]
    return [entrant for place in zip_longest(*groups) for entrant in place if entrant]


def _format(double: bool) -> Format:
    return Format.DOUBLE_KNOCKOUT if double else Format.KNOCKOUT


def _fill(knockout: Event, entrants: list[Entrant]) -> None:
    if len(entrants) < 2:
        raise Invalid("A knockout needs at least 2 in it.", "through")
    for entrant in entrants:
        entrant.event = knockout
    Entrant.objects.bulk_create(entrants)
    replan(knockout)
    touch(knockout)
