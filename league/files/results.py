"""Files whose results are known to be of games, or of matches."""

from league.files.kinds import OF_GAMES, OF_MATCHES
from league.files.matches import Check
from league.files.reading import read_file, read_typed
from league.files.records import ResultsFile
from scoring import Rules

__all__ = ["read_games", "read_matches", "read_typed"]


def read_games(data: bytes, rules: Rules) -> ResultsFile:
    """The games and sit-outs, or the players' own cards, in a table of any layout."""
    read = read_file(data, rules=rules, check=lambda *_: None, among=OF_GAMES)
    return read.results


def read_matches(data: bytes, *, check: Check) -> ResultsFile:
    """League matches, from a row for each, from a cross table, or typed as a newspaper prints them.

    `check` takes the home and away games, and raises `ScoringError` if no match can end so.
    """
    return read_file(data, rules=Rules(), check=check, among=OF_MATCHES).results
