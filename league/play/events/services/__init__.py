"""Services that create and change events and their entrants."""
