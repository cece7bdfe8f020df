"""Creating a stage or a cup in which a pub league's teams play matches."""

import datetime as dt
from typing import Any

from league.core.errors import Invalid
from league.core.services.actors import Actor, warn
from league.models import Event, Season
from league.pairing.options import DrawOptions
from league.play.events.services import checks, events
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.fixtures import weeks
from league.play.rounds.services.bookings import check_in_season
from league.text.history_sentences import day


def create_for_teams(
    season: Season, name: str, format: str, by: Actor, rounds: int | None = None, **columns: Any
) -> Event:
    """Create an empty stage or cup for a league's teams."""
    date, options = columns["date"], columns["options"]
    check_in_season(season, date)
    if options != DrawOptions(seeded=options.seeded, groups=options.groups):
        raise Invalid("A league’s teams play each tie as a match, by its rules.", "options")
    cup = events.create_league_event(season, name, format, by=by)
    for column, value in columns.items():
        setattr(cup, column, value)
    checks.check_groups(cup, options)
    events.set_rounds(cup, rounds)
    cup.save(update_fields=[*columns, "planned_rounds", "rounds_follow_format"])
    if booked := sorted({s.match.round.number for s in _outstanding_matches_on(season, date)}):
        warn(by, [f"{day(date)} is the night of the league’s week {booked[0]}."])
    return cup


def _outstanding_matches_on(season: Season, date: dt.date) -> list[MatchSheet]:
    return [s for week in weeks(season, date=date) for s in week.matches if s.outstanding]
