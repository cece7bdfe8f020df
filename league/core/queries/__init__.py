"""Shared reads: the cache, revisions, history and visibility."""
