"""A club's overview, settings and list of players."""
