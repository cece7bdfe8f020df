"""Reads of games, matches, disputes and the pad's state."""
