"""Services that start a stage from a table."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from league.clubs.services.clubs import today
from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.transactions import bump_revision, lock_and_refresh
from league.limits import MAX_ENTRANTS
from league.models import Event, OtherQualifier, Season, Table
from league.models.fields import new_seed
from league.pairing.formats import DOUBLE_KNOCKOUT, KINDS, KNOCKOUT, Kind
from league.pairing.intake import Intake, Partnering
from league.pairing.options import RUNNING, DrawOptions, TableSize
from league.play.events.services import checks, events
from league.play.rounds.queries.qualifying import (
    fed_by,
    source_table,
    sources_of,
)
from league.play.rounds.queries.table_numbers import table_numbers, tables_needed
from league.play.standings.queries.season_of_nights import seasons_of_nights
from league.stages.queries.sequels import date_after, formats_after, is_for_teams, season_of
from league.stages.services.filling import check_siblings, fill_stage
from league.stages.services.sources import check_played_out, close_season, qualifiers_with
from league.stages.services.team_events import create_for_teams
from league.text.history_actions import Action
from scoring.wording import counted, listed

# What a stage does not take over from the one before, as it suited only that field.
_CHOSEN_ANEW = ("best_of", "groups", "seeded", "partners")
_CARRIED_RANKINGS = ("points", "wins", "win-rate", "games")


def start_stage(
    source: Event | Season,
    *,
    name: str,
    format: str,
    intake: Intake,
    by: Actor,
    rounds: int | None = None,
    options: Mapping[str, Any] | None = None,
    date: dt.date | None = None,
    players: Sequence[str] = (),
    season: Season | None = None,
    also_from: Collection[int] = (),
    may_overlap: bool = False,
) -> Event:
    """Start a stage of any format, filled from the table of an event or a season.

    An event is finished first, unless it is a bracket with ties to play. `also_from` has the ids of
    stages beside it, which give the same places. `players`, best first, stand in place of the
    table. `season` is a season of club nights for the stage to count toward. Unless it
    `may_overlap`, it takes nobody who is in another stage that day.
    """
    kind = KINDS[format]
    with lock_and_refresh(source):
        qualifiers = qualifiers_with(source, also_from, intake)
        if isinstance(source, Event) and source.is_division and source.season:
            intake = intake.but(group=_group_of(source, source.season))
            source, qualifiers = source.season, []
        _check_choices(source, kind, intake, players, season)
        for qualifier in qualifiers:
            check_played_out(qualifier, is_one_of_several=len(qualifiers) > 1)
        last = source if isinstance(source, Event) else close_season(source, by)
        sources: list[Event | Season] = [*qualifiers] if qualifiers else [source]
        table = source_table(*sources)
        if intake.group and intake.group > len(table.groups):
            raise Invalid(f"The standings have {counted(len(table.groups), 'group')}.", "group")
        ends_season = isinstance(source, Season) or source.ends_season
        columns: dict[str, Any] = {
            "qualifier": qualifiers[0] if qualifiers else None,
            "intake": intake.but(after_season=ends_season, lot=new_seed()),
            "follows_table": not players,
            "options": _options(last, kind, intake).updated(options or {}),
            "date": date or max(date_after(s, today(source.club)) for s in sources),
        }
        if "movement" in (options or {}):
            checks.check_movement(format, columns["options"])
        if last.is_league and last.season:
            stage = create_for_teams(last.season, name, format, by, rounds, **columns)
        else:
            if isinstance(source, Season):
                columns |= {"starts_at": last.starts_at, "place": last.place} | _pot_of(source)
            stage = events.create_event(
                source.club,
                name=name,
                format=format,
                names=players,
                rules=last.rules,
                credits=last.credits if last.kind is kind else None,
                rank_by=_ranking(source, last, kind, intake),
                planned_rounds=rounds or (None if kind.rounds_needed else last.planned_rounds),
                season=season_of(source) or season,
                published=source.published,
                by=by,
                **columns,
            )
        OtherQualifier.objects.bulk_create(
            OtherQualifier(stage=stage, source=other) for other in qualifiers[1:]
        )
        fill_stage(stage, table)
        check_siblings(stage, by, may_overlap)
        for qualifier in qualifiers:
            if qualifier.pk not in table.brackets or table.brackets[qualifier.pk].over:
                events.finish_event(qualifier, by=by)
        numbers = table_numbers(stage, tables_needed(stage))
        Table.objects.bulk_create(Table(event=stage, number=number) for number in numbers)
        events.bump_other_stages(stage)
        return stage


def start_knockout(
    source: Event | Season,
    *,
    name: str,
    through: int,
    double: bool,
    best_of: int,
    by: Actor,
    pairs: Sequence[str] = (),
    date: dt.date | None = None,
    season: Season | None = None,
) -> Event:
    """Start the commonest stage: a bracket for the top `through` of each group."""
    return start_stage(
        source,
        name=name,
        format=bracket_format(double),
        intake=Intake(through=min(through, MAX_ENTRANTS)),
        options={"best_of": best_of},
        date=date,
        players=pairs,
        season=season,
        may_overlap=True,
        by=by,
    )


def _group_of(division: Event, season: Season) -> int:
    """Return the number of a division's table among its season's."""
    names = list(source_table(season).groups)
    if division.name not in names:
        raise Conflict(f"{division} has no one table. Start the stage from its season.")
    return names.index(division.name) + 1


def _check_choices(
    source: Event | Season,
    kind: Kind,
    intake: Intake,
    players: Sequence[str],
    season: Season | None,
) -> None:
    if kind not in (formats := formats_after(source)):
        labels = listed((f"“{each.label}”" for each in formats), "or")
        raise Invalid(f"“{kind.label}” cannot follow {source}. Choose {labels}.", "format")
    if season and season not in seasons_of_nights(source.club):
        raise Invalid("That is not one of this club’s seasons of nights.", "season")
    if intake.beaten_in and not (isinstance(source, Event) and source.is_bracket):
        raise Invalid("Only a bracket has the losers of a round. Choose places.", "beaten_in")
    if intake.carry_points and kind.lives:
        raise Invalid("Points cannot carry over into a bracket.", "carry_points")
    if intake.carry_points and season:
        raise Invalid("Points that carry over would count twice toward the season.", "season")
    if players and is_for_teams(source):
        raise Invalid("To choose the teams yourself, start a cup.", "pairs")


def _options(last: Event, kind: Kind, intake: Intake) -> DrawOptions:
    """Return a stage's usual options: seeded, and otherwise played as the event before it was."""
    is_alike = (kind.entrant, kind.fixed_sides) == (last.kind.entrant, last.kind.fixed_sides)
    shared = set(kind.options) & set(last.kind.options if is_alike else RUNNING)
    if last.options.tables is TableSize.SIX and "tables" in (*kind.options, *kind.side_options):
        shared.add("tables")
    kept = {name: getattr(last.options, name) for name in shared.difference(_CHOSEN_ANEW)}
    seeded = "seeded" in kind.options and intake.partners is not Partnering.DRAWN
    return DrawOptions(seeded=seeded, **kept)


