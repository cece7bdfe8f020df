"""Delivering a pad's queue. Each write is stored, or was already, or goes to the organiser."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, NotRequired, TypedDict

from django.db.models import QuerySet

from league.core.digests import short_digest
from league.core.errors import SERVICE_ERRORS, Conflict
from league.core.queries.history import with_mentions
from league.core.queries.prepared import prepared
from league.core.services.actors import UPCARD, Actor
from league.core.services.history import mention_of, record
from league.core.services.transactions import lock_and_refresh, lock_club
from league.models import Change, Dispute, Game, GameResult, Table
from league.play.casual import services as casual
from league.play.games.queries.disputes import (
    RESEATED,
    by_the_phone,
    disputed_hands,
    disputes_of,
    offer_in,
)
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheet
from league.play.games.queries.pad import serving
from league.play.games.services import final_scores, hands, results
from league.text.history_actions import Action
from league.text.mentions import Marked
from scoring import Hand, IllegalHand, Layout
from scoring.facts import check_shape


class Write(TypedDict):
    """One action in a pad's queue.

    `hand` is the one to add or to undo, `seat` is the first dealer's, and `score` is final.
    """

    action: Literal["hand", "undo", "dealer", "totals", "confirm", "withdraw", "time", "rematch"]
    key: str
    game: int
    number: int
    hand: NotRequired[dict[str, Any]]
    follows: NotRequired[dict[str, Any]]
    seat: NotRequired[int]
    winner: NotRequired[int]  # of the deciding hand, where `score` is level
    score: NotRequired[list[int]]
    loners: NotRequired[list[int]]


_HAND_ACTIONS = ("hand", "undo", "dealer")


def deliver(table: Table, writes: Sequence[Write]) -> list[str]:
    """Apply the writes in order, and return what the scorer should be told."""
    by = Actor(f"{table}’s phone", mention=mention_of(table), agreed=None)
    notices = []
    tables = {each.pk: each for each in serving(table)}
    for game_id in dict.fromkeys(write["game"] for write in writes):
        own = [write for write in writes if write["game"] == game_id]
        game = next((game for game in _games(game_id) if game.table_id in tables), None)
        if game is not None:
            game.round.event = tables[game.table_id].event
        for of_hands, batch in groupby(own, lambda write: write["action"] in _HAND_ACTIONS):
            if of_hands:
                run = list(batch)
                notices.append(_deliver_to(game, run, by) if game else _keep_strays(table, run, by))
            else:
                notices += [_deliver_ending(table, game, write, by) for write in batch]
    return [notice for notice in notices if notice]


def settle_dispute(dispute: Dispute, *, accept: bool, by: Actor) -> None:
    """Take the phone's hands in place of what stands, or else set them aside."""
    game = dispute.game
    with lock_and_refresh(game):
        if not Dispute.objects.filter(pk=dispute.pk, settled=None).exists():
            raise Conflict("This dispute has been settled already.")
        if offer_in(dispute):
            final_scores.rule_on(dispute, accept=accept, by=by)
            return
        _close(dispute, "were taken" if accept else "were set aside", by)
        if accept:
            sheet = game_sheet(game)
            results.rewrite_hands(sheet, disputed_hands(sheet, dispute), by=by, over_result=True)


@prepared
def _games(pk: int) -> QuerySet[Game]:
    return Game.objects.filter(pk=pk).select_related("round")


def _deliver_ending(table: Table, game: Game | None, write: Write, by: Actor) -> str:
    if game is not None:
        if write["action"] == "rematch":
            return casual.rematch(game, by=by)
        return final_scores.deliver(game, write, by)
    if write["action"] != "totals" or Game.objects.filter(pk=write["game"]).exists():
        return ""
    with lock_and_refresh(table.event):
        if in_its_place := _replacement_game(table, write["game"]):
            return final_scores.deliver(in_its_place, write, by, doubt=RESEATED)
        _record_once(table, write, Action.STRAY_SCORE, by, score=write["score"])
    return "That game was taken back. Its score is in the organiser’s history, and does not count."


def _replacement_game(table: Table, gone: int) -> Game | None:
    later = Game.objects.filter(table__in=serving(table), pk__gt=gone, round__released=True)
    return later.order_by("round__event", "round__number", "leg").last()


def _record_once(table: Table, write: Write, action: Action, by: Actor, **data: Any) -> None:
    retry = {"key": short_digest(write["key"])}
    if not table.event.changes.filter(**retry).exists():
        record(table.event, action, by=by, retry=retry, table=table, **data)


