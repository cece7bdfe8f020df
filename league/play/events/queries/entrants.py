"""Queries for an event's entrants."""

from league.models import Entrant, Event
from league.text.names import name_key


def entrants_by_id(event: Event) -> dict[int, Entrant]:
    """Return the entrants by id, in the order of entry, with their names loaded."""
    entrants = event.entrants.select_related("player", "partner", "team__venue")
    return {entrant.pk: entrant for entrant in entrants}


def entrants_by_name(event: Event) -> list[Entrant]:
    """Return the entrants, sorted by name."""
    return sorted(entrants_by_id(event).values(), key=lambda entrant: name_key(entrant.name))
