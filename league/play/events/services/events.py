"""Services that create, change, finish and delete an event."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Q

from league.clubs.services.clubs import today
from league.clubs.services.deletion import forget_rulings
from league.core.errors import Conflict, Invalid
from league.core.services import jobs, security_facts, trash
from league.core.services.actors import Actor, confirm_loss, refuse_if_stale, warn
from league.core.services.history import changes_to, record
from league.core.services.naming import clean_name, free_slug, redated
from league.core.services.payments import detach_payments
from league.core.services.transactions import (
    bump_revision,
    lock_and_refresh,
    open_journal,
    requires_lock,
)
from league.limits import (
    MAX_GUEST_STAGES,
    MAX_ROUNDS,
)
from league.models import (
    Club,
    Event,
    Match,
    OtherQualifier,
    OwnCard,
    Season,
    Table,
)
from league.models.fields import new_link_key
from league.pairing.formats import KINDS, ROTATION
from league.pairing.options import DrawOptions
from league.play.checkin.services import waiting_list
from league.play.events.queries.rule_changes import what_would_move
from league.play.events.services import entrants
from league.play.events.services.categories import copy_categories
from league.play.events.services.checks import (
    check_groups,
    check_handicaps,
    check_options,
    check_same_game,
    check_settings,
)
from league.play.events.services.planning import replan
from league.play.games.queries.disputes import open_disputes
from league.play.games.queries.own_cards import stack_of
from league.play.games.services.after_scoring import after_result, after_settings
from league.play.rounds.queries.qualifying import fed_by
from league.play.rounds.queries.rounds import released_numbers, what_is_missing
from league.play.rounds.queries.stages import filled_from, qualifiers_of, stages_with
from league.play.rounds.services import self_paced
from league.play.rounds.services.following import follow_tables
from league.play.rounds.services.rounds import discard_drafts, pause_autopilot
from league.play.standings.queries.in_play import read_afresh
from league.play.standings.queries.warnings import card_warnings
from league.text.history_actions import Action
from scoring import Rules
from scoring.rules import LevelGame
from scoring.standings import Credits
from scoring.standings.named_prizes import categories_of
from scoring.wording import listed

DEFAULT_RULES = "progressive"
SUGGESTED_ROUNDS = 6


def create_event(
    club: Club,
    *,
    name: str,
    rules: Rules,
    planned_rounds: int | None,
    by: Actor,
    format: str = ROTATION.key,
    names: Sequence[str] = (),
    date: dt.date | None = None,
    credits: Credits | None = None,
    options: DrawOptions | None = None,
    rank_by: Sequence[str] = (),
    **columns: Any,
) -> Event:
    """Create an event and enter its first entrants.

    `names` are the players or, where the format has fixed pairs, lines like "Ann & Bob".

    With no `planned_rounds`, the event has as many as its format and its numbers call for.
    """
    event = Event(
        club=club,
        name=clean_name(name),
        date=date or today(club),
        format=format,
        rules=rules,
        credits=credits or KINDS[format].credits,
        options=options or DrawOptions(),
        door_key=new_link_key(),
        **columns,
    )
    event.rank_by = list(rank_by or event.kind.rank_by)
    event.rules = fitted_rules(event, rules)
    set_rounds(event, planned_rounds)
    check_settings(event)
    check_groups(event, event.options)
    with lock_and_refresh(club):
        if club.guest_key and club.events.count() >= MAX_GUEST_STAGES:
            raise Conflict("That is all the stages that a night can have until it is kept.")
        event.slug = free_slug(event.name, club.events.all(), "event")
        event.save()
        record(event, Action.SET_UP, by=by, name=event.name)
        entrants.add_entrants(event, names, by=by)
    return event


def fitted_rules(event: Event, rules: Rules) -> Rules:
    """Return the rules adjusted for the event's format.

    A knockout needs a winner, so there a level game plays one more hand.
    """
    undecided = event.is_bracket and rules.level_game is LevelGame.DRAW
    return rules.but(level_game=LevelGame.EXTRA_HAND) if undecided else rules


@requires_lock
def create_league_event(season: Season, name: str, format: str, *, by: Actor) -> Event:
    """Create a division or a cup, under the season's rules."""
    name, club = clean_name(name), season.club
    event = Event.objects.create(
        club=club,
        season=season,
        name=name,
        slug=free_slug(f"{season.slug[:30]} {name}", club.events.all(), "division"),
        date=season.starts_on,
        format=format,
        rules=season.rules,
        match_rules=season.match_rules,
        rank_by=season.rank_by,
        planned_rounds=1,
        published=season.published,
    )
    record(event, Action.SET_UP, by=by, name=event.name)
    return event


