"""Changing who sits where in a round that is already drawn. What was played is never touched."""

from dataclasses import replace

from django.db.models import Q

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.transactions import lock_and_refresh, requires_lock
from league.models import Dispute, Entrant, Event, Match, Seat, SitOut
from league.pairing.formats import late_tables, seatings_for
from league.pairing.seating import Seating
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.queries.disputes import RESEATED
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.rounds.queries.rooms import room_of
from league.play.rounds.queries.rounds import RoundSheet, released_numbers, round_sheet
from league.play.rounds.queries.table_numbers import table_numbers
from league.play.rounds.services import rounds
from league.text.history_actions import Action


def swap(event: Event, number: int, one: Entrant, other: Entrant, *, by: Actor) -> None:
    """Exchange two places in the latest round, or in the preview of the next."""
    if one == other:
        raise Invalid("Choose two different places.", "other")
    with lock_and_refresh(event):
        sheet = round_sheet(event, number)
        if sheet is None or event.is_division or number < len(released_numbers(event)):
            raise Conflict("Seats can be swapped only in the latest round, or the next.")
        record(event, Action.SWAPPED, by=by, round=number, number=number, who=(one, other))
        if event.is_bracket:
            _swap_seeding(sheet, one, other)
        else:
            _swap_places(sheet, {one.pk: other.pk, other.pk: one.pk})
        rounds.discard_drafts(event, after=number)
        rounds.describe_draw(event)


def waiting_tables(event: Event) -> tuple[RoundSheet, Seating] | None:
    """Return the tables that could still open in the round in play, from those who have no game in
    it.
    """
    numbers = released_numbers(event)
    sheet = round_sheet(event, numbers[-1]) if numbers and not event.is_bracket else None
    if sheet is None or not sheet.missing:
        return None
    room, seated = room_of(event), set(sheet.seating.seated)
    # Half of a pair that has left may be back with a new partner, but has had this round's game.
    busy = [seat.player for game in sheet.games for seat in game.seats if seat.player]
    twice = event.entrants.filter(members__in=busy)
    seated |= set(twice.values_list("pk", flat=True))
    waiting = tuple(entrant for entrant in room.present if entrant not in seated)
    extra = late_tables(replace(room, present=waiting, played=room.played[:-1]))
    return (sheet, extra) if extra.tables else None


def seat_waiting(event: Event, *, by: Actor) -> None:
    """Open more tables for latecomers and those sitting out. The other tables stay as they are."""
    with lock_and_refresh(event):
        found = waiting_tables(event)
        if found is None:
            raise Conflict("There are not enough waiting to make up a table.")
        sheet, extra = found
        last = max(game.game.table.number for game in sheet.games)
        numbers = table_numbers(event, len(extra.tables), after=last)
        tables, entrants = dict(zip(numbers, extra.tables, strict=True)), entrants_by_id(event)
        SitOut.objects.filter(round=sheet.round, entrant__in=extra.seated).delete()
        rounds.open_tables(sheet.round, tables, entrants)
        rounds.discard_drafts(event)
        rounds.describe_draw(event)
        number, who = sheet.round.number, [entrants[entrant] for entrant in extra.seated]
        record(event, Action.SEATED_LATE, by=by, round=number, number=number, who=who)


def unfinished_games(entrant: Entrant) -> list[GameSheet]:
    own = game_sheets(entrant.event, round__released=True, pk__in=entrant.seats.values("game"))
    return [sheet for sheet in own if not sheet.finished]


