#!/usr/bin/env python3
"""Upcard's commands, for an environment that already has its requirements."""

from league.cli import main

if __name__ == "__main__":
    main()
