"""Keeping the matches of a league whose pairs arrange their own dates true to its list of pairs.

Every round is out from the start. Each match has a table of its own, and so its own scoring link.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count

from django.db.models import Max

from league.core.errors import Invalid
from league.core.services.actors import Actor, warn
from league.core.services.transactions import bump_revision, requires_lock
from league.limits import MAX_ROUNDS, MAX_SELF_PACED_MATCHES
from league.models import Entrant, Event, Game, Match, Pair, Round, Seat, Table
from league.pairing.formats.league_match import fixtures_of
from league.pairing.seating import Table as Sides
from league.play.events.queries.entrants import entrants_by_id
from league.play.events.services.members import create_entrants, set_members
from league.play.games.queries.match_sheet import MatchSheet
from league.play.games.queries.matches import match_sheets
from league.play.rounds.services import rounds, seats
from league.play.standings.queries.pairs_league import pairs_of
from scoring.wording import counted


@requires_lock
def follow_list(event: Event) -> None:
    """Give each of the league's pairs its matches. A match that has a score is never removed."""
    season = event.season
    if event.finished or not (season and season.pairs_league and season.pairs_league.meetings):
        return
    pairs, meetings = pairs_of(season), season.pairs_league.meetings
    if (due := meetings * len(pairs) * (len(pairs) - 1) // 2) > MAX_SELF_PACED_MATCHES:
        most = f"A league holds at most {MAX_SELF_PACED_MATCHES:,}."
        raise Invalid(f"Those pairs would play {due:,} matches. {most}", "pairs")
    last_table = event.tables.aggregate(last=Max("number"))["last"] or 0
    event.entrants.filter(pair=None).update(withdrawn=True)
    met, surplus = Counter[frozenset[int]](), []
    for sheet in sorted(match_sheets(event), key=lambda sheet: not sheet.started):
        is_off = any(side.withdrawn for side in sheet.sides)
        if not sheet.started and (is_off or met[frozenset(sheet.ids)] >= meetings):
            surplus.append(sheet)
        else:
            met[frozenset(sheet.ids)] += 1
    _remove(event, surplus)
    event.entrants.filter(withdrawn=True, seats=None, payments=None, sign_ups=None).delete()
    ring = _enter(event, pairs)
    _add(event, list(_owed(ring, meetings, met)), first_table=last_table + 1)
    _count_rounds(event)


@requires_lock
def drop_unplayed(event: Event, *, by: Actor) -> None:
    """Remove the matches that have no score, so that the league can end without them."""
    unplayed = [sheet for sheet in match_sheets(event) if not sheet.started]
    if unplayed:
        matches = counted(len(unplayed), "match", "matches")
        warn(by, [f"{event} would end with {matches} unplayed."], "The standings may yet change")
        _remove(event, unplayed)
        _count_rounds(event)


def _enter(event: Event, pairs: Sequence[Pair]) -> list[int]:
    """Give each pair an entrant with its present names, and return their ids."""
    entered = {entrant.pair_id: entrant for entrant in entrants_by_id(event).values()}
    new = [p for p in pairs if p.pk not in entered]
    entered |= {p.pk: Entrant.of(p.players, event=event, title=p.title, pair=p) for p in new}
    create_entrants([entered[pair.pk] for pair in new])
    changed = [
        p for p in pairs if (p.title, p.players) != (entered[p.pk].title, entered[p.pk].players)
    ]
    for pair in changed:
        set_members(entered[pair.pk], pair.players, pair.title)
        # All are unseated first, as two pairs may be exchanging players.
        unstarted = [s.game for s in seats.unfinished_games(entered[pair.pk]) if not s.started]
        Seat.objects.filter(game__in=unstarted, entrant=entered[pair.pk]).update(player=None)
    for pair in changed:
        seats.hand_over(entered[pair.pk], entered[pair.pk])
    return [entered[pair.pk].pk for pair in pairs]


def _owed(
    ring: Sequence[int], meetings: int, met: Mapping[frozenset[int], int]
) -> Iterator[tuple[int, int]]:
    """Yield the matches that are still to be made, in the order of a round robin."""
    weeks = len(ring) - 1 + len(ring) % 2
    for meeting in range(meetings):
        for week in range(weeks):
            games = fixtures_of(ring, week)
            yield from (game for game in games if met.get(frozenset(game), 0) <= meeting)


def _add(event: Event, games: Sequence[tuple[int, int]], first_table: int) -> None:
    """Put each match in the first round in which none of its players has another."""
    entrants = entrants_by_id(event)
    busy: dict[int, set[Hashable]] = defaultdict(set)
    taken = Seat.objects.filter(round__event=event)
    for number, entrant, player in taken.values_list("round__number", "entrant", "player"):
        busy[number] |= {entrant, ("player", player)}
    added: dict[int, dict[int, Sides]] = defaultdict(dict)
    for table, (one, other) in enumerate(games, first_table):
        players = (*entrants[one].players, *entrants[other].players)
        needed = {one, other, *(("player", player.pk) for player in players)}
        number = next(number for number in count(1) if busy[number].isdisjoint(needed))
        if number > MAX_ROUNDS:
            raise Invalid(f"No pair can have more than {MAX_ROUNDS} matches.", "pairs")
        busy[number] |= needed
        added[number][table] = ((one,), (other,))
    existing = {round_.number: round_ for round_ in event.rounds.all()}
    for number, tables in sorted(added.items()):
        round_ = existing.get(number) or Round.objects.create(
            event=event, number=number, released=True
        )
        rounds.open_tables(round_, tables, entrants)


def _remove(event: Event, sheets: Sequence[MatchSheet]) -> None:
    games = [game for sheet in sheets for game in sheet.games]
    rounds.refuse_if_disputed(games)
    Game.objects.filter(pk__in=[game.game.pk for game in games]).delete()
    Match.objects.filter(pk__in=[sheet.match.pk for sheet in sheets]).delete()
    Table.objects.filter(event=event, games=None).delete()


def _count_rounds(event: Event) -> None:
    rounds.drop_empty_rounds(event)
    event.planned_rounds = max(event.rounds.count(), 1)
    event.save(update_fields=["planned_rounds"])
    bump_revision(event)
