"""The public pages, and the organiser's pages for printing and sharing."""
