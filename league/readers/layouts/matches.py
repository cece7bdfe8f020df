"""League matches and fixtures, from a table with a row for each."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from league.readers import cells
from league.readers.dates import read_dates, written_date
from league.readers.headings import DATE, DIVISION, Entry, Kind, Table, plain, skip_note
from league.readers.labels import is_plain
from league.readers.layouts.sections import Placed, divisions_of
from league.readers.questions import question_id
from league.readers.records import MatchRecord
from league.readers.report import ANSWERED, BadRow, Report, SkippedRow, quoted
from league.readers.sheet import Row
from league.text.names import name_key
from scoring.paper import dashed
from scoring.wording import listed

Check = Callable[[float, float], None]

_GAMES_WON = re.compile(cells.GAMES)
_A_SCORE = re.compile(rf"'?\(?{cells.GAMES} ?(?:{cells.DASH}|to|v|:(?!\d\d)) ?{cells.GAMES}\)?")
_FIGURES = re.compile(f"{_GAMES_WON.pattern}|{_A_SCORE.pattern}")
_NAME_AND_GAMES = re.compile(rf"(.{{2,80}}) \(?{cells.GAMES}\)?")
_NAME_AND_SCORE = re.compile(rf"(.{{2,80}}?) ({_FIGURES.pattern})")
_TELLS_OF_A_SCORE = re.compile(rf"(?i)\b(won|wins?|beat|lost|drew)\b.{{0,80}} {_A_SCORE.pattern}")
_COUNTED_NAME = re.compile(r"(.{2,80}?) ?\(\d{1,3}(?: ?pts?)?\)")
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")
_GROUND = re.compile(r"(?i) ?\((h|a|home|away)\)$")
_AT = re.compile(r"@|at [A-Z]")
_PROSE = re.compile(r":$|^[*(]|^\S+( \S+){4}|(?i:^(notes?|n\.?b\.?|next|please)\b)")
_GAMES = "(games|score|points|pts|legs|result|wins)( won)?"
_WEEK = re.compile(r"(week|wk|round|rd|leg)( no| number)?")
_NUMBERING = re.compile(
    r"(week|wk|round|rd|match|game|table|board|fixture)( no| number| id)?|no|id"
)


@dataclass(frozen=True, slots=True)
class WrittenMatch:
    """A match, its row, and the heading above it. `when` tells two undated meetings apart."""

    row: int
    match: MatchRecord
    section: str = ""
    when: str = ""


def _games_of(side: str) -> str:
    return f"({side})( team)? {_GAMES}|{_GAMES} ((by|for) (the )?)?({side})( team)?"


MATCHES = Kind(
    fields={
        "date": DATE,
        "division": f"({DIVISION})( name)?",
        "home": "home( team| side)?( name)?|hosts?|team (a|1)",
        "away": "away( team| side)?( name)?|visitors?|visiting team|team (b|2)",
        "team": "team",
        "competition": "competition|comp|sport",
        "home games": "h|hg|home games( won)?|games (home|a|1)",
        "away games": "a|ag|away games( won)?|games (away|b|2)",
        "home score": _games_of("home|a|1|team a|team 1"),
        "away score": _games_of("away|visitors?|b|2|team b|team 2"),
        "score": "(final |match )?score|games",
        "result": "result|res|outcome",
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
    """Whether anything is written where a score would be, or like one anywhere else."""
    data = table.data()
    places = [table.columns[f] for fields in _SCORE_COLUMNS for f in fields if f in table.columns]
    written = (cell for at in places for cell in data.get(at, ()))
    return not all(map(cells.is_blank, written)) or bool(_like_scores(table))


def has_score_headings(table: Table) -> bool:
    return any(field in table.columns for fields in _SCORE_COLUMNS for field in fields)


def _like_scores(table: Table) -> list[int]:
    """The columns that may hold scores under odd headings, or after the teams' names."""
    data = {at: [c for c in column if not cells.is_blank(c)] for at, column in table.data().items()}
    spare = {at: column for at, column in data.items() if at not in table.columns.values()}
    whole = [
        at
        for at, column in spare.items()
        if _mostly(column, _A_SCORE) or any(map(_TELLS_OF_A_SCORE.search, column))
    ]
    numbering = [at for at, c in enumerate(table.headings.cells) if _NUMBERING.fullmatch(plain(c))]
    halves = [at for at, c in spare.items() if at not in numbering and _mostly(c, _GAMES_WON)]
    teams = [table.columns["home"], table.columns["away"]]
    names = [name for at in teams for name in data.get(at, ())]
    stems = {found[1] for name in names if (found := _NAME_AND_GAMES.fullmatch(name))}
    # Team 1 and Team 2 are names, and Crown 6 and Globe 3 are not, unless all come up again.
    in_names = _mostly(names, _NAME_AND_GAMES) and len(stems) > 1 and 1 in Counter(names).values()
    in_names = in_names or _some_carry_scores(names)
    return whole or (halves if halves[1:] else teams if in_names else [])


