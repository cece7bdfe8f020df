"""Knockouts, by single or double elimination.

A *tie* is one place in the bracket where two sides meet. Nothing about a bracket is stored but its
seeding and its decisions, so correcting a result corrects everything that follows from it.
"""

from league.pairing.brackets.progress import bracket
from league.pairing.brackets.seeding import kept_apart
from league.pairing.brackets.trees import trees
from league.pairing.brackets.values import Bracket, Decision, Side, Tie

__all__ = ["Bracket", "Decision", "Side", "Tie", "bracket", "kept_apart", "trees"]
