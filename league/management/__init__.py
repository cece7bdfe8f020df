"""The `upcard` command line, and the demo."""
