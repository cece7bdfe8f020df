"""What follows from a change of score, in the same transaction."""

from league.models import Event, Game, Job, Match, Seat
from league.pairing.brackets import Tie
from league.pairing.formats import needs_results
from league.queries.brackets import bracket_of
from league.queries.entrants import entrants_by_id
from league.queries.games import GameSheet
from league.queries.matches import MatchSheet, match_sheets
from league.queries.rounds import round_sheets, what_is_missing
from league.services import jobs, planning, rounds
from league.services.refusals import Conflict
from league.services.writing import touch


def after_scoring(before: GameSheet, after: GameSheet) -> None:
    if not (before.finished or after.finished):
        return
    event = after.event
    if after.game.match_id and not event.league:
        _keep_playing(match_sheets(event, pk=after.game.match_id)[0])
    after_result(event)


def after_settings(event: Event) -> None:
    """New rules can finish a game, or reopen one."""
    if event.has_fixed_sides and not event.league:
        for sheet in match_sheets(event, round__released=True):
            _keep_playing(sheet)
    after_result(event)


def after_result(event: Event) -> None:
    """Bring a bracket into line, and prepare the next draw if it was waiting for this."""
    if not needs_results(event.format):
        return
    rounds.discard_drafts(event)
    if event.is_bracket:
        _follow_bracket(event)
        planning.count_rounds(event)
    played = round_sheets(event, released=True)
    more_to_come = 0 < len(played) < event.planned_rounds and not event.finished
    waiting = jobs.find(Job.Task.DRAW, event.pk)
    asked = waiting is not None and not waiting.failure and waiting.detail["release"]
    if more_to_come and not asked and not what_is_missing(played):
        draft = {"number": len(played) + 1, "release": False, "by": "", "sit_out": []}
        jobs.request(Job.Task.DRAW, event.pk, **draft)


def _keep_playing(sheet: MatchSheet) -> None:
    """A pairs' match has one game open until it is decided. A knockout replays a void game."""
    last = sheet.games[-1]
    scored = [game for game in sheet.games if game.started]
    called_off = any(game.void for game in scored) and (
        not sheet.event.is_bracket or any(side.withdrawn for side in sheet.sides)
    )
    earlier_is_open = not all(game.finished for game in sheet.games[:-1])
    needs_another = not (sheet.finished or called_off or earlier_is_open)
    if needs_another and last.finished:
        _next_game(sheet.match, last.game.table.number, last.game.leg + 1)
    elif not (needs_another or last.started or last.game.changes.exists()):
        last.game.delete()


def _next_game(match: Match, table: int, leg: int) -> None:
    sides, entrants = ((match.home_id,), (match.away_id,)), entrants_by_id(match.event)
    rounds.seat_tables(match.round, {table: sides}, entrants, leg=leg, matches={table: match})


def _follow_bracket(event: Event) -> None:
    """A changed result changes who is in later ties, provided that those are unplayed."""
    entrants = entrants_by_id(event)
    matches = match_sheets(event, entrants)
    bracket = bracket_of(event, entrants, matches)
    ties = {tie.key: tie for tie in bracket.ties} if bracket else {}
    astray = [
        (sheet, tie)
        for sheet in matches
        if (tie := ties.get(sheet.match.slot)) is None or set(tie.entrants) != set(sheet.ids)
    ]
    for sheet, tie in astray:
        if sheet.started:
            later = f"the {tie.title.lower()}, {sheet.match}," if tie else sheet.match
            raise Conflict(
                f"That would change who plays later, but {later} has "
                f"a score. {'Clear' if event.league else 'Void'} that first."
            )
        _vacate(sheet)
    for sheet, tie in astray:
        _refill(sheet, tie)
    if astray:
        _drop_empty_rounds(event)
        touch(event)


def _vacate(sheet: MatchSheet) -> None:
    """Void games stay on record, but no longer hold their players' places in the round."""
    unplayed = [game.game.pk for game in sheet.games if sheet.event.league or not game.started]
    Game.objects.filter(pk__in=unplayed).delete()
    sheet.match.tables.all().delete()
    Seat.objects.filter(game__match=sheet.match).update(round=None)


def _refill(sheet: MatchSheet, tie: Tie | None) -> None:
    match = sheet.match
    if tie is None or len(tie.entrants) < 2:
        match.delete()
        return
    match.home_id, match.away_id = tie.entrants
    Match.objects.filter(pk=match.pk).update(home=match.home_id, away=match.away_id, settled=False)
    if not sheet.event.league:
        last = sheet.games[-1]
        _next_game(match, last.game.table.number, last.game.leg + last.started)
    touch(match)


def _drop_empty_rounds(event: Event) -> None:
    event.rounds.filter(matches=None).delete()
    for number, round_ in enumerate(event.rounds.all(), 1):
        event.rounds.filter(pk=round_.pk).update(number=number)
