"""The words that tell captains when their match is."""

from league.history.sentences import day
from league.models import Match


def match_moved(match: Match) -> str:
    listed = f" of {day(match.round.date)}" if match.round.date else ""
    if match.moved_to:
        return f"The match {match}{listed} has moved to {day(match.moved_to)}."
    if match.postponed:
        return f"The match {match}{listed} is postponed. It has no new date yet."
    return f"The match {match}{listed} is back on its listed date."
