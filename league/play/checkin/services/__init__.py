"""Services that sign people up, check them in and keep the waiting list."""
