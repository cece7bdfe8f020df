"""Who has earned a place in a stage, by the table before it as that stands now."""

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Q

from league.core.errors import Conflict
from league.models import Entrant, Event, Season
from league.pairing.brackets import Bracket
from league.pairing.intake import Intake
from league.play.events.queries.entrants import with_players
from league.play.rounds.queries.fixtures import divisions
from league.play.rounds.queries.rounds import what_is_missing
from league.play.standings.queries.pairs_league import PairsLeague
from league.play.standings.queries.season_of_nights import nights_of, season_standings
from league.play.standings.queries.standings import Ledger
from scoring.standings.season_settings import NO_DIVISION
from scoring.wording import counted, listed

Placed = list[tuple[int, Entrant]]


@dataclass(slots=True)
class SourceTable:
    """A table that fills stages: each group's ranks, without those who have left.

    `doubt` is why it is not final. In a season of nights, the entrants are unsaved.
    """

    groups: dict[str, Placed] = field(default_factory=dict)
    totals: list[tuple[Entrant, Fraction]] = field(default_factory=list)
    doubt: str = ""
    bracket: Bracket | None = None


class Qualified(NamedTuple):
    """The seeds of a stage: all the groups' best first, then their next best.

    `doubt` is why they are not yet known.
    """

    seeds: list[Entrant]
    doubt: str


def source_of(stage: Event) -> Event | Season | None:
    """Return the event or the season whose table fills the stage, unless that was deleted."""
    if stage.qualifier_id:
        return Event.objects.select_related("club").filter(pk=stage.qualifier_id).first()
    return Season.objects.filter(pk=stage.season_id or 0).first() if stage.ends_season else None


def fed_by(source: Event | Season) -> list[Event]:
    """Return the stages that are filled from this table, or from a season's that it counts in."""
    if isinstance(source, Season):
        fed = _ending(source.pk)
    elif source.season_id and not source.ends_season:
        fed = Q(qualifier=source) | _ending(source.season_id)
    else:
        fed = Q(qualifier=source)
    return list(Event.objects.filter(fed).order_by("pk"))


def siblings_of(stage: Event) -> list[Event]:
    """Return the other stages that are filled from the same table."""
    if not (stage.qualifier_id or (stage.ends_season and stage.season_id)):
        return []
    fed = Q(qualifier=stage.qualifier_id) if stage.qualifier_id else _ending(stage.season_id)
    return list(Event.objects.filter(fed).exclude(pk=stage.pk).order_by("pk"))


def _ending(season: int | None) -> Q:
    return Q(season=season, qualifier=None, intake__after_season=True)


def ranked_in(source: Event | Season) -> str:
    """Return what a table ranks, as `Kind.entrant` names it."""
    if isinstance(source, Event):
        return source.kind.entrant
    return "player" if source.kind == Season.Kind.NIGHTS else "pair"


def source_table(source: Event | Season) -> SourceTable:
    """Read the table of a night, groups, a bracket, or any kind of season."""
    if isinstance(source, Event):
        return _table_of_events([source])
    if source.is_pub_league:
        return _table_of_events(divisions(source))
    return _table_of_pairs(source) if source.is_pairs_league else _table_of_players(source)


def _table_of_events(events: Sequence[Event]) -> SourceTable:
    table = SourceTable()
    for ledger in map(Ledger, events):
        event = ledger.event
        for half, span in (ledger.halves() or {"": (None, 0)}).items():
            for group, rows in ledger.rows(*span).items():
                name = ", ".join(filter(None, [event.name, half])) if event.is_division else group
                own = [(row, ledger.entrants[row.tally.entrant]) for row in rows]
                table.groups[name] = [(row.rank, e) for row, e in own if not e.withdrawn]
                table.totals += [(entrant, row.tally.total) for row, entrant in own]
        table.bracket = ledger.bracket
        if not (event.is_league or event.is_bracket):
            table.doubt = _missing_from([ledger])
    return table


def _table_of_pairs(season: Season) -> SourceTable:
    league = PairsLeague(season)
    placed = league.placings()
    points = {row.tally.entrant: row.tally.total for row in league.rows}
    totals = [(entrant, points[entrant.pair_id or 0]) for _, entrant in placed]
    return SourceTable({"": placed}, totals, _missing_from(night.ledger for night in league.nights))


