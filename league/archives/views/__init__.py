"""The pages for archives, saved sites and backups."""
