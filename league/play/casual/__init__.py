"""Casual games (“Just a game”): one table, with no account and no club."""
