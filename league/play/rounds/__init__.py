"""Rounds: draws, seating, knockout brackets, fixtures, the clock, autopilot and the console."""