@requires_lock
def hand_over(leaver: Entrant, stand_in: Entrant) -> None:
    """Put the stand-in in the leaver's unfinished games.

    The score goes with the seat, and the calls and loners stay with whoever made them.
    """
    event = leaver.event
    sheets = unfinished_games(leaver)
    own_seats = Seat.objects.filter(game__in=[sheet.game for sheet in sheets], entrant=leaver)
    before = list(own_seats)
    # Every seat is emptied first, as a team's players may be changing tables.
    own_seats.update(player=None)
    for sheet in sheets:
        game, played = sheet.game, len(sheet.hands)
        elsewhere = Seat.objects.filter(round=game.round_id).exclude(entrant=leaver)
        if elsewhere.filter(Q(entrant=stand_in) | Q(player__in=stand_in.players)).exists():
            raise Invalid(f"{stand_in} has a game in {str(game.round).lower()}.", "substitute")
        SitOut.objects.filter(round=game.round_id, entrant=stand_in).delete()
        taken = [seat for seat in before if seat.game_id == game.pk]
        at_once = Seat.objects.filter(round=game.round_id, leg=game.leg, entrant=leaver)
        earlier_tables = at_once.filter(game__table__number__lt=game.table.number).values("game")
        players = rounds.chairs(event, stand_in, earlier_tables.order_by().distinct().count())
        if done := at_once.filter(player__in=filter(None, players)).first():
            raise Invalid(f"{done} has played already in {str(game.round).lower()}.", "players")
        for seat, player in zip(taken, players, strict=True):
            if played and (seat.entrant_id, seat.player_id) != (stand_in.pk, player):
                seat.stints.create(entrant=leaver, player_id=seat.player_id, until=played)
                seat.since = played
            seat.entrant, seat.player_id = stand_in, player
            seat.save(update_fields=["entrant", "player", "since"])
        for side in ("home", "away"):
            Match.objects.filter(pk=game.match_id or 0, **{side: leaver}).update(**{side: stand_in})


def _swap_places(sheet: RoundSheet, swapped: dict[int, int]) -> None:
    if not swapped.keys() <= {*sheet.seating.seated, *sheet.seating.sitting_out}:
        raise Invalid(f"Both must have a place in {str(sheet.round).lower()}.", "other")
    reseat(sheet, swapped)


@requires_lock
def reseat(sheet: RoundSheet, swapped: dict[int, int]) -> None:
    """Give each entrant's place in a round to the one that it maps to.

    The games are made anew, so that hands queued for the old four do not land on the new.
    """
    moved = [game for game in sheet.games if any(s.entrant in swapped for s in game.seats)]
    for game in moved:
        if game.started:
            raise Conflict(f"{game.game.table} has a score, so nobody there can move.")
    # Hands that an earlier swap left without their game stay at their table, so it can be undone.
    strays = Dispute.objects.filter(game__in=[game.game.pk for game in moved], settled=None)
    carried = list(strays.filter(cause=RESEATED).select_related("game"))
    strays.filter(cause=RESEATED).delete()
    rounds.refuse_if_disputed(moved)
    tables = {
        game.game.table.number: tuple(tuple(swapped.get(e, e) for e in side) for side in game.drawn)
        for game in moved
    }
    Match.objects.filter(pk__in=[game.game.match_id or 0 for game in moved]).delete()
    sheet.round.games.filter(pk__in=[game.game.pk for game in moved]).delete()
    rounds.open_tables(sheet.round, tables, entrants_by_id(sheet.round.event))
    for dispute in carried:
        dispute.game = sheet.round.games.get(table=dispute.game.table_id)
        dispute.save()
    resting = {entrant.pk for entrant in sheet.sitting_out}
    for was, now in swapped.items():
        if was in resting and now not in resting:
            sheet.round.sit_outs.filter(entrant=was).update(entrant=now)


def _swap_seeding(sheet: RoundSheet, one: Entrant, other: Entrant) -> None:
    event = sheet.round.event
    if sheet.round.released or sheet.round.number > 1:
        raise Conflict("A bracket can be changed only in the preview of its first round.")
    lines = dict(event.entrants.values_list("pk", "seeding"))
    for entrant, line in ((one, lines[other.pk]), (other, lines[one.pk])):
        event.entrants.filter(pk=entrant.pk).update(seeding=line)
    rounds.discard_drafts(event)
    room = room_of(event)
    rounds.store_drafts(event, 1, seatings_for(room), room.bracket.ready if room.bracket else ())
