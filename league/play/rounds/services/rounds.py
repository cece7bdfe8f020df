"""Storing a draw as rounds, releasing them, and taking them back."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils import timezone

from league.core.errors import Conflict, Invalid
from league.core.services import trash
from league.core.services.actors import Actor, confirm_loss
from league.core.services.history import record
from league.core.services.transactions import bump_revision, lock_and_refresh, requires_lock
from league.limits import MAX_ENTRANTS
from league.models import Dispute, Entrant, Event, Game, Match, Round, Seat, SitOut, Table
from league.pairing.brackets import Tie
from league.pairing.seating import Seating
from league.pairing.seating import Table as Sides
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.game_sheet import GameSheet
from league.play.rounds.queries.clock import times_undrawn_rounds
from league.play.rounds.queries.rounds import released_numbers, round_sheet, round_sheets
from league.play.rounds.queries.table_numbers import own_numbers, table_numbers
from league.play.rounds.services.bookings import check_in_season, rebooking
from league.text.history_actions import Action
from scoring.table import clockwise

MAX_TABLES = MAX_ENTRANTS // 2


@requires_lock
def store_drafts(
    event: Event, first: int, seatings: Sequence[Seating], ties: Iterable[Tie] = ()
) -> None:
    """Store the rounds from number `first` on."""
    store_seatings(event, first, seatings, entrants_by_id(event), ties)
    describe_draw(event)


def store_seatings(
    event: Event,
    first: int,
    seatings: Sequence[Seating],
    entrants: Mapping[int, Entrant],
    ties: Iterable[Tie] = (),
) -> None:
    rounds = Round.objects.bulk_create(
        Round(event=event, number=number, date=event.date if event.is_cup and number == 1 else None)
        for number in range(first, first + len(seatings))
    )
    slots = {tie.entrants: tie.key for tie in ties}
    numbers = table_numbers(event, max((len(each.tables) for each in seatings), default=0))
    for round_, seating in zip(rounds, seatings, strict=True):
        open_tables(round_, dict(zip(numbers, seating.tables, strict=False)), entrants, slots)
        SitOut.objects.bulk_create(SitOut(round=round_, entrant_id=e) for e in seating.sitting_out)


def open_tables(
    round_: Round,
    tables: Mapping[int, Sides],
    entrants: Mapping[int, Entrant],
    slots: Mapping[tuple[int, ...], str] | None = None,
) -> None:
    """Start play at these tables. Fixed sides meet in a match, and teams bring their own games."""
    matches = {}
    if round_.event.has_fixed_sides:
        for number, ((home,), (away,)) in tables.items():
            slot = (slots or {}).get((home, away), "")
            matches[number] = Match(round=round_, home_id=home, away_id=away, slot=slot)
        Match.objects.bulk_create(matches.values())
    if not round_.event.is_league:
        seat_tables(round_, tables, entrants, matches=matches)


def seat_tables(
    round_: Round,
    tables: Mapping[int, Sides],
    entrants: Mapping[int, Entrant],
    *,
    leg: int = 1,
    matches: Mapping[int, Match] | None = None,
) -> list[Game]:
    """Make a game at each numbered table. A fixed side fills all its seats."""
    event = round_.event
    room = {table.number: table for table in event.tables.filter(match=None)}
    added = [Table(event=event, number=number) for number in tables if number not in room]
    room |= {table.number: table for table in Table.objects.bulk_create(added)}
    games, seats, seated = [], [], Counter[int]()
    for number, sides in tables.items():
        game = Game(round=round_, table=room[number], leg=leg, start=handicaps(sides, entrants))
        game.match = (matches or {}).get(number)
        places = [
            [
                (entrant, player)
                for entrant in side
                for player in chairs(event, entrants[entrant], seated[entrant])
            ]
            for side in sides
        ]
        seated.update(entrant for side in sides for entrant in side)
        games.append(game)
        seats += [
            Seat(game=game, position=n, entrant_id=e, player_id=p, round=round_, leg=leg)
            for n, (e, p) in enumerate(clockwise(places))
        ]
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    return games


def open_game(match: Match, table: int, leg: int) -> None:
    """Open another game between a match's two pairs."""
    sides, entrants = ((match.home_id,), (match.away_id,)), entrants_by_id(match.event)
    seat_tables(match.round, {table: sides}, entrants, leg=leg, matches={table: match})


