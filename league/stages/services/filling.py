"""Entering those who have qualified for a new stage."""

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, warn
from league.core.services.transactions import bump_revision
from league.models import Entrant, Event
from league.pairing.intake import Intake
from league.play.events.queries.entrants import entrants_by_id
from league.play.events.services.members import create_entrants
from league.play.events.services.planning import replan
from league.play.rounds.queries.qualifying import (
    SourceTable,
    is_regrouped,
    people_of,
    qualified,
    siblings_of,
    uneven,
)
from league.play.rounds.services.following import carry_points, entry_for
from scoring.wording import counted, listed

_NAMED_IN_A_MESSAGE = 4


def fill_stage(stage: Event, table: SourceTable) -> None:
    """Enter those whom the stage takes from the table, unless the organiser has listed them."""
    least = 2 if stage.has_fixed_sides else stage.options.tables.seats
    if not stage.follows_table:
        if stage.entrants.count() < least:
            raise Invalid(too_few(stage, least), "pairs")
        return
    intake = stage.intake or Intake()
    of_singles = all(entrant.player for entrant, _ in table.figures)
    is_one_table = bool(intake.group) or len(table.groups) == 1
    if is_regrouped(stage) and of_singles and intake.through and is_one_table:
        count = intake.through - intake.first + 1
        if count % stage.side_size:
            raise Invalid(uneven(count, stage.side_size), "through")
    seeds, doubt = qualified(stage, table)
    if doubt:
        raise Conflict(doubt)
    in_halves = stage.match_rules and stage.match_rules.split_season and len(table.groups) > 1
    if len(seeds) == 1 and in_halves and intake.through == 1 and not intake.group:
        raise Conflict(f"{seeds[0]} won both halves, so there is nobody for them to play.")
    if len(seeds) < least:
        found = f" That choice gives {counted(len(seeds), stage.entrant_noun)}."
        raise Invalid(too_few(stage, least) + found, "beaten_in" if intake.beaten_in else "through")
    add_entrants(stage, [entry_for(stage, seed, n) for n, seed in enumerate(seeds, 1)])
    carry_points(stage, table)


def too_few(stage: Event, least: int) -> str:
    return f"{'A knockout' if stage.is_bracket else 'This stage'} needs at least {least} in it."


def check_siblings(stage: Event, by: Actor, may_overlap: bool) -> None:
    """Refuse to put anyone in two stages at once, and ask before giving them a second one."""
    entrants, again = entrants_by_id(stage).values(), []
    table = "these rounds" if stage.qualifier_id else "these standings"
    for other in siblings_of(stage):
        there = people_of(e for e in entrants_by_id(other).values() if not e.withdrawn)
        both = [entrant.name for entrant in entrants if people_of([entrant]) & there]
        if not both:
            continue
        if len(both) > _NAMED_IN_A_MESSAGE:
            both[_NAMED_IN_A_MESSAGE - 1 :] = [f"{len(both) - _NAMED_IN_A_MESSAGE + 1} others"]
        again.append(f"{other} was made from {table}. It has {listed(both)} already.")
        if other.date == stage.date and not (other.finished or may_overlap):
            advice = "Take other places, choose another date, or delete that stage first."
            raise Conflict(f"{again[-1]} {advice}")
    warn(by, again, "They would be in two stages")


def add_entrants(event: Event, entrants: list[Entrant]) -> None:
    for entrant in entrants:
        entrant.event = event
    create_entrants(entrants)
    replan(event)
    bump_revision(event)
