"""Writes to clubs and their players."""
