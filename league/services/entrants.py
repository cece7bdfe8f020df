"""Who is playing: arrivals, departures, and what the draw must know about each."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.models import RestrictedError, TextChoices
from django.utils import timezone

from league.files.names import name_key
from league.limits import MAX_ENTRANTS, MAX_NOTE_LENGTH
from league.models import Entrant, Event, Game
from league.queries.entrants import entrants_by_id
from league.queries.rounds import released_numbers
from league.services import results, seats
from league.services.naming import clean_name, refuse_twins
from league.services.planning import replan
from league.services.players import players_called
from league.services.progress import after_result
from league.services.refusals import Conflict, Invalid
from league.services.rounds import discard_drafts, handicaps
from league.services.writing import editing, record_change
from scoring.wording import listed

_BETWEEN_PARTNERS = re.compile(r"\s*[&+/,;\t]\s*|\s+and\s+", re.IGNORECASE)


def add_entrants(
    event: Event, names: Sequence[str], *, by: str, ranked: bool = True, seat_them: bool = True
) -> list[Entrant]:
    """Enter players, or pairs, by name. Anyone who had left is back; anyone here stays.

    Spares are not `ranked`, and play only when they are needed to fill a table.
    """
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
        here = [entrant for entrant in known.values() if not entrant.withdrawn]
        refuse_twins((p.name for e in (*here, *new, *back) for p in e.players), "players")
        if new or back:
            if event.is_bracket and released_numbers(event):
                raise Conflict("The bracket is drawn. Take back its first round to add anyone.")
            for entrant in new:
                entrant.ranked = ranked
            Entrant.objects.bulk_create(new)
            event.entrants.filter(pk__in=[entrant.pk for entrant in back]).update(withdrawn=False)
            replan(event)
            record_change(event, f"Arrived: {listed([*new, *back])}", by=by)
            # Later in a round, a new table would keep the room waiting: the organiser decides.
            found = seats.waiting_tables(event) if seat_them else None
            if found and not any(game.finished for game in found[0].games):
                seats.seat_waiting(event, by=by)
        return [*new, *back]


class Leaving(TextChoices):
    """What becomes of a leaver's unfinished game."""

    AFTER_IT = "after-it", "They finish it first"
    SUBSTITUTE = "substitute", "A substitute takes over, score and all"
    FORFEIT = "forfeit", "They forfeit it"
    VOID = "void", "It is void, and counts for nobody"


def withdraw(
    entrant: Entrant,
    *,
    by: str,
    game: str = Leaving.AFTER_IT,
    substitute: str = "",
    spare: bool = False,
) -> None:
    """Leave them out of later draws. Their results stay; with none, so does nothing else."""
    event = entrant.event
    with editing(event):
        _refuse_teams(event)
        if game == Leaving.SUBSTITUTE and event.is_bracket:
            change_pair(entrant, substitute, by=by)
            return
        record_change(event, f"{entrant} left", by=by)
        row = Entrant.objects.filter(pk=entrant.pk)
        row.filter(withdrawn=False).update(withdrawn=True, left_at=timezone.now())
        if game == Leaving.SUBSTITUTE:
            _substitute(entrant, substitute, spare, by)
        elif game != Leaving.AFTER_IT:
            _end_games(entrant, game, by)
        discard_drafts(event)
        # A line in a bracket that is under way must stay, for the other lines to keep their places.
        if not (event.is_bracket and released_numbers(event)):
            with suppress(RestrictedError):
                row.filter(sit_outs=None).delete()
        replan(event)
        after_result(event)


