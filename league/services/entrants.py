"""Who is playing: arrivals, departures, and what the draw must know about each."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.models import RestrictedError

from league.files.names import name_key
from league.limits import MAX_ENTRANTS
from league.models import Entrant, Event
from league.queries.entrants import entrants_by_id
from league.services.clubs import players_called
from league.services.naming import clean_name, refuse_twins
from league.services.refusals import Conflict, Invalid
from league.services.rounds import discard_drafts
from league.services.writing import editing, record_change
from scoring.wording import listed

_BETWEEN_PARTNERS = re.compile(r"\s*[&+/,;\t]\s*|\s+and\s+", re.IGNORECASE)


def add_entrants(event: Event, names: Sequence[str], *, by: str) -> list[Entrant]:
    """Enter players, or pairs, by name. Anyone who had left is back; anyone here stays."""
    too_many = Invalid(f"An event holds at most {MAX_ENTRANTS:,} entrants.", "players")
    if len(names) > MAX_ENTRANTS:
        raise too_many
    with editing(event):
        _refuse_teams(event)
        known = {name_key(e.name): e for e in entrants_by_id(event).values()}
        wanted = _pairs(event, names) if event.has_fixed_sides else _players(event, names)
        refuse_twins((entrant.name for entrant in wanted), "players")
        new = [entrant for entrant in wanted if name_key(entrant.name) not in known]
        back = [e for w in wanted if (e := known.get(name_key(w.name))) and e.withdrawn]
        if len(known) + len(new) > MAX_ENTRANTS:
            raise too_many
        refuse_twins((p.name for e in (*known.values(), *new) for p in e.players), "players")
        if new or back:
            Entrant.objects.bulk_create(new)
            event.entrants.filter(pk__in=[entrant.pk for entrant in back]).update(withdrawn=False)
            discard_drafts(event)
            record_change(event, f"Arrived: {listed([*new, *back])}", by=by)
        return [*new, *back]


def withdraw(entrant: Entrant, *, by: str) -> None:
    """Leave them out of later draws. Their results stay; with none, so does nothing else."""
    event = entrant.event
    with editing(event):
        _refuse_teams(event)
        discard_drafts(event)
        record_change(event, f"{entrant} left", by=by)
        row = Entrant.objects.filter(pk=entrant.pk)
        row.update(withdrawn=True)
        with suppress(RestrictedError):
            row.filter(sit_outs=None).delete()


def update_entrant(entrant: Entrant, *, by: str, **wanted: Any) -> None:
    """Set any of `ranked`, `stays_at` and `handicap`."""
    event = entrant.event
    with editing(event):
        _refuse_teams(event)
        target = event.rules.target
        if target is not None and wanted.get("handicap", 0) >= target:
            raise Invalid(f"A handicap must be less than the {target} that wins.", "handicap")
        Entrant.objects.filter(pk=entrant.pk).update(**wanted)
        discard_drafts(event)
        record_change(event, f"{entrant}’s place in the draw was changed", by=by)


def _refuse_teams(event: Event) -> None:
    if event.league:
        raise Conflict("Teams come and go on their season’s list of teams.")


def _players(event: Event, names: Sequence[str]) -> list[Entrant]:
    return [Entrant(event=event, player=player) for player in players_called(event.club, names)]


def _pairs(event: Event, lines: Sequence[str]) -> list[Entrant]:
    """Each line is "Ann & Bob", "The Aces: Ann & Bob", or only a title."""
    split = [_split_pair(line) for line in lines]
    players = iter(players_called(event.club, [name for _, names in split for name in names]))
    return [
        Entrant(event=event, title=title, player=next(players), partner=next(players))
        if names
        else Entrant(event=event, title=title)
        for title, names in split
    ]


def _split_pair(line: str) -> tuple[str, list[str]]:
    title, _, people = line.rpartition(":")
    names = [name for name in _BETWEEN_PARTNERS.split(people.strip()) if name]
    if len(names) == 3 and not title:
        title, *names = names
    if len(names) == 2:
        return clean_name(title, "players") if title.strip() else "", names
    if len(names) == 1 and not title:
        return clean_name(line, "players"), []
    raise Invalid(f"“{line[:60]}” is not a pair. Write it like “Ann & Bob”.", "players")
