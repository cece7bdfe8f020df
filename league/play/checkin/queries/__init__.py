"""Queries for the check-in list, an event's notice and sign-up messages."""
