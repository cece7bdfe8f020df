"""Who has earned a place in a stage, by the table before it as that stands now."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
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
from league.play.rounds.queries.stages import filled_from, qualifiers_of
from league.play.standings.queries.in_play import played_so_far
from league.play.standings.queries.pairs_league import PairsLeague
from league.play.standings.queries.season_of_nights import nights_of, season_standings
from league.play.standings.queries.standings import Ledger
from scoring.standings.results import Figure
from scoring.standings.season_settings import NO_DIVISION
from scoring.wording import counted, listed

Placed = list[tuple[int, Entrant]]
Figures = Mapping[str, Figure]


@dataclass(slots=True)
class SourceTable:
    """A table that fills stages: each group's ranks, without those who have left.

    `doubt` is why it is not final. `figures` are what each entrant could carry over, and
    `brackets` are by their event's id. In a season of nights, the entrants are unsaved.
    """

    groups: dict[str, Placed] = field(default_factory=dict)
    figures: list[tuple[Entrant, Figures]] = field(default_factory=list)
    doubt: str = ""
    brackets: dict[int, Bracket] = field(default_factory=dict)


class Qualified(NamedTuple):
    """The seeds of a stage: all the groups' best first, then their next best.

    `doubt` is why they are not yet known.
    """

    seeds: list[Entrant]
    doubt: str


def sources_of(stage: Event) -> Sequence[Event | Season]:
    """Return the events or the season whose tables fill the stage, unless they were deleted."""
    if stage.qualifier_id or not stage.ends_season:
        return qualifiers_of(stage)
    return list(Season.objects.filter(pk=stage.season_id or 0))


def fed_by(source: Event | Season) -> list[Event]:
    """Return the stages that are filled from this table, or from a season's that it counts in."""
    if isinstance(source, Season):
        fed = _ending(source.pk)
    elif source.season_id and not source.ends_season:
        fed = filled_from(source.pk) | _ending(source.season_id)
    else:
        fed = filled_from(source.pk)
    return list(Event.objects.filter(fed).order_by("pk"))


def siblings_of(stage: Event) -> list[Event]:
    """Return the other stages that are filled from any of the same tables."""
    if not (stage.qualifier_id or (stage.ends_season and stage.season_id)):
        return []
    qualifiers = [event.pk for event in qualifiers_of(stage)]
    fed = filled_from(*qualifiers) if qualifiers else _ending(stage.season_id)
    return list(Event.objects.filter(fed).exclude(pk=stage.pk).order_by("pk"))


def _ending(season: int | None) -> Q:
    return Q(season=season, qualifier=None, intake__after_season=True)


def ranked_in(source: Event | Season) -> str:
    """Return what a table ranks, as `Kind.entrant` names it."""
    if isinstance(source, Event):
        return source.kind.entrant
    return "player" if source.kind == Season.Kind.NIGHTS else "pair"


def unit_of(source: Event | Season) -> tuple[str, int]:
    """Return what a table ranks, and how many players make one of those."""
    if isinstance(source, Event):
        return source.kind.entrant, source.side_size
    return ranked_in(source), 1 if ranked_in(source) == "player" else 2


def source_table(source: Event | Season, *others: Event | Season) -> SourceTable:
    """Read the table of a night, groups, a bracket, or any kind of season.

    The tables of several events are read as the groups of one.
    """
    if isinstance(source, Event):
        return _table_of_events([source, *(each for each in others if isinstance(each, Event))])
    if source.is_pub_league:
        return _table_of_events(divisions(source))
    return _table_of_pairs(source) if source.is_pairs_league else _table_of_players(source)


def _table_of_events(events: Sequence[Event]) -> SourceTable:
    table = SourceTable()
    for ledger in (Ledger(event, played_so_far(event)) for event in events):
        event = ledger.event
        title = event.name if event.is_division or len(events) > 1 else ""
        for half, span in (ledger.halves() or {"": (None, 0)}).items():
            for group, rows in ledger.rows(*span).items():
                name = ", ".join(filter(None, [title, half, group]))
                if name in table.groups:  # two stages can have one name
                    name = f"{name} ({len(table.groups) + 1})"
                own = [(row.rank, ledger.entrants[row.tally.entrant]) for row in rows]
                table.groups[name] = [(rank, e) for rank, e in own if not e.withdrawn]
        tallies = (row.tally for rows in ledger.rows().values() for row in rows)
        table.figures += [(ledger.entrants[own.entrant], own.to_carry) for own in tallies]
        if ledger.bracket:
            table.brackets[event.pk] = ledger.bracket
        if not (event.is_division or event.is_bracket):
            table.doubt = table.doubt or _missing_from([ledger])
    return table


def _table_of_pairs(season: Season) -> SourceTable:
    league = PairsLeague(season)
    placed = league.placings()
    tallies = {row.tally.entrant: row.tally for row in league.rows}
    figures = [(entrant, tallies[entrant.pair_id or 0].to_carry) for _, entrant in placed]
    doubt = _missing_from(night.ledger for night in league.nights)
    return SourceTable({"": placed}, list(figures), doubt)


