"""Finding the columns that hold the scores, in a table of matches."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from league.readers import cells
from league.readers.headings import Table, plain
from league.readers.report import Report
from scoring.wording import listed

_GAMES_WON = re.compile(cells.GAMES)
_A_SCORE = re.compile(rf"'?\(?{cells.GAMES} ?(?:{cells.DASH}|to|v|:(?!\d\d)) ?{cells.GAMES}\)?")
FIGURES = re.compile(f"{_GAMES_WON.pattern}|{_A_SCORE.pattern}")
_NAME_AND_GAMES = re.compile(rf"(.{{2,80}}) \(?{cells.GAMES}\)?")
_NAME_AND_SCORE = re.compile(rf"(.{{2,80}}?) ({FIGURES.pattern})")
_TELLS_OF_A_SCORE = re.compile(rf"(?i)\b(won|wins?|beat|lost|drew)\b.{{0,80}} {_A_SCORE.pattern}")
_NUMBERING = re.compile(
    r"(week|wk|round|rd|match|game|table|board|fixture)( no| number| id)?|no|id"
)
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
        if cells.mostly(column, _A_SCORE.fullmatch) or any(map(_TELLS_OF_A_SCORE.search, column))
    ]
    numbering = [at for at, c in enumerate(table.headings.cells) if _NUMBERING.fullmatch(plain(c))]
    halves = [
        at
        for at, c in spare.items()
        if at not in numbering and cells.mostly(c, _GAMES_WON.fullmatch)
    ]
    teams = [table.columns["home"], table.columns["away"]]
    names = [name for at in teams for name in data.get(at, ())]
    stems = {found[1] for name in names if (found := _NAME_AND_GAMES.fullmatch(name))}
    # Team 1 and Team 2 are names, and Crown 6 and Globe 3 are not, unless all come up again.
    in_names = (
        cells.mostly(names, _NAME_AND_GAMES.fullmatch)
        and len(stems) > 1
        and 1 in Counter(names).values()
    )
    in_names = in_names or _some_carry_scores(names)
    return whole or (halves if halves[1:] else teams if in_names else [])


def _some_carry_scores(names: Sequence[str]) -> bool:
    """As where the first results were written into a fixture list, after the teams' names."""
    uses = Counter(names)
    once = (_NAME_AND_SCORE.fullmatch(name) for name in names if uses[name] == 1)
    marked = [found for found in once if found and found[1] in uses]
    return sum(1 if _GAMES_WON.fullmatch(found[2]) else 2 for found in marked) > 1


def with_scores_between(table: Table) -> Table:
    """Between the teams or beside each, as in Crown, 6, Globe, 3, scores need no headings."""
    likely = [] if has_score_headings(table) else _like_scores(table)
    home, away = table.columns["home"], table.columns["away"]
    if likely in (sorted([home + 1, away + 1]), sorted([home - 1, away - 1])):
        likely.sort(reverse=away < home)
    elif not all(home < at < away for at in likely):
        return table
    fields = {1: ("score",), 2: ("home games", "away games")}.get(len(likely), ())
    if not fields or any(map(table.headings.cell, likely)):
        return table
    return replace(table, columns={**table.columns, **dict(zip(fields, likely, strict=True))})


def score_fields(table: Table, report: Report) -> tuple[str, ...]:
    """Return the fields that hold the score, and say what is wrong if there are none."""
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
    return scored_in
