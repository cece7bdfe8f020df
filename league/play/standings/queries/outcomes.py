"""How events came out, without any names: what seasons, ratings and players' pages add up.

A change to the whole club, such as a player's new name, outdates every stored table. It leaves
these as they were, so that no page has to rank ten years of nights again.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from league.core.queries.revisions import results_stamp
from league.models import Event, StoredStandings
from league.models.journal import in_batches
from league.play.standings.queries.standings import current_standings
from league.play.standings.queries.tables import StandingsTable

T = TypeVar("T")


class Place(NamedTuple):
    """An entrant's row in the standings. `out_of` is the size of its group."""

    entrant: int
    players: list[int]
    rank: int
    level: bool
    out_of: int
    total: tuple[int, int]
    figures: dict[str, Any]
    marches: int
    stands_in_for: int | None


class EventOutcome(NamedTuple):
    """The places, best first, and the games as `GameSheet.rated` gives them.

    Nobody has a place until the event has begun.
    """

    places: list[Place]
    games: list[tuple[int, list[int], list[int], float]]


def outcomes_of(events: Sequence[Event]) -> list[EventOutcome]:
    """Return many events' outcomes."""
    return from_ranked_tables(events, _outcome)


def from_ranked_tables(events: Sequence[Event], take: Callable[[StandingsTable], T]) -> list[T]:
    """Return what `take` makes of each event's table, in one query while Celery is keeping up.

    The ranks and figures are current, but the names may not be, and must never be shown.
    """
    stamps = [results_stamp(event.pk, event.results_revision, event.club) for event in events]
    stored: dict[str, T] = {}
    for batch in in_batches(events):
        rows = StoredStandings.objects.filter(event__in=batch).values_list("results_stamp", "table")
        stored |= {stamp: take(table) for stamp, table in rows.iterator(chunk_size=20)}
    return [
        stored.get(stamp) or take(current_standings(event))
        for event, stamp in zip(events, stamps, strict=True)
    ]


def _outcome(table: StandingsTable) -> EventOutcome:
    rows = table["rows"] if table["begun"] else []
    sizes = Counter(row["division"] for row in rows)
    places = [
        Place(
            row["entrant"],
            row["players"],
            row["rank"],
            row["level"],
            sizes[row["division"]],
            row["total"],
            row["figures"],
            row.get("marches", 0),
            row.get("stands_in_for"),
        )
        for row in rows
    ]
    return EventOutcome(places, table["games"])
