"""Pages for events, entrants and house rules."""
