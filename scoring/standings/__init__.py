"""Results become tallies, and tallies become ranked rows."""

from scoring.standings.credits import Absence, Credits, SitOut
from scoring.standings.criteria import CRITERIA, Criterion, criteria, play_off
from scoring.standings.ranking import Row, rank
from scoring.standings.results import Adjustment, Result, Verdict, card_result, game_results
from scoring.standings.tally import Tally, tally

__all__ = [
    "CRITERIA",
    "Absence",
    "Adjustment",
    "Credits",
    "Criterion",
    "Result",
    "Row",
    "SitOut",
    "Tally",
    "Verdict",
    "card_result",
    "criteria",
    "game_results",
    "play_off",
    "rank",
    "tally",
]
