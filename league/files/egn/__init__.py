"""Games recorded card by card in Euchre Game Notation, replayed under their own rules."""

from league.files.egn.deal import ReplayedDeal
from league.files.egn.game import Replay, replay

__all__ = ["Replay", "ReplayedDeal", "replay"]
