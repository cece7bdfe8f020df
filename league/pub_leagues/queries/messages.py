"""The words that tell captains when their match is."""

from league.models import Match
from league.text.history_sentences import day


def match_moved(match: Match) -> str:
    listed = f" of {day(match.round.date)}" if match.round.date else ""
    if match.moved_to:
        return f"The match {match}{listed} has moved to {day(match.moved_to)}."
    if match.postponed:
        return f"The match {match}{listed} is postponed. It has no new date yet."
    return f"The match {match}{listed} is back on its listed date."
