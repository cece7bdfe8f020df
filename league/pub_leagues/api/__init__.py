"""The API for a pub league's seasons, teams and matches."""
