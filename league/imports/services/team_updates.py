"""How a sheet of teams differs from the teams that a season has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from league.clubs.services.clubs import today
from league.clubs.services.players import players_called
from league.imports.services.differences import Difference
from league.imports.services.plans import Plan, Report
from league.models import Season, Team
from league.play.rounds.queries.fixtures import team_details, week_dates
from league.pub_leagues.services import teams
from league.readers.layouts.teams import venue_of
from league.readers.records import TeamRecord
from league.text.names import name_key

_DETAILS = {
    "division": "division",
    "venue": "pub",
    "captain": "captain",
    "phone": "phone number",
    "email": "email address",
}


def team_differences(plan: Plan, season: Season, report: Report) -> Iterator[Difference]:
    """Yield what the file would change. An empty cell changes nothing."""
    stored = {team.name_key: team for team in season.teams.select_related("venue")}
    in_file = {name_key(name) for record in plan.contents.teams for name in record.players}
    is_drawn = bool(week_dates(season))
    for record in plan.contents.teams:
        if (team := stored.get(name_key(record.name))) is None:
            continue
        was = team_details(team)
        if record.venue in (venue_of(record.name), record.name):  # the reader's guess
            record = replace(record, venue="")
        for column, noun in _DETAILS.items():
            old, new = getattr(was, column), getattr(record, column)
            if not new.strip() or name_key(old) == name_key(new):
                continue
            if column == "division" and is_drawn:
                report.doubts.append(f"The fixtures are out, so {team} stays in {old}.")
                continue
            text = f"{team}’s {noun} becomes {new}" + (f", not {old}." if old else ".")
            yield Difference(text, partial(_update, plan, team, **{column: new}))
        yield from _squad_differences(plan, team, was.players, record, in_file)


def _squad_differences(
    plan: Plan, team: Team, squad: Sequence[str], record: TeamRecord, in_file: set[str]
) -> Iterator[Difference]:
    have = set(map(name_key, squad))
    for name in record.players:
        if name_key(name) not in have:
            yield Difference(f"{name} joins {team}.", partial(_join, plan, team, name))
    for name in squad:
        if record.players and name_key(name) not in in_file:
            yield Difference(
                f"{name} leaves {team}.", partial(_leave, plan, team, name), loses=True
            )


def _update(plan: Plan, team: Team, **details: Any) -> None:
    team = Team.objects.get(pk=team.pk)
    teams.update_team(team, replace(team_details(team), **details), by=plan.by)


def _join(plan: Plan, team: Team, name: str) -> None:
    (player,) = players_called(plan.club, [name], "file")
    if team.season.registrations.filter(player=player, until=None).exists():
        teams.transfer(player, team, on=today(plan.club), by=plan.by)
    else:
        _update(plan, team, players=(*team_details(team).players, name))


def _leave(plan: Plan, team: Team, name: str) -> None:
    _update(plan, team, players=tuple(n for n in team_details(team).players if n != name))
