"""Games recorded card by card in Euchre Game Notation, replayed under their own rules."""

from league.readers.egn.deal import ReplayedDeal, UnfinishedDeal
from league.readers.egn.game import Replay, replay

__all__ = ["Replay", "ReplayedDeal", "UnfinishedDeal", "replay"]
