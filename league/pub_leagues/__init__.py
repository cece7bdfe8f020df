"""Pub leagues: seasons, teams, fixtures, match results, line-ups, captains' cards and averages."""
