"""A week's results and tables, as plain text to send to the local paper."""

import datetime as dt
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from league.models import Change, Season
from league.play.games.queries.match_sheet import MatchSheet, State
from league.play.rounds.queries.fixtures import Week, week_dates
from league.play.rounds.queries.rounds import RoundSheet
from league.play.standings.queries.standings import standings_after
from league.play.standings.queries.tables import aligned, printed_rows
from league.pub_leagues.queries.averages import weekly_highs
from league.pub_leagues.queries.released import released_matches, released_week


def newspaper_text(season: Season, number: int) -> str:
    week = released_week(season, number)
    lines = [f"{season.club}, {season}", f"Results for {week.date.day} {week.date:%B %Y}"]
    for division in week.divisions:
        lines += _division(division)
    if rearranged := _rearranged(season, week):
        lines += ["", "Rearranged matches", *(f"{s.event}: {_result(s)}" for s in rearranged)]
    return "\n".join(lines) + "\n"


def _rearranged(season: Season, week: Week) -> list[MatchSheet]:
    """Return other weeks' matches played since the week before. The last week has the rest."""
    dates = week_dates(season)
    since = max((date for date in dates.values() if date < week.date), default=dt.date.min)
    until = dt.date.max if week.number == max(dates) else week.date
    moved = (s for s in released_matches(season) if s.match.postponed or s.match.moved_to)
    sheets = (sheet for sheet in moved if sheet.event.is_division)
    others = [s for s in sheets if s.counted and s.match.round.number != week.number]
    return [sheet for sheet in others if since < _reported_on(sheet) <= until]


def _reported_on(sheet: MatchSheet) -> dt.date:
    """Return when a match was played or, if nobody has said, when its result came in."""
    if sheet.date:
        return sheet.date
    entered = sheet.match.changes.filter(kind=Change.Kind.RESULT).first()
    zone = ZoneInfo(sheet.event.club.time_zone)
    return entered.at.astimezone(zone).date() if entered else dt.date.min


def _division(sheet: RoundSheet) -> Iterator[str]:
    event = sheet.round.event
    table = standings_after(event, sheet.round.number)
    yield from ("", event.name)
    yield from map(_result, sheet.matches)
    yield from (f"{team}: bye" for team in sheet.sitting_out)
    yield from map(str, weekly_highs(sheet))
    yield ""
    yield from aligned(printed_rows(table, table["rows"], notes=False))
    yield from table["notes"][1:]


def _result(sheet: MatchSheet) -> str:
    if not sheet.counted:
        withdrawn_or_off = sheet.state in (State.POSTPONED, State.WITHDRAWN)
        moved = sheet.match.moved_to and "postponed"
        why = sheet.state.label.lower() if withdrawn_or_off else moved or "no result yet"
        return f"{sheet.match} ({why})"
    (home, away), (scored, conceded) = sheet.sides, sheet.score
    notes = [
        "walkover" if sheet.state == State.WITHDRAWN else sheet.state.label.lower(),
        *(f"{e} have withdrawn" for e in sheet.sides if e.withdrawn),
    ]
    note = "".join(f" ({note})" for note in notes if note)
    return f"{home} {scored}, {away} {conceded}{note}"
