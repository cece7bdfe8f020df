"""Undoing a line of history. That is itself a line, so nothing is lost by it either."""

import datetime as dt
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F

from league.history.actions import Action
from league.limits import MAX_NOTE_LENGTH
from league.models import Adjustment, Change, Event, Game, Match, StoredHand
from league.models.names import with_names
from league.queries.games import game_sheet
from league.queries.undoing import FACTS, first_action, obstacle_to
from league.services import entrants, matches, results, teams
from league.services.history import plain, record
from league.services.progress import after_match, after_result, after_scoring
from league.services.refusals import Conflict
from league.services.writing import Subject, editing


def undo(change: Change, *, by: str) -> None:
    subject = change.game or change.match or change.event or change.season or change.club
    with editing(subject):
        change.refresh_from_db(fields=["undone"])
        if obstacle := obstacle_to(change):
            raise Conflict(obstacle)
        Change.objects.filter(pk=change.pk).update(undone=True)
        if change.action == Action.TEAM_WITHDREW and change.season:
            teams.bring_back(change.season, change, by=by)
        elif isinstance(subject, Game):
            _of_game(change, subject, by)
        elif isinstance(subject, Match):
            _of_match(change, subject, by)
        elif isinstance(subject, Event):
            _of_event(change, subject, by)


def _of_game(change: Change, game: Game, by: str) -> None:
    before = game_sheet(game)
    if change.action == Action.PENALTY:  # hands may have been played since, and they stay
        number = StoredHand.objects.get(entered=change).number
        results.correct_hand(game, number, None, was=None, by=by)
        return
    _put_back(change, _record(change, game, by))
    after_scoring(before, game_sheet(game))


def _of_match(change: Change, match: Match, by: str) -> None:
    if change.data["sides"] != plain([match.home, match.away]):
        raise Conflict("This match is now between other teams.")
    undoing, was = _record(change, match, by), change.data["before"]
    if first_action(change) is Action.MATCH_MOVED:
        date = was["moved_to"] and dt.date.fromisoformat(was["moved_to"])
        matches.set_date(match, was["postponed"], date, by)
        return
    _put_back(change, undoing)
    match.settled = was["settled"]
    match.save(update_fields=["settled"])
    match.games.update(revision=F("revision") + 1)
    after_match(match)


def _of_event(change: Change, event: Event, by: str) -> None:
    undoing = _record(change, event, by)
    if change.action == Action.LEFT:
        ended = event.changes.filter(
            action=Action.GAME_RESULT, about=change.about, pk__gt=change.pk
        )
        entrants.bring_back(event, change, by=by)
        for forfeit in (line for line in ended if not obstacle_to(line)):
            undo(forfeit, by=by)
    _put_back(change, undoing)
    after_result(event)


def _record(change: Change, subject: Subject, by: str) -> Change:
    """It has the other's `before` and `after` the other way round, so it can be undone in turn."""
    data = change.data
    swapped = {"before": data.get("after"), "after": data.get("before"), "sides": data.get("sides")}
    line = {"action": change.action, "data": data}
    # Points that come back must have their reason, which is published with them.
    restored = Adjustment.objects.filter(superseded=change).select_related("entered").first()
    stored: dict[str, Any] = swapped | {"line": line, "topic": first_action(change).topic}
    return record(
        subject,
        Action.UNDONE,
        by=by,
        about=change.about,
        kind=Change.Kind.CORRECTION,
        reason=with_names(restored.entered.reason)[:MAX_NOTE_LENGTH] if restored else "",
        stored=stored,
    )


def _put_back(change: Change, undoing: Change) -> None:
    """What it entered is superseded, and what it superseded is entered again."""
    for facts in FACTS:
        facts.objects.filter(entered=change).supersede(undoing)
        earlier = list(facts.objects.filter(superseded=change).order_by("pk"))
        for fact in earlier:
            fact.pk, fact.entered, fact.superseded = None, undoing, None
        try:
            with transaction.atomic():
                facts.objects.bulk_create(earlier)
        except IntegrityError:
            raise Conflict("Something else has been entered in its place since.") from None
