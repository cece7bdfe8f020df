"""The JSON API: the same services and queries as the pages, behind a club’s token."""
