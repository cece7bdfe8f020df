"""Who has earned a place in a knockout, by the tables as they stand now."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Q

from league.models import Entrant, Event
from league.queries.rounds import what_is_missing
from league.queries.seasons import divisions
from league.queries.standings import Ledger
from scoring.wording import listed

Placed = list[tuple[int, Entrant]]


class Qualified(NamedTuple):
    """All the groups' winners first, then the runners-up. `doubt` is why that is not yet known."""

    seeds: list[Entrant]
    doubt: str


def placings(ledger: Ledger) -> list[Placed]:
    """Each group's ranks and entrants, best first, without those who have left."""
    groups = [
        [(row.rank, e) for row in rows if not (e := ledger.entrants[row.tally.entrant]).withdrawn]
        for rows in ledger.rows().values()
    ]
    return [group for group in groups if group]


def tie_across(placed: Placed, line: int) -> str:
    """What to tell the organiser, if the line falls within a tie."""
    if not (0 < line < len(placed) and placed[line - 1][0] == placed[line][0]):
        return ""
    level = [entrant for rank, entrant in placed if rank == placed[line][0]]
    where = level[0].group or level[0].event
    return f"{listed(level)} are level in {where}. Record a play-off under the table."


def qualified(sources: Sequence[Event], through: int) -> Qualified:
    ledgers = [Ledger(event) for event in sources]
    groups = [placed for ledger in ledgers for placed in placings(ledger)]
    doubts = [
        f"{each.event} has no result yet from {missing}."
        for each in ledgers
        if not each.event.league and (missing := what_is_missing(each.played.rounds))
    ]
    doubts += filter(None, (tie_across(placed, through) for placed in groups))
    tiers = zip_longest(*(placed[:through] for placed in groups))
    return Qualified([place[1] for tier in tiers for place in tier if place], "".join(doubts[:1]))


def sources_of(knockout: Event) -> list[Event]:
    if knockout.league and knockout.season:
        return divisions(knockout.season)
    return list(Event.objects.filter(pk=knockout.qualifier_id or 0))


def fed_by(event: Event) -> list[Event]:
    """The knockouts whose seeds follow this event's table."""
    if not (event.kind.feeds_knockout or event.is_division):
        return []
    fed = Q(season=event.season_id) if event.league else Q(qualifier=event)
    return list(Event.objects.filter(fed, through__isnull=False))


def due_to_qualify(knockout: Event) -> Qualified | None:
    """None if those who are in it are just those, in just that order."""
    if not knockout.through or not (sources := sources_of(knockout)):
        return None
    due = qualified(sources, knockout.through)
    held = knockout.entrants.exclude(place=None).order_by("place").values_list("qualified_as")
    return None if not due.doubt and list(held) == [(seed.pk,) for seed in due.seeds] else due


def misseeding(knockout: Event) -> str:
    """For the organiser, where a correction could not be followed. Otherwise empty."""
    if (due := due_to_qualify(knockout)) is None:
        return ""
    if due.doubt:
        return f"The seeds of {knockout} are in doubt. {due.doubt}"
    return (
        f"{knockout} no longer follows the table, which now seeds {listed(due.seeds)}. "
        "To play it that way, clear its scores."
    )
