"""An organiser's results for a game: paper cards, corrections, forfeits and voids.

`seen` is the game's revision on the page that was filled in. A page that has fallen behind is
refused, unless it says just what stands.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, confirm_loss, warn
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh, requires_lock
from league.limits import MAX_HANDS_IN_A_GAME, MAX_SCORE
from league.models import Change, Entrant, Event, Game, GameResult, MatchResult, StoredHand
from league.play.games.queries.disputes import scores_offered
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheet, game_sheets
from league.play.games.services.after_scoring import after_scoring
from league.play.games.services.hands import store_hand
from league.play.games.services.seat_mentions import seating
from league.play.standings.queries.warnings import unclaimed_loners
from league.text.history_actions import Action
from league.text.mentions import Marked
from scoring import Hand, ImpossibleScore, Outcome, check_totals
from scoring.game import leaders, needs_deciding_hand, needs_extra_hand
from scoring.hand import check_hand
from scoring.paper import dashed
from scoring.settlement import Settlement
from scoring.table import by_side

Kind = GameResult.Kind
MAX_LONERS = 99


def enter_totals(
    game: Game,
    score: Sequence[int],
    *,
    seen: int | None,
    by: Actor,
    loners: Sequence[int] | None = None,
    reason: str = "",
    accept_odd: bool = False,
    winner: int | None = None,
) -> GameSheet:
    """Settle a game by its totals. One that the rules cannot give needs accepting, and a reason.

    With no `loners`, those that are recorded stay. `winner` is the side that won the deciding hand,
    where the rules have one and the totals are level.
    """
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        check_figures(sheet, score, loners or ())
        winner = deciding_winner(sheet, score, winner)
        try:
            check_totals(
                game.event.rules,
                score,
                loners=loners or (),
                start=game.start,
                layout=sheet.layout,
                winner=winner,
            )
        except ImpossibleScore:
            if not accept_odd:
                raise
            if not reason.strip():
                raise Invalid("Say why this odd total should stand.", "reason") from None
        if loners is None:
            loners = [figures.loners_made for figures in sheet.state.figures]
        totals = Settlement(Kind.TOTALS, tuple(score), tuple(loners) if any(loners) else (), winner)
        return _settle(sheet, totals, seen, reason, by)


def end_game(
    game: Game,
    kind: str,
    *,
    seen: int | None,
    by: Actor,
    winner: int | None = None,
    reason: str = "",
    leaver: Entrant | None = None,
) -> GameSheet:
    """End a game on time, by a forfeit to the side `winner`, by a double forfeit, or as void.

    On time, `winner` is the side that won the deciding hand of a level game.
    """
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        if Kind(kind) is Kind.FORFEIT and (winner is None or winner not in sheet.layout.sides):
            raise Invalid("Say which side wins by the forfeit.", "winner")
        if kind == Kind.TIME and not sheet.hands:
            raise Invalid("No hand has been entered. Enter the totals, or void the game.")
        if kind == Kind.TIME:
            score = sheet.played.score
            winner = deciding_winner(sheet, score, winner)
            if needs_extra_hand(game.event.rules, score, winner):
                raise Conflict(f"It is level at {dashed(score)}, so one more hand must be played.")
        elif kind != Kind.FORFEIT:
            winner = None
        return _settle(sheet, Settlement(kind, winner=winner), seen, reason, by, leaver)


def deciding_winner(sheet: GameSheet, score: Sequence[int], winner: int | None) -> int | None:
    """Return `winner` if this score needs a deciding hand. Refuse one that the score rules out."""
    rules = sheet.event.rules
    if winner is None or not rules.has_deciding_hand:
        return None
    if winner not in leaders(score):
        raise Invalid(f"At {dashed(score)}, that side cannot have won a deciding hand.", "winner")
    return winner if needs_deciding_hand(rules, score) else None


def clear_result(game: Game, *, seen: int | None, by: Actor, reason: str = "") -> GameSheet:
    """Take away totals, a forfeit or a void. Any hands count again."""
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        return _settle(sheet, None, seen, reason, by)


def add_hands(game: Game, hands: Sequence[Hand], *, after: int, by: Actor) -> GameSheet:
    """Add hands from a paper card, following the `after` hands that the page showed."""
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        if sheet.hands[after:] == tuple(hands):
            return sheet
        if len(sheet.hands) != after or sheet.result is not None:
            raise _stale_error(sheet)
        surplus = replace(sheet, hands=(*sheet.hands, *hands)).played.surplus
        if surplus:
            last = after + len(hands) - len(surplus)
            raise Invalid(f"The game ends at hand {last}, but the card goes on after it.")
        return rewrite_hands(sheet, [*sheet.hands, *hands], by=by)


def penalise(game: Game, side: int, points: int, *, reason: str, by: Actor) -> GameSheet:
    """Give a side points in a game in play or, with a negative number, take them."""
    if not reason.strip():
        raise Invalid("Give a reason for the penalty.", "reason")
    penalty = Hand(Outcome.PENALTY, side=side, points=points)
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        check_hand(sheet.event.rules, penalty, sheet.layout)
        if sheet.finished:
            raise Conflict("This game is over. Give or take the points in the standings instead.")
        hands = [*sheet.hands, penalty]
        return rewrite_hands(sheet, hands, by=by, reason=reason, summary=Action.PENALTY)


def call_time(event: Event, number: int, *, by: Actor) -> list[GameSheet]:
    """End the round's games as they stand, and return those that cannot end so."""
    with lock_and_refresh(event):
        left = []
        for sheet in game_sheets(event, round__number=number, round__released=True):
            if sheet.finished:
                continue
            if sheet.hands and not needs_extra_hand(event.rules, sheet.state.score):
                end_game(sheet.game, Kind.TIME, seen=None, by=by)
            else:
                left.append(sheet)
        return left