def _deliver_to(game: Game, writes: list[Write], by: Actor) -> str:
    with lock_club(game):
        if (notice := _add_to_earlier(game, writes, by)) is not None:
            return notice
        for index, write in enumerate(writes):
            try:
                _apply(game, write, by)
            except hands.AlreadyDone:
                continue
            except SERVICE_ERRORS as error:
                return _dispute(game, str(error), writes[index:], by)
    return ""


def _add_to_earlier(game: Game, writes: list[Write], by: Actor) -> str | None:
    """Add retried writes to the dispute that they began, and return its notice, or else None.

    The answer to an earlier delivery may have been lost, with the queue grown since.
    """
    for earlier in disputes_of(game.pk):
        kept = {write["key"] for write in earlier.writes}
        if kept & {write["key"] for write in writes}:
            if later := _after_last_of(kept, writes):
                return _dispute(game, str(earlier), later, by, into=earlier)
            return "" if earlier.settled_id else _dispute_notice(str(earlier))
    return None


def _apply(game: Game, write: Write, by: Actor) -> None:
    key, number = write["key"], write["number"]
    if write["action"] == "dealer":
        hands.set_first_dealer(game, write["seat"], key=key, by=by)
    elif write["action"] == "undo":
        hands.undo_hand(game, number=number, hand=Hand(**write["hand"]), key=key, by=by)
    else:
        follows = Hand(**write["follows"]) if "follows" in write else None
        hands.record_hand(
            game, Hand(**write["hand"]), number=number, follows=follows, key=key, by=by
        )


def _after_last_of(keys: set[str], writes: list[Write]) -> list[Write]:
    last = max(index for index, write in enumerate(writes) if write["key"] in keys)
    return writes[last + 1 :]


def _dispute(
    game: Game, cause: str, writes: list[Write], by: Actor, into: Dispute | None = None
) -> str:
    if game.event.club.is_casual:  # there is no organiser to settle it
        return f"{cause} This phone’s were not added."
    sheet = game_sheet(game)
    kept = [w for w in writes if w["action"] != "dealer" and _fits(Hand(**w["hand"]), sheet.layout)]
    if not kept:
        return _dispute_notice(cause)
    dispute = into or Dispute(game=game, cause=with_mentions(game.event.club_id, cause), writes=[])
    dispute.writes, dispute.settled = dispute.writes + kept, None
    dispute.save()
    if cause != RESEATED and _add_up_to_totals(sheet, phones := by_the_phone(sheet, dispute)):
        _close(dispute, "add up to the totals", UPCARD)
        # Loners that were typed with the totals are the organiser's word, and stay.
        if sheet.result and not (
            sheet.result.loners or sheet.event.is_closed or sheet.event.is_league
        ):
            results.rewrite_hands(sheet, phones.hands, by=by, over_result=True)
        return ""
    record(game, Action.DISPUTED, by=by, cause=Marked(dispute.cause))
    return _dispute_notice(cause)


def _add_up_to_totals(sheet: GameSheet, phones: GameSheet) -> bool:
    typed = sheet.result is not None and sheet.result.kind == GameResult.Kind.TOTALS
    return typed and phones.finished and phones.state.score == sheet.state.score


def _close(dispute: Dispute, ruling: str, by: Actor) -> None:
    kind = Change.Kind.CORRECTION
    dispute.settled = record(dispute.game, Action.DISPUTE_SETTLED, by=by, kind=kind, ruling=ruling)
    dispute.save(update_fields=["settled"])


def _fits(hand: Hand, layout: Layout) -> bool:
    """Return whether the hand fits the table's seats.

    A hand that the rules now forbid is worth keeping; one from an empty seat is not.
    """
    try:
        check_shape(hand, layout)
    except IllegalHand:
        return False
    return True


def _keep_strays(table: Table, writes: list[Write], by: Actor) -> str:
    """Keep hands whose game has gone: as a dispute on its replacement, or else in the history."""
    hands = [Hand(**write["hand"]) for write in writes if write["action"] == "hand"]
    gone = writes[0]["game"]
    if not hands or Game.objects.filter(pk=gone).exists():
        return ""
    with lock_and_refresh(table.event):
        if game := _replacement_game(table, gone):
            notice = _add_to_earlier(game, writes, by)
            return _dispute(game, RESEATED, writes, by) if notice is None else notice
        _record_once(table, writes[-1], Action.STRAY_HANDS, by, hands=hands)
    return "That game was taken back. Its hands are in the organiser’s history, and do not count."


def _dispute_notice(cause: str) -> str:
    return f"{cause} Your hands have gone to the organiser, who will settle it."
