"""Writes to users, members and their credentials."""
