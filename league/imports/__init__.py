"""Importing spreadsheets and text files (upload, preview, store, undo), and exporting hands."""
