"""Queries for an event's entrants, its rules sheet, and previews of changes."""
