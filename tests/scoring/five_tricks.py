from scoring import PRESETS
from scoring.rules import Game

FIVE_TRICK_PRESETS = [name for name in PRESETS if PRESETS[name].rules.game is Game.FIVE_TRICK]
