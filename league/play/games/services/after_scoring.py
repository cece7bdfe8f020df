"""What follows from a change of score, in the same transaction."""

from typing import Any

from league.clubs.services.clubs import today
from league.core.errors import Conflict
from league.core.services import jobs
from league.core.services.actors import UPCARD, Actor, warn
from league.core.services.history import record
from league.core.services.transactions import bump_revision
from league.models import Event, Game, Job, Match
from league.models.games import Stint
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheet, match_sheets
from league.play.rounds.queries.qualifying import fed_by
from league.play.rounds.queries.rounds import round_sheets, what_is_missing
from league.play.rounds.services import brackets, following, rounds
from league.text.history_actions import Action


def after_scoring(before: GameSheet, after: GameSheet, *, by: Actor) -> None:
    """Update the match, the bracket and the next draw after a game's score changes."""
    if before.relieved and len(after.hands) < len(before.hands):
        played = len(after.hands)
        Stint.objects.filter(seat__game=after.game, until__gt=played).update(until=played)
    if not (before.finished or after.finished):
        return
    event = after.event
    jobs.request_autopilot(event)
    if after.game.match and event.is_league:
        if after.hands:
            after_match(after.game.match)
        else:  # totals may be typed on any day
            after_result(event)
        return
    if after.game.match:
        _keep_playing(match_sheets(event, pk=after.game.match_id)[0])
    after_result(event)
    if before.finished:
        reopen_if_unplayed(event, by=by, game=after.game)


def is_played_out(event: Event) -> bool:
    """Return whether the event is finished, with a result for every game."""
    return event.finished and not what_is_missing(round_sheets(event, released=True))


def reopen_if_unplayed(event: Event, *, by: Actor, game: Game | None = None) -> None:
    """Reopen a finished event that has just lost a result, so that nothing is published as final.

    With a `game`, only its round is looked at.
    """
    own_round: dict[str, Any] = {"number": game.round.number} if game else {}
    if event.finished and (
        missing := what_is_missing(round_sheets(event, released=True, **own_round))
    ):
        consequence = (
            f"There would be no result from {missing}, "
            "so its standings and prizes are no longer final."
        )
        warn(by, [consequence], f"This reopens {event}")
        event.finished = False
        event.save(update_fields=["finished"])
        record(event, Action.REOPENED, by=UPCARD, name=event.name)
        rounds.pause_autopilot(event, by=UPCARD)


def after_match(match: Match) -> None:
    """Run `after_result` for a league's match, first dating it if necessary.

    A postponed match that has now been scored live was played today.
    """
    now, listed = today(match.event.club), match.round.date
    undated = match.postponed and not match.moved_to and (listed is None or listed < now)
    if undated and match_sheet(match).finished:
        match.moved_to = now
        match.save(update_fields=["moved_to"])
        bump_revision(match)
    after_result(match.event)


def after_settings(event: Event) -> None:
    """Update matches and draws after a change of rules, which can finish or reopen a game."""
    if event.has_fixed_sides and not event.is_league:
        for sheet in match_sheets(event, round__released=True):
            _keep_playing(sheet)
    after_result(event)


def after_result(event: Event) -> None:
    """Update the stages that depend on the standings, and queue a draw that was waiting."""
    if event.kind.needs_results:
        rounds.discard_drafts(event)
    if event.is_bracket:
        brackets.follow_results(event)
    following.catch_up(event)
    following.follow_tables(fed_by(event))
    if not event.kind.needs_results:
        return
    played = round_sheets(event, released=True)
    more_to_come = 0 < len(played) < event.planned_rounds and not event.finished
    waiting = jobs.find(Job.Task.DRAW, event.pk)
    asked = waiting is not None and not waiting.failure and waiting.detail["release"]
    is_scored = not (what_is_missing(played) or any(sheet.unscored for sheet in played))
    if more_to_come and not asked and is_scored:
        jobs.request(
            Job.Task.DRAW,
            event.pk,
            Job.Priority.AHEAD,
            number=len(played) + 1,
            release=False,
            by="",
            sit_out=[],
        )


def _keep_playing(sheet: MatchSheet) -> None:
    """Keep one game open in a pairs' match until it is decided. A knockout replays a void game."""
    if sheet.event.is_bracket:
        _refuse_revived_games(sheet)
    last = sheet.games[-1]
    scored = [game for game in sheet.games if game.started]
    called_off = any(game.void for game in scored) and (
        not sheet.event.is_bracket or any(side.withdrawn for side in sheet.sides)
    )
    earlier_is_open = not all(game.finished for game in sheet.games[:-1])
    needs_another = not (sheet.finished or called_off or earlier_is_open)
    if needs_another and last.finished:
        rounds.open_game(sheet.match, last.game.table.number, last.game.leg + 1)
        bump_revision(sheet.match)
    elif not (needs_another or last.started or last.game.changes.exists()):
        last.game.delete()
        bump_revision(sheet.match)


def _refuse_revived_games(sheet: MatchSheet) -> None:
    for game in sheet.games:
        if not game.void and game.drawn != tuple((side,) for side in sheet.ids):
            raise Conflict(f"This tie is now {sheet.match}, so the earlier game must stay void.")