def _some_carry_scores(names: Sequence[str]) -> bool:
    """As where the first results were written into a fixture list, after the teams' names."""
    uses = Counter(names)
    once = (_NAME_AND_SCORE.fullmatch(name) for name in names if uses[name] == 1)
    marked = [found for found in once if found and found[1] in uses]
    return sum(1 if _GAMES_WON.fullmatch(found[2]) else 2 for found in marked) > 1


def _mostly(column: Sequence[str], shape: re.Pattern[str]) -> bool:
    return 2 * sum(bool(shape.fullmatch(cell)) for cell in column) > len(column)


def read_fixture_rows(table: Table, report: Report) -> tuple[MatchRecord, ...]:
    """Matches to be played. A list often gives each date only once, above its fixtures."""
    if has_scores(table):
        report.warn("This is read as a fixture list, so its scores are left out.")
    entries = _entries(table, report, carry=["date", "division"])
    for entry in entries:
        if cells.is_blank(entry["date"]):
            report.problem("A fixture needs a date. Write it like 7 October 2027.", entry.number)
    return _matches(table, entries, (), lambda home, away: None, report)


def with_scores_between(table: Table) -> Table:
    """Between the two teams, as in Crown, 6, v, 3, Globe, scores need no headings."""
    likely = [] if has_score_headings(table) else _like_scores(table)
    home, away = table.columns["home"], table.columns["away"]
    fields = {1: ("score",), 2: ("home games", "away games")}.get(len(likely), ())
    if fields and all(home < at < away and not table.headings.cells[at] for at in likely):
        return replace(table, columns={**table.columns, **dict(zip(fields, likely, strict=True))})
    return table


def read_match_rows(table: Table, check: Check, report: Report) -> tuple[MatchRecord, ...]:
    scored_in = next((c for c in _SCORE_COLUMNS if all(f in table.columns for f in c)), ())
    if not scored_in and has_score_headings(table):
        report.problem(
            "Only one team’s score has a heading. Use “Home games” and “Away games”.",
            table.headings.number,
        )
    elif not scored_in and (likely := _like_scores(table)):
        report.problem(
            f"There seem to be scores under {listed(map(table.heading_of, likely))}. Head the "
            "scores “Score”, or “Home games” and “Away games”, or choose a fixture list.",
            table.headings.number,
        )
    elif not scored_in:
        report.warn(
            "No match has a result, because no columns are headed “Home games” and "
            "“Away games”, or “Score”.",
            table.headings.number,
        )
    entries = _entries(table, report, carry=["division", *["date"] * _dates_each_night_once(table)])
    return _matches(table, _without_counts(entries, report), scored_in, check, report)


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
    teams = Counter(name_key(entry[side]) for entry in entries for side in ("home", "away"))
    rows = {row.number: row for row in table.body}
    while entries[1:] and _is_note(entries[-1], teams, rows):
        skip_note(rows[entries.pop().number], report)
    byes = {e.number for e in entries if cells.is_bye(e["home"]) or cells.is_bye(e["away"])}
    for row in byes:
        report.skip(row, "It is a bye.")
    return [entry for entry in entries if entry.number not in byes]


def _is_note(entry: Entry, teams: Counter[str], rows: Mapping[int, Row]) -> bool:
    written = rows[entry.number].filled
    names = filter(None, (entry["home"], entry["away"]))
    if any(teams[name_key(name)] > 1 for name in names) or any(map(_FIGURES.fullmatch, written)):
        return False
    if written_date(entry.cells.get("date", "")) and entry["home"] and entry["away"]:
        return False
    return entry.number - 1 not in rows or any(map(_PROSE.search, written))


def _matches(
    table: Table, entries: list[Entry], scored_in: tuple[str, ...], check: Check, report: Report
) -> tuple[MatchRecord, ...]:
    dates = read_dates(
        {entry.number: entry["date"] for entry in entries if not cells.is_blank(entry["date"])},
        report,
        titles=table.title,
    )
    rows = {row.number: row for row in table.body}
    weeks = [
        at for at, heading in enumerate(table.headings.cells) if _WEEK.fullmatch(plain(heading))
    ]
    matches, away_first = [], _has_away_score_first(table, scored_in, report)
    for entry in entries:
        with report.reading(entry.number):
            match = replace(_match(entry, scored_in), date=dates.get(entry.number))
            if away_first and match.games:
                match = replace(match, games=(match.games[1], match.games[0]))
            section = entry["competition"] or entry.section
            when = " ".join([entry.section, *map(rows[entry.number].cell, weeks)])
            matches.append(WrittenMatch(entry.number, checked(match, check), section, when))
    _ask_about_brackets(matches, report)
    for each in matches:
        del report.used[each.row]  # it is recorded again once its match is settled
    return settle_matches(matches, report)


