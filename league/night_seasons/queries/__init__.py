"""Queries for the standings of a season of nights."""
