"""Spreadsheets and typed text, to and from plain values. Nothing here touches the database."""
