"""Writes to games: hands, totals, cards and disputes."""
