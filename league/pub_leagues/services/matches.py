"""The secretary's word on a league match: its result, and when it is played.

`seen` is the match's revision on the page that was filled in. A page that has fallen behind is
refused, unless it says just what stands.
"""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import F

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, refuse_if_stale
from league.core.services.history import changes_to, record
from league.core.services.naming import named
from league.core.services.transactions import lock_and_refresh, requires_lock
from league.limits import MAX_SCORE
from league.models import Change, GameResult, Match, MatchCard, MatchResult
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheet
from league.play.games.services.after_scoring import after_result
from league.play.rounds.queries.fixtures import team_matches
from league.play.rounds.services.bookings import check_in_season, rebooking
from league.text.history_actions import Action, Topic
from scoring.league_rules import MAX_GAMES, DecidedBy, LeagueRules
from scoring.match import check_match
from scoring.paper import dashed

Kind = MatchResult.Kind


def enter_score(
    match: Match,
    games: Sequence[float],
    *,
    seen: int | None,
    by: Actor,
    points: Sequence[int] = (),
    reason: str = "",
) -> None:
    """Record a match's score. `games` and `points` are the home team's, then the visitors'."""
    with lock_and_refresh(match):
        league = league_of(match)
        if len(games) != 2 or len(points) not in (0, 2):
            raise Invalid("Give the home team’s score, then the visitors’.", "games")
        if any(
            total > MAX_SCORE * (MAX_GAMES if league.any_length else league.games)
            for total in points
        ):
            raise Invalid("That is more points than a match can give.", "points")
        check_match(league, (games[0], games[1]), (points[0], points[1]) if points else None)
        if any(won % 1 for won in games) and not (league.halved_games or league.any_length):
            raise Invalid(
                f"{dashed(games)} has half games, and no game is shared in this league. "
                "If yours can be, allow it in the season’s settings.",
                "games",
            )
        deciding = points if league.decided_by is DecidedBy.POINTS else games
        if match.event.is_bracket and deciding[0] == deciding[1]:
            raise Invalid("A cup match needs a winner. Enter the score of the replay.", "games")
        result = MatchResult(kind=Kind.SCORE, games=list(games), points=list(points))
        _set_result(match, result, seen, reason, by)


def award_match(
    match: Match, winner: int | None, *, seen: int | None, by: Actor, reason: str = ""
) -> None:
    """Award a walkover to the side `winner` or, with None, record a double forfeit."""
    with lock_and_refresh(match):
        league_of(match)
        kind = Kind.DOUBLE_FORFEIT if winner is None else Kind.WALKOVER
        _set_result(match, MatchResult(kind=kind, winner=winner), seen, reason, by)


def reopen_match(match: Match, *, seen: int | None, by: Actor, reason: str = "") -> None:
    """Clear the secretary's result or, with none, the card. Captains may then write again."""
    with lock_and_refresh(match):
        league_of(match)
        _set_result(match, None, seen, reason, by)


def reschedule(
    match: Match, to: dt.date | None, *, by: Actor, reason: str = "", leaving: Collection[int] = ()
) -> None:
    """Move a match or, with no date, postpone it. It keeps its week on the fixture list.

    `leaving` are matches that are about to move too, so that two can change places.
    """
    with lock_and_refresh(match):
        league_of(match)
        sheet = match_sheet(match)
        _check_movable(sheet, to, by)
        if to is not None:
            _check_free(sheet, to, {match.pk, *leaving})
        move_match(sheet, to, reason=reason, by=by)


@requires_lock
def move_match(sheet: MatchSheet, to: dt.date | None, *, reason: str, by: Actor) -> None:
    """Change a match's date and record that, without checking that it may move."""
    match = sheet.match
    postponed = to is None or to != match.round.date
    after = {"postponed": postponed, "moved_to": to if postponed else None}
    if changes_to(match, after)["after"]:
        before = {"postponed": match.postponed, "moved_to": match.moved_to, "date": sheet.date}
        record(
            match,
            Action.MATCH_MOVED,
            by=by,
            reason=reason,
            sides=sheet.sides,
            before=before,
            after=after | {"date": to},
        )
        set_date(match, postponed, to if postponed else None, by)


@requires_lock
def set_date(match: Match, postponed: bool, moved_to: dt.date | None, by: Actor) -> None:
    assert match.event.season is not None
    with rebooking(match.event.season, by):
        match.postponed, match.moved_to = postponed, moved_to
        match.save(update_fields=["postponed", "moved_to"])


def set_late(match: Match, late: bool, *, by: Actor) -> None:
    """Record whether a match's card came late.

    The league's standard ruling then follows its result.
    """
    with lock_and_refresh(match):
        if late and not (league_of(match).late_card and match.event.is_division):
            raise Conflict("A late card costs nothing here. Set what it costs in the settings.")
        if match.late_card != late:
            record(
                match,
                Action.LATE_CARD,
                by=by,
                sides=(match.home, match.away),
                before=not late,
                after=late,
            )
            Match.objects.filter(pk=match.pk).update(late_card=late)
            after_result(match.event)


