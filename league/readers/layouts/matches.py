"""League matches and fixtures, from a table with a row for each."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from league.readers import cells
from league.readers.dates import read_dates, written_date
from league.readers.headings import DATE, DIVISION, Entry, Kind, Table, plain, skip_note
from league.readers.layouts.beside_scores import (
    days_to_come,
    is_voided,
    is_winner_first,
    other_competition,
    winner_column,
)
from league.readers.layouts.match_checks import (
    Check,
    WrittenMatch,
    checked,
    is_walkover,
    settle_matches,
)
from league.readers.layouts.match_scores import FIGURES, has_scores, score_fields
from league.readers.records import AdjustmentRecord, Ending, MatchRecord, ResultsFile
from league.readers.report import BadRow, Report, quoted
from league.text.names import name_key

_COUNTED_NAME = re.compile(r"(.{2,80}?) ?\(\d{1,3}(?: ?pts?)?\)")
_GROUND = re.compile(r"(?i) ?\((h|a|home|away)\)$")
_LETTER = re.compile(r"\([B-G]\)$")  # where teams have these, (H) is one too
_AT = re.compile(r"@|at [A-Z]")
_PROSE = re.compile(r":$|^[*(]|^\S+( \S+){4}|(?i:^(notes?|n\.?b\.?|next|please)\b)")
_GAMES = "(games|score|points|pts|legs|result|wins)( won)?"
_WEEK = re.compile(r"(week|wk|round|rd|leg)( no| number)?")


def _games_of(side: str) -> str:
    return f"({side})( team)? {_GAMES}|{_GAMES} ((by|for) (the )?)?({side})( team)?"


MATCHES = Kind(
    fields={
        "date": DATE,
        "division": f"({DIVISION})( name)?",
        "home": "home( team| side)?( name)?|hosts?|team (a|1)",
        "away": "away( team| side)?( name)?|visitors?|visiting team|team (b|2)",
        "team": "team",
        "competition": "competition|comp|sport|(match )?type",
        "season": "season",
        "home games": "h|hg|home games( won)?|games (home|a|1)",
        "away games": "a|ag|away games( won)?|games (away|b|2)",
        "home score": _games_of("home|a|1|team a|team 1"),
        "away score": _games_of("away|visitors?|b|2|team b|team 2"),
        "score": "(final |match )?score|games|legs",
        "result": "result|res|outcome",
        "adjustment": "adjustment",
    },
    is_complete=lambda fields: "home" in fields and "away" in fields,
    names=("home", "away"),
    pairs={"team": ("home", "away"), "score": ("home score", "away score")},
)
FIXTURES = replace(MATCHES, is_complete=lambda fields: {"date", "home", "away"} <= set(fields))


def read_fixture_rows(table: Table, report: Report) -> tuple[MatchRecord, ...]:
    """Matches to be played. A list often gives each date only once, above its fixtures."""
    if has_scores(table):
        report.warn("This is read as a fixture list, so its scores are left out.")
    entries = _entries(table, report, carry=["date", "division"])
    for entry in entries:
        if cells.is_blank(entry["date"]):
            report.problem("A fixture needs a date. Write it like 7 October 2027.", entry.number)
    return _matches(table, entries, (), lambda home, away: None, report)


def read_match_rows(table: Table, check: Check, report: Report) -> ResultsFile:
    scored_in = score_fields(table, report)
    entries = _entries(table, report, carry=["division", *["date"] * _dates_each_night_once(table)])
    rulings = [entry for entry in entries if _is_an_adjustment(entry)]
    entries = [entry for entry in entries if not _is_an_adjustment(entry)] if rulings else entries
    matches = _matches(table, _without_counts(entries, report), scored_in, check, report)
    adjustments = tuple(_adjustments(table, rulings, matches, report))
    return ResultsFile(matches=matches, adjustments=adjustments)


def _is_an_adjustment(entry: Entry) -> bool:
    """Whether a row names one team, and the league points that it was given or lost."""
    return "adjustment" in entry.cells and not entry["away"] and bool(entry["adjustment"])


def _adjustments(
    table: Table, entries: list[Entry], matches: Sequence[MatchRecord], report: Report
) -> Iterator[AdjustmentRecord]:
    teams = {
        name_key(team): (team, match.division)
        for match in (matches if entries else ())
        for team in (match.home, match.away)
    }
    for entry in entries:
        with report.reading(entry.number):
            written = cells.team_name(entry["home"], "team")
            if (key := name_key(report.same_as(written))) not in teams:
                raise BadRow(f"{written} has an adjustment, but no match.")
            team, division = teams[key]
            reason = " ".join(filter(None, map(entry.row.cell, table.spare_columns())))
            points = cells.figure(entry["adjustment"], "adjustment")
            yield AdjustmentRecord(team, points, reason, division)


def _without_counts(entries: list[Entry], report: Report) -> list[Entry]:
    """Where every team is written like “Crown (2)”, that is its points, or its matches so far."""
    bare = []
    for entry in entries:
        home, away = (_COUNTED_NAME.fullmatch(entry[side]) for side in ("home", "away"))
        if not (home and away) or home[1] == away[1]:
            return entries
        bare.append(replace(entry, cells={**entry.cells, "home": home[1], "away": away[1]}))
    if bare:
        report.warn(f"The figures in brackets, as in {quoted(entries[0]['home'])}, are left out.")
    return bare


def _dates_each_night_once(table: Table) -> bool:
    """As where the cells were merged. Otherwise a match with no date has none."""
    at = table.columns.get("date")
    dates = [row.cells[at] for row in table.body if at is not None and any(row.cells[at : at + 1])]
    return len(set(dates)) == len(dates) and 3 * len(dates) <= 2 * len(table.body)


def _entries(table: Table, report: Report, carry: list[str]) -> list[Entry]:
    """Without byes, or the notes underneath that a comma has spread over several cells."""
    entries = list(table.entries(report, carry=carry))
    sides = [entry.all_of(("home", "away")) for entry in entries]
    teams = Counter(map(name_key, chain.from_iterable(sides)))
    rows = {row.number for row in table.body}
    while entries[1:] and _is_note(entries[-1], teams, rows):
        skip_note(entries.pop().row, report)
    byes = {
        e.number for e, names in zip(entries, sides, strict=False) if any(map(cells.is_bye, names))
    }
    for row in byes:
        report.skip(row, "It is a bye.")
    return [entry for entry in entries if entry.number not in byes]


def _is_note(entry: Entry, teams: Counter[str], rows: set[int]) -> bool:
    written = entry.row.filled
    names = filter(None, (entry["home"], entry["away"]))
    if any(teams[name_key(name)] > 1 for name in names) or any(map(FIGURES.fullmatch, written)):
        return False
    if written_date(entry.cells.get("date", "")) and entry["home"] and entry["away"]:
        return False
    return entry.number - 1 not in rows or any(map(_PROSE.search, written))


def _matches(
    table: Table, entries: list[Entry], scored_in: tuple[str, ...], check: Check, report: Report
) -> tuple[MatchRecord, ...]:
    dates = read_dates(
        {entry.number: date for entry in entries if not cells.is_blank(date := entry["date"])},
        report,
        titles=table.title,
    )
    weeks = [
        at for at, heading in enumerate(table.headings.cells) if _WEEK.fullmatch(plain(heading))
    ]
    matches, away_first = [], _has_away_score_first(table, scored_in, report)
    winners, spare = winner_column(table), table.spare_columns()
    in_one_cell = [(e.number, e[scored_in[0]]) for e in entries] if len(scored_in) == 1 else []
    to_come = days_to_come(in_one_cell, check, report)
    has_letters = any(map(_LETTER.search, {e[side] for e in entries for side in ("home", "away")}))
    for entry in entries:
        row, score = entry.row, entry.all_of(scored_in)
        with report.reading(row.number):
            score = () if to_come.intersection(score) else score
            match = _match(entry, score, dates.get(row.number), away_first)
            match = checked(match if has_letters else _on_its_ground(match, entry), check)
            beside = [row.cell(at) for at in spare]
            if match.games and winners is not None:
                teams = match.home, match.away
                if is_winner_first(row.cell(winners), teams, match.games, row.number, report):
                    match = replace(match, games=(match.games[1], match.games[0]))
            is_given_up = not match.games and is_walkover(row.cells)
            if is_given_up and Ending.DOUBLE_FORFEIT.label in row.cells:
                match = replace(match, is_double_forfeit=True)
            if match.games and is_voided(beside, row.number, report):
                match = replace(match, games=None)
            own = " ".join(filter(None, entry.all_of(("competition", "season"))))
            section = other_competition(beside) or own or entry.section
            when = " ".join([entry.section, *map(row.cell, weeks)])
            matches.append(WrittenMatch(row.number, match, section, when, is_given_up))
    for each in matches:
        del report.used[each.row]  # it is recorded again once its match is settled
    return settle_matches(matches, report)


def _has_away_score_first(table: Table, scored_in: tuple[str, ...], report: Report) -> bool:
    """Whether the away team's games come first, where no heading says whose a figure is.

    Under Away, Score, Home, each figure is beside its team. Score, Away, Home is the usual order
    turned round. Away, Home, Score is written both ways, so it is a question.
    """
    home, away = table.columns["home"], table.columns["away"]
    places = [table.columns[field] for field in scored_in]
    if home < away or len({table.heading_of(at) for at in places}) != 1:
        return False
    if plain(table.headings.cells[home]).startswith("team "):
        return False  # Team 1 comes first wherever its column stands
    if places[0] > home and has_scores(table):
        question = "The away team is named first. Whose games come first in each score?"
        choices = {"away": "The away team’s", "home": "The home team’s"}
        return report.ask("first-score", question, choices, table.headings.number) == "away"
    first = "away" if away < places[0] < home else "home"
    report.warn(f"The first figure of each score is read as the {first} team’s.")
    return first == "away"


@lru_cache(maxsize=1024)
def _ground(name: str) -> str:
    """“h” or “a” for a team that is marked as at home or away, and otherwise ""."""
    return found[1][0].lower() if (found := _GROUND.search(name)) else ""


def _match(
    entry: Entry, score: tuple[str, ...], date: dt.date | None, away_first: bool
) -> MatchRecord:
    if _AT.match(entry["away"]):
        raise BadRow(f"{quoted(entry['away'])} is at home, but stands in the away team’s column.")
    games = None if is_walkover(score) else cells.match_score(score)
    return MatchRecord(
        home=cells.team_name(entry["home"], "home team"),
        away=cells.team_name(entry["away"], "away team"),
        games=(games[1], games[0]) if games and away_first else games,
        date=date,
        division=cells.division(entry["division"]),
    )


def _on_its_ground(match: MatchRecord, entry: Entry) -> MatchRecord:
    """Put the team that is marked (H) at home. By itself, (A) is more often a team's letter."""
    names = entry["home"], entry["away"]
    if "h" not in map(_ground, names):
        return match
    home, away = (cells.team_name(_GROUND.sub("", name), "team") for name in names)
    match = replace(match, home=home, away=away)
    return match.reversed() if _ground(names[1]) == "h" else match
