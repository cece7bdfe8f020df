"""What a change of rules would move, found without making it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from league.models import Event
from league.play.games.queries.games import GameSheet, game_sheets
from league.play.standings.queries.standings import compute_standings, current_standings
from league.play.standings.queries.tables import TableRow


def what_would_move(event: Event, **settings: object) -> list[str]:
    """A line for each game and each place in the table that would differ."""
    trial = copy(event)
    for name, value in settings.items():
        setattr(trial, name, value)
    return [*_games(event, trial), *_places(event, trial)]


def _games(event: Event, trial: Event) -> Iterator[str]:
    def told(sheet: GameSheet) -> str:
        winner = sheet.state.winner
        if not sheet.finished:
            return f"{sheet.score}, unfinished"
        if winner is not None and len(set(sheet.state.score)) == 1:
            return f"{sheet.score}, won by {sheet.sides[winner]}"
        return sheet.score

    for now in game_sheets(event, round__released=True):
        then = replace(now, event=trial)
        if now.started and told(now) != told(then):
            yield f"{now.game}: {told(now)} would become {told(then)}."


def _places(event: Event, trial: Event) -> Iterator[str]:
    def told(row: TableRow) -> str:
        total = row["figures"].get("total", row["figures"].get("league_points"))
        return f"place {row['rank']} on {total:g} points"

    now = {row["entrant"]: row for row in current_standings(event)["rows"]}
    for row in compute_standings(trial)["rows"]:
        was = now.get(row["entrant"], row)
        if told(was) != told(row):
            yield f"{row['name']}: {told(was)} would become {told(row)}."
