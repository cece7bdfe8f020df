"""Reads of rounds, brackets, fixtures and seating."""
