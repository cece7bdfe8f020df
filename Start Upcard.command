#!/bin/sh
# On a Mac, double-click this to start Upcard.
exec sh "$(dirname "$0")/Start Upcard.sh" "$@"
