"""Names who sat where, for a line of history about a game."""

from league.play.games.queries.game_sheet import GameSheet
from league.text.mentions import PLAYER, mention


def seating(sheet: GameSheet, number: int | None = None) -> list[str]:
    """Return who sat where, at that hand or now, for a line's `seats`."""
    seats = sheet.seats_at(number) if number else sheet.seats
    return [mention(PLAYER, seat.player) if seat.player else seat.name for seat in seats]