def correct_hand(
    game: Game, number: int, hand: Hand | None, *, was: Hand | None, by: Actor, reason: str = ""
) -> GameSheet:
    """Replace a hand or, with None, remove it. `was` is the hand that the page showed."""
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        if not 1 <= number <= len(sheet.hands):
            raise Conflict(f"This game has no hand {number}. {sheet.standing}")
        hands = list(sheet.hands)
        if was is not None and hands[number - 1] != hand and not hands[number - 1].agrees_with(was):
            raise _stale_error(sheet)
        hands[number - 1 : number] = [hand] if hand else []
        corrected = replace(sheet, hands=tuple(hands), result=None)
        set_aside = not sheet.hands_count and corrected.hands != sheet.hands
        if set_aside:
            confirm_loss(by, [_in_place_of_result(sheet, corrected)], "The hands would count again")
        summary = None if hand else Action.HAND_REMOVED
        return rewrite_hands(
            sheet, hands, by=by, reason=reason, summary=summary, over_result=set_aside
        )


def _in_place_of_result(sheet: GameSheet, corrected: GameSheet) -> str:
    stands = f"{str(sheet.result).lower()}{'' if sheet.void else f', {sheet.score}'}"
    unfinished = "" if corrected.finished else ", with the game unfinished"
    return f"The result ({stands}) is cleared. The hands make it {corrected.score}{unfinished}."


@requires_lock
def rewrite_hands(
    sheet: GameSheet,
    hands: Sequence[Hand],
    *,
    by: Actor,
    reason: str = "",
    summary: Action | None = None,
    over_result: bool = False,
) -> GameSheet:
    """Make these the game's hands, superseding those that differ.

    `over_result` clears any totals in the same step, so that a bracket never sees the game open.
    """
    game = sheet.game
    if len(hands) > MAX_HANDS_IN_A_GAME:
        raise Invalid(f"A game holds at most {MAX_HANDS_IN_A_GAME} hands.")
    pairs = enumerate(zip_longest(sheet.hands, hands), 1)
    differences = [(number, old, new) for number, (old, new) in pairs if old != new]
    if not differences:
        return clear_result(game, seen=game.revision, by=by) if over_result else sheet
    _check_released(game)
    for hand in set(hands) - set(sheet.hands):
        check_hand(sheet.event.rules, hand, sheet.layout)
    after = replace(sheet, hands=tuple(hands), result=None if over_result else sheet.result)
    _warn_if_overruled(game, by)
    loners = [line for line in unclaimed_loners(after) if line not in unclaimed_loners(sheet)]
    warn(by, loners, "Who went alone?")
    corrects = any(old for _, old, _ in differences)
    action, data = _describe(sheet, after, differences, summary)
    kind = Change.Kind.CORRECTION if corrects else Change.Kind.RESULT
    change = record(game, action, by=by, reason=reason, kind=kind, **data)
    if over_result:
        GameResult.objects.filter(game=game).supersede(change)
    numbers = [number for number, *_ in differences]
    StoredHand.objects.filter(game=game, number__in=numbers).supersede(change)
    for number, _, new in differences:
        if new is not None:
            store_hand(game, number, new, change)
    after_scoring(sheet, after, by=by)
    return after


