"""The secretary's and the captains' pages."""
