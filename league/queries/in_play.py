"""The released rounds of events in play, kept so that a hand costs the reading of one game.

What is kept is shared between threads: it is only for showing, and never for a service to change.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection

from league.models import Adjustment, Entrant, Event, Game, PlayOff, Round
from league.queries.entrants import entrants_by_id
from league.queries.games import GameSheet, game_sheets
from league.queries.rounds import RoundSheet, round_sheets, with_games

EVENTS_KEPT = 16


class Played(NamedTuple):
    entrants: Mapping[int, Entrant]
    rounds: list[RoundSheet]
    adjustments: list[Adjustment]
    play_offs: list[tuple[int, int]]


@dataclass(slots=True)
class _Kept:
    lock: threading.Lock = field(default_factory=threading.Lock)
    outline: tuple[int, int] = (-1, -1)
    revision: int = -1
    rounds: list[Round] = field(default_factory=list)
    games: dict[int, GameSheet] = field(default_factory=dict)
    played: Played = field(default_factory=lambda: Played({}, [], [], []))


_kept: OrderedDict[int, _Kept] = OrderedDict()
_finding = threading.Lock()


def read_afresh(event: Event) -> Played:
    outline = _outline(event)
    return outline._replace(rounds=round_sheets(event, outline.entrants, released=True))


def is_kept(event: Event) -> bool:
    """Not within a transaction, which may yet roll back."""
    return not (event.finished or connection.in_atomic_block)


def is_to_hand(event: Event) -> bool:
    return is_kept(event) and event.pk in _kept


def played_so_far(event: Event) -> Played:
    """As of the event's revision, or later."""
    if not is_kept(event):
        return read_afresh(event)
    event = copy(event)  # the caller may go on to change its own
    with _finding:
        _kept[event.pk] = kept = _kept.pop(event.pk, None) or _Kept()
        if len(_kept) > EVENTS_KEPT:
            _kept.popitem(last=False)
    with kept.lock:
        if kept.outline != (outline := (event.club.epoch, event.outline)):
            kept.rounds = list(event.rounds.filter(released=True).prefetch_related("sit_outs"))
            kept.games, kept.played = {}, _outline(event)
            kept.outline, kept.revision = outline, -1
        if kept.revision < event.revision:
            _catch_up(kept, event)
        return kept.played


def _outline(event: Event) -> Played:
    """All but the rounds. The entrants are read last, so that every ruling has its own."""
    adjustments = Adjustment.objects.live().filter(entrant__event=event).select_related("entered")
    play_offs = PlayOff.objects.live().filter(winner__event=event).values_list("winner", "loser")
    rulings = list(adjustments.order_by("pk")), list(play_offs.order_by("pk"))
    return Played(entrants_by_id(event), [], *rulings)


def _catch_up(kept: _Kept, event: Event) -> None:
    entrants, known = kept.played.entrants, kept.games
    released = Game.objects.filter(round__in=[round_.pk for round_ in kept.rounds])
    revisions = dict(released.values_list("pk", "revision"))
    if revisions.keys() == known.keys():
        stale = [pk for pk, revision in revisions.items() if known[pk].game.revision != revision]
        fresh = game_sheets(event, entrants, pk__in=stale)
    else:
        known.clear()
        fresh = game_sheets(event, entrants, round__released=True)
    known |= {sheet.game.pk: sheet for sheet in fresh}
    rounds = with_games(event, entrants, kept.rounds, list(known.values()))
    kept.played, kept.revision = kept.played._replace(rounds=rounds), event.revision
