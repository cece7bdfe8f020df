"""League matches and fixtures, from a table with a row for each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from league.files import cells
from league.files.dates import read_dates
from league.files.headings import DIVISION, Entry, Kind, Table
from league.files.names import name_key
from league.files.records import MatchRecord
from league.files.report import BadRow, Report

Check = Callable[[float, float], None]

_GAMES = "(games|score|points|pts|legs|result)( won)?"


def _games_of(side: str) -> str:
    return f"({side})( team)? {_GAMES}|{_GAMES} ({side})"


MATCHES = Kind(
    fields={
        "date": "(match )?date( played)?|played( on)?|week (of|commencing)",
        "division": f"({DIVISION})( name)?",
        "home": "home( team| side)?( name)?|hosts?|team (a|1)",
        "away": "away( team| side)?( name)?|visitors?|visiting team|team (b|2)",
        "team": "team",
        "home games": "h|hg|home games( won)?|games (home|a|1)",
        "away games": "a|ag|away games( won)?|games (away|b|2)",
        "home score": _games_of("home|a|1|team a|team 1"),
        "away score": _games_of("away|visitors?|b|2|team b|team 2"),
        "score": "(final |match )?score|games",
        "result": "result",
    },
    is_complete=lambda fields: "home" in fields and "away" in fields,
    names=("home", "away"),
    pairs={"team": ("home", "away"), "score": ("home score", "away score")},
)
FIXTURES = replace(MATCHES, is_complete=lambda fields: {"date", "home", "away"} <= set(fields))
# A sheet that has both “Home games” and “Home points” means league points by the second.
_SCORE_COLUMNS = (
    ("home games", "away games"),
    ("score",),
    ("home score", "away score"),
    ("result",),
)


def has_scores(table: Table) -> bool:
    """Whether anything is written where a score would be."""
    places = [table.columns[f] for fields in _SCORE_COLUMNS for f in fields if f in table.columns]
    rows = (row for row in table.body if row.filled != table.headings.filled)
    return any(
        not cells.is_blank(c) for row in rows for at in places for c in row.cells[at : at + 1]
    )


def read_fixture_rows(table: Table, report: Report) -> tuple[MatchRecord, ...]:
    """Matches to be played. A list often gives each date only once, above its fixtures."""
    if has_scores(table):
        report.warn("This is read as a fixture list, so its scores are left out.")
    entries = _without_byes(table.entries(report, carry=["date", "division"]))
    for entry in entries:
        if cells.is_blank(entry["date"]):
            report.problem("A fixture needs a date. Write it like 7 October 2027.", entry.number)
    return _matches(table, entries, (), lambda home, away: None, report)


def read_match_rows(table: Table, check: Check, report: Report) -> tuple[MatchRecord, ...]:
    scored_in = next((c for c in _SCORE_COLUMNS if all(f in table.columns for f in c)), ())
    if not scored_in and any(f in table.columns for c in _SCORE_COLUMNS for f in c):
        report.problem(
            "Only one team’s score has a heading. Use “Home games” and “Away games”.",
            table.headings.number,
        )
    elif not scored_in:
        report.warn(
            "No match has a result, because no columns are headed “Home games” and "
            "“Away games”, or “Score”.",
            table.headings.number,
        )
    entries = _without_byes(table.entries(report, carry=["division"]))
    return _matches(table, entries, scored_in, check, report)


def _without_byes(entries: Iterable[Entry]) -> list[Entry]:
    return [e for e in entries if not (cells.is_bye(e["home"]) or cells.is_bye(e["away"]))]


def _matches(
    table: Table, entries: list[Entry], scored_in: tuple[str, ...], check: Check, report: Report
) -> tuple[MatchRecord, ...]:
    dates = read_dates(
        {entry.number: entry["date"] for entry in entries if not cells.is_blank(entry["date"])},
        report,
        titles=" ".join(cell for row in table.titles for cell in row.filled),
    )
    matches = {}
    for entry in entries:
        with report.reading(entry.number):
            match = replace(_match(entry, scored_in), date=dates.get(entry.number))
            check_match(match, check)
            matches[entry.number, 0] = match
    return settle_matches(matches, report)


def _match(entry: Entry, scored_in: tuple[str, ...]) -> MatchRecord:
    return MatchRecord(
        home=cells.team_name(entry["home"], "home team"),
        away=cells.team_name(entry["away"], "away team"),
        games=cells.match_score([entry[field] for field in scored_in]),
        division=cells.division(entry["division"]),
    )


def check_match(match: MatchRecord, check: Check) -> None:
    if name_key(match.home) == name_key(match.away):
        raise BadRow(f"{match.home} cannot play against itself.")
    if match.games is not None:
        check(*match.games)


def settle_matches(
    matches: Mapping[tuple[int, int], MatchRecord], report: Report
) -> tuple[MatchRecord, ...]:
    """Give each team one spelling. A match's key is its row, and its place in that row."""
    teams = cells.Spellings(team for m in matches.values() for team in (m.home, m.away))
    divisions = cells.Spellings(match.division for match in matches.values())
    settled: list[MatchRecord] = []
    first_places: dict[object, tuple[int, int]] = {}
    for place, match in matches.items():
        home, away = teams[match.home], teams[match.away]
        first = first_places.setdefault((home, away, match.date), place)
        if first != place and match.date:
            report.warn(f"{home} play {away} twice on one day.", first[0], place[0])
        settled.append(replace(match, home=home, away=away, division=divisions[match.division]))
    return tuple(settled)
