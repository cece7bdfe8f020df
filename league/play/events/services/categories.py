"""Copying players' prize categories into an event as it finishes."""

from league.core.services.transactions import requires_lock
from league.models import Entrant, Event
from league.play.events.queries.entrants import entrants_by_id


@requires_lock
def copy_categories(event: Event, categories: set[str]) -> None:
    """Put each single player's entrant in whichever of these categories the player is now in."""
    if not categories:
        return
    entrants = list(entrants_by_id(event).values())
    for entrant in entrants:
        if entrant.player:
            own = categories.intersection(entrant.player.categories)
            entrant.labels = sorted(set(entrant.labels) - categories | own)
    Entrant.objects.bulk_update(entrants, ["labels"], batch_size=200)
