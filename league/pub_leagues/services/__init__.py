"""Writes to a pub league's seasons, teams, fixtures and matches."""
