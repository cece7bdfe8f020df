"""A season of club nights, ranked from each night's standings."""

from fractions import Fraction
from typing import Any

from django.db.models import QuerySet

from league.core.queries.visibility import counts_toward
from league.models import Club, Event, Season
from league.play.standings.queries.standings import player_url, standings_of
from league.play.standings.queries.tables import (
    Heading,
    StandingsTable,
    plain_number,
    table_of,
    table_row,
)
from league.text.names import name_key
from scoring.standings.season import NightResult, SeasonNight, SeasonRow, SeasonRule, season_table
from scoring.wording import counted, figures


def seasons_of_nights(club: Club) -> QuerySet[Season]:
    """Return the club's seasons that any night may count toward.

    Pairs leagues are left out, as they make their own nights.
    """
    return club.seasons.filter(kind=Season.Kind.NIGHTS)


def nights_of(season: Season) -> list[Event]:
    """Return the nights that count toward the season's table, by date."""
    events = season.events.select_related("club").order_by("date", "pk")
    nights = (event for event in events if not (season.is_pairs_league and event.is_bracket))
    return [night for night in nights if counts_toward(season, night)]


def season_standings(season: Season) -> StandingsTable:
    """Return the season's table of players. Each of a pair has the pair's result for the night."""
    rules, events = season.ranking_rules, nights_of(season)
    assert rules is not None
    begun = [(e, t) for e, t in zip(events, standings_of(events), strict=True) if t["begun"]]
    nights = [_night_results(table) for _, table in begun]
    attended = {result.entrant for night in nights for result in night}
    players = {p.pk: p for p in season.club.players.all() if p.pk in attended}
    ranked = season_table(rules, nights, sorted(players, key=lambda pk: name_key(players[pk].name)))
    rows = []
    for row, figure in zip(ranked, figures([row.figure for row in ranked]), strict=True):
        player = players[row.entrant]
        shown = table_row(
            player.pk,
            player.name,
            rank=row.rank,
            level=row.level,
            note=_note(row),
            total=row.figure,
            cells=[*map(_cell, row.nights), str(row.attended), figure],
            figures=_figures(row),
        )
        shown["url"] = player_url(season.club, player)
        shown["players"] = [player.pk]
        rows.append(shown)
    deciding = "Average" if rules.rule is SeasonRule.AVERAGE else "Points"
    headings = [Heading(f"{e.date.day} {e.date:%b}", e.name) for e, _ in begun]
    headings += [Heading("Nights", "Nights played"), Heading(deciding, deciding)]
    dropped = any(night and not night.counted for row in ranked for night in row.nights)
    notes = [rules.sentence]
    if dropped:
        notes.append("A night in brackets does not count.")
    return table_of(headings, rows, notes, noun="player", begun=bool(rows))


def _night_results(table: StandingsTable) -> list[NightResult[int]]:
    """Return each player's result from one night's table.

    Someone who was in two pairs on the night has the better one's result.
    """
    results: dict[int, NightResult[int]] = {}
    for row in table["rows"]:
        if not (row["figures"]["played"] or row["total"][0]):
            continue
        for player in row["players"]:
            results.setdefault(player, NightResult(player, Fraction(*row["total"]), row["rank"]))
    return list(results.values())


def _cell(night: SeasonNight | None) -> str:
    if night is None:
        return "–"
    (points,) = figures([night.points])
    return points if night.counted else f"({points})"


def _note(row: SeasonRow[int]) -> str:
    if row.nights_needed:
        return f"needs {counted(row.nights_needed, 'more night')} to qualify"
    return f"ahead on {row.ahead_on}" if row.ahead_on else ""


def _figures(row: SeasonRow[int]) -> dict[str, Any]:
    by_night = {
        f"night_{number}": night and plain_number(night.points)
        for number, night in enumerate(row.nights, 1)
    }
    counts = {"nights": row.attended, "nights_needed": row.nights_needed}
    return {"total": plain_number(row.figure)} | counts | by_night
