"""Forms for scores, and validation of the pad's queue."""
