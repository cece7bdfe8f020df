"""The table of a season of nights, whoever it ranks."""

from league.models import Season
from league.play.standings.queries.pairs_league import PairsLeague
from league.play.standings.queries.season_of_nights import season_standings
from league.play.standings.queries.tables import StandingsTable


def table_of_nights(season: Season) -> StandingsTable:
    """Return the season's table: of pairs for a pairs league, or else of players."""
    return PairsLeague(season).table() if season.is_pairs_league else season_standings(season)
