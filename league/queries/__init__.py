"""Every read that a page, a task or the API needs. Nothing here writes."""