def _ask_about_brackets(matches: Sequence[WrittenMatch], report: Report) -> None:
    """Ask about “Barge (2)” and about “Barge (Par)” where the file also has a plain Barge."""
    rows = {team: each.row for each in matches for team in (each.match.home, each.match.away)}
    bracketed = {team: found for team in rows if (found := _BRACKETED.fullmatch(team))}
    stems = Counter(found[1] for found in bracketed.values())
    for team, found in bracketed.items():
        if found[1] in rows or (found[2][0].isdecimal() and stems[found[1]] == 1):
            report.ask_which_name(team, found[1], rows[team])


def _has_away_score_first(table: Table, scored_in: tuple[str, ...], report: Report) -> bool:
    """As under Away, Score, Home, where only its place says whose a score is."""
    home, away = table.columns["home"], table.columns["away"]
    places = [table.columns[field] for field in scored_in]
    if home < away or len({table.heading_of(at) for at in places}) != 1:
        return False
    first = "away" if away < places[0] < home else "home"
    report.warn(f"The first figure of each score is read as the {first} team’s.")
    return first == "away"


def _match(entry: Entry, scored_in: tuple[str, ...]) -> MatchRecord:
    if _AT.match(entry["away"]):
        raise BadRow(f"{quoted(entry['away'])} is at home, but stands in the away team’s column.")
    names, games = [entry["home"], entry["away"]], cells.match_score([entry[f] for f in scored_in])
    grounds = [found[1][0].lower() if (found := _GROUND.search(name)) else "" for name in names]
    if "h" in grounds:  # by itself, (A) is more often a team's letter
        names = [_GROUND.sub("", name) for name in names]
    if grounds[1] == "h":
        names, games = names[::-1], games and (games[1], games[0])
    return MatchRecord(
        home=cells.team_name(names[0], "home team"),
        away=cells.team_name(names[1], "away team"),
        games=games,
        division=cells.division(entry["division"]),
    )


def checked(match: MatchRecord, check: Check) -> MatchRecord:
    """Return the match if the league allows its score. At 0-0, it has not been played."""
    if match.games is None or not any(match.games):
        return replace(match, games=None)
    check(*match.games)
    return match


def settle_matches(written: Sequence[WrittenMatch], report: Report) -> tuple[MatchRecord, ...]:
    """Give each team one name and one division, count no match twice, and record each as used."""
    written = _identified(written, report)
    teams = cells.Spellings(team for w in written for team in (w.match.home, w.match.away))
    placed = [
        Placed(w.row, (w.match.home, w.match.away), w.match.division, w.section) for w in written
    ]
    settled = []
    for each, division in zip(written, divisions_of(placed, report), strict=True):
        if division is not None:
            home, away = teams[each.match.home], teams[each.match.away]
            match = replace(each.match, home=home, away=away, division=division)
            settled.append(replace(each, match=match))
    settled = _once_each(settled, report)
    for each in settled:
        report.use(each.row, _fields(each.match))
    return tuple(each.match for each in settled)


def _identified(written: Sequence[WrittenMatch], report: Report) -> list[WrittenMatch]:
    kept = []
    for each in written:
        try:
            home, away = (report.identify(n, each.row) for n in (each.match.home, each.match.away))
        except SkippedRow as reason:
            report.pass_over(each.row, str(reason))
            continue
        if name_key(home) == name_key(away):
            report.problem(f"{home} cannot play against itself.", each.row)
        else:
            kept.append(replace(each, match=replace(each.match, home=home, away=away)))
    return kept


def _once_each(written: Sequence[WrittenMatch], report: Report) -> list[WrittenMatch]:
    """Ask about a fixture that is there twice, with no date or week to tell the two apart."""
    meetings: dict[object, list[int]] = {}
    for at, each in enumerate(written):
        match = each.match
        if match.games or match.date:
            fixture = (
                match.division,
                "" if is_plain(each.section) else each.section,
                match.home,
                match.away,
            )
            key = fixture, match.date or each.when, not match.games
            meetings.setdefault(key, []).append(at)
    repeats = [places for places in meetings.values() if places[1:]]
    # Where most fixtures come round again, one answer does for them all.
    is_usual = len(repeats) > 1 and 2 * len(repeats) > len(meetings)
    dropped: set[int] = set()
    for places in repeats:
        match = written[places[0]].match
        words = f"{match.home} v {match.away}"
        answer = report.ask(
            question_id("twice", "" if is_usual else words),
            f"{'Most fixtures are' if is_usual else words + ' is'} here more than once"
            f"{' on one day' if match.date else ''}. Which should count?",
            {"both": "Count every one", "first": "Only the first", "last": "Only the last"},
            *(written[at].row for at in places),
        )
        dropped.update({"first": places[1:], "last": places[:-1]}.get(answer, ()))
    for at in dropped:
        report.pass_over(written[at].row, ANSWERED)
    return [each for at, each in enumerate(written) if at not in dropped]


def _fields(match: MatchRecord) -> dict[str, str]:
    fields = {
        "date": match.date.isoformat() if match.date else "",
        "division": match.division,
        "home": match.home,
        "score": dashed(match.games) if match.games else "",
        "away": match.away,
    }
    return {field: text for field, text in fields.items() if text}
