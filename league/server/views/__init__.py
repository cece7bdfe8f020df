"""The health check, and the page that lets phones join."""
