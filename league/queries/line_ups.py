"""Who played in a league match, and whether they were entitled to."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from league.models import Registration, Season
from league.pairing.fixtures import week_of
from league.queries.games import Seated
from league.queries.matches import MatchSheet
from scoring.match import playing_order
from scoring.wording import counted

_NO_LIST = " You have listed none for it. If you keep no lists, set the fewest to 0 in Settings."


class Flag(NamedTuple):
    sheet: MatchSheet
    cause: str


def line_up(sheet: MatchSheet) -> list[list[Seated | None]]:
    """Each team's players, pair by pair. A place is None until it is named."""
    league = sheet.event.league
    assert league is not None
    teams: list[list[Seated | None]] = [[None] * league.players for _ in sheet.sides]
    for slot, game in zip(playing_order(league), sheet.games, strict=False):
        for position, seat in enumerate(game.seats):
            turn, side = divmod(position, 2)
            pair = (slot.home_pair, slot.away_pair)[side]
            teams[side][2 * pair + turn] = seat if seat.player else None
    return teams


def line_up_flags(season: Season, sheets: Sequence[MatchSheet]) -> list[Flag]:
    """What the secretary should see, and has not yet noted. `sheets` are all the season's."""
    spells = defaultdict(list)
    for spell in season.registrations.all():
        spells[spell.player_id, spell.team_id].append(spell)
    listed = {team for _, team in spells}
    played_for: dict[tuple[int, tuple[int, int]], tuple[int, str]] = {}
    flags = []
    for sheet, date, side, seats in _fielded(sheets):
        team, found = sheet.sides[side].team, []
        assert team is not None
        registered = sum(_covers(spells[seat.player or 0, team.pk], date) for seat in seats)
        if registered < season.league.least_registered:
            unlisted = "" if team.pk in listed else _NO_LIST
            found.append(
                f"{team} fielded {counted(registered, 'registered player')}, "
                f"and needs {season.league.least_registered}.{unlisted}"
            )
        for seat in seats:
            first = played_for.setdefault((seat.player or 0, week_of(date)), (team.pk, team.name))
            if first[0] != team.pk:
                found.append(f"{seat.name} played for {team}, and for {first[1]} the same week.")
        flags += [Flag(sheet, text) for text in found if not sheet.match.line_up_noted]
    return flags


def _fielded(
    sheets: Sequence[MatchSheet],
) -> Iterator[tuple[MatchSheet, dt.date, int, list[Seated]]]:
    """Each line-up that names anyone, in the order that they were entered."""
    for sheet in sorted((s for s in sheets if s.games), key=lambda s: s.games[0].game.pk):
        date = sheet.date or sheet.match.round.date or sheet.event.date
        for side, places in enumerate(line_up(sheet)):
            if seats := [seat for seat in places if seat]:
                yield sheet, date, side, seats


def _covers(spells: list[Registration], date: dt.date) -> bool:
    return any((s.since or dt.date.min) <= date < (s.until or dt.date.max) for s in spells)
