"""Shared writes: transactions, history and undo, idempotency, jobs and privacy."""