@requires_lock
def describe_draw(event: Event) -> None:
    """Keep the sentence on how fair the draw is, drafts included."""
    can_be_unfair = not event.is_bracket and event.rounds.count() > 1
    seatings = [sheet.seating for sheet in round_sheets(event)] if can_be_unfair else []
    event.fairness = how_fair(event, seatings)
    event.save(update_fields=["fairness"])


def how_fair(event: Event, seatings: Sequence[Seating]) -> str:
    """Return a sentence on how fair the draw is, or "" for one round or a bracket."""
    # Two teams meet once in a round, at however many tables.
    meetings = [replace(each, tables=tuple(dict.fromkeys(each.tables))) for each in seatings]
    if len(seatings) < 2 or event.is_bracket:
        return ""
    return event.kind.fairness(meetings, event.options)


@requires_lock
def release(round_: Round, *, by: Actor) -> None:
    round_.released = True
    options = round_.event.options
    if options.autopilot and options.minutes:
        round_.clock_ends_at = timezone.now() + dt.timedelta(minutes=options.minutes)
    round_.save(update_fields=["released", "clock_ends_at"])
    set_countdown(round_.event, None)
    _set_timed_round(round_.event, None, None)
    record(round_.event, Action.DRAWN, by=by, round=round_.number, number=round_.number)


@requires_lock
def set_countdown(event: Event, ends_at: dt.datetime | None) -> None:
    """Set or clear the countdown to autopilot's next round."""
    if event.next_round_at != ends_at:
        event.next_round_at = ends_at
        event.save(update_fields=["next_round_at"])
        bump_revision(event)


def pause_autopilot(event: Event, *, by: Actor, paused: bool = True) -> None:
    with lock_and_refresh(event):
        if event.options.autopilot and event.paused != paused:
            record(event, Action.AUTOPILOT, by=by, done="paused" if paused else "resumed")
            event.paused = paused
            event.save(update_fields=["paused"])
            set_countdown(event, None)


@requires_lock
def discard_drafts(event: Event, after: int = 0) -> None:
    """Delete the unreleased rounds, which were drawn for the room as it was."""
    if trash.delete_rounds(event.rounds.filter(released=False, number__gt=after)):
        describe_draw(event)


@requires_lock
def drop_empty_rounds(event: Event) -> None:
    """Delete the rounds that have lost all their matches, and number the rest from 1."""
    event.rounds.filter(matches=None).delete()
    for number, round_ in enumerate(event.rounds.all(), 1):
        event.rounds.filter(pk=round_.pk).update(number=number)


def take_back(event: Event, number: int, *, by: Actor) -> None:
    """Remove the latest round, if nothing has been scored in it."""
    with lock_and_refresh(event):
        sheet = round_sheet(event, number)
        if event.kind.draw is None:
            raise Conflict(event.kind.why_no_draw)
        if sheet is None or not sheet.round.released:
            raise Conflict(f"Round {number} has not been drawn.")
        if number < released_numbers(event)[-1]:
            raise Conflict("Only the latest round can be taken back.")
        if scored := [game.game.table.number for game in sheet.games if game.started]:
            raise Conflict(f"Table {scored[0]} has a score in round {number}. Clear it first.")
        if scored_matches := [match.match for match in sheet.matches if match.started]:
            raise Conflict(f"{scored_matches[0]} has a score. Clear it first.")
        refuse_if_disputed(sheet.games)
        record(event, Action.TAKEN_BACK, by=by, round=number, number=number)
        lost = [f"The line-up for {m.match}." for m in sheet.matches if event.is_league and m.games]
        confirm_loss(by, lost)
        trash.delete_rounds(event.rounds.filter(number__gte=number))
        if number > 1:  # or it would only be drawn again
            pause_autopilot(event, by=by)
        describe_draw(event)


def refuse_if_disputed(sheets: Iterable[GameSheet]) -> None:
    """Refuse to remove games that have an open dispute.

    A phone's hands go with their game, so an organiser must have seen them first.
    """
    games = [sheet.game.pk for sheet in sheets]
    if dispute := Dispute.objects.filter(game__in=games, settled=None).first():
        raise Conflict(f"Settle the dispute first: {str(dispute.game).lower()}.")


