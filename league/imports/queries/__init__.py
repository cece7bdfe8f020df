"""Reads for exports, and the standings of a file that is not stored."""
