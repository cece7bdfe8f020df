"""Club archives (export and restore), database backups, and upgrades of stored data."""
