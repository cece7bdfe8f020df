"""Keeping a bracket true to its own results.

What is unplayed is redone. A change that would unseat a played tie is refused.
"""

from league.core.errors import Conflict
from league.core.services.actors import UPCARD
from league.core.services.history import record
from league.core.services.transactions import bump_revision, requires_lock
from league.models import Event, Game, Match, Seat
from league.pairing.brackets import Tie
from league.play.events.queries.entrants import entrants_by_id
from league.play.events.services import planning
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.queries.brackets import bracket_of
from league.play.rounds.queries.rounds import released_numbers
from league.play.rounds.services import rounds
from league.text.history_actions import Action


@requires_lock
def follow_results(event: Event) -> None:
    """Put the right entrants in each tie that is drawn, and reopen a bracket that is not over."""
    was_played_out = event.finished and len(released_numbers(event)) >= event.planned_rounds
    entrants = entrants_by_id(event)
    matches = match_sheets(event, entrants)
    bracket = bracket_of(event, entrants, matches)
    ties = {tie.key: tie for tie in bracket.ties} if bracket else {}
    outdated = [
        (s, ties.get(s.match.slot)) for s in matches if _is_outdated(s, ties.get(s.match.slot))
    ]
    for sheet, tie in outdated:
        if sheet.started:
            later = f"the {tie.title.lower()}, {sheet.match}," if tie else sheet.match
            raise Conflict(
                f"That would change who plays later, but {later} has "
                f"a score. {'Clear' if event.is_league else 'Void'} that first."
            )
        _vacate(sheet)
    for sheet, tie in outdated:
        _refill(sheet, tie)
    if outdated:
        rounds.drop_empty_rounds(event)
        bump_revision(event)
    planning.count_rounds(event)
    if was_played_out and bracket and not bracket.over:
        event.finished = False
        event.save(update_fields=["finished"])
        record(event, Action.REOPENED, by=UPCARD, name=event.name)


def _is_outdated(sheet: MatchSheet, tie: Tie | None) -> bool:
    """Return whether a stored match no longer agrees with its tie in the bracket.

    An unplayed tie waits, with its date and its line-up, while one that feeds it is reopened.
    """
    if tie is None or tie.is_bye:
        return True
    if len(tie.entrants) == 2 or sheet.started:
        return set(tie.entrants) != set(sheet.ids)
    return any(side.seeding is None for side in sheet.sides)


def _vacate(sheet: MatchSheet) -> None:
    """Delete a match's unplayed games and its tables.

    Void games stay on record, but no longer hold their players' places in the round.
    """
    unplayed = [game for game in sheet.games if sheet.event.is_league or not game.started]
    rounds.refuse_if_disputed(unplayed)
    Game.objects.filter(pk__in=[game.game.pk for game in unplayed]).delete()
    sheet.match.tables.all().delete()
    Seat.objects.filter(game__match=sheet.match).update(round=None)


def _refill(sheet: MatchSheet, tie: Tie | None) -> None:
    match = sheet.match
    if tie is None or len(tie.entrants) < 2:
        match.delete()
        return
    match.home_id, match.away_id = tie.entrants
    venue = match.venue_id if match.neutral else None
    Match.objects.filter(pk=match.pk).update(
        home=match.home_id, away=match.away_id, settled=False, venue=venue
    )
    if not sheet.event.is_league:
        last = sheet.games[-1]
        leg = last.game.leg + 1 if last.started else last.game.leg
        rounds.open_game(match, last.game.table.number, leg)
    bump_revision(match)