def update_event(event: Event, *, by: Actor, **wanted: Any) -> None:
    """Change any of the event's name, notice, rules, ranking, rounds or publication."""
    with lock_and_refresh(event):
        if "name" in wanted:
            wanted["name"] = clean_name(wanted["name"])
        if "rules" in wanted:
            wanted["rules"] = fitted_rules(event, wanted["rules"])
        now = {"planned_rounds": None} if event.rounds_follow_format else {}
        changed = {k: v for k, v in wanted.items() if v != now.get(k, getattr(event, k))}
        if not changed:
            return
        if event.is_league and changed.keys() - {"name"}:
            raise Invalid("A division or a cup follows its season. Change the season instead.")
        if "date" in changed:
            changed = _following_the_date(event, changed["date"]) | changed
        if "rules" in changed:
            check_handicaps(event, changed["rules"])
            check_same_game(event, changed["rules"])
        if "options" in changed:
            check_options(event, changed["options"])
        record(event, Action.SETTINGS, by=by, **changes_to(event, changed))
        _confirm_changes(event, changed, by)
        options = changed.get("options", event.options)
        redraw = "planned_rounds" in changed or options.differs_for_a_draw(event.options)
        for name, value in changed.items():
            setattr(event, name, value)
        drawn = len(released_numbers(event))
        if "planned_rounds" in changed:
            set_rounds(event, changed["planned_rounds"], drawn)
        check_settings(event)
        event.save(update_fields=[*changed, "rounds_follow_format"])
        if redraw:
            replan(event)
        waiting_list.move_up(event)
        jobs.request_autopilot(event)
        after_settings(event)
        bump_other_stages(event)


def finish_event(event: Event, *, by: Actor) -> None:
    """Make the standings final, and close the pads. Organisers can still correct scores."""
    with lock_and_refresh(event):
        if event.finished:
            return
        if event.is_division:
            raise Conflict("A division is over when its last match has a result.")
        if event.kind.is_self_paced:
            self_paced.drop_unplayed(event, by=by)
        played = read_afresh(event)
        if missing := what_is_missing(played.rounds):
            raise Conflict(f"There is no result yet from {missing}. Enter it, or void the game.")
        if disputes := open_disputes(event):
            raise Conflict(f"Settle the dispute first: {str(disputes[0].game).lower()}.")
        discard_drafts(event)
        _set_finished(event, True, by)
        if event.seats_itself or played.cards:
            missing = listed(stack_of(event, played).out)
            doubts = [f"There is no card from {missing}."] if missing else []
            warn(by, doubts + card_warnings(event, played), "The standings may be wrong")


def reopen_event(event: Event, *, by: Actor) -> None:
    """Reopen a finished event, with its autopilot paused."""
    with lock_and_refresh(event):
        if event.finished:
            _set_finished(event, False, by)
            pause_autopilot(event, by=by)
            if event.kind.is_self_paced:
                self_paced.follow_list(event)


def delete_event(event: Event, *, by: Actor) -> None:
    if event.is_division:
        raise Conflict("A division goes with its season, or when its last team leaves it.")
    with lock_and_refresh(event):
        refuse_if_stale(by, event.changes.all())
        security_facts.remember(event)
        record(event.season or event.club, Action.DELETED, by=by, name=event.name)
        if event.is_league:  # a cup's captains are told from these that their ties are off
            ties = Match.objects.filter(round__event=event, settled=False)
            for rows in (event.rounds.all(), event.entrants.all(), ties):
                open_journal().note(rows)
        bump_other_stages(event)
        forget_rulings(event.entrants.all())
        detach_payments(Event.objects.filter(pk=event.pk))
        _take_week_off(event)
        if event.previous:
            bump_revision(event.previous)  # its pages lead to this night
        for stage in Event.objects.filter(filled_from(event.pk)):
            _cut_loose(stage, event)
        season_stages = [stage for stage in fed_by(event) if not stage.qualifier_id]
        trash.set_aside_contents(Event.objects.filter(pk=event.pk))
        event.delete()
        follow_tables(season_stages)


