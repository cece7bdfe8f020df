"""Services that start knockouts, play-offs and cups, from a table or a league's teams."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor, confirm_loss, warn
from league.core.services.history import record
from league.core.services.naming import has_partners
from league.core.services.transactions import bump_revision, lock_and_refresh
from league.limits import MAX_ENTRANTS
from league.models import Entrant, Event, Season, Team
from league.night_seasons.queries.nights import seasons_of_nights
from league.night_seasons.services.next_night import WEEK
from league.pairing.formats import DOUBLE_KNOCKOUT, KNOCKOUT, SINGLES
from league.pairing.options import DrawOptions, TableSize
from league.play.events.services import events
from league.play.events.services.members import create_entrants
from league.play.events.services.planning import replan
from league.play.games.queries.matches import MatchSheet
from league.play.rounds.queries.fixtures import divisions, weeks
from league.play.rounds.queries.qualifying import qualified, sources_of
from league.play.rounds.queries.rounds import released_numbers, round_sheets, what_is_missing
from league.play.rounds.services.bookings import check_in_season
from league.play.rounds.services.brackets import entry_for
from league.play.standings.queries.pairs_league import (
    all_nights,
    begun_nights,
    play_offs_of,
    private_nights,
)
from league.text.history_actions import Action
from league.text.history_sentences import day
from scoring.wording import counted


def start_knockout(
    qualifier: Event,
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
    """Finish the qualifying event, and start a knockout seeded from its standings.

    It takes the top `through` of each group: all the winners first, then the runners-up. Single
    players are paired first with last. `pairs`, best first, stand in place of the table. `season`
    is a season of club nights for it to count toward.
    """
    with lock_and_refresh(qualifier):
        if not qualifier.kind.feeds_knockout:
            raise Conflict(f"“{qualifier.kind.label}” cannot feed a knockout.")
        if season and season not in seasons_of_nights(qualifier.club):
            raise Invalid("That is not one of this club’s seasons of nights.", "season")
        if not (pairs or qualifier.has_fixed_sides) and (through % 2 or through < 4):
            raise Invalid("To make pairs, take an even number of players, from 4 up.", "through")
        played = round_sheets(qualifier, released=True)
        missing = what_is_missing(played) if played else "round 1"
        if missing:
            raise Conflict(f"There is no result yet from {missing}.")
        seeds = [] if pairs else qualifiers([qualifier], through)
        earlier = [
            f"{each} was made from these rounds. This makes another."
            for each in qualifier.knockouts.all()
        ]
        warn(by, earlier, "There is a knockout already")
        knockout = _create_knockout(
            qualifier,
            seeds,
            pairs,
            through,
            qualifier=qualifier,
            name=name,
            double=double,
            best_of=best_of,
            date=date,
            season=season,
            published=qualifier.published,
            by=by,
        )
        events.finish_event(qualifier, by=by)
        bump_revision(qualifier)
        return knockout


def start_play_offs(
    season: Season,
    *,
    through: int,
    by: Actor,
    pairs: Sequence[str] = (),
    date: dt.date | None = None,
    **options: Any,
) -> Event:
    """Start a pairs league's play-offs. It takes the same options as `start_knockout`."""
    with lock_and_refresh(season):
        nights = begun_nights(season) if season.is_pairs_league else []
        if not nights:
            raise Conflict("No night has been played yet.")
        doubts = [f"{each} was made from this table." for each in play_offs_of(season)]
        doubts += [
            f"{night} has not been played." for night in all_nights(season) if night not in nights
        ]
        doubts += private_nights(season)
        last = nights[-1]
        played = len(released_numbers(last))
        if not last.finished and played < last.planned_rounds:
            rounds = counted(last.planned_rounds, "round")
            doubts.append(f"{last} would be finished now, after {played} of its {rounds}.")
        events.finish_event(last, by=by)
        seeds = [] if pairs else qualifiers(nights, through)
        warn(by, doubts, "The table may yet change")
        return _create_knockout(
            last,
            seeds,
            pairs,
            through,
            season=season,
            starts_at=last.starts_at,
            place=last.place,
            date=date or week_after(season),
            published=season.published,
            by=by,
            **options,
        )


def week_after(season: Season) -> dt.date:
    """Return the date a week after a pairs league's last night."""
    last = max((night.date for night in all_nights(season)), default=season.starts_on)
    return min(last, dt.date.max - WEEK) + WEEK


