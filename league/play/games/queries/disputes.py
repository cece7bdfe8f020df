"""Disputes: what a phone wanted to record, beside what stands."""

from dataclasses import replace

from django.db.models import QuerySet

from league.core.queries.prepared import prepared
from league.models import Dispute, Event, Game, GameResult
from league.play.games.queries.game_sheet import GameSheet
from scoring import Hand
from scoring.settlement import Settlement

# A final score that is held, for the other side or for the organiser, is a dispute of one write.
UNCONFIRMED = "The other side has yet to confirm it."
RESEATED = "This table’s players were changed after these hands were scored."


def scores_offered(game: Game) -> QuerySet[Dispute]:
    """Return the held final scores sent by those who are at the table now.

    Any result that is entered takes their place.
    """
    held = Dispute.objects.filter(game=game, settled=None, writes__0__action="totals")
    return held.exclude(cause=RESEATED)


def offer_in(dispute: Dispute) -> Settlement | None:
    """Return the final score that a dispute holds, or None if it is about hands."""
    for write in dispute.writes:
        if write["action"] == "totals":
            loners = tuple(write["loners"]) if any(write["loners"]) else ()
            return Settlement(
                GameResult.Kind.TOTALS, tuple(write["score"]), loners, write.get("winner")
            )
    return None


def open_disputes(event: Event) -> list[Dispute]:
    waiting = Dispute.objects.filter(game__round__event=event, settled=None)
    return list(waiting.select_related("game__round__event", "game__table"))


def disputed_hands(sheet: GameSheet, dispute: Dispute) -> list[Hand]:
    """Return the game's hands as they would be if the phone were right.

    Later ones are not in dispute.
    """
    hands, undone = list(sheet.hands), 0
    for write in dispute.writes:
        number, hand = write["number"], Hand(**write["hand"])
        hands = hands[: number - 1]
        if write["action"] == "hand":
            hands.append(hand)
        elif number <= len(sheet.hands) and hand.agrees_with(sheet.hands[number - 1]):
            undone = max(undone, number)
    return [*hands, *sheet.hands[max(len(hands), undone) :]]


def by_the_phone(sheet: GameSheet, dispute: Dispute) -> GameSheet:
    """Return the game as it would be if the dispute were accepted."""
    if offer := offer_in(dispute):
        return replace(sheet, result=GameResult.of(offer, sheet.game))
    return replace(sheet, hands=tuple(disputed_hands(sheet, dispute)), result=None)


@prepared
def disputes_of(game: int) -> QuerySet[Dispute]:
    """Return all of a game's disputes, settled or not."""
    return Dispute.objects.filter(game=game)
