"""Hand-by-hand scoring. Each write carries an idempotency key, so that a retry adds nothing."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, QuerySet

from league.core.digests import short_digest
from league.core.errors import Conflict, Invalid
from league.core.queries.prepared import prepared
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh
from league.limits import MAX_HANDS_IN_A_GAME
from league.models import Change, Game, Match, StoredHand
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheet
from league.play.games.queries.matches import match_sheets
from league.play.games.services.after_scoring import after_scoring
from league.play.games.services.seat_mentions import seating
from league.text.history_actions import Action
from scoring import Hand, Outcome
from scoring.hand import check_hand


@dataclass(frozen=True, slots=True)
class Answer:
    """The game's score after a write. `repeated` is true for a retry."""

    score: list[int]
    finished: bool
    repeated: bool = False


class AlreadyDone(Conflict):
    """A conflict in which another scorer has already made the very same write."""


def record_hand(
    game: Game, hand: Hand, *, number: int, key: str, by: Actor, follows: Hand | None = None
) -> Answer:
    """Add the next hand. `follows` is the hand before it, as the scorer last saw that."""
    with lock_and_refresh(game):
        if answer := _first_answer(game, key):
            return answer
        sheet = game_sheet(game)
        check_hand(game.event.rules, hand, sheet.layout)
        _check_next(sheet, hand, number)
        if follows is not None and number > 1 and not _was_recorded(sheet, number - 1, follows):
            raise _conflict(sheet, f"Hand {number - 1} is now {_quoted(sheet, number - 1)}.")
        after = replace(sheet, hands=(*sheet.hands, hand))
        change = _record(after, Action.HAND, key, by, number=number, after=hand)
        store_hand(game, number, hand, change)
        after_scoring(sheet, after, by=by)
        return Answer(**_score_data(after))


def undo_hand(game: Game, *, number: int, key: str, by: Actor, hand: Hand | None = None) -> Answer:
    """Take back the last hand, provided that it is still `number`, and still `hand`."""
    with lock_and_refresh(game):
        if answer := _first_answer(game, key):
            return answer
        sheet = game_sheet(game)
        check_open(sheet)
        check_may_reopen(sheet, by)
        if number > len(sheet.hands):
            raise _conflict(sheet, f"There is no hand {number} to undo.", AlreadyDone)
        if number < len(sheet.hands):
            raise _conflict(sheet, f"Hand {number} is no longer the last one.")
        if hand is not None and not hand.agrees_with(sheet.hands[-1]):
            raise _conflict(sheet, f"Hand {number} is now {_quoted(sheet, number)}.")
        if sheet.hands[-1].outcome is Outcome.PENALTY:
            raise _conflict(sheet, "A penalty is removed by the organiser, as a correction.")
        after = replace(sheet, hands=sheet.hands[:-1])
        change = _record(after, Action.HAND_UNDONE, key, by, number=number, before=sheet.hands[-1])
        StoredHand.objects.filter(game=game, number=number).supersede(change)
        after_scoring(sheet, after, by=by)
        return Answer(**_score_data(after))


def set_first_dealer(game: Game, seat: int, *, key: str, by: Actor) -> None:
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        if seat not in sheet.layout.seats:
            raise Invalid("Nobody sits there.", "seat")
        if _first_answer(game, key) is None:
            Game.objects.filter(pk=game.pk).update(first_dealer=seat)
            _record(sheet, Action.DEALER, key, by, after=seating(sheet)[seat])


def store_hand(game: Game, number: int, hand: Hand, change: Change) -> None:
    facts = {fact: getattr(hand, fact) for fact in StoredHand.FACTS}
    StoredHand.objects.create(game=game, number=number, entered=change, **facts)


def check_open(sheet: GameSheet) -> None:
    """Refuse to score a game that is unreleased, closed or already settled."""
    if not sheet.game.round.released:
        raise Conflict("This round has not been released.")
    event, match = sheet.event, sheet.game.match_id
    if event.is_closed:
        raise _conflict(sheet, f"{event if event.finished else event.season} has finished.")
    if event.is_league and match and _is_settled(sheet, match):
        raise _conflict(sheet, "This match has been settled.")
    if sheet.result is not None:
        raise _conflict(sheet, "The organiser has settled this game.")


