"""Later stages: any format, filled from the table of an event or a season. And a league's cups."""
