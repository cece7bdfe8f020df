"""What a phone wanted to record, beside what stands."""

from league.models import Dispute, Event
from league.queries.games import GameSheet
from scoring import Hand


def open_disputes(event: Event) -> list[Dispute]:
    waiting = Dispute.objects.filter(game__round__event=event, settled=None)
    return list(waiting.select_related("game__round__event", "game__table"))


def disputed_hands(sheet: GameSheet, dispute: Dispute) -> list[Hand]:
    """The game's hands as they would be if the phone were right."""
    hands = list(sheet.hands)
    for write in dispute.writes:
        hands = hands[: write["number"] - 1]
        if write["action"] == "hand":
            hands.append(Hand(**write["hand"]))
    return hands