def _describe(
    before: GameSheet,
    after: GameSheet,
    differences: list[tuple[int, Hand | None, Hand | None]],
    action: Action | None,
) -> tuple[Action, dict[str, Any]]:
    number, old, new = differences[0]
    data: dict[str, Any] = {"number": number, "seats": seating(before, number)}
    of_one_hand = old is not None and new is not None and len(differences) == 1
    if action in (Action.PENALTY, Action.HAND_REMOVED) or (of_one_hand and not action):
        now = None if action == Action.HAND_REMOVED else new
        return action or Action.HAND_CORRECTED, data | {"before": old, "after": now}
    count = len(after.hands if action == Action.RECORDING else differences)
    data |= {"count": count, "before": before.state.score, "after": after.state.score}
    return action or (Action.HANDS_CHANGED if old else Action.HANDS_ENTERED), data


def _settle(
    sheet: GameSheet,
    settlement: Settlement | None,
    seen: int | None,
    reason: str,
    by: Actor,
    leaver: Entrant | None = None,
) -> GameSheet:
    game = sheet.game
    if settlement == (sheet.result and sheet.result.settlement):
        return sheet
    _check_released(game)
    if seen != game.revision and (seen is not None or sheet.finished):
        raise _stale_error(sheet)
    kind = Change.Kind.CORRECTION if sheet.finished else Change.Kind.RESULT
    _warn_if_overruled(game, by)
    result = GameResult.of(settlement, game) if settlement else None
    after = replace(sheet, result=result)
    change = record(
        game,
        Action.GAME_RESULT,
        by=by,
        reason=reason,
        kind=kind,
        about=leaver,
        seats=seating(sheet),
        sides=_sides(sheet),
        before=_result_data(sheet),
        after=_result_data(after),
    )
    GameResult.objects.filter(game=game).supersede(change)
    if result is not None:
        result.entered = change
        result.save()
        scores_offered(game).update(settled=change)
    after_scoring(sheet, after, by=by)
    return after


def _sides(sheet: GameSheet) -> list[str]:
    return [
        Marked(" & ".join(seats)) if all(isinstance(seat, Marked) for seat in seats) else name
        for seats, name in zip(by_side(seating(sheet)), sheet.sides, strict=True)
    ]


def _result_data(sheet: GameSheet) -> dict[str, Any]:
    kind, winner = (sheet.result.kind, sheet.result.winner) if sheet.result else ("", None)
    return {"kind": kind, "winner": winner, "score": sheet.state.score, "finished": sheet.finished}


def _warn_if_overruled(game: Game, by: Actor) -> None:
    if game.event.is_league and MatchResult.objects.live().filter(match=game.match_id).exists():
        warn(
            by, ["The match’s own result stands above its games, so the standings will not change."]
        )


def check_figures(sheet: GameSheet, score: Sequence[int], loners: Sequence[int]) -> None:
    """Refuse scores or counts of loners that are out of range or do not fit the table."""
    if len(score) != len(sheet.sides) or any(abs(points) > MAX_SCORE for points in score):
        raise Invalid(f"Give {len(sheet.sides)} scores, none over {MAX_SCORE}.", "score")
    if loners and (
        len(loners) != len(sheet.seats) or not all(0 <= n <= MAX_LONERS for n in loners)
    ):
        raise Invalid(f"Give a count of loners for all {len(sheet.seats)} seats.", "loners")


def _check_released(game: Game) -> None:
    if not game.round.released:
        raise Conflict("This round has not been released.")


def _stale_error(sheet: GameSheet) -> Conflict:
    return Conflict(
        f"This game has changed since you last saw it. {sheet.standing}",
        score=list(sheet.state.score),
        finished=sheet.finished,
        revision=sheet.game.revision,
    )
