"""Exporting and restoring archives, and taking and restoring backups."""
