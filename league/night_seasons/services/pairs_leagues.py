"""Setting up a weekly pairs league, and keeping its list of pairs."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from league.clubs.services.players import players_called
from league.core.errors import Invalid
from league.core.services.actors import Actor, confirm_loss
from league.core.services.history import record
from league.core.services.naming import clean_name, free_slug, refuse_twins, split_pair
from league.core.services.transactions import bump_revision, lock_and_refresh
from league.limits import MAX_LEAGUE_PAIRS, MAX_LEAGUE_WEEKS
from league.models import Club, Entrant, Event, Pair, Season, SignUp
from league.night_seasons.services.next_night import WEEK, expect_regulars
from league.pairing.formats import OWN_DATES
from league.pairing.formats.league_match import LEAGUE_MATCH
from league.pairing.formats.league_night import LEAGUE_NIGHT
from league.pairing.options import DrawOptions
from league.play.events.queries.entrants import with_players
from league.play.events.services import events
from league.play.events.services.members import set_members
from league.play.events.services.publication import publish_with_season
from league.play.rounds.services import following, self_paced
from league.play.rounds.services.rounds import discard_drafts
from league.play.standings.queries.pairs_league import (
    PairsLeague,
    begun_nights,
    matched,
    pairs_of,
    play_offs_of,
)
from league.text.history_actions import Action
from league.text.mentions import FULL_NAME, Marked, escaped, mention
from league.text.names import MAX_NAME_LENGTH, name_key
from scoring import Rules
from scoring.standings.credits import Absence
from scoring.standings.criteria import criteria
from scoring.standings.pairs_league import PairsLeagueRules
from scoring.standings.season import SeasonRules

DEFAULT_RULES = "north-american"
SUGGESTED_WEEKS = 6
SUGGESTED_GAMES = 4
RANK_BY = ("wins", "points")  # by difference, staying away would beat coming and losing
_SUBSTITUTE = re.compile(r"\s*\(sub(?:stitute)?\b[:.]?\s*(.+)\)$", re.IGNORECASE)


def create_league(
    club: Club,
    *,
    name: str,
    starts_on: dt.date,
    games: int,
    pairs: Sequence[str],
    rules: Rules,
    league: PairsLeagueRules,
    by: Actor,
    weeks: int | None = None,
    rank_by: Sequence[str] = RANK_BY,
    published: bool = True,
    bye_wins: bool = False,
    one_opponent: bool = False,
    **night_fields: Any,
) -> Season:
    """Create a pairs league with all its nights, of `games` rounds each.

    Every pair is on each night's check-in list as expected. With `one_opponent`, a pair plays all
    of a night's games against the opponent that the fixtures give it.

    Where the `league` has `meetings`, there are no weeks. One event holds all its matches, which
    are the best of `games`.
    """
    if league.meetings and (weeks or one_opponent):
        raise Invalid("Where pairs arrange their own dates, there are no weekly nights.", "weeks")
    most = DrawOptions.describe_one("best_of").most
    if league.meetings and (games % 2 == 0 or games > most):
        raise Invalid(f"A match is the best of an odd number of games, up to {most}.", "games")
    weeks = 1 if league.meetings else weeks or 0
    if not 1 <= weeks <= MAX_LEAGUE_WEEKS:
        raise Invalid(f"A league runs for 1 to {MAX_LEAGUE_WEEKS} weeks.", "weeks")
    if dt.date.max - starts_on < weeks * WEEK:
        raise Invalid("The calendar does not go on that long.", "starts_on")
    # Where a whole night away is lost, so are the games that a pair leaves early.
    absence = Absence.LOSS if league.missed_losses else Absence.NOTHING
    with lock_and_refresh(club):
        season = Season(
            club=club,
            starts_on=starts_on,
            kind=Season.Kind.PAIRS_LEAGUE,
            ranking_rules=SeasonRules(),
            pairs_league=league,
        )
        season.rank_by = list(rank_by)
        season.slug = free_slug(name, club.seasons.all(), "season")
        season.save()
        update_league(
            season,
            name=name,
            pairs=pairs,
            league=league,
            rank_by=rank_by,
            published=published,
            by=by,
        )
        if league.meetings:
            options = night_fields.pop("options", DrawOptions()).but(best_of=games)
            matches = events.create_event(
                club,
                name=f"{season.name[: MAX_NAME_LENGTH - 9]}: matches",
                date=starts_on,
                format=OWN_DATES.key,
                rules=rules,
                planned_rounds=1,
                options=options.but(autopilot=False, minutes=None),
                rank_by=rank_by,
                season=season,
                published=published,
                by=by,
                **night_fields,
            )
            self_paced.follow_list(matches)
            return season
        night = None
        for week in range(weeks):
            date = starts_on + week * WEEK
            night = events.create_event(
                club,
                name=f"{season.name[: MAX_NAME_LENGTH - 15]}, {date.day} {date:%B}",
                date=date,
                format=(LEAGUE_MATCH if one_opponent else LEAGUE_NIGHT).key,
                rules=rules,
                planned_rounds=games,
                credits=LEAGUE_NIGHT.credits.but(absence=absence, bye_wins=bye_wins),
                rank_by=rank_by,
                season=season,
                previous=night,
                published=published,
                by=by,
                **night_fields,
            )
            expect_regulars(night)
        return season


def update_league(
    season: Season,
    *,
    name: str,
    pairs: Sequence[str],
    league: PairsLeagueRules,
    rank_by: Sequence[str],
    published: bool,
    by: Actor,
) -> None:
    """Change a pairs league's settings and its pairs.

    `pairs` is the whole list, in lines like "The Aces: Ann & Bob (sub: Cat)".
    """
    criteria(rank_by)
    with lock_and_refresh(season):
        if season.has_own_dates != (league.meetings is not None):
            raise Invalid("A league cannot change between weekly nights and its own dates.")
        before = _snapshot(season)
        _replace_pairs(season, pairs, by)
        if published != season.published:
            season.published = published
            publish_with_season(season)
        season.name = clean_name(name)
        season.pairs_league = league
        season.rank_by = list(rank_by)
        season.save(update_fields=["name", "published", "pairs_league", "rank_by"])
        after = _snapshot(season)
        if after == before:
            return
        record(
            season,
            Action.NIGHTS_SAVED,
            by=by,
            about=season,
            name=season.name,
            before=before,
            after=after,
        )
        begun = begun_nights(season)
        for night in season.events.all():
            if night.kind.is_self_paced:
                self_paced.follow_list(night)
            if night.ends_season or night.kind.is_self_paced or night in begun:
                continue
            night.sign_ups.filter(state=SignUp.State.EXPECTED, entrant=None, payments=None).delete()
            expect_regulars(night)
        for knockout in play_offs_of(season):
            _rename_seeds(knockout)
        following.follow_tables(play_offs_of(season))


def _rename_seeds(knockout: Event) -> None:
    """Copy each pair's current names into the play-offs, unless their first round is out."""
    if knockout.rounds.filter(released=True).exists():
        return
    for seed in with_players(knockout.entrants.select_related("pair")).values():
        pair = seed.pair
        if pair and (pair.title, pair.players) != (seed.title, seed.players):
            discard_drafts(knockout)
            set_members(seed, pair.players, pair.title)


