"""Pages for check-in, sign-up and an event's notice."""
