"""The API for events, entrants and house rules."""
