"""Reads that turn an event's results into standings."""
