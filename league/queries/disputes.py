"""What a phone wanted to record, beside what stands."""

from dataclasses import replace

from django.db.models import QuerySet

from league.models import Dispute, Event
from league.queries.games import GameSheet
from league.queries.prepared import prepared
from scoring import Hand


def open_disputes(event: Event) -> list[Dispute]:
    waiting = Dispute.objects.filter(game__round__event=event, settled=None)
    return list(waiting.select_related("game__round__event", "game__table"))


def disputed_hands(sheet: GameSheet, dispute: Dispute) -> list[Hand]:
    """The game's hands as they would be if the phone were right. Later ones are not in dispute."""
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
    return replace(sheet, hands=tuple(disputed_hands(sheet, dispute)), result=None)


@prepared
def disputes_of(game: int) -> QuerySet[Dispute]:
    """Settled or not."""
    return Dispute.objects.filter(game=game)
