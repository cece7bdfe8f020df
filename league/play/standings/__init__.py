"""Standings: ranked tables, tie-breaks, point adjustments, play-offs and pairs league tables."""