def _ranking(source: Event | Season, last: Event, kind: Kind, intake: Intake) -> list[str]:
    """Return how a stage is ranked. What decided the table before comes first, if it is carried."""
    usual = list(last.rank_by if last.kind is kind else kind.rank_by)
    if not intake.carry_points:
        return usual
    decided_by = [key for key in source.rank_by[:1] if key in _CARRIED_RANKINGS] or ["points"]
    return list(dict.fromkeys([*decided_by, *usual]))


def _pot_of(season: Season) -> dict[str, Any]:
    """Return the prize columns of the stages that the season's table has filled already."""
    earlier = (stage for stage in fed_by(season) if not stage.keeps_legacy_rules)
    first = next(earlier, None)
    return {"prizes": first.prizes, "named_prizes": first.named_prizes} if first else {}


def keep_seeds(stage: Event, *, by: Actor) -> None:
    """Let a stage stand as it is seeded, and stop following the table that filled it."""
    with lock_and_refresh(stage):
        if stage.follows_table:
            stage.follows_table = False
            stage.save(update_fields=["follows_table"])
            record(stage, Action.SEEDS_KEPT, by=by)
            for source in sources_of(stage):
                bump_revision(source)


def bracket_format(double: bool) -> str:
    return (DOUBLE_KNOCKOUT if double else KNOCKOUT).key
