"""The rules of euchre, as a library: no framework, no database and no I/O.

>>> from scoring import Hand, Outcome, preset, score_hand
>>> score_hand(preset("british"), Hand(Outcome.EUCHRED, maker=0, alone=(1,))).points
(0, 4)
"""

from scoring.errors import IllegalHand, ImpossibleScore, InvalidSettings, ScoringError
from scoring.facts import Award, Hand, Outcome, Reason
from scoring.game import GameState, forfeit_game, in_the_barn, play_game, settle_game
from scoring.hand import score_hand
from scoring.league_rules import LeagueRules
from scoring.paper import check_totals, hand_from_points
from scoring.presets import LEAGUES, PRESETS, preset
from scoring.rules import Rules
from scoring.table import Layout

__all__ = [
    "LEAGUES",
    "PRESETS",
    "Award",
    "GameState",
    "Hand",
    "IllegalHand",
    "ImpossibleScore",
    "InvalidSettings",
    "Layout",
    "LeagueRules",
    "Outcome",
    "Reason",
    "Rules",
    "ScoringError",
    "check_totals",
    "forfeit_game",
    "hand_from_points",
    "in_the_barn",
    "play_game",
    "preset",
    "score_hand",
    "settle_game",
]
