"""Every published table, as plain rows for a spreadsheet or a program."""

from collections.abc import Callable, Mapping
from typing import Any

from league.models import Entrant, Event, Season
from league.models.names import with_names
from league.night_seasons.queries.tables import table_of_nights
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.matches import match_sheets
from league.play.games.queries.own_cards import card_rows
from league.play.rounds.queries.fixtures import divisions
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.standings import Ledger, current_standings
from league.play.standings.queries.tables import plain_rows
from league.pub_leagues.queries.averages import averages
from league.readers.layouts.games import ADJUSTMENT
from scoring.table import by_side

Rows = list[dict[str, Any]]


def event_tables(event: Event) -> Mapping[str, Callable[[], Rows]]:
    """Map the name of each of an event's downloads to a function that makes its rows."""
    tables = {"standings": lambda: plain_rows(current_standings(event))}
    if event.is_league:
        tables["results"] = lambda: _matches(event)
        tables["players"] = lambda: plain_rows(averages(event))
        tables["pairs"] = lambda: plain_rows(averages(event, pairs=True))
    elif not event.seats_itself:
        tables["results"] = lambda: _games(event)
    if event.may_have_cards:
        tables["cards"] = lambda: card_rows(event)
    return tables


def season_tables(season: Season) -> Mapping[str, Callable[[], Rows]]:
    """Map the name of each of a season's downloads to a function that makes its rows."""
    if not season.is_pub_league:
        return {"standings": lambda: plain_rows(table_of_nights(season))}

    def across(name: str) -> Callable[[], Rows]:
        return lambda: [
            {"division": division.name} | row
            for division in divisions(season)
            for row in event_tables(division)[name]()
        ]

    return {name: across(name) for name in ("standings", "results", "players", "pairs")}


def _matches(event: Event) -> Rows:
    """Return a row for each match, and one for any points that a team was given or lost."""
    rows: Rows = []
    for sheet in match_sheets(event, round__released=True):
        home, away = sheet.score if sheet.counted else (None, None)
        date = sheet.date or sheet.match.round.date
        rows.append(
            {"date": date and date.isoformat(), "home": sheet.match.home.name, "home_games": home}
            | {"away": sheet.match.away.name, "away_games": away, "note": sheet.state.label}
        )
    ledger = Ledger(event, played_so_far(event))
    for team, points, reason in ledger.rulings() if rows else ():
        ruling = {"home": ledger.entrants[team].name, "note": with_names(reason, public=True)}
        rows.append(dict.fromkeys(rows[0]) | ruling | {"adjustment": points})
    return rows


def _games(event: Event) -> Rows:
    """Return a row for each game, each sit-out, as a game against “Bye”, and each adjustment."""
    played, rows = played_so_far(event), []
    empty: dict[str, Any] = {}
    for sheet in played.rounds:
        games = [
            _game(game) | _group(played.entrants[game.seats[0].entrant]) for game in sheet.games
        ]
        empty = dict.fromkeys(games[0] if games else ()) | {"round": sheet.round.number}
        rows += games
        rows += [
            empty | _side_a(entrant) | {"side_b": "Bye", "note": "Sat out"}
            for entrant in sheet.sitting_out
        ]
    for ruling in played.adjustments if rows else ():
        note = f"{ADJUSTMENT}: {with_names(ruling.entered.reason, public=True)}"
        who = _side_a(played.entrants[ruling.entrant_id])
        rows.append(empty | who | {"points_a": ruling.points, "note": note})
    return rows


def _game(sheet: GameSheet) -> dict[str, Any]:
    row: dict[str, Any] = {"round": sheet.game.round.number, "table": sheet.game.table.number}
    for letter, side, seats in zip("abc", sheet.scoreboard, by_side(sheet.seats), strict=False):
        name = side["name"]
        if all(seat.player for seat in seats):  # without a title, so that it imports again
            name = " & ".join(seat.name for seat in seats)
        row |= {f"side_{letter}": name, f"points_{letter}": side["points"]}
    row["note"] = sheet.status
    if sheet.deciding_hand_winner and sheet.state.winner is not None:
        row["winner"] = row[f"side_{'abc'[sheet.state.winner]}"]
    for letter, loners in zip("abc", by_side(sheet.loners_by_seat), strict=False):
        row |= {f"loners_{letter}{n}": made for n, made in enumerate(loners, 1) if made}
    return row


def _side_a(entrant: Entrant) -> dict[str, str]:
    name = " & ".join(player.name for player in entrant.players) or entrant.name
    return {"side_a": name} | _group(entrant)


def _group(entrant: Entrant) -> dict[str, str]:
    return {"division": entrant.group} if entrant.group else {}