def set_pub(match: Match, name: str, *, by: Actor) -> None:
    """Set a neutral pub for a cup's tie. With no name, it goes back to its hosts."""
    with lock_and_refresh(match):
        if not (match.event.is_cup and match.event.season):
            raise Conflict("Only a cup’s ties are played at neutral pubs.")
        was, pub = match.event.club.venues.filter(pk=match.venue_id or 0).first(), None
        if name.strip():
            columns = named(name, "pub")
            pub, _ = match.event.club.venues.get_or_create(
                name_key=columns["name_key"], defaults=columns
            )
        if pub != (was if match.neutral else None):
            record(
                match,
                Action.MATCH_PLACED,
                by=by,
                sides=(match.home, match.away),
                before=was,
                after=pub,
            )
            with rebooking(match.event.season, by):
                Match.objects.filter(pk=match.pk).update(venue=pub, neutral=pub is not None)


def note_line_up(match: Match, *, by: Actor) -> None:
    """Take a line-up's flags off the secretary's list."""
    with lock_and_refresh(match):
        Match.objects.filter(pk=match.pk).update(line_up_noted=True)
        record(match, Action.LINE_UP_NOTED, by=by, sides=(match.home, match.away))


def league_of(match: Match) -> LeagueRules:
    """Return a match's league rules. Refuse one that is between pairs, or not released."""
    if match.event.match_rules is None:
        raise Conflict("This match is between pairs. Enter its games instead.")
    if not match.round.released:
        raise Conflict("The fixtures have not been released.")
    return match.event.match_rules


@requires_lock
def close(match: Match, change: Change, *, settled: bool) -> None:
    """Put aside the secretary's result and the captains' cards."""
    MatchResult.objects.filter(match=match).supersede(change)
    MatchCard.objects.filter(match=match).supersede(change)
    match.settled = settled
    match.save(update_fields=["settled"])


def standing(sheet: MatchSheet) -> dict[str, Any]:
    """Describe a match's result, for a line of history."""
    kind, winner = (sheet.result.kind, sheet.result.winner) if sheet.result else ("", None)
    state = {"finished": sheet.finished, "settled": sheet.match.settled}
    return {"kind": kind, "winner": winner, "score": sheet.own_score, **state}


def _set_result(
    match: Match, result: MatchResult | None, seen: int | None, reason: str, by: Actor
) -> None:
    sheet = match_sheet(match)
    nothing_to_clear = not (sheet.result or sheet.cards or match.settled or sheet.has_card_scores)
    if _facts(result) == _facts(sheet.result) and (result or nothing_to_clear):
        return
    if seen != match.revision and (sheet.finished or sheet.cards):
        stands = sheet.standing if sheet.finished else "A captain has sent a card."
        raise Conflict(
            f"{match} has changed since you last saw it. {stands}", revision=match.revision
        )
    after = standing(replace(sheet, result=result)) | {"settled": result is not None}
    change = record(
        match,
        Action.MATCH_RESULT,
        by=by,
        reason=reason,
        kind=Change.Kind.CORRECTION if sheet.finished else Change.Kind.RESULT,
        sides=sheet.sides,
        before=standing(sheet),
        after=after,
    )
    close(match, change, settled=result is not None)
    if result is None and sheet.result is None:
        GameResult.objects.filter(game__match=match, entered__game=None).supersede(change)
        match.games.update(revision=F("revision") + 1)
    elif result is not None:
        result.match, result.entered = match, change
        result.save()
    after_result(match.event)


def _facts(result: MatchResult | None) -> object:
    return result and (result.kind, result.games, result.points, result.winner)


def _check_movable(sheet: MatchSheet, to: dt.date | None, by: Actor) -> None:
    """Refuse to move a match that cannot move.

    A played match can only be given the date on which it was played.
    """
    match = sheet.match
    if sheet.finished and not (to and (match.postponed or match.moved_to)):
        raise Conflict(f"{match} has been played. {sheet.standing}")
    if sheet.is_called_off:
        raise Conflict("One of these teams has withdrawn.")
    refuse_if_stale(by, match.changes.filter(action__in=Action.on(Topic.SCORE)))
    if to is None and sheet.cards:
        raise Conflict(
            f"A captain has sent a card for {match}. To postpone it, open the match and clear "
            "the card first."
        )


def _check_free(sheet: MatchSheet, date: dt.date, moving: Collection[int]) -> None:
    assert sheet.event.season is not None
    check_in_season(sheet.event.season, date)
    for team in (side.team for side in sheet.sides if side.team):
        for other in team_matches(team):
            if other.match.pk not in moving and other.date == date and other.outstanding:
                raise Invalid(f"{team} already play that night: {other.match}.", "date")
