"""The review step: every row as it was understood, the questions, and the table that results."""

import csv
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from io import StringIO
from typing import Any

from league.core.errors import SERVICE_ERRORS
from league.imports.queries.file_standings import standings_of_games, standings_of_matches
from league.imports.services.names import meant_by, name_question, people_named
from league.imports.services.plans import Choices, Plan, Report, review_with
from league.models import Upload
from league.pairing.formats import ROTATION
from league.play.standings.queries.tables import printed_rows
from league.readers.columns import survey
from league.readers.records import UnreadableFile
from league.readers.review import Outcome, ReviewedRow
from scoring import LEAGUES
from scoring.standings import Credits, criteria

MOST_ROWS_SHOWN = 1000
MOST_QUESTIONS_SHOWN = 100
LARGEST_TABLE = 5000  # results: a larger file's table would hold up its preview
UPLOADS_REMEMBERED = 200


def with_remembered(upload: Upload, choices: Choices, report: Report) -> Choices:
    """Survey the file's columns, and add what the club has said of earlier files.

    Columns, and answers about a whole file, come from files with the same headings. An answer
    about a name or a row holds in any file.
    """
    found = survey(bytes(upload.data))
    report.survey, report.shape = asdict(found), found.shape
    stored = upload.club.uploads.filter(state=Upload.State.STORED)[:UPLOADS_REMEMBERED]
    answers: dict[str, str] = {}
    last = Choices()
    for shape, said in reversed(list(stored.values_list("report__shape", "choices"))):
        earlier, is_alike = Choices(**said), bool(shape) and shape == found.shape
        answers |= {id_: a for id_, a in earlier.all_answers.items() if is_alike or ":" in id_}
        last = earlier if is_alike else last
    choices = replace(choices, answers={**answers, **choices.answers})
    if not last.columns or choices.columns or choices.kind not in ("", last.kind):
        return choices
    report.matched.append("The columns are set as they were for your last file of this shape.")
    return replace(choices, kind=last.kind, columns=last.columns, headed=last.headed)


def show_review(plan: Plan, data: bytes, report: Report) -> None:
    """Put the rows, the readers' questions and the resulting table in the report."""
    review = plan.review
    report.questions += map(asdict, review.questions[:MOST_QUESTIONS_SHOWN])
    report.answered = _answered(plan, data)
    asked = [row for row in review.rows if row.outcome is Outcome.QUESTION or row.is_edited]
    shown = {row.number: row for row in (*asked, *review.rows[:MOST_ROWS_SHOWN])}
    report.rows = [_row(row) for row in list(shown.values())[:MOST_ROWS_SHOWN]]
    report.rows.sort(key=lambda row: row["number"])
    report.rows_not_shown = len(review.rows) - len(report.rows)
    with suppress(*SERVICE_ERRORS):
        report.table = _table(plan)


def _answered(plan: Plan, data: bytes) -> list[dict[str, Any]]:
    """Return the questions that the answers settled, each with its answer, to be changed."""
    answers = plan.choices.answers
    if not answers:
        return []
    questions = []
    with suppress(UnreadableFile):
        unanswered = replace(plan.choices, answers={}, same_as={})
        review = review_with(data, unanswered, plan.rules, plan.match_rules)
        names = dict.fromkeys([*review.contents.results.names, *people_named(review.contents)])
        names |= dict.fromkeys(team.name for team in review.contents.teams)
        renamed = [name_question(n, to) for n in names if (to := meant_by(n, answers)) != n]
        questions = [*renamed, *review.questions]
    still_open = {question.id for question in plan.review.questions}
    settled = {q.id: q for q in questions if q.id in answers and q.id not in still_open}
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
    played = [match for match in file.matches if match.games]
    if not 0 < len(file.games) + len(file.cards) + len(played) <= LARGEST_TABLE:
        return []
    if played:
        order = plan.season.rank_by if plan.season else LEAGUES["st-austell"].rank_by
        table = standings_of_matches(file, plan.match_rules, criteria(order))
    else:
        like = plan.like
        order, credits = (like.rank_by, like.credits) if like else (ROTATION.rank_by, Credits())
        table = standings_of_games(file, plan.rules, credits, criteria(order))
    headings, *rows = printed_rows(table, table["rows"], notes=False)
    divisions = [row["division"] for row in table["rows"]]
    if len(set(divisions)) > 1:
        headings[-1] = "Division"
        return [headings, *([*row[:-1], name] for row, name in zip(rows, divisions, strict=True))]
    return [row[:-1] for row in (headings, *rows)]
