"""Tables that are not delimited: those set out with spaces, and those on web pages."""
