"""Storing a draw as rounds, releasing them, and taking them back."""

import datetime as dt
from collections.abc import Mapping, Sequence

from django.utils import timezone

from league.models import Entrant, Event, Game, Round, Seat, SitOut, Table
from league.pairing.seating import Seating
from league.pairing.seating import Table as Sides
from league.queries.entrants import entrants_by_id
from league.queries.rounds import released_numbers, round_sheet
from league.services.refusals import Conflict, Invalid
from league.services.writing import editing, record_change
from scoring.table import clockwise


def store_drafts(event: Event, first: int, seatings: Sequence[Seating]) -> list[Round]:
    """Store the rounds from number `first` on. Call it under the lock."""
    rounds = Round.objects.bulk_create(
        Round(event=event, number=number) for number in range(first, first + len(seatings))
    )
    entrants = entrants_by_id(event)
    for round_, seating in zip(rounds, seatings, strict=True):
        seat_tables(round_, dict(enumerate(seating.tables, 1)), entrants)
        SitOut.objects.bulk_create(SitOut(round=round_, entrant_id=e) for e in seating.sitting_out)
    return rounds


def seat_tables(
    round_: Round, tables: Mapping[int, Sides], entrants: Mapping[int, Entrant], leg: int = 1
) -> list[Game]:
    """Make a game at each numbered table. A fixed pair fills both seats of its side."""
    event = round_.event
    room = {table.number: table for table in event.tables.filter(match=None)}
    added = [Table(event=event, number=number) for number in tables if number not in room]
    room |= {table.number: table for table in Table.objects.bulk_create(added)}
    games, seats = [], []
    for number, sides in tables.items():
        game = Game(round=round_, table=room[number], leg=leg, start=_handicaps(sides, entrants))
        places = [
            [(entrant, player) for entrant in side for player in _chairs(event, entrants[entrant])]
            for side in sides
        ]
        games.append(game)
        seats += [
            Seat(game=game, position=n, entrant_id=e, player_id=p, round=round_, leg=leg)
            for n, (e, p) in enumerate(clockwise(places))
        ]
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    return games


def release(round_: Round, *, by: str) -> None:
    """Call it under the lock."""
    round_.released = True
    round_.save(update_fields=["released"])
    record_change(round_.event, f"{round_} was drawn", by=by)


def discard_drafts(event: Event, after: int = 0) -> None:
    """Drafts were drawn for the room as it was. Call it under the lock."""
    event.rounds.filter(released=False, number__gt=after).delete()


def take_back(event: Event, number: int, *, by: str) -> None:
    """Remove the latest round, if nothing has been scored in it."""
    with editing(event):
        sheet = round_sheet(event, number)
        if event.is_division:
            raise Conflict("A division’s weeks come from its season’s fixtures.")
        if sheet is None or not sheet.round.released:
            raise Conflict(f"Round {number} has not been drawn.")
        if number < released_numbers(event)[-1]:
            raise Conflict("Only the latest round can be taken back.")
        if scored := [game.game.table.number for game in sheet.games if game.started]:
            raise Conflict(f"Table {scored[0]} has a score in round {number}. Clear it first.")
        event.rounds.filter(number__gte=number).delete()
        record_change(event, f"Round {number} was taken back", by=by)


def set_clock(event: Event, number: int, *, running: bool, by: str) -> None:
    """Start the round's clock from the top, or clear it."""
    with editing(event):
        minutes = event.options.minutes
        if running and minutes is None:
            raise Invalid("Set the minutes in a round first, in the event’s settings.")
        ends_at = timezone.now() + dt.timedelta(minutes=minutes or 0) if running else None
        if not event.rounds.filter(number=number, released=True).update(clock_ends_at=ends_at):
            raise Conflict(f"Round {number} has not been drawn.")
        done = "started" if running else "cleared"
        record_change(event, f"The clock for round {number} was {done}", by=by)


def _chairs(event: Event, entrant: Entrant) -> tuple[int | None, ...]:
    if event.has_fixed_sides:
        return entrant.player_id, entrant.partner_id
    return (entrant.player_id,)


def _handicaps(sides: Sides, entrants: Mapping[int, Entrant]) -> list[int]:
    """Partners share their handicaps: the side starts on the average, rounded down."""
    start = [sum(entrants[e].handicap for e in side) // len(side) for side in sides]
    return start if any(start) else []