def _table_of_players(season: Season) -> SourceTable:
    in_play = (Ledger(night) for night in nights_of(season) if not night.finished)
    table = SourceTable(doubt=_missing_from(in_play))
    players = season.club.players.in_bulk()
    for row in season_standings(season)["rows"]:
        entrant = Entrant.of([players[row["entrant"]]])
        table.totals.append((entrant, Fraction(*row["total"])))
        if not row["figures"]["nights_needed"] and row["division"] != NO_DIVISION:
            table.groups.setdefault(row["division"], []).append((row["rank"], entrant))
    return table


def _missing_from(ledgers: Iterable[Ledger]) -> str:
    for ledger in ledgers:
        if missing := what_is_missing(ledger.played.rounds):
            return f"{ledger.event} has no result yet from {missing}."
    return ""


def qualified(stage: Event, table: SourceTable) -> Qualified:
    """Return who should be in the stage, as the entrants that it takes."""
    intake = stage.intake or Intake()
    seeds, doubt = (_beaten if intake.beaten_in else _in_places)(intake, table)
    doubt = table.doubt or doubt
    if not is_regrouped(stage):
        return Qualified(seeds, doubt)
    people = {player.pk: (player, seed) for seed in seeds for player in seed.players}
    if unnamed := [seed for seed in seeds if not seed.players]:
        doubt = doubt or f"The players of {listed(unnamed)} are not named."
    if len(people) % stage.side_size:
        return Qualified([], doubt or uneven(len(people), stage.side_size))
    if stage.side_size == 1:
        sides = [[pk] for pk in people]
    else:
        sides = intake.sides_of(list(people), stage.side_size)
    regrouped = []
    for side in sides:
        players, was = zip(*(people[pk] for pk in side), strict=True)
        seed = copy(was[0])
        seed.players, seed.title, seed.pair = players, "", None
        seed.handicap = sum(each.handicap for each in was) // len(was)
        seed.stays_at = next((each.stays_at for each in was if each.stays_at), None)
        regrouped.append(seed)
    return Qualified(regrouped, doubt)


def uneven(count: int, size: int) -> str:
    """Say that so many players do not divide into sides of this size."""
    number = "an even number of players" if size == 2 else f"a multiple of {size} players"
    return f"To make sides of {size}, take {number}. Those places hold {count}."


def _in_places(intake: Intake, table: SourceTable) -> Qualified:
    groups = list(table.groups.values())
    if intake.group:
        groups = groups[intake.group - 1 : intake.group]
    tiers = zip_longest(*(placed[intake.first - 1 : intake.through] for placed in groups))
    taken = (place[1] for tier in tiers for place in tier if place)
    # In a season of two halves, a team can earn its place twice.
    seeds = list({seed.pk or seed.players: seed for seed in taken}.values())
    doubts = []
    if (bracket := table.bracket) and (
        still_in := [s for s in seeds if not bracket.over and bracket.places[s.pk] > bracket.rounds]
    ):
        doubts.append(f"The bracket is not over for {listed(still_in)}.")
    for line in (intake.first - 1, intake.through or 0):
        doubts += filter(None, (tie_across(placed, line) for placed in groups))
    return Qualified(seeds, doubts[0] if doubts else "")


def _beaten(intake: Intake, table: SourceTable) -> Qualified:
    """Return those who went out in a round. With two lives, that is at their second loss."""
    bracket, number = table.bracket, intake.beaten_in or 0
    if bracket is None or number > len(bracket.sittings):
        rounds = counted(len(bracket.sittings) if bracket else 0, "round")
        return Qualified([], f"The bracket has {rounds}.")
    sitting = bracket.sittings[number - 1]
    here = (entrant for placed in table.groups.values() for _, entrant in placed)
    out = [entrant for entrant in here if bracket.places[entrant.pk] == sitting]
    is_over = all(tie.decided for tie in bracket.ties if tie.round == sitting)
    doubt = "" if is_over else f"Round {number} of the bracket is not over."
    return Qualified(sorted(out, key=lambda entrant: entrant.seeding or 0), doubt)


def tie_across(placed: Placed, line: int) -> str:
    """Return a message for the organiser if the line falls within a tie, or else ""."""
    if not (0 < line < len(placed) and placed[line - 1][0] == placed[line][0]):
        return ""
    level = [entrant for rank, entrant in placed if rank == placed[line][0]]
    if level[0].pk is None or level[0].event.kind.of_a_season:
        return f"{listed(level)} are level. Add a tie-break, or list who plays yourself."
    where = level[0].group or level[0].event
    return f"{listed(level)} are level in {where}. Record a play-off under the table."


