"""Public pages, the TV screen, embeds, downloads, calendars, printed cards and the static site."""
