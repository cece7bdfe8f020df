"""An event's standings: never stale, and computed once for each revision."""

import threading
from collections import defaultdict
from itertools import groupby

from django.core.cache import cache

from league.files.names import name_key
from league.models import Adjustment, Entrant, Event, PlayOff, StoredStandings
from league.queries.entrants import entrants_by_id
from league.queries.results import event_record
from league.queries.revisions import stamp
from league.queries.tables import StandingsTable, standings_table
from scoring import standings as engine
from scoring.standings.criteria import play_off
from scoring.wording import counted

_computing: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


def current_standings(event: Event) -> StandingsTable:
    """The stored standings or, if Celery is behind, the same computed once for all who wait."""
    key = f"standings-{stamp(event)}"
    table: StandingsTable | None = cache.get(key)
    if table is None:
        with _computing[event.pk]:
            stored = StoredStandings.objects.filter(event=event, stamp=stamp(event))
            table = (
                cache.get(key)
                or stored.values_list("table", flat=True).first()
                or compute_standings(event)
            )
            cache.set(key, table)
    return table


def compute_standings(event: Event) -> StandingsTable:
    entrants = entrants_by_id(event)
    record = event_record(event, entrants)
    adjustments = list(
        Adjustment.objects.live().filter(entrant__event=event).select_related("entered")
    )
    ranked = sorted(
        (entrant for entrant in entrants.values() if _is_ranked(event, entrant)),
        key=lambda entrant: (entrant.group, name_key(entrant.name)),
    )
    tallies = engine.tally(
        [entrant.pk for entrant in ranked],
        record.results,
        sit_outs=record.sit_outs,
        absences=record.absences,
        adjustments=[engine.Adjustment(a.entrant_id, a.points, a.points) for a in adjustments],
        credits=event.credits,
        league=event.league,
    )
    order = engine.criteria(event.rank_by)
    play_offs = PlayOff.objects.live().filter(winner__event=event).values_list("winner", "loser")
    full_order = (*order, play_off(list(play_offs)))
    divisions = {
        group: engine.rank(list(members), full_order)
        for group, members in groupby(tallies, lambda own: entrants[own.entrant].group)
    }
    notes = [] if event.league else [event.credits.sit_out_rule]
    notes += [_explain(a, entrants[a.entrant_id]) for a in adjustments]
    return standings_table(
        divisions, lambda pk: entrants[pk].name, order, teams=bool(event.league), notes=notes
    )


def _is_ranked(event: Event, entrant: Entrant) -> bool:
    removed = entrant.withdrawn and event.credits.absence is engine.Absence.REMOVED
    return entrant.ranked and not removed


def _explain(adjustment: Adjustment, entrant: Entrant) -> str:
    points = counted(abs(adjustment.points), "point")
    how = "deducted" if adjustment.points < 0 else "awarded"
    return f"{entrant.name}: {points} {how}. {adjustment.entered.reason}"
