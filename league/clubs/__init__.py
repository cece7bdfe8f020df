"""Clubs: their settings, crest and colour, house rules, players, and deletion."""
