"""Who played in a league match, and whether they were entitled to."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from league.models import Registration, Season, Team
from league.pairing.fixtures import week_of
from league.play.games.queries.game_sheet import Seated
from league.play.games.queries.match_sheet import MatchSheet
from scoring.league_rules import LeagueRules
from scoring.match import playing_order
from scoring.wording import counted


class Flag(NamedTuple):
    sheet: MatchSheet
    cause: str


def line_up(sheet: MatchSheet) -> list[list[Seated | None]]:
    """Return each team's players, pair by pair. A place is None until it is named."""
    league = sheet.event.match_rules
    assert league is not None
    teams: list[list[Seated | None]] = [[None] * league.players for _ in sheet.sides]
    for slot, game in zip(playing_order(league), sheet.games, strict=False):
        for position, seat in enumerate(game.seats):
            turn, side = divmod(position, 2)
            pair = (slot.home_pair, slot.away_pair)[side]
            teams[side][2 * pair + turn] = seat if seat.player else None
    return teams


def line_up_flags(season: Season, sheets: Sequence[MatchSheet]) -> list[Flag]:
    """Return the breaches of line-up rules that the secretary has not yet noted.

    `sheets` are all the season's.

    Where no squad is kept, there is nothing to hold a line-up to.
    """
    league, spells = season.match_rules, defaultdict(list)
    for spell in season.registrations.select_related("team"):
        spells[spell.player_id].append(spell)
    squads = defaultdict(list)
    for spell in chain(*spells.values()):
        squads[spell.team_id].append(spell)
    played_for: dict[tuple[int, tuple[int, int]], Team] = {}
    loans: Counter[int] = Counter()
    flags = []
    for sheet, date, side, seats in _fielded(sheets) if squads else ():
        team, found, registered = sheet.sides[side].team, [], 0
        assert team is not None
        for seat in seats:
            player = seat.player or 0
            own = next((spell.team for spell in spells[player] if _covers(spell, date)), None)
            registered += own == team
            first = played_for.setdefault((player, week_of(date)), team)
            if first != team:
                found.append(f"{seat.name} played for {team}, and for {first} the same week.")
            if own and own != team and league.most_borrowed is not None:
                loans[player] += 1
                if loans[player] > league.most_borrowed:
                    times = counted(loans[player], "time")
                    found.append(
                        f"{seat.name} of {own} has been borrowed {times}. "
                        f"The most is {league.most_borrowed}."
                    )
        if squad := squads.get(team.pk):
            size = sum(_covers(spell, date) for spell in squad)
            found[:0] = _shortfalls(league, team, registered, size)
        flags += [Flag(sheet, text) for text in found if not sheet.match.line_up_noted]
    return flags


def _shortfalls(league: LeagueRules, team: Team, fielded: int, squad: int) -> Iterator[str]:
    if fielded < league.least_registered:
        players = counted(fielded, "registered player")
        yield f"{team} fielded {players}, and needs {league.least_registered}."
    if squad < league.least_squad:
        yield f"{team} had {counted(squad, 'player')} registered, and needs {league.least_squad}."


def _fielded(
    sheets: Sequence[MatchSheet],
) -> Iterator[tuple[MatchSheet, dt.date, int, list[Seated]]]:
    """Yield each line-up that names anyone, in the order that they were entered."""
    for sheet in sorted((s for s in sheets if s.games), key=lambda s: s.games[0].game.pk):
        date = sheet.date or sheet.match.round.date or sheet.event.date
        for side, places in enumerate(line_up(sheet)):
            if seats := [seat for seat in places if seat]:
                yield sheet, date, side, seats


def _covers(spell: Registration, date: dt.date) -> bool:
    return (spell.since or dt.date.min) <= date < (spell.until or dt.date.max)
