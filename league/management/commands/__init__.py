"""One module for each `upcard` command."""
