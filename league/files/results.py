"""Files whose results are known to be of games, or of matches."""

from league.files.kinds import FileKind
from league.files.matches import Check
from league.files.reading import read_file, read_typed
from league.files.records import ResultsFile
from scoring import Rules

__all__ = ["read_games", "read_matches", "read_typed"]


def read_games(data: bytes, rules: Rules) -> ResultsFile:
    """The games and sit-outs on scorecards, or in a table with a row for each game or hand."""
    kinds = FileKind.SCORECARDS, FileKind.HANDS, FileKind.GAMES
    return read_file(data, rules=rules, check=lambda *_: None, among=kinds).results


def read_matches(data: bytes, *, check: Check) -> ResultsFile:
    """League matches, from a table with a row for each, or typed as a newspaper prints them.

    `check` takes the home and away games, and raises `ScoringError` if no match can end so.
    """
    kinds = FileKind.MATCHES, FileKind.TYPED
    return read_file(data, rules=Rules(), check=check, among=kinds).results
