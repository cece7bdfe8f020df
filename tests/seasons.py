"""League seasons to test with. Teams are single letters, and A's players are A1 to A6."""

import datetime as dt

from league.models import Match, Season
from league.play.games.queries.matches import match_sheet
from league.play.rounds.queries.fixtures import divisions
from league.pub_leagues.services import fixtures, matches, seasons
from league.readers.records import TeamRecord
from scoring import LEAGUES
from tests.nights import BY, table

ST_AUSTELL = LEAGUES["st-austell"]
FIRST_NIGHT = dt.date(2027, 9, 2)


def six(team):
    return [f"{team}{number}" for number in range(1, 7)]


def team_record(name, division="Top", **more):
    return TeamRecord(
        **{"name": name, "division": division, "venue": name, "players": six(name), **more}
    )


def season_of(club, *divisions, release=True, starts_on=FIRST_NIGHT, **league):
    """`divisions` are strings of teams, such as "ABCD"."""
    season = seasons.create_season(
        club,
        name="Winter",
        starts_on=starts_on,
        rules=ST_AUSTELL.rules,
        match_rules=ST_AUSTELL.match_rules.but(**league),
        rank_by=ST_AUSTELL.rank_by,
        entered=[
            team_record(team, f"Section {number}")
            for number, teams in enumerate(divisions or ["ABCD"], 1)
            for team in teams
        ],
        seed=1,
        by=BY,
    )
    if release:
        fixtures.request_fixtures(season)
        fixtures.release_fixtures(season, by=BY)
    return season


def fixture(home, away):
    return Match.objects.get(
        home__team__name=home, away__team__name=away, round__event__format="league"
    )


def result(home, away, *games):
    match = fixture(home, away)
    matches.enter_score(match, games, seen=match.revision, by=BY)


def state(home, away):
    return match_sheet(fixture(home, away)).state


def card(home_wins, loser=15):
    return [[21, loser]] * home_wins + [[loser, 21]] * (9 - home_wins)


def league_table(season, division=0):
    """Each team's played, won, games for, games against and points, best first."""
    rows = table(divisions(Season.objects.get(pk=season.pk))[division])
    figures = ("played", "won", "games_for", "games_against", "league_points")
    return {name: tuple(row[figure] for figure in figures) for name, row in rows.items()}
