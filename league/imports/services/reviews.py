"""The review step: every row as it was understood, the questions, and the table that results."""

import csv
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from io import StringIO
from typing import Any

from league.core.errors import SERVICE_ERRORS
from league.imports.queries.file_standings import standings_of_games, standings_of_matches
from league.imports.services.names import name_question, people_named
from league.imports.services.plans import Choices, Plan, Report
from league.models import Upload
from league.pairing.formats import ROTATION
from league.play.standings.queries.tables import printed_rows
from league.readers.columns import survey
from league.readers.dates import DATE_ORDER
from league.readers.questions import meant_by
from league.readers.review import Outcome, ReviewedRow
from scoring import LEAGUES
from scoring.standings import Credits, criteria

ROWS_ON_A_PAGE = 500
MOST_QUESTIONS_SHOWN = 100
LARGEST_TABLE = 5000  # results: a larger file's table would hold up its preview
UPLOADS_REMEMBERED = 200


def with_remembered(upload: Upload, choices: Choices, report: Report) -> Choices:
    """Survey the file's columns, and add what the club has said of earlier files.

    Columns, and answers about a whole file, come from files with the same headings. An answer
    about a name, a row or the order of dates holds in any file.
    """
    found = survey(bytes(upload.data))
    report.survey, report.shape = asdict(found), found.shape
    stored = upload.club.uploads.filter(state=Upload.State.STORED)[:UPLOADS_REMEMBERED]
    answers: dict[str, str] = {}
    last = Choices()
    for shape, said in reversed(list(stored.values_list("report__shape", "choices"))):
        earlier, is_alike = Choices(**said), bool(shape) and shape == found.shape
        answers |= {
            id_: answer
            for id_, answer in earlier.all_answers.items()
            if (is_alike or ":" in id_ or id_ == DATE_ORDER)
        }
        last = earlier if is_alike else last
    choices = replace(choices, answers={**answers, **choices.answers})
    if not last.columns or choices.columns or choices.kind not in ("", last.kind):
        return choices
    report.matched.append("The columns are set as they were for your last file of this shape.")
    return replace(choices, kind=last.kind, columns=last.columns, headed=last.headed)


def show_review(plan: Plan, report: Report) -> None:
    """Put a page of rows, the readers' questions and the resulting table in the report."""
    review = plan.review
    report.questions += map(asdict, review.questions[:MOST_QUESTIONS_SHOWN])
    report.answered = _answered(plan)
    rows = list(review.rows)
    report.pages = max(math.ceil(len(rows) / ROWS_ON_A_PAGE), 1)
    report.page = min(max(plan.choices.page, 1), report.pages)
    if report.pages > 1:
        rows.sort(key=lambda row: (row.outcome is not Outcome.QUESTION, not row.is_edited))
    start = (report.page - 1) * ROWS_ON_A_PAGE
    report.rows = [_row(row) for row in rows[start : start + ROWS_ON_A_PAGE]]
    report.rows_not_shown = len(rows) - len(report.rows)
    with suppress(*SERVICE_ERRORS):
        report.table = _table(plan)


def _answered(plan: Plan) -> list[dict[str, Any]]:
    """Return the questions that the answers settled, each with its answer, to be changed."""
    answers, read = plan.choices.answers, plan.review.contents
    # The readers leave some names as they are written, such as those of a team's players.
    names = [*people_named(read), *read.results.names] if answers else []
    renamed = [name_question(n, to) for n in names if (to := meant_by(n, answers)) != n]
    settled = {q.id: q for q in (*renamed, *plan.review.settled_questions) if q.id in answers}
    return [asdict(question) | {"answer": answers[id_]} for id_, question in settled.items()]


def _row(row: ReviewedRow) -> dict[str, Any]:
    read_as = (
        ", ".join(f"{field.replace('_', ' ')}: {value}" for field, value in fields.items() if value)
        for fields in row.read_as
    )
    return {
        "number": row.number,
        "text": as_line(row.cells),
        "outcome": row.outcome,
        "read_as": "; ".join(read_as)[:300] or row.why,
        "is_edited": row.is_edited,
    }


def as_line(cells: Sequence[str]) -> str:
    """Return a row as text that an edit reads back as the same cells."""
    line = StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue() if len(cells) > 1 else "".join(cells)


def _table(plan: Plan) -> list[list[str]]:
    file = plan.contents.results
    played = [match for match in file.matches if match.has_result]
    if not 0 < len(file.games) + len(file.cards) + len(played) <= LARGEST_TABLE:
        return []
    if played:
        order = plan.season.rank_by if plan.season else LEAGUES["st-austell"].rank_by
        table = standings_of_matches(file, plan.match_rules, criteria(order))
    else:
        like = plan.like
        order, credits = (like.rank_by, like.credits) if like else (ROTATION.rank_by, Credits())
        table = standings_of_games(file, plan.rules, credits, criteria(order))
    rows = [row[:-1] for row in printed_rows(table, table["rows"], notes=False)]
    divisions = [row["division"] for row in table["rows"]]
    if len(set(divisions)) > 1:
        for row, division in zip(rows, ["Division", *divisions], strict=True):
            row.insert(2, division)  # after the name, so that the deciding figure stays last
    return rows
