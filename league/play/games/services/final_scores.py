"""A table ending its own game: by a final score, or because the round's time is up."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.utils import timezone

from league.core.digests import short_digest
from league.core.errors import SERVICE_ERRORS, Conflict
from league.core.queries.history import with_mentions
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh, requires_lock, write_transaction
from league.models import Change, Dispute, Game, GameResult
from league.play.games.queries.disputes import UNCONFIRMED, offer_in, scores_offered
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheet
from league.play.games.queries.pad import is_tables_own
from league.play.games.services import results
from league.play.games.services.hands import check_may_reopen, check_open
from league.text.history_actions import Action
from league.text.mentions import Marked
from scoring import ImpossibleScore
from scoring.paper import check_cut_short, check_totals, dashed

Write = Any  # as `pads.Write`, with a `score`
TIME_WAS_UP = "The round’s time was up"


def deliver(game: Game, write: Write, by: Actor, *, doubt: str = "") -> str:
    """Apply a pad's final-score write, and return any notice for the scorer.

    With a `doubt`, it is held for the organiser instead.
    """
    did, act = ACTS[write["action"]]
    try:
        with lock_and_refresh(game):
            retry = {"key": short_digest(write["key"])}
            if not game.changes.filter(**retry).exists():
                sheet = game_sheet(game)
                results.check_figures(sheet, write["score"], write["loners"])
                record(game, Action.TABLE_SAID, by=by, retry=retry, did=did, score=write["score"])
                if doubt:
                    _hold_as_dispute(sheet, doubt, write, by)
                else:
                    act(sheet, write, by)
    except SERVICE_ERRORS as error:
        return str(error)
    return ""


@requires_lock
def rule_on(dispute: Dispute, *, accept: bool, by: Actor) -> None:
    """Accept or set aside a final score that is held for the organiser."""
    offer, game = offer_in(dispute), dispute.game
    assert offer is not None
    _close(dispute, "was taken" if accept else "was set aside", by)
    if accept:
        _enter(game, dispute.writes[0], by, "Taken from the table’s phone")


def _send(sheet: GameSheet, write: Write, by: Actor) -> None:
    stands = sheet.was_played and sheet.finished and list(sheet.state.score) == write["score"]
    if stands and write.get("winner") in (None, sheet.state.winner):
        return
    try:
        with write_transaction():
            reason = _check(sheet, write)
            if write["action"] == "confirm" or not sheet.event.options.confirm_scores:
                _enter(sheet.game, write, by, reason)
            elif not (earlier := scores_offered(sheet.game).filter(cause=UNCONFIRMED).first()):
                _hold_as_dispute(sheet, UNCONFIRMED, write, by)
            elif (other := earlier.writes[0]["score"]) != write["score"]:
                raise Conflict(f"Another phone sent {dashed(other)}.")
            elif earlier.writes[0].get("winner") != write.get("winner"):
                raise Conflict("Another phone gave the deciding hand to the other side.")
    except SERVICE_ERRORS as error:
        _hold_as_dispute(sheet, str(error), write | {"action": "totals"}, by)


def _confirm(sheet: GameSheet, write: Write, by: Actor) -> None:
    for offer in _offers_of(sheet, write):
        if offer.cause == UNCONFIRMED:
            _close(offer, "was confirmed", by)
            _send(sheet, offer.writes[0] | {"action": "confirm"}, by)
            return


def _withdraw(sheet: GameSheet, write: Write, by: Actor) -> None:
    if offers := _offers_of(sheet, write):
        for offer in offers:
            _close(offer, "was taken back", by)
    elif sheet.result is not None:
        if not is_tables_own(sheet) or list(sheet.state.score) != write["score"]:
            raise Conflict(f"Only the organiser can change this now. {sheet.standing}")
        check_open(replace(sheet, result=None))
        check_may_reopen(sheet, by)
        results.clear_result(sheet.game, seen=_current_revision(sheet.game), by=by)


def _stop(sheet: GameSheet, write: Write, by: Actor) -> None:
    if sheet.finished:
        return
    check_open(sheet)
    if not _time_is_up(sheet) or list(sheet.state.score) != write["score"]:
        raise Conflict(f"The clock or the score has changed, so play on. {sheet.standing}")
    results.end_game(sheet.game, GameResult.Kind.TIME, winner=write.get("winner"), seen=None, by=by)


ACTS: dict[str, tuple[str, Callable[[GameSheet, Write, Actor], None]]] = {
    "totals": ("sent", _send),
    "confirm": ("confirmed", _confirm),
    "withdraw": ("took back", _withdraw),
    "time": ("ran out of time at", _stop),
}


def _check(sheet: GameSheet, write: Write) -> str:
    """Validate a final score, and return the reason if it stands though no whole game gives it."""
    if sheet.started:
        raise Conflict(f"This game has been scored already. {sheet.standing}")
    check_open(sheet)
    rules, game = sheet.event.rules, sheet.game
    about: dict[str, Any] = {"loners": write["loners"], "start": game.start, "layout": sheet.layout}
    about["winner"] = results.deciding_winner(sheet, write["score"], write.get("winner"))
    try:
        check_totals(rules, write["score"], **about)
    except ImpossibleScore:
        if not _time_is_up(sheet):
            raise
        check_cut_short(rules, write["score"], **about)
        return TIME_WAS_UP
    return ""


def _enter(game: Game, write: Write, by: Actor, reason: str) -> None:
    score, loners = write["score"], write["loners"]
    results.enter_totals(
        game,
        score,
        loners=loners,
        winner=write.get("winner"),
        seen=_current_revision(game),
        by=by,
        reason=reason,
        accept_odd=bool(reason),
    )


def _hold_as_dispute(sheet: GameSheet, cause: str, write: Write, by: Actor) -> None:
    game = sheet.game
    if sheet.event.club.is_casual:  # there is no organiser to hold it for
        raise Conflict(cause)
    dispute = game.disputes.create(cause=with_mentions(sheet.event.club_id, cause), writes=[write])
    if cause != UNCONFIRMED:
        record(game, Action.DISPUTED, by=by, cause=Marked(dispute.cause))


def _close(dispute: Dispute, ruling: str, by: Actor) -> None:
    score = dispute.writes[0]["score"]
    kind = Change.Kind.CORRECTION
    dispute.settled = record(
        dispute.game, Action.SCORE_RULED, by=by, kind=kind, score=score, ruling=ruling
    )
    dispute.save(update_fields=["settled"])


def _offers_of(sheet: GameSheet, write: Write) -> list[Dispute]:
    offers = scores_offered(sheet.game).select_related("game__round__event")
    return [offer for offer in offers if offer.writes[0]["score"] == write["score"]]


def _time_is_up(sheet: GameSheet) -> bool:
    ends_at = sheet.game.round.clock_ends_at
    return ends_at is not None and ends_at <= timezone.now()


def _current_revision(game: Game) -> int:
    """Read the game's revision, which this already validated write has itself raised."""
    return Game.objects.values_list("revision", flat=True).get(pk=game.pk)
