"""Who has earned a place in a knockout, by the tables as they stand now."""

from collections.abc import Sequence
from copy import copy
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Q

from league.core.errors import Conflict
from league.models import Entrant, Event
from league.play.rounds.queries.fixtures import divisions
from league.play.rounds.queries.rounds import what_is_missing
from league.play.standings.queries.pairs_league import PairsLeague, begun_nights
from league.play.standings.queries.standings import Ledger
from scoring.wording import listed

Placed = list[tuple[int, Entrant]]


class Qualified(NamedTuple):
    """The seeds of a knockout: all the groups' winners first, then the runners-up.

    `doubt` is why they are not yet known.
    """

    seeds: list[Entrant]
    doubt: str


def placings(ledger: Ledger, after: int | None = None, since: int = 0) -> list[Placed]:
    """Return each group's ranks and entrants, best first, without those who have left."""
    groups = [
        [(row.rank, e) for row in rows if not (e := ledger.entrants[row.tally.entrant]).withdrawn]
        for rows in ledger.rows(after, since).values()
    ]
    return [group for group in groups if group]


def tie_across(placed: Placed, line: int) -> str:
    """Return a message for the organiser if the line falls within a tie, or else ""."""
    if not (0 < line < len(placed) and placed[line - 1][0] == placed[line][0]):
        return ""
    level = [entrant for rank, entrant in placed if rank == placed[line][0]]
    if level[0].event.kind.of_a_season:
        return f"{listed(level)} are level. Add a tie-break, or list the pairs yourself."
    where = level[0].group or level[0].event
    return f"{listed(level)} are level in {where}. Record a play-off under the table."


def qualified(sources: Sequence[Event], through: int) -> Qualified:
    """Return who goes through from a night, a tournament, divisions or a pairs league's nights."""
    if sources and sources[0].kind.of_a_season and sources[0].season:
        league = PairsLeague(sources[0].season)
        ledgers, groups = [night.ledger for night in league.nights], [league.placings()]
    else:
        ledgers = [Ledger(event) for event in sources]
        groups = [
            placed
            for ledger in ledgers
            for span in ledger.halves().values() or [(None, 0)]
            for placed in placings(ledger, *span)
        ]
    doubts = [
        f"{each.event} has no result yet from {missing}."
        for each in ledgers
        if not each.event.is_league and (missing := what_is_missing(each.played.rounds))
    ]
    doubts += filter(None, (tie_across(placed, through) for placed in groups))
    tiers = zip_longest(*(placed[:through] for placed in groups))
    seeds = list(dict.fromkeys(place[1] for tier in tiers for place in tier if place))
    partnered = bool(sources) and not sources[0].has_fixed_sides
    return Qualified(_first_with_last(seeds) if partnered else seeds, doubts[0] if doubts else "")


def _first_with_last(players: Sequence[Entrant]) -> list[Entrant]:
    """Pair the best player with the last, and so on inward.

    Each pair is its better player's entrant, with the other as partner.
    """
    pairs = [copy(player) for player in players[: len(players) // 2]]
    for pair, other in zip(pairs, reversed(players[: 2 * len(pairs)]), strict=False):
        pair.players += other.players
        pair.handicap = (pair.handicap + other.handicap) // 2
    return pairs


def is_partnered(knockout: Event) -> bool:
    """Return whether the knockout's pairs were made from a table of single players."""
    return knockout.qualifier is not None and not knockout.qualifier.has_fixed_sides


def seed_of(knockout: Event, source: int | None, entrant: Entrant) -> tuple[int | None, ...]:
    """Return a key that identifies a seed. A fixed pair is the same with a substitute."""
    if knockout.season_id and entrant.pair_id:
        return None, entrant.pair_id
    partners = [player.pk for player in entrant.players[1:]] if is_partnered(knockout) else []
    return (source, *partners)


def sources_of(knockout: Event) -> list[Event]:
    """Return the events whose standings seed the knockout."""
    if knockout.is_league and knockout.season:
        return divisions(knockout.season)
    if knockout.season and knockout.season.is_pairs_league:
        return [night for night in begun_nights(knockout.season) if night.kind.of_a_season]
    return list(Event.objects.filter(pk=knockout.qualifier_id or 0))


def fed_by(event: Event) -> list[Event]:
    """Return the knockouts whose seeds follow this event's table."""
    in_a_season = event.season_id and (event.is_division or event.kind.of_a_season)
    if not (event.kind.feeds_knockout or in_a_season):
        return []
    fed = Q(season=event.season_id) if in_a_season else Q(qualifier=event)
    return list(Event.objects.filter(fed, through__isnull=False))


def due_to_qualify(knockout: Event) -> Qualified | None:
    """Return who should be in the knockout, or None if just those are, in just that order."""
    if not knockout.through or not (sources := sources_of(knockout)):
        return None
    due = qualified(sources, knockout.through)
    holders = knockout.entrants.exclude(place=None).order_by("place")
    held = [seed_of(knockout, e.qualified_as_id, e) for e in holders]
    same = held == [seed_of(knockout, seed.pk, seed) for seed in due.seeds]
    return None if same and not due.doubt else due


def misseeding(knockout: Event) -> str:
    """Return a warning if the seeds could not follow a correction, or else ""."""
    if (due := due_to_qualify(knockout)) is None:
        return ""
    if due.doubt:
        return f"The seeds of {knockout} are in doubt. {due.doubt}"
    return (
        f"{knockout} no longer follows the table, which now seeds {listed(due.seeds)}. "
        "To play it that way, clear its scores."
    )


def finishing_order(event: Event) -> list[Placed]:
    """Return each group's ranks and entrants, best first, without those who have left."""
    return placings(Ledger(event))


def cut(placed: Placed, line: int) -> tuple[list[Entrant], list[Entrant]]:
    """Split the entrants into those above the line and those below, refusing to split a tie."""
    if tie := tie_across(placed, line):
        raise Conflict(tie)
    entrants = [entrant for _, entrant in placed]
    return entrants[:line], entrants[line:]