def _create_knockout(
    last: Event,
    seeds: Sequence[Entrant],
    pairs: Sequence[str],
    through: int,
    *,
    double: bool,
    best_of: int,
    **columns: Any,
) -> Event:
    """Create a knockout under the rules of `last`, from a table's `seeds` or typed `pairs`."""
    if len(pairs) == 1:
        raise Invalid("A knockout needs at least 2 in it.", "pairs")
    tables = last.options.tables if last.has_fixed_sides else TableSize.FOUR
    knockout = events.create_event(
        last.club,
        format=_format(double),
        names=pairs,
        rules=last.rules,
        options=last.options.but(best_of=best_of, seeded=True, groups=1, tables=tables),
        planned_rounds=None,
        through=None if pairs else min(through, MAX_ENTRANTS),
        **columns,
    )
    if not pairs:
        _add_entrants(knockout, [entry_for(knockout, seed, n) for n, seed in enumerate(seeds, 1)])
    return knockout


def start_cup(
    season: Season,
    *,
    name: str,
    date: dt.date,
    by: Actor,
    double: bool = False,
    through: int | None = None,
    teams: Sequence[Team] = (),
) -> Event:
    """Start play-offs for the top `through` of each division, or else a cup drawn by lot.

    A cup is between `teams` or, with none, all that have not withdrawn.
    """
    with lock_and_refresh(season):
        check_in_season(season, date)
        seeds = [] if through is None else qualifiers(divisions(season), through)
        if len(seeds) == 1 and season.match_rules.split_season:
            raise Conflict(f"{seeds[0]} won both halves, so there is nobody for them to play.")
        playing = season.teams.exclude(entries__withdrawn=True).order_by("pk")
        cup = events.create_league_event(season, name, _format(double), by=by)
        cup.date = date
        cup.rounds_follow_format = True
        cup.options = DrawOptions(seeded=through is not None)
        cup.through = through and min(through, MAX_ENTRANTS)
        cup.save(update_fields=["date", "rounds_follow_format", "options", "through"])
        if through is None:
            _add_entrants(cup, [Entrant(team=team) for team in teams or playing])
        else:
            _add_entrants(cup, [entry_for(cup, seed, n) for n, seed in enumerate(seeds, 1)])
        if booked := sorted({s.match.round.number for s in _outstanding_matches_on(season, date)}):
            warn(by, [f"{day(date)} is the night of the league’s week {booked[0]}."])
        return cup


def start_players_cup(
    season: Season,
    *,
    name: str,
    date: dt.date,
    players: Sequence[str],
    by: Actor,
    singles: bool = False,
    best_of: int = 1,
) -> Event:
    """Start a league's cup for pairs or singles, who enter by name and are drawn by lot."""
    with lock_and_refresh(season):
        check_in_season(season, date)
        confirm_loss(by, _entry_warnings(players, singles), "Is it for pairs, or for singles?")
        return events.create_event(
            season.club,
            name=name,
            date=date,
            format=(SINGLES if singles else KNOCKOUT).key,
            names=players,
            rules=season.rules,
            options=DrawOptions(best_of=best_of),
            planned_rounds=None,
            season=season,
            published=season.published,
            by=by,
        )


def _entry_warnings(lines: Sequence[str], singles: bool) -> list[str]:
    """Return a warning for each pair in a singles cup, or each lone name in a pairs cup."""
    if singles:
        return [
            f"“{line}” would be one player, as this cup is for singles."
            for line in lines
            if has_partners(line)
        ]
    return [
        f"“{line}” would be a whole pair, as this cup is for pairs."
        for line in lines
        if not has_partners(line)
    ]


def keep_seeds(knockout: Event, *, by: Actor) -> None:
    """Let the knockout stand as it is seeded, and stop following its qualifying table."""
    with lock_and_refresh(knockout):
        if knockout.through:
            knockout.through = None
            knockout.save(update_fields=["through"])
            record(knockout, Action.SEEDS_KEPT, by=by)
            for source in sources_of(knockout):
                bump_revision(source)


def _outstanding_matches_on(season: Season, date: dt.date) -> list[MatchSheet]:
    return [s for week in weeks(season, date=date) for s in week.matches if s.outstanding]


def qualifiers(sources: Sequence[Event], through: int) -> list[Entrant]:
    """Return the entrants who go through, best first. Refuse if that is in doubt."""
    seeds, doubt = qualified(sources, through)
    if doubt:
        raise Conflict(doubt)
    return seeds


def _format(double: bool) -> str:
    return (DOUBLE_KNOCKOUT if double else KNOCKOUT).key


def _add_entrants(knockout: Event, entrants: list[Entrant]) -> None:
    if len(entrants) < 2:
        raise Invalid("A knockout needs at least 2 in it.", "through")
    for entrant in entrants:
        entrant.event = knockout
    create_entrants(entrants)
    replan(knockout)
    bump_revision(knockout)
