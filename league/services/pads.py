"""Delivering a pad's queue. Each write is stored, or was already, or goes to the organiser."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from league.models import Change, Dispute, Game, Table
from league.queries.disputes import disputed_hands
from league.queries.games import game_sheet
from league.services import hands, results
from league.services.refusals import REFUSALS, Conflict
from league.services.writing import editing, locking, record_change
from scoring import Hand, IllegalHand, Layout
from scoring.hand import check_shape


class Write(TypedDict):
    """`hand` is the one to add or to undo, and `seat` is the first dealer's."""

    action: Literal["hand", "undo", "dealer"]
    key: str
    game: int
    number: int
    hand: NotRequired[dict[str, Any]]
    follows: NotRequired[dict[str, Any]]
    seat: NotRequired[int]


def deliver(table: Table, writes: Sequence[Write]) -> list[str]:
    """Apply the writes in order, and return what the scorer should be told."""
    by, notices = f"{table}’s phone", []
    for game_id in dict.fromkeys(write["game"] for write in writes):
        own = [write for write in writes if write["game"] == game_id]
        game = table.games.select_related("round").filter(pk=game_id).first()
        if game is not None:
            game.round.event = table.event
        notice = _deliver_to(game, own, by) if game else _keep_in_history(table, own, by)
        notices += [notice] if notice else []
    return notices


def settle_dispute(dispute: Dispute, *, accept: bool, by: str) -> None:
    """Take the phone's hands in place of what stands, or else set them aside."""
    game = dispute.game
    with editing(game):
        if not Dispute.objects.filter(pk=dispute.pk, settled=None).exists():
            raise Conflict("This dispute has been settled already.")
        if accept:
            sheet = game_sheet(game)
            results.rewrite_hands(sheet, disputed_hands(sheet, dispute), by=by, over_result=True)
        summary = f"Dispute settled: the phone’s hands were {'taken' if accept else 'set aside'}"
        dispute.settled = record_change(game, summary, by=by, kind=Change.Kind.CORRECTION)
        dispute.save(update_fields=["settled"])


def _deliver_to(game: Game, writes: list[Write], by: str) -> str:
    with locking(game):
        # The answer to an earlier delivery may have been lost, with the queue grown since.
        for earlier in game.disputes.all():
            kept = {write["key"] for write in earlier.writes}
            if kept & {write["key"] for write in writes}:
                later = _after_last_of(kept, writes)
                if later:
                    _dispute(game, earlier.cause, later, by, into=earlier)
                return _told(earlier.cause)
        for index, write in enumerate(writes):
            try:
                _apply(game, write, by)
            except hands.AlreadyDone:
                continue
            except REFUSALS as refusal:
                _dispute(game, str(refusal), writes[index:], by)
                return _told(str(refusal))
    return ""


def _apply(game: Game, write: Write, by: str) -> None:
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
    game: Game, cause: str, writes: list[Write], by: str, into: Dispute | None = None
) -> None:
    layout = game_sheet(game).layout
    kept = [w for w in writes if w["action"] != "dealer" and _fits(Hand(**w["hand"]), layout)]
    if not kept:
        return
    dispute = into or Dispute(game=game, cause=cause, writes=[])
    dispute.writes, dispute.settled = dispute.writes + kept, None
    dispute.save()
    record_change(game, f"Disputed: {cause}", by=by)


def _fits(hand: Hand, layout: Layout) -> bool:
    """A hand that the rules now forbid is worth keeping; one from an empty seat is not."""
    try:
        check_shape(hand, layout)
    except IllegalHand:
        return False
    return True


def _keep_in_history(table: Table, writes: list[Write], by: str) -> str:
    """The game's round was taken back, so there is nothing to dispute, but the facts are kept."""
    outcomes = [Hand(**w["hand"]).outcome.label for w in writes if w["action"] == "hand"]
    if not outcomes:
        return ""
    with editing(table.event):
        summary = f"Hands came for a game that was taken back: {', '.join(outcomes)}"
        record_change(table.event, summary, by=by)
    return "That round was taken back, so its hands were not counted. Tell the organiser."


def _told(cause: str) -> str:
    return f"{cause} Your hands have gone to the organiser, who will settle it."
