"""Starting a league's season, changing its settings, and carrying it on to the next."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q

from league.clubs.services import deletion
from league.clubs.services.clubs import today
from league.core.errors import Invalid
from league.core.services import security_facts, trash
from league.core.services.actors import Actor, confirm_loss, refuse_if_stale, warn
from league.core.services.history import changes_to, mention_of, record
from league.core.services.naming import clean_name, free_slug
from league.core.services.payments import detach_payments
from league.core.services.transactions import lock_and_refresh
from league.limits import MAX_WEEKS_OFF
from league.models import Club, Entrant, Game, MatchResult, Season
from league.pairing.fixtures import match_nights
from league.play.events.queries.rule_changes import what_would_move
from league.play.events.services import checks
from league.play.events.services.publication import publish_with_season
from league.play.games.services.after_scoring import after_settings
from league.play.rounds.queries.fixtures import divisions, season_matches, team_details, week_dates
from league.play.rounds.queries.qualifying import cut, finishing_order
from league.play.rounds.services.bookings import rebooking
from league.pub_leagues.services import fixtures, teams
from league.pub_leagues.services.weeks import are_weekly, date_weeks, moved_weeks
from league.readers.records import TeamRecord
from league.text.history_actions import Action
from scoring import LEAGUES, LeagueRules
from scoring.standings import criteria
from scoring.wording import counted

DEFAULT_MATCH_TIME = dt.time(20)
DEFAULT_LEAGUE = "st-austell"
HALVES = {2: "Twice, home and away", 1: "Once"}  # how often two teams meet
DEFAULT_HALVES = 2
_PLAYED_UNDER = ("rules", "match_rules", "rank_by")
_SHARED_WITH_EVENTS = (*_PLAYED_UNDER, "published")
_CARRIED_OVER = (*_SHARED_WITH_EVENTS, "match_time", "halves")


def create_season(
    club: Club, *, name: str, by: Actor, entered: Sequence[TeamRecord] = (), **columns: Any
) -> Season:
    season = Season(
        club=club, kind=Season.Kind.PUB_LEAGUE, name=clean_name(name), **_stored(columns)
    )
    _check(season)
    _ask_about_games(LEAGUES[DEFAULT_LEAGUE].match_rules, season.match_rules, by)
    with lock_and_refresh(club):
        season.slug = free_slug(season.name, club.seasons.all(), "season")
        season.save()
        record(season, Action.SET_UP, by=by, name=season.name)
        teams.add_teams(season, entered, by=by)
    return season


def update_season(season: Season, *, by: Actor, **wanted: Any) -> None:
    """Change any of its settings. Its divisions and cups follow, and new dates move its weeks."""
    with lock_and_refresh(season), rebooking(season, by) as take_new_clashes:
        if "name" in wanted:
            wanted["name"] = clean_name(wanted["name"])
        changed = {k: v for k, v in _stored(wanted).items() if getattr(season, k) != v}
        if not changed:
            return
        _check_still_open(season, changed)
        _ask_about_games(season.match_rules, changed.get("match_rules", season.match_rules), by)
        moves: list[str] = []
        gone_by: list[str] = []
        record(season, Action.SETTINGS, by=by, **changes_to(season, changed))
        were_off = season.dates_off
        played_under = {name: changed[name] for name in _PLAYED_UNDER if name in changed}
        of_teams = season.events.filter(match_rules__isnull=False)
        for event in of_teams.all() if played_under and by.is_person else ():
            moves += what_would_move(event, **played_under)
        for name, value in changed.items():
            setattr(season, name, value)
        _check(season)
        season.save(update_fields=list(changed))
        of_teams.update(**{name: getattr(season, name) for name in _SHARED_WITH_EVENTS})
        if "published" in changed:
            publish_with_season(season)
        if "halves" in changed:
            fixtures.discard_drafts(season)
        if changed.keys() & {"starts_on", "weeks_off"}:
            dates = week_dates(season)
            of_matches = date_weeks(season, were_off)
            summary, gone_by = moved_weeks(dates, week_dates(season), today(season.club))
            moves += [*summary, *gone_by, *of_matches]
        overbooked = take_new_clashes()
        title = "This would move, and be overbooked" if overbooked else "This would move"
        # A match cannot be played on a date gone by, so even a program must agree to that.
        ask = confirm_loss if gone_by else warn
        ask(by, [*overbooked, *moves], title)
        for event in of_teams.all() if played_under else ():
            after_settings(event)


def take_week_off(season: Season, date: dt.date, *, by: Actor) -> None:
    """Add one week to the weeks off. What is unplayed from then on moves back."""
    with lock_and_refresh(season):
        update_season(season, weeks_off=[*season.dates_off, date], by=by)


def close_season(season: Season, closed: bool = True, *, by: Actor) -> None:
    """Close a season to captains, pads and scorers, or open it to them again."""
    with lock_and_refresh(season):
        if season.closed == closed:
            return
        record(season, Action.FINISHED if closed else Action.REOPENED, by=by, name=season.name)
        if closed and (unplayed := sum(sheet.outstanding for sheet in season_matches(season))):
            matches = counted(unplayed, "match", "matches")
            warn(by, [f"{season} closes with {matches} to play. Captains cannot send their cards."])
        season.closed = closed
        season.save(update_fields=["closed"])


def delete_season(season: Season, *, by: Actor) -> None:
    """Delete a season. A league's divisions go with it. Club nights stay."""
    with lock_and_refresh(season):
        about_it = Q(season=season) | Q(about=mention_of(season))
        refuse_if_stale(by, season.club.changes.filter(about_it))
        security_facts.remember(season, *season.events.all())
        record(season.club, Action.DELETED, by=by, name=season.name)
        if not season.is_pub_league:
            season.events.update(season=None)
        deletion.forget_rulings(Entrant.objects.filter(event__season=season))
        detach_payments(season.events.all())
        trash.set_aside_contents(season.events.all())
        season.delete()


