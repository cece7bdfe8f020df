"""Forms for a pub league's seasons, teams and results."""
