"""The scoring pad, and the organiser's pages for entering scores."""