def next_season(
    last: Season,
    *,
    name: str,
    starts_on: dt.date,
    by: Actor,
    moving: int | None = None,
    weeks_off: Sequence[dt.date] = (),
) -> Season:
    """Start a season with the same teams and settings, and `moving` teams going up and down.

    With no `moving`, the league's own rule says how many. The last season closes.
    """
    with lock_and_refresh(last):
        if moving is None:
            moving = last.match_rules.promoted
        most = last.match_rules.describe_one("promoted").most
        if not 0 <= moving <= most:
            raise Invalid(f"From 0 to {most} teams can go up and down.", "moving")
        ladder = divisions(last)
        tables = [next(iter(finishing_order(division)), []) for division in ladder]
        moved_to = {e: d for d, placed in zip(ladder, tables, strict=True) for _, e in placed}
        for index, (division, placed) in enumerate(zip(ladder, tables, strict=True)):
            up = moving if index > 0 else 0
            down = moving if index < len(ladder) - 1 else 0
            if up + down > len(placed):
                raise Invalid(f"{division} has only {len(placed)} teams.", "moving")
            moved_to |= dict.fromkeys(cut(placed, up)[0], ladder[index - 1])
            below = ladder[index + 1] if down else division
            moved_to |= dict.fromkeys(cut(placed, len(placed) - down)[1], below)
        entered = [
            replace(team_details(entrant.team), division=division.name)
            for entrant, division in sorted(moved_to.items(), key=lambda move: move[1].pk)
            if entrant.team
        ]
        if last.closed:
            later = last.club.seasons.filter(
                kind=Season.Kind.PUB_LEAGUE, starts_on__gt=last.starts_on
            )
            warn(by, [f"{season} has been started already." for season in later])
        close_season(last, by=by)
        carried = {column: getattr(last, column) for column in _CARRIED_OVER}
        calendar = {"starts_on": starts_on, "weeks_off": weeks_off}
        return create_season(last.club, name=name, entered=entered, by=by, **calendar, **carried)


def _stored(columns: dict[str, Any]) -> dict[str, Any]:
    if "weeks_off" in columns:
        columns["weeks_off"] = sorted({date.isoformat() for date in columns["weeks_off"]})
    if "rank_by" in columns:
        columns["rank_by"] = list(columns["rank_by"])
    return columns


def _check(season: Season) -> None:
    criteria(season.rank_by)
    if season.halves not in HALVES:
        raise Invalid("Teams meet once or twice.", "halves")
    if len(season.weeks_off) > MAX_WEEKS_OFF:
        raise Invalid(f"A season can have at most {MAX_WEEKS_OFF} weeks off.", "weeks_off")
    match_nights(season.starts_on, 1)


def _ask_about_games(was: LeagueRules, now: LeagueRules, by: Actor) -> None:
    """Ask if the number of pairs has changed, and has left games that they cannot share equally."""
    is_left = now.pairs != was.pairs and now.games == was.games
    if is_left and now.games % now.pairs and not (now.first_to or now.any_length):
        doubt = (
            f"A match is still {counted(now.games, 'game')}, which {now.pairs} pairs cannot share "
            f"equally. For each pair to meet each of the other team’s, it is {now.pairs**2}."
        )
        warn(by, [doubt], "How many games are in a match?")


def _check_still_open(season: Season, changed: dict[str, Any]) -> None:
    """Refuse to change a setting on which released fixtures or entered results depend."""
    if "halves" in changed and week_dates(season):
        raise Invalid("The fixtures are out. Take them back to change this.", "halves")
    for setting in changed.keys() & {"starts_on", "weeks_off"}:
        if not are_weekly(season):
            raise Invalid(
                "These fixtures came with their own dates. Move each match instead.", setting
            )
    of_teams = season.events.filter(match_rules__isnull=False)
    for event in of_teams if "rules" in changed else ():
        checks.check_same_game(event, changed["rules"])
    league = changed.get("match_rules", season.match_rules)
    for setting in ("pairs", "games", "first_to", "decided_by"):
        if getattr(league, setting) != getattr(season.match_rules, setting) and (
            Game.objects.filter(round__event__in=of_teams).exists()
            or MatchResult.objects.live().filter(match__round__event__season=season).exists()
        ):
            raise Invalid("Matches have been entered, so this cannot change now.", setting)
