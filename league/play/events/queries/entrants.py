"""Who is in an event."""

from league.models import Entrant, Event
from league.text.names import name_key


def entrants_by_id(event: Event) -> dict[int, Entrant]:
    """In the order that they were entered, with their names to hand."""
    entrants = event.entrants.select_related("player", "partner", "team__venue")
    return {entrant.pk: entrant for entrant in entrants}


def entrants_by_name(event: Event) -> list[Entrant]:
    return sorted(entrants_by_id(event).values(), key=lambda entrant: name_key(entrant.name))
