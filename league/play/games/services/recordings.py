"""A game recorded card by card, taken as a game's hands."""

from collections.abc import Sequence
from dataclasses import replace

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.transactions import bump_revision, lock_and_refresh
from league.models import Game
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheet
from league.play.games.services import results
from league.readers.egn import Replay, replay
from league.readers.records import UnreadableFile
from league.text.history_actions import Action
from league.text.names import name_key
from scoring import Hand, IllegalHand, Layout
from scoring.hand import check_hand
from scoring.wording import listed


def upload_recording(
    game: Game, data: bytes, *, seen: int | None, by: Actor, first_seat: int | None = None
) -> tuple[GameSheet, Sequence[str]]:
    """Store a recording's deals as hands, and return the game and any doubts about the file.

    The event's rules score it.

    The file's players are found by name, unless `first_seat` says where its first one sits.
    """
    try:
        recorded = replay(data)
    except UnreadableFile as error:
        raise Invalid(" ".join(error.problems), "file") from None
    with lock_and_refresh(game):
        sheet = game_sheet(game)
        seats = _seats(sheet, recorded, first_seat)
        deals = recorded.deals[: len(recorded.deals) - recorded.surplus]
        hands = [_reseated(deal.hand, seats) for deal in deals]
        if sheet.started and seen != game.revision and list(sheet.hands) != hands:
            raise Conflict(
                f"This game has a score already. {sheet.standing}", revision=game.revision
            )
        for number, hand in enumerate(hands, 1):
            try:
                check_hand(game.event.rules, hand)
            except IllegalHand as error:
                raise Invalid(f"Deal {number}: {error}", "file") from None
        game.first_dealer = seats[recorded.first_dealer]
        if any(recorded.start):
            game.start = [recorded.start[(side - seats[0]) % 2] for side in (0, 1)]
        game.save(update_fields=["first_dealer", "start"])

        after = results.rewrite_hands(
            game_sheet(game), hands, by=by, summary=Action.RECORDING, over_result=True
        )
        bump_revision(game)  # the dealer or the start may have changed, though no hand did
        return after, recorded.warnings


def _seats(sheet: GameSheet, recorded: Replay, first_seat: int | None) -> list[int]:
    """Return where each of the file's players sits at this table."""
    if sheet.layout is not Layout.FOUR_HANDED:
        raise Invalid("A recording is of four players, and this table does not have four.", "file")
    if first_seat is not None:
        return [(first_seat + turn) % 4 for turn in range(4)]
    here = {name_key(name): seat for seat, name in enumerate(sheet.names)}
    seats = [here.get(name_key(name), -1) for name in recorded.players]
    if sorted(seats) != [0, 1, 2, 3] or (seats[0] - seats[2]) % 2:
        raise Invalid(
            f"The file’s players are {listed(recorded.players) or 'not named'}, which does not "
            "match this table. Say who the first of them is.",
            "first_seat",
        )
    return seats


def _reseated(hand: Hand, seats: Sequence[int]) -> Hand:
    maker, offender = (
        None if seat is None else seats[seat] for seat in (hand.maker, hand.offender)
    )
    return replace(hand, maker=maker, offender=offender, alone=tuple(seats[s] for s in hand.alone))
