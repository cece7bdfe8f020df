"""The secretary's word on a league match: its result, and when it is played.

`seen` is the match's revision on the page that was filled in. A page that has fallen behind is
refused, unless it says just what stands.
"""

import datetime as dt
from collections.abc import Sequence

from league.limits import MAX_SCORE
from league.models import Change, Match, MatchCard, MatchResult
from league.pairing.fixtures import match_nights
from league.queries.matches import MatchSheet, match_sheet
from league.queries.seasons import team_matches
from league.services.progress import after_result
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing, record_change
from scoring.match import DecidedBy, LeagueRules, check_match
from scoring.paper import dashed

Kind = MatchResult.Kind


def enter_score(
    match: Match,
    games: Sequence[int],
    *,
    seen: int | None,
    by: str,
    points: Sequence[int] = (),
    reason: str = "",
) -> None:
    """`games` and `points` are the home team's, then the visitors'."""
    with editing(match):
        league = league_of(match)
        if len(games) != 2 or len(points) not in (0, 2):
            raise Invalid("Give the home team’s score, then the visitors’.", "games")
        if any(total > MAX_SCORE * league.games for total in points):
            raise Invalid("That is more points than a match can give.", "points")
        check_match(league, (games[0], games[1]), (points[0], points[1]) if points else None)
        deciding = points if league.decided_by is DecidedBy.POINTS else games
        if match.event.is_bracket and deciding[0] == deciding[1]:
            raise Invalid("A cup match needs a winner. Enter the score of the replay.", "games")
        result = MatchResult(kind=Kind.SCORE, games=list(games), points=list(points))
        _rule(match, result, dashed(games), seen, reason, by)


def award_match(
    match: Match, winner: int | None, *, seen: int | None, by: str, reason: str = ""
) -> None:
    """A walkover to the side `winner` or, with None, a double forfeit."""
    with editing(match):
        league_of(match)
        kind = Kind.DOUBLE_FORFEIT if winner is None else Kind.WALKOVER
        words = kind.label if winner is None else f"Walkover to {(match.home, match.away)[winner]}"
        _rule(match, MatchResult(kind=kind, winner=winner), words, seen, reason, by)


def reopen_match(match: Match, *, seen: int | None, by: str, reason: str = "") -> None:
    """Clear the secretary's result and any cards. Its games count again, and captains may write."""
    with editing(match):
        league_of(match)
        _rule(match, None, "The result was cleared", seen, reason, by)


def reschedule(match: Match, to: dt.date | None, *, by: str, reason: str = "") -> None:
    """Move a match or, with no date, postpone it. It keeps its week on the fixture list."""
    with editing(match):
        league_of(match)
        sheet = match_sheet(match)
        if sheet.finished:
            raise Conflict(f"{match} has been played. {sheet.standing}")
        if to is not None:
            _check_free(sheet, to)
        match.postponed = to is None or to != match.round.date
        match.moved_to = to if match.postponed else None
        match.save(update_fields=["postponed", "moved_to"])
        words = f"moved to {to.day} {to:%B %Y}" if to else "postponed"
        record_change(match, f"{match}: {words}", by=by, reason=reason)


def note_line_up(match: Match, *, by: str) -> None:
    """Take its flags off the secretary's list."""
    with editing(match):
        Match.objects.filter(pk=match.pk).update(line_up_noted=True)
        record_change(match, f"{match}: the line-up was noted", by=by)


def league_of(match: Match) -> LeagueRules:
    if match.event.league is None:
        raise Conflict("This match is between pairs. Enter its games instead.")
    if not match.round.released:
        raise Conflict("The fixtures have not been released.")
    return match.event.league


def close(match: Match, change: Change, *, settled: bool) -> None:
    """Put aside the secretary's result and the captains' cards. Call it under the lock."""
    MatchResult.objects.filter(match=match).supersede(change)
    MatchCard.objects.filter(match=match).supersede(change)
    match.settled = settled
    match.save(update_fields=["settled"])


def _rule(
    match: Match, result: MatchResult | None, words: str, seen: int | None, reason: str, by: str
) -> None:
    sheet = match_sheet(match)
    nothing_to_clear = not (sheet.result or sheet.cards or match.settled)
    if _facts(result) == _facts(sheet.result) and (result or nothing_to_clear):
        return
    if seen != match.revision and (sheet.finished or sheet.cards):
        stands = sheet.standing if sheet.finished else "A captain has sent a card."
        raise Conflict(
            f"{match} has changed since you last saw it. {stands}", revision=match.revision
        )
    summary = f"{match}: {words}" + (f" (it was {dashed(sheet.score)})" if sheet.finished else "")
    kind = Change.Kind.CORRECTION if sheet.finished else Change.Kind.RESULT
    change = record_change(match, summary, by=by, reason=reason, kind=kind)
    close(match, change, settled=result is not None)
    if result is not None:
        result.match, result.entered = match, change
        result.save()
    after_result(match.event)


def _facts(result: MatchResult | None) -> object:
    return result and (result.kind, result.games, result.points, result.winner)


def _check_free(sheet: MatchSheet, date: dt.date) -> None:
    match_nights(date, 1)
    for team in (side.team for side in sheet.sides if side.team):
        for other in team_matches(team):
            if other.match.pk != sheet.match.pk and other.date == date and other.outstanding:
                raise Invalid(f"{team} already play that night: {other.match}.", "date")