def _table_of_players(season: Season) -> SourceTable:
    in_play = (Ledger(night) for night in nights_of(season) if not night.finished)
    table = SourceTable(doubt=_missing_from(in_play))
    players = season.club.players.in_bulk()
    for row in season_standings(season)["rows"]:
        entrant = Entrant.of([players[row["entrant"]]])
        table.figures.append((entrant, {"total": Fraction(*row["total"]), **row["record"]}))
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
    unfinished = (bracket for bracket in table.brackets.values() if not bracket.over)
    alive = {pk for each in unfinished for pk, out in each.places.items() if out > each.rounds}
    if still_in := [seed for seed in seeds if seed.pk in alive]:
        doubts.append(f"The bracket is not over for {listed(still_in)}.")
    for line in (intake.first - 1, intake.through or 0):
        doubts += filter(None, (tie_across(placed, line) for placed in groups))
    return Qualified(seeds, doubts[0] if doubts else "")


def _beaten(intake: Intake, table: SourceTable) -> Qualified:
    """Return those who went out in a round. With two lives, that is at their second loss."""
    number, brackets = intake.beaten_in or 0, table.brackets.values()
    rounds = min((len(bracket.sittings) for bracket in brackets), default=0)
    if number > rounds:
        return Qualified([], f"The bracket has {counted(rounds, 'round')}.")
    beaten, doubt = set(), ""
    for bracket in brackets:
        sitting = bracket.sittings[number - 1]
        beaten |= {pk for pk, went_out in bracket.places.items() if went_out == sitting}
        if not all(tie.decided for tie in bracket.ties if tie.round == sitting):
            doubt = f"Round {number} of the bracket is not over."
    out = [e for placed in table.groups.values() for _, e in placed if e.pk in beaten]
    return Qualified(sorted(out, key=lambda entrant: entrant.seeding or 0), doubt)


def tie_across(placed: Placed, line: int) -> str:
    """Return a message for the organiser if the line falls within a tie, or else ""."""
    if not (0 < line < len(placed) and placed[line - 1][0] == placed[line][0]):
        return ""
    level = [entrant for rank, entrant in placed if rank == placed[line][0]]
    if level[0].pk is None or level[0].event.kind.of_a_season:
        return f"{listed(level)} are level. Add a tie-break, or list who plays yourself."
    where = level[0].group or level[0].event
    return f"{listed(level)} are level in {where}. Record a play-off under the standings."


def is_regrouped(stage: Event) -> bool:
    """Return whether the stage made new sides of the players before it, or split theirs up."""
    source = stage.qualifier or (stage.season if stage.ends_season else None)
    return source is not None and unit_of(source) != unit_of(stage)


def seed_of(stage: Event, source: int | None, entrant: Entrant) -> Hashable:
    """Return a key that identifies a seed. A fixed pair is the same with a substitute."""
    if is_regrouped(stage) or (stage.kind.entrant == "player" and not stage.qualifier_id):
        return frozenset(entrant.players)
    return ("pair", entrant.pair_id) if stage.season_id and entrant.pair_id else source


def people_of(entrants: Iterable[Entrant]) -> set[Hashable]:
    """Return who these entrants are in any stage: their players, or else their teams or titles."""
    return {each for e in entrants for each in e.players or (e.team_id or e.title,)}


def carried_by(stage: Event, entrants: Iterable[Entrant], table: SourceTable) -> list[Figures]:
    """Return the figures that each entrant brings. New partners bring the sum of their own."""
    by_id = {} if is_regrouped(stage) else {e.pk: own for e, own in table.figures if e.pk}
    # Someone who was in two pairs brings the figures of the better one.
    rows = reversed(list(enumerate(table.figures)))
    row_of = {person: index for index, (e, _) in rows for person in people_of([e])}

    def brought_by(entrant: Entrant) -> Figures:
        if entrant.qualified_as_id in by_id:
            return by_id[entrant.qualified_as_id]
        total: dict[str, Figure] = {}
        for index in {row_of[person] for person in people_of([entrant]) if person in row_of}:
            for name, figure in table.figures[index][1].items():
                total[name] = total.get(name, 0) + figure
        return total

    return [brought_by(entrant) for entrant in entrants]


def is_seeded_as(stage: Event, holders: Sequence[Entrant], due: Qualified) -> bool:
    """Return whether the `holders` of the stage's places are just those due, in just that order."""
    held = [seed_of(stage, entrant.qualified_as_id, entrant) for entrant in holders]
    return not due.doubt and held == [seed_of(stage, seed.pk, seed) for seed in due.seeds]


def holders_of(stage: Event) -> list[Entrant]:
    """Return the entrants who have their places from the table, best first."""
    return list(with_players(stage.entrants.exclude(place=None).order_by("place")).values())


def due_to_qualify(stage: Event) -> Qualified | None:
    """Return who should be in the stage, or None if it is as its table says."""
    if not (stage.follows_table and (sources := sources_of(stage))):
        return None
    due = qualified(stage, source_table(*sources))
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
    change = f"seed {listed(due.seeds) or 'nobody'}"
    new = [seed for seed in due.seeds if not people_of([seed]) <= people_of(holders)]
    if new and not stage.is_bracket:
        change = f"send it {listed(new)}"
    return (
        f"{stage} no longer follows the standings, which now {change}. "
        f"To play it that way, {remedy}."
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
