"""Later stages: knockouts and play-offs seeded from a table, and a league's cups."""