def set_date(event: Event, number: int, date: dt.date, *, by: Actor) -> None:
    """Set the night on which a round of a league's cup is played."""
    with lock_and_refresh(event):
        if not (event.is_cup and event.season):
            raise Conflict("Only a cup’s rounds are given dates one by one.")
        check_in_season(event.season, date)
        if (sheet := round_sheet(event, number)) is None:
            raise Conflict(f"Round {number} has not been drawn.")
        if (was := sheet.round.date) == date:
            return
        record(
            event,
            Action.ROUND_DATED,
            by=by,
            round=number,
            before=was,
            after=date,
            name=event.name,
            number=number,
        )
        with rebooking(event.season, by):
            played = [each.match.pk for each in sheet.matches if each.finished]
            Match.objects.filter(pk__in=played, moved_to=None).update(moved_to=was)
            event.rounds.filter(number=number).update(date=date)


def set_clock(
    event: Event, number: int, *, running: bool, by: Actor, on_break: bool = False
) -> None:
    """Start the round's clock from the top, clear it, or stop it to count the break down."""
    with lock_and_refresh(event):
        minutes = event.options.minutes
        if on_break:
            _check_break(event, number, running)
            ends_at, done = timezone.now(), "stopped for a break"
        elif not running:
            ends_at, done = None, "cleared"
        elif minutes is None:
            raise Invalid("Set the minutes in a round first, in the event’s settings.")
        else:
            ends_at, done = timezone.now() + dt.timedelta(minutes=minutes), "started"
        _set_end(event, number, ends_at)
        record(event, Action.CLOCK, by=by, round=number, number=number, done=done)


def _check_break(event: Event, number: int, running: bool) -> None:
    if running:
        raise Invalid("The clock does not run during a break.", "on_break")
    if event.options.break_minutes is None:
        raise Invalid("Set the minutes in a break first, in the event’s settings.")
    if number >= event.planned_rounds:
        raise Conflict("There is no break after the last round.")


def _set_end(event: Event, number: int, ends_at: dt.datetime | None) -> None:
    """Set when a round's time is up. One that is played with no draw is timed on the event."""
    if event.rounds.filter(number=number, released=True).update(clock_ends_at=ends_at):
        _set_timed_round(event, None, None)
    elif times_undrawn_rounds(event) and 1 <= number <= event.planned_rounds:
        _set_timed_round(event, number, ends_at)
    else:
        raise Conflict(f"Round {number} has not been drawn.")


def _set_timed_round(event: Event, number: int | None, until: dt.datetime | None) -> None:
    if (event.timed_round, event.timed_until) != (number, until):
        event.timed_round, event.timed_until = number, until
        event.save(update_fields=["timed_round", "timed_until"])


def add_tables(event: Event, count: int, *, by: Actor) -> None:
    """Make sure that the event has this many tables, so that their codes can be printed ahead."""
    if not 1 <= count <= MAX_TABLES:
        raise Invalid(f"An event has from 1 to {MAX_TABLES} tables.", "tables")
    with lock_and_refresh(event):
        if event.is_league or event.seats_itself:
            raise Conflict("This event is not scored at numbered tables.")
        if new := sorted(set(table_numbers(event, count)).difference(own_numbers(event))):
            Table.objects.bulk_create(Table(event=event, number=number) for number in new)
            record(event, Action.TABLES_ADDED, by=by, count=len(new))


def chairs(event: Event, entrant: Entrant, pair: int = 0) -> tuple[int | None, ...]:
    """Return the ids of the players who fill an entrant's seats. A team's `pair` counts from 0."""
    seats = event.options.tables.seats_a_side if event.has_fixed_sides else 1
    ids = [player.pk for player in entrant.players[pair * seats :]]
    return (*ids, *[None] * seats)[:seats]


def handicaps(sides: Sides, entrants: Mapping[int, Entrant]) -> list[int]:
    """Return each side's starting score, or [] if nobody has a handicap.

    Partners share their handicaps: the side starts on the average, rounded down.
    """
    start = [sum(entrants[e].handicap for e in side) // len(side) for side in sides]
    return start if any(start) else []
