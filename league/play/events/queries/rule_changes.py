"""A preview of what a change of rules would do to results and standings."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from league.models import Event
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.standings.queries.standings import compute_standings, current_standings
from league.play.standings.queries.tables import TableRow


def what_would_move(event: Event, **settings: object) -> list[str]:
    """Return a line for each game and each rank that these settings would change."""
    trial = copy(event)
    for name, value in settings.items():
        setattr(trial, name, value)
    return [*_changed_games(event, trial), *_changed_ranks(event, trial)]


def _changed_games(event: Event, trial: Event) -> Iterator[str]:
    def describe(sheet: GameSheet) -> str:
        winner = sheet.state.winner
        if not sheet.finished:
            return f"{sheet.score}, unfinished"
        if winner is not None and len(set(sheet.state.score)) == 1:
            return f"{sheet.score}, won by {sheet.sides[winner]}"
        return sheet.score

    for now in game_sheets(event, round__released=True):
        then = replace(now, event=trial)
        if now.started and describe(now) != describe(then):
            yield f"{now.game}: {describe(now)} would become {describe(then)}."


def _changed_ranks(event: Event, trial: Event) -> Iterator[str]:
    def describe(row: TableRow) -> str:
        total = row["figures"].get("total", row["figures"].get("league_points"))
        return f"place {row['rank']} on {total:g} points"

    now = {row["entrant"]: row for row in current_standings(event)["rows"]}
    for row in compute_standings(trial)["rows"]:
        was = now.get(row["entrant"], row)
        if describe(was) != describe(row):
            yield f"{row['name']}: {describe(was)} would become {describe(row)}."
