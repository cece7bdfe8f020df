"""Events: setting one up, its settings and house rules, its entrants, and finishing it."""