def _ranked_before(stage: Event) -> str:
    source = stage.qualifier or (stage.season if stage.ends_season else None)
    return ranked_in(source) if source else stage.kind.entrant


def is_regrouped(stage: Event) -> bool:
    """Return whether the stage made sides of single players, or split sides into players."""
    return _ranked_before(stage) != stage.kind.entrant


def seed_of(stage: Event, source: int | None, entrant: Entrant) -> Hashable:
    """Return a key that identifies a seed. A fixed pair is the same with a substitute."""
    if is_regrouped(stage) or (stage.kind.entrant == "player" and not stage.qualifier_id):
        return frozenset(entrant.players)
    return ("pair", entrant.pair_id) if stage.season_id and entrant.pair_id else source


def people_of(entrants: Iterable[Entrant]) -> set[Hashable]:
    """Return who these entrants are in any stage: their players, or else their teams or titles."""
    return {each for e in entrants for each in e.players or (e.team_id or e.title,)}


def carried_by(stage: Event, entrants: Iterable[Entrant], table: SourceTable) -> list[Fraction]:
    """Return the points that each entrant brings. New partners bring the sum of their own."""
    by_id = {} if is_regrouped(stage) else {e.pk: total for e, total in table.totals if e.pk}
    # Someone who was in two pairs brings the points of the better one.
    rows = reversed(list(enumerate(table.totals)))
    row_of = {person: index for index, (e, _) in rows for person in people_of([e])}

    def points(entrant: Entrant) -> Fraction:
        if entrant.qualified_as_id in by_id:
            return by_id[entrant.qualified_as_id]
        own = {row_of[person] for person in people_of([entrant]) if person in row_of}
        return sum((table.totals[index][1] for index in own), Fraction(0))

    return [points(entrant) for entrant in entrants]


def is_seeded_as(stage: Event, holders: Sequence[Entrant], due: Qualified) -> bool:
    """Return whether the `holders` of the stage's places are just those due, in just that order."""
    held = [seed_of(stage, entrant.qualified_as_id, entrant) for entrant in holders]
    return not due.doubt and held == [seed_of(stage, seed.pk, seed) for seed in due.seeds]


def holders_of(stage: Event) -> list[Entrant]:
    """Return the entrants who have their places from the table, best first."""
    return list(with_players(stage.entrants.exclude(place=None).order_by("place")).values())


def due_to_qualify(stage: Event) -> Qualified | None:
    """Return who should be in the stage, or None if it is as its table says."""
    if not (stage.follows_table and (source := source_of(stage))):
        return None
    due = qualified(stage, source_table(source))
    return None if is_seeded_as(stage, holders_of(stage), due) else due


def misseeding(stage: Event) -> str:
    """Return a warning if the seeds could not follow a correction, or else ""."""
    if (due := due_to_qualify(stage)) is None:
        return ""
    if due.doubt:
        return f"The seeds of {stage} are in doubt. {due.doubt}"
    holders = holders_of(stage)
    if len(due.seeds) != len(holders):
        remedy = "take back its rounds"
    elif siblings_of(stage):
        remedy = "clear the scores of those who would move, in each stage"
    else:
        remedy = "clear its scores"
    change = f"seeds {listed(due.seeds) or 'nobody'}"
    new = [seed for seed in due.seeds if not people_of([seed]) <= people_of(holders)]
    if new and not stage.is_bracket:
        change = f"sends it {listed(new)}"
    return (
        f"{stage} no longer follows the table, which now {change}. To play it that way, {remedy}."
    )


def finishing_order(event: Event) -> list[Placed]:
    """Return each group's ranks and entrants, best first, without those who have left."""
    ledger = Ledger(event)
    groups = [
        [(row.rank, e) for row in rows if not (e := ledger.entrants[row.tally.entrant]).withdrawn]
        for rows in ledger.rows().values()
    ]
    return [group for group in groups if group]


def cut(placed: Placed, line: int) -> tuple[list[Entrant], list[Entrant]]:
    """Split the entrants into those above the line and those below, refusing to split a tie."""
    if tie := tie_across(placed, line):
        raise Conflict(tie)
    entrants = [entrant for _, entrant in placed]
    return entrants[:line], entrants[line:]
