"""An event as a file's records, so that it can be written out and imported again."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from league.models import Adjustment, Entrant, Event, GameResult
from league.models.names import with_names
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.own_cards import card_rows
from league.play.rounds.queries.rounds import RoundSheet, round_sheets
from league.play.standings.queries.tables import spreadsheet_rows
from league.readers.export import hand_rows
from league.readers.records import AdjustmentRecord, GameRecord, ResultsFile, SitOutRecord


def event_rows(event: Event) -> list[list[Any]]:
    """Return an event's results under their headings: its cards if any is in, or else its hands."""
    if cards := card_rows(event, full_name):
        # An import goes by name, and would ask about a column of card numbers.
        return spreadsheet_rows([{k: v for k, v in row.items() if k != "card"} for row in cards])
    return hand_rows(event_file(event), event.rules)


def event_file(event: Event) -> ResultsFile:
    """Return an event's results as a file's records.

    It has full names, so it is for organisers only.
    """
    entrants = entrants_by_id(event)
    played = round_sheets(event, entrants, released=True)
    rulings = Adjustment.objects.live().filter(entrant__event=event).select_related("entered")
    return ResultsFile(
        games=tuple(game for sheet in played for game in _games(sheet, entrants)),
        sit_outs=tuple(
            SitOutRecord(sheet.round.number, full_name(entrant), entrant.group)
            for sheet in played
            for entrant in sheet.sitting_out
        ),
        adjustments=tuple(
            AdjustmentRecord(
                full_name(who), ruling.points, with_names(ruling.entered.reason), who.group
            )
            for ruling in rulings.order_by("pk")
            for who in [entrants[ruling.entrant_id]]
        ),
    )


def full_name(entrant: Entrant) -> str:
    """Return an entrant's name as a file has it, whatever the club publishes."""
    if entrant.team:
        return entrant.team.name
    return entrant.title or " & ".join(player.full_name for player in entrant.players)


def _games(sheet: RoundSheet, entrants: dict[int, Entrant]) -> Iterator[GameRecord]:
    """Yield a round's games.

    In a file nobody is in two games at once, so a team's tables are its games 1, 2 and so on.
    """
    in_turn, latest = "team_pairs" in sheet.round.event.kind.options, Counter[int]()
    for game in sheet.games:
        playing = {pk for side in game.drawn for pk in side}
        leg = 1 + max(latest[pk] for pk in playing) if in_turn else game.game.leg
        latest |= Counter(dict.fromkeys(playing, leg))
        yield _game(game, leg, entrants)


def _game(sheet: GameSheet, leg: int, entrants: dict[int, Entrant]) -> GameRecord:
    game, result = sheet.game, sheet.result
    totals = result if result and result.kind == GameResult.Kind.TOTALS else None
    return GameRecord(
        round=game.round.number,
        table=game.table.number,
        leg=leg,
        division=entrants[sheet.seats[0].entrant].group,
        sides=tuple(tuple(full_name(entrants[pk]) for pk in side) for side in sheet.drawn),
        side_size=max(sheet.event.side_size, 2),
        first_dealer=game.first_dealer,
        start=tuple(game.start),
        hands=sheet.hands,
        totals=tuple(totals.score) if totals else None,
        loners=tuple(totals.loners) if totals else (),
        ending=result.kind if result and not totals else "",
        winner=result.winner if result else None,
    )