def line_of(pair: Pair) -> str:
    """Return the pair as a line that `update_league` reads, with mentions for names."""
    people = " & ".join(mention(FULL_NAME, player.pk) for player in pair.players)
    substitute = f" (sub: {mention(FULL_NAME, pair.substitute.pk)})" if pair.substitute else ""
    return ": ".join(filter(None, [escaped(pair.title), people])) + substitute


def _snapshot(season: Season) -> dict[str, Any]:
    """Return the league's settings and pairs, as the history records them."""
    settings = {
        name: getattr(season, name) for name in ("name", "published", "pairs_league", "rank_by")
    }
    return settings | {"pairs": [Marked(line_of(pair)) for pair in pairs_of(season)]}


def _replace_pairs(season: Season, lines: Sequence[str], by: Actor) -> None:
    """Replace the league's list of pairs.

    A pair keeps its row, and so its results, while its title or either player stays.
    """
    if len(lines) > MAX_LEAGUE_PAIRS:
        raise Invalid(f"A league holds at most {MAX_LEAGUE_PAIRS} pairs.", "pairs")
    try:
        wanted = [_parse_pair(season, line) for line in lines]
    except Invalid as error:
        raise Invalid(str(error), "pairs") from None
    refuse_twins(map(str, wanted), "pairs")
    refuse_twins((player.name for pair in wanted for player in pair.players), "pairs")
    league = PairsLeague(season, with_private=True)
    as_entrants = [Entrant.of(p.players, pk=n, title=p.title) for n, p in enumerate(wanted)]
    known = matched(list(league.pairs.values()), as_entrants)
    played = {pair for night in league.nights for pair in night.pairs_that_came}
    gone = [pair for pair in league.pairs.values() if pair not in known.values()]
    confirm_loss(
        by,
        [f"{pair}, with their results." for pair in gone if pair in played],
        "These would leave the league table",
    )
    season.pairs.filter(pk__in=[pair.pk for pair in gone]).delete()
    joining = league.nights[-1].event.date + dt.timedelta(days=1) if league.nights else None
    for index, pair in enumerate(wanted):
        if index in known:
            pair.pk = known[index].pk
            pair.since = known[index].since
        else:
            pair.since = joining
        pair.save()
    _link_past_entrants(league, wanted)


def _link_past_entrants(before: PairsLeague, pairs: Sequence[Pair]) -> None:
    """Link past entrants to the pair that they played for, where the new list differs."""
    now = {pair.pk: pair for pair in pairs}
    for night in before.nights:
        entrants = night.ledger.entrants
        by_name = matched(pairs, (entrants[pk] for pk in night.tallies))
        for pk, pair in night.pairs.items():
            kept = now.get(pair.pk)
            if kept and (by_name.get(pk) != pair or line_of(kept) != line_of(pair)):
                Entrant.objects.filter(pk=pk).update(pair=pair)
                bump_revision(night.event)


def _parse_pair(season: Season, line: str) -> Pair:
    """Return the unsaved pair that a typed line names, with any substitute."""
    named = _SUBSTITUTE.search(line)
    title, names = split_pair(line[: named.start()] if named else line)
    player, partner = players_called(season.club, names) or (None, None)
    if named and (" & " in named[1] or name_key(named[1]) in map(name_key, names)):
        raise Invalid(f"“{line}” should name one substitute, who is not one of the pair.")
    (substitute,) = players_called(season.club, [named[1]]) if named else (None,)
    return Pair(season=season, title=title, player=player, partner=partner, substitute=substitute)
