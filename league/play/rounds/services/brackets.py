"""Keeping a bracket true to what feeds it.

What is unplayed is redone. What was played stays: a change of its own results that would unseat a
played tie is refused, and a change in its qualifying table is put to the organiser.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import RestrictedError

from league.core.errors import Conflict
from league.core.services.actors import UPCARD
from league.core.services.history import record
from league.core.services.transactions import bump_revision, requires_lock
from league.models import Entrant, Event, Game, Match, Seat
from league.pairing.brackets import Tie
from league.play.events.queries.entrants import entrants_by_id, with_players
from league.play.events.services import planning
from league.play.events.services.members import create_entrants
from league.play.games.queries.matches import MatchSheet, match_sheets
from league.play.rounds.queries.brackets import bracket_of
from league.play.rounds.queries.qualifying import due_to_qualify, seed_of
from league.play.rounds.queries.rounds import released_numbers
from league.play.rounds.services import rounds
from league.text.history_actions import Action

_CARRIED = ("title", "team_id", "stays_at", "handicap")


def entry_for(knockout: Event, seed: Entrant, place: int) -> Entrant:
    """Return an unsaved entrant in the knockout for one who has qualified."""
    carried = {column: getattr(seed, column) for column in _CARRIED}
    pair = seed.pair if knockout.season_id else None
    return Entrant.of(
        seed.players, event=knockout, qualified_as=seed, pair=pair, place=place, **carried
    )


@requires_lock
def follow_results(event: Event) -> None:
    """Put the right entrants in each tie that is drawn, and reopen a bracket that is not over."""
    was_played_out = event.finished and len(released_numbers(event)) >= event.planned_rounds
    entrants = entrants_by_id(event)
    matches = match_sheets(event, entrants)
    bracket = bracket_of(event, entrants, matches)
    ties = {tie.key: tie for tie in bracket.ties} if bracket else {}
    outdated = [
        (s, ties.get(s.match.slot)) for s in matches if _is_outdated(s, ties.get(s.match.slot))
    ]
    for sheet, tie in outdated:
        if sheet.started:
            later = f"the {tie.title.lower()}, {sheet.match}," if tie else sheet.match
            raise Conflict(
                f"That would change who plays later, but {later} has "
                f"a score. {'Clear' if event.is_league else 'Void'} that first."
            )
        _vacate(sheet)
    for sheet, tie in outdated:
        _refill(sheet, tie)
    if outdated:
        _drop_empty_rounds(event)
        bump_revision(event)
    planning.count_rounds(event)
    if was_played_out and bracket and not bracket.over:
        event.finished = False
        event.save(update_fields=["finished"])
        record(event, Action.REOPENED, by=UPCARD, name=event.name)


@requires_lock
def follow_table(knockout: Event) -> None:
    """Seed a knockout by its qualifying table as that now stands, if no played tie would change."""
    if (due := due_to_qualify(knockout)) is None:
        if knockout.through:
            bump_revision(knockout)  # a warning on its pages may have gone
        return
    bump_revision(knockout)
    holders = list(with_players(knockout.entrants.exclude(place=None).order_by("place")).values())
    if not due.doubt and len(due.seeds) == len(holders):
        with suppress(Conflict), transaction.atomic():
            _reseed(knockout, holders, due.seeds)


def _reseed(knockout: Event, holders: list[Entrant], seeds: list[Entrant]) -> None:
    rounds.discard_drafts(knockout)
    earlier = with_players(knockout.entrants.exclude(qualified_as=None, pair=None)).values()
    known = {seed_of(knockout, e.qualified_as_id, e): e for e in earlier}
    knockout.entrants.exclude(place=None).update(place=None, seeding=None)
    for place, (holder, seed) in enumerate(zip(holders, seeds, strict=True), 1):
        entrant = known.get(seed_of(knockout, seed.pk, seed)) or entry_for(knockout, seed, place)
        entrant.withdrawn &= entrant.place is not None
        entrant.place, entrant.seeding = place, holder.seeding
        if entrant.pk:
            entrant.save()
        else:
            create_entrants([entrant])
    dropped = knockout.entrants.filter(pk__in=[holder.pk for holder in holders], place=None)
    dropped.update(withdrawn=True)
    planning.replan(knockout)
    follow_results(knockout)
    record(knockout, Action.RESEEDED, by=UPCARD, before=holders, after=seeds)
    for entrant in dropped.filter(payments=None, sign_ups__payments=None):
        with suppress(RestrictedError):
            entrant.delete()


def _is_outdated(sheet: MatchSheet, tie: Tie | None) -> bool:
    """Return whether a stored match no longer agrees with its tie in the bracket.

    An unplayed tie waits, with its date and its line-up, while one that feeds it is reopened.
    """
    if tie is None or tie.is_bye:
        return True
    if len(tie.entrants) == 2 or sheet.started:
        return set(tie.entrants) != set(sheet.ids)
    return any(side.seeding is None for side in sheet.sides)


def _vacate(sheet: MatchSheet) -> None:
    """Delete a match's unplayed games and its tables.

    Void games stay on record, but no longer hold their players' places in the round.
    """
    unplayed = [game for game in sheet.games if sheet.event.is_league or not game.started]
    rounds.refuse_if_disputed(unplayed)
    Game.objects.filter(pk__in=[game.game.pk for game in unplayed]).delete()
    sheet.match.tables.all().delete()
    Seat.objects.filter(game__match=sheet.match).update(round=None)


def _refill(sheet: MatchSheet, tie: Tie | None) -> None:
    match = sheet.match
    if tie is None or len(tie.entrants) < 2:
        match.delete()
        return
    match.home_id, match.away_id = tie.entrants
    venue = match.venue_id if match.neutral else None
    Match.objects.filter(pk=match.pk).update(
        home=match.home_id, away=match.away_id, settled=False, venue=venue
    )
    if not sheet.event.is_league:
        last = sheet.games[-1]
        leg = last.game.leg + 1 if last.started else last.game.leg
        rounds.open_game(match, last.game.table.number, leg)
    bump_revision(match)


def _drop_empty_rounds(event: Event) -> None:
    event.rounds.filter(matches=None).delete()
    for number, round_ in enumerate(event.rounds.all(), 1):
        event.rounds.filter(pk=round_.pk).update(number=number)
