"""Movements: the next round follows from the last by a rule that a room can follow.

They repeat partners and opponents more than a planned rotation does, but many clubs know them.
Tables form a ring: up from the highest number is table 1.
"""

from league.pairing.movements.draw import fill_chairs, move, next_round
from league.pairing.movements.steps import (
    FEDERATION_STEPS,
    MAX_STEP,
    SEAT_STEPS,
    UP_AND_DOWN,
    WINNERS_MOVE,
    WINNERS_STAY,
    Movement,
    direction,
)

__all__ = [
    "FEDERATION_STEPS",
    "MAX_STEP",
    "SEAT_STEPS",
    "UP_AND_DOWN",
    "WINNERS_MOVE",
    "WINNERS_STAY",
    "Movement",
    "direction",
    "fill_chairs",
    "move",
    "next_round",
]
