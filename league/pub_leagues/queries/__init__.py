"""Reads for a pub league: averages, line-ups, the to-do list and the newspaper report."""
