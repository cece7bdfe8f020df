"""Brackets, with one life or two."""

from dataclasses import replace

from league.pairing.brackets import Bracket, Tie
from league.pairing.formats.kind import Room
from league.pairing.formats.pairs import PAIRS, kept_in_place
from league.pairing.seating import ImpossibleDraw, Seating


def ties_due(bracket: Bracket) -> list[Tie]:
    """Return the earliest round's ties that can be played.

    A later one waits, to keep its company.
    """
    return [tie for tie in bracket.ready if tie.round == bracket.ready[0].round]


def _draw(room: Room) -> list[Seating]:
    if room.bracket is None or not room.bracket.ready:
        over = "The knockout is over." if room.bracket else "A knockout needs at least 2 entrants."
        raise ImpossibleDraw(over)
    tables = tuple(tuple((e,) for e in tie.entrants) for tie in ties_due(room.bracket))
    return [kept_in_place(Seating(tables), room.stationary)]


def _rounds_needed(room: Room) -> int | None:
    if room.bracket is None:
        return None
    to_play = (tie for tie in room.bracket.ties if not (tie.decided or tie.is_bye))
    return len({tie.round for tie in to_play if tie.key not in room.bracket.drawn})


KNOCKOUT = replace(
    PAIRS,
    key="knockout",
    label="Knockout",
    hint="lose once and you are out",
    lives=1,
    draw=_draw,
    needs_results=True,
    rounds_needed=_rounds_needed,
)
DOUBLE_KNOCKOUT = replace(
    KNOCKOUT,
    key="double-knockout",
    label="Double elimination",
    hint="lose twice and you are out",
    lives=2,
)
SINGLES = replace(KNOCKOUT, key="singles", label="Singles knockout", entrant="player")
STEPLADDER = replace(
    KNOCKOUT,
    key="stepladder",
    label="Stepladder",
    hint="the lowest two seeds play, and each winner meets the next above",
    is_ladder=True,
)