def replace_table_link(table: Table, *, by: Actor) -> None:
    """Revoke the table's scoring link by giving it a new one."""
    with lock_and_refresh(table.event):
        record(table.event, Action.TABLE_LINK, by=by, about=table, table=table)
        # The code from any other stage may open this table too.
        others = Q(event__in=stages_with(table.event), match=None)
        if table.event.club.lasting_codes:  # as does that of any other night
            others = Q(event__club=table.event.club, match=None)
        earlier = Table.objects.filter(others, number=table.number).exclude(pk=table.pk)
        for each in (table, *earlier):
            each.key = new_link_key()
            each.save(update_fields=["key"])
            security_facts.remember(each)


def _cut_loose(stage: Event, deleted: Event) -> None:
    """Let a stage keep its entrants and their points, as one of its qualifiers is deleted."""
    stage.follows_table = False
    stage.intake = stage.intake and stage.intake.but(carry_points=False)
    stage.qualifier = next((each for each in qualifiers_of(stage) if each != deleted), None)
    stage.save(update_fields=["follows_table", "intake", "qualifier"])
    OtherQualifier.objects.filter(stage=stage, source=stage.qualifier_id or 0).delete()


def _take_week_off(event: Event) -> None:
    """Make a repeating night's date a week off, or the night would only be set up again."""
    series = event.club.series.filter(events=event).first()
    if series and event.series_date and event.series_date >= today(event.club):
        series.weeks_off = sorted({*series.weeks_off, event.series_date.isoformat()})
        series.save(update_fields=["weeks_off"])


def _following_the_date(event: Event, date: dt.date) -> dict[str, Any]:
    """Return the name and the closing date that go with a night's new date."""
    following: dict[str, Any] = {"name": redated(event.name, event.date, date)}
    if event.closes_on:
        with suppress(OverflowError):
            following["closes_on"] = event.closes_on + (date - event.date)
    return {name: value for name, value in following.items() if value != getattr(event, name)}


def bump_other_stages(event: Event) -> None:
    """Raise the revisions of the tournament's other stages, whose pages name this event."""
    for stage in stages_with(event):
        if stage != event:
            bump_revision(stage)


def _set_finished(event: Event, finished: bool, by: Actor) -> None:
    event.finished, event.legacy_rules = finished, False
    event.save(update_fields=["finished", "legacy_rules"])
    if finished:
        copy_categories(event, categories_of(event.own_prizes))
    record(event, Action.FINISHED if finished else Action.REOPENED, by=by, name=event.name)
    if event.kind.of_a_season:  # those who stayed away have now missed it
        after_result(event)


def _confirm_changes(event: Event, changed: dict[str, Any], by: Actor) -> None:
    """Ask for confirmation if the changes would drop scores or move results."""
    if kept := changed.get("planned_rounds"):
        cut = [
            f"{card.entrant}’s {entry} in round {number}."
            for card in OwnCard.objects.live().filter(entrant__event=event).order_by("entrant")
            for number, entry in enumerate(card.rounds[: event.planned_rounds], 1)
            if number > kept and isinstance(entry, int)
        ]
        confirm_loss(by, cut, "These would not count, until the rounds are put back")
    counting = {name: changed[name] for name in ("rules", "credits", "rank_by") if name in changed}
    if counting and by.is_person:
        warn(by, what_would_move(event, **counting), "This would move")


def set_rounds(event: Event, planned: int | None, drawn: int = 0) -> None:
    """Set, without saving, how many rounds there are. None leaves that to the format."""
    if planned is not None and not 1 <= planned <= MAX_ROUNDS:
        raise Invalid(f"An event has from 1 to {MAX_ROUNDS} rounds.", "rounds")
    if planned is not None and planned < drawn:
        raise Invalid(f"{drawn} rounds have been drawn already.", "rounds")
    if planned is None and event.kind.rounds_needed is None:
        raise Invalid("Say how many rounds there are.", "rounds")
    event.rounds_follow_format = planned is None or event.is_bracket
    event.planned_rounds = max(drawn, 1) if planned is None or event.is_bracket else planned