def check_may_reopen(sheet: GameSheet, by: Actor) -> None:
    """Refuse to let a table's phone reopen a finished game once play has moved on."""
    if sheet.finished and not by.organises and _play_has_moved_on(sheet.game):
        raise _conflict(sheet, "Play has moved on, so only the organiser can reopen this game.")


def _play_has_moved_on(game: Game) -> bool:
    """Return whether the room is past the next round, or this table has begun to score a later
    game.

    Until then a mistake on a game's last hand can be put right where it was made.
    """
    event, number = game.event, game.round.number
    if event.is_league or event.club.is_casual:
        return False
    later = Game.objects.filter(table=game.table_id, round__number__gt=number)
    scored = Q(hands__isnull=False) | Q(results__isnull=False)
    two_rounds_on = event.rounds.filter(released=True, number__gt=number + 1)
    return two_rounds_on.exists() or later.filter(scored).exists()


def _is_settled(sheet: GameSheet, match: int) -> bool:
    if sheet.finished:
        return match_sheets(sheet.event, pk=match)[0].is_closed
    return Match.objects.filter(pk=match, settled=True).exists()


def _check_next(sheet: GameSheet, hand: Hand, number: int) -> None:
    if number <= len(sheet.hands):
        kind = AlreadyDone if hand.agrees_with(sheet.hands[number - 1]) else Conflict
        raise _conflict(sheet, f"Hand {number} is in already: {_quoted(sheet, number)}.", kind)
    check_open(sheet)
    if sheet.finished:
        raise _conflict(sheet, "This game is over.")
    if number > len(sheet.hands) + 1:
        raise _conflict(sheet, f"Hand {len(sheet.hands) + 1} must come before hand {number}.")
    if number > MAX_HANDS_IN_A_GAME:
        raise Invalid(f"A game holds at most {MAX_HANDS_IN_A_GAME} hands.", "number")


def _was_recorded(sheet: GameSheet, number: int, hand: Hand) -> bool:
    """Return whether `hand` is hand `number`, or was until an organiser corrected it.

    A correction of a hand does not invalidate the next; an undo does.
    """
    if sheet.hands[number - 1].agrees_with(hand):
        return True
    corrected = sheet.game.hands.filter(number=number, superseded__kind=Change.Kind.CORRECTION)
    return any(row.hand.agrees_with(hand) for row in corrected)


def _first_answer(game: Game, key: str) -> Answer | None:
    """Return the answer that this idempotency key was given before, if it has been used."""
    rows = _answers(game.pk, short_digest(key))
    return Answer(**rows[0][0], repeated=True) if rows else None


@prepared
def _answers(game: int, key: str) -> "QuerySet[Change, Any]":
    return Change.objects.filter(game=game, key=key).values_list("answer")


def _record(sheet: GameSheet, action: Action, key: str, by: Actor, **data: Any) -> Change:
    """Add the write to the history. `sheet` is the game as the write leaves it."""
    kind = Change.Kind.UNDO if action is Action.HAND_UNDONE else Change.Kind.HAND
    retry = {"key": short_digest(key), "answer": _score_data(sheet)}
    seats = seating(sheet, data.get("number"))
    return record(sheet.game, action, by=by, kind=kind, retry=retry, seats=seats, **data)


def _score_data(sheet: GameSheet) -> dict[str, Any]:
    return {"score": list(sheet.state.score), "finished": sheet.finished}


def _quoted(sheet: GameSheet, number: int) -> str:
    return f"“{sheet.describe(sheet.hands[number - 1], number)}”"


def _conflict(sheet: GameSheet, cause: str, kind: type[Conflict] = Conflict) -> Conflict:
    standing = _score_data(sheet) | {"hands": len(sheet.hands)}
    return kind(f"{cause} {sheet.standing}", None, **standing)