def update_entrant(entrant: Entrant, *, by: str, **wanted: Any) -> None:
    """Set any of `ranked`, `stays_at` and `handicap`. Games that have a score keep their start."""
    event = entrant.event
    with editing(event):
        _refuse_teams(event)
        target = event.rules.target
        if target is not None and wanted.get("handicap", 0) >= target:
            raise Invalid(f"A handicap must be less than the {target} that wins.", "handicap")
        Entrant.objects.filter(pk=entrant.pk).update(**wanted)
        entrants = entrants_by_id(event)
        for sheet in seats.unfinished_games(entrant):
            if not sheet.started:
                Game.objects.filter(pk=sheet.game.pk).update(start=handicaps(sheet.drawn, entrants))
        replan(event)
        record_change(event, f"{entrant}’s place in the draw was changed", by=by)


def change_pair(entrant: Entrant, line: str, *, by: str) -> None:
    """The pair keeps its results under new names. Each game stays with those who played it."""
    event = entrant.event
    with editing(event):
        if event.entrant_noun != "pair":
            raise Conflict("Only a pair’s names can be changed here.")
        (wanted,) = _pairs(event, [line])
        others = [e for e in entrants_by_id(event).values() if e != entrant]
        refuse_twins((e.name for e in (*others, wanted)), "players")
        refuse_twins((p.name for e in (*others, wanted) for p in e.players), "players")
        record_change(event, f"{entrant} are now {wanted}", by=by)
        entrant.title, entrant.player, entrant.partner = wanted.title, wanted.player, wanted.partner
        entrant.save(update_fields=["title", "player", "partner"])
        discard_drafts(event)
        seats.hand_over(entrant, entrant)


def _substitute(leaver: Entrant, name: str, spare: bool, by: str) -> None:
    event = leaver.event
    if not name.strip():
        raise Invalid("Say who takes over.", "substitute")
    (wanted,) = _pairs(event, [name]) if event.has_fixed_sides else _players(event, [name])
    if name_key(wanted.name) == name_key(leaver.name):
        raise Invalid("Nobody can stand in for themselves.", "substitute")
    add_entrants(event, [name], by=by, ranked=not spare, seat_them=False)
    known = {name_key(entrant.name): entrant for entrant in entrants_by_id(event).values()}
    stand_in = known[name_key(wanted.name)]
    event.entrants.filter(pk=stand_in.pk).update(group=leaver.group)
    seats.hand_over(leaver, stand_in)
    record_change(event, f"{stand_in} took over from {leaver}", by=by)


def _end_games(leaver: Entrant, how: str, by: str) -> None:
    for sheet in seats.unfinished_games(leaver):
        own = next(side for side, entrants in enumerate(sheet.drawn) if leaver.pk in entrants)
        if how == Leaving.FORFEIT and len(sheet.sides) > 2:
            raise Invalid("A three-handed game has no one side to forfeit to.", "game")
        reason = f"{leaver} left"[:MAX_NOTE_LENGTH]
        results.end_game(sheet.game, how, winner=1 - own, seen=None, by=by, reason=reason)


def _refuse_teams(event: Event) -> None:
    if event.league:
        raise Conflict("Teams come and go on their season’s list of teams.")


def _players(event: Event, names: Sequence[str]) -> list[Entrant]:
    return [Entrant(event=event, player=player) for player in players_called(event.club, names)]


def _pairs(event: Event, lines: Sequence[str]) -> list[Entrant]:
    """Each line is "Ann & Bob", "The Aces: Ann & Bob", or only a title."""
    split = [split_pair(line) for line in lines]
    players = iter(players_called(event.club, [name for _, names in split for name in names]))
    return [
        Entrant(event=event, title=title, player=next(players), partner=next(players))
        if names
        else Entrant(event=event, title=title)
        for title, names in split
    ]


def split_pair(line: str) -> tuple[str, list[str]]:
    title, _, people = line.rpartition(":")
    names = [name for name in _BETWEEN_PARTNERS.split(people.strip()) if name]
    if len(names) == 3 and not title:
        title, *names = names
    if len(names) == 2:
        return clean_name(title, "players") if title.strip() else "", names
    if len(names) == 1 and not title:
        return clean_name(line, "players"), []
    raise Invalid(f"“{line[:60]}” is not a pair. Write it like “Ann & Bob”.", "players")
