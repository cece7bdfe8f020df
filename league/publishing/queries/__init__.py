"""Reads for the public pages: the home page, player profiles, slides and downloads."""
