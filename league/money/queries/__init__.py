"""Queries that work out fees, fines and the prize list."""
