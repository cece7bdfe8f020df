"""Pages for signing in, and for managing members and API tokens."""
