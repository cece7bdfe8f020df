"""Which prize categories each entrant is in, and which draws they won."""

from collections.abc import Iterable

from league.models import Entrant, Event
from scoring.standings.named_prizes import categories_of


def labels_of(event: Event, entrants: Iterable[Entrant]) -> dict[int, set[str]]:
    """Return each entrant's labels, by id.

    A single player's categories are the player's own. A finished event has a copy of them, so that
    a later tick does not change who won it. A pair's or a team's belong to the entrant.
    """
    live = set() if event.finished else categories_of(event.own_prizes)
    labels = {}
    for entrant in entrants:
        own = set(entrant.labels)
        if live and entrant.player:
            own = own - live | live.intersection(entrant.player.categories)
        labels[entrant.pk] = own
    return labels
