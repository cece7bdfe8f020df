"""Forms for events, entrants and house rules."""
