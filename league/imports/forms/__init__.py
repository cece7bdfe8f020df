"""Forms for uploading a file, and for pasting a list."""
