"""The entry point for reading a file of any kind.

1. `sheet` turns the bytes into rows of text.
2. `guessing` proposes what kind of file it is, unless the user has said.
3. `tables` gives the rows to that kind's reader, which uses each, skips it, or asks about it.
4. `review` gathers the outcome.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from league.readers.columns import ask_about_hidden_columns
from league.readers.guessing import guess_kind, holds_a_table
from league.readers.headings import HEADINGS_ROW, Table
from league.readers.kinds import NEEDS, OF_MATCHES, FileKind, fields_of
from league.readers.layouts.grid_headings import with_one_row_of_headings
from league.readers.layouts.match_checks import Check
from league.readers.questions import COUNT_OR_SKIP, SKIP, row_id
from league.readers.records import UnreadableFile
from league.readers.report import ANSWERED, Report, quoted
from league.readers.review import FileMapping, Review, questions_of, reviewed_rows
from league.readers.sheet import MAX_COLUMNS, Edit, Row, Sheet, edited, read_sheets
from league.readers.stacking import side_by_side, stacked
from league.readers.tables import Contents as Contents
from league.readers.tables import read_sheet
from scoring import Rules
from scoring.wording import listed

# A workbook of results often has a sheet of standings, fixtures, teams or players as well.
_LISTS = (FileKind.STANDINGS, FileKind.FIXTURES, FileKind.TEAMS, FileKind.SIGN_UPS, FileKind.ROSTER)
_BY_PRIORITY = (*(kind for kind in FileKind if kind not in _LISTS), *_LISTS)
_ALL = "all-sheets"
_HIDDEN = "These are hidden in the spreadsheet. Should hidden rows count?"
_STRUCK = "Something is struck through. Should such rows count?"
_KindOf = Callable[[Sheet], FileKind | None]
_NO_MATCHES = (
    f"No matches were found. {NEEDS[FileKind.MATCHES]} Or type each result like Crown 6 Globe 3."
)


def review_file(
    data: bytes,
    mapping: FileMapping | None = None,
    *,
    rules: Rules,
    check: Check,
    among: Sequence[FileKind] = (),
    known: Callable[[FileKind], Collection[str]] = lambda kind: (),
    answers: Mapping[str, str] | None = None,
    edits: Mapping[int, Edit] | None = None,
    to_store: bool = True,
) -> Review:
    """Read a file, and return every row's outcome, the open questions and the contents.

    `check` refuses an impossible match score, and `among` limits the kinds that are guessed.
    `known` gives a club's names for a kind of file, and any other name is then a question.
    `answers` go by a question's id. `edits` go by a row's number, and give its new cells or text,
    or None to leave it out. Without `to_store`, the file is only to be ranked: its dates raise no
    question, and its rows are not listed. Raises `UnreadableFile` only if no table can be found.
    """
    mapping, edits = mapping or FileMapping(), edits or {}
    if mapping.kind is None and mapping.columns:
        raise UnreadableFile(["Choose what kind of file this is, as well as its columns."])
    report = Report(answers=answers)
    report.is_to_store = to_store
    kind_of = partial(_kind_of_table, kind=mapping.kind, among=among, check=check)
    whole = _chosen_sheet(read_sheets(data), kind_of, report)
    if not whole.rows:
        raise UnreadableFile(["Every column of this file is left out."])
    whole = _one_under_another(whole, kind_of, report)
    whole, sheet = _with_edits(whole, edits, report)
    kind = FileKind(mapping.kind or guess_kind(sheet, among, check))
    report.expect_names(known(kind))
    report.is_kind_chosen = mapping.kind is not None
    report.unit = "Line" if kind is FileKind.TYPED else "Row"
    try:
        contents, table = read_sheet(
            sheet, kind, mapping.columns, mapping.headed, rules=rules, check=check, report=report
        )
    except UnreadableFile as unreadable:
        unreadable.kind = kind
        raise
    rows: Sequence[Row] = whole.rows
    if kind is FileKind.TYPED:
        rows = [Row(number, (line.strip(),)) for number, line in whole.lines() if line.strip()]
    questions, problems = questions_of(rows, report)
    if not (questions or problems or contents.players or contents.teams or contents.results.names):
        empty = ["There is nothing to import under the headings.", *report.warnings]
        problems = [_NO_MATCHES] if kind is FileKind.TYPED else empty
    results = replace(contents.results, warnings=report.warnings)
    return Review(
        mapping=_mapping_of(kind, table),
        rows=reviewed_rows(rows, report, questions, edits) if to_store else (),
        questions=tuple(questions),
        problems=tuple(problems),
        answered=report.answered,
        settled_questions=tuple(report.settled_questions),
        renamed=tuple(sorted(report.renamed)),
        contents=replace(contents, results=results, warnings=report.warnings),
    )


def settled(review: Review, *, with_options: bool = False) -> Contents:
    """Return a review's contents, or raise `UnreadableFile` with whatever is still open.

    `with_options` adds the command-line option for each answer.
    """
    if review.is_settled:
        return review.contents
    questions = (each.with_options if with_options else each.text for each in review.questions)
    refusal = UnreadableFile([*review.problems, *questions])
    refusal.kind, refusal.better_rules = review.contents.kind, review.contents.better_rules
    raise refusal


def _mapping_of(kind: FileKind, table: Table | None) -> FileMapping:
    """Return the layout that was used, as far as it is made of choices that a user has."""
    if table is None:
        return FileMapping(kind=kind)
    choices = fields_of(kind, most=MAX_COLUMNS)
    columns = {at: field for field, at in table.columns.items() if field in choices}
    return FileMapping(kind=kind, columns=columns, headed=bool(table.headings.filled))


def _kind_of_table(
    sheet: Sheet, *, kind: FileKind | None, among: Sequence[FileKind], check: Check
) -> FileKind | None:
    """Return the kind of table that a sheet holds, if it holds one."""
    sheet = with_one_row_of_headings(sheet)
    with suppress(UnreadableFile):
        if holds_a_table(sheet, guess := kind or guess_kind(sheet, among, check), check):
            return guess
    is_typed = kind in OF_MATCHES and holds_a_table(sheet, FileKind.TYPED, check)
    return FileKind.TYPED if is_typed else None


def _chosen_sheet(sheets: Sequence[Sheet], kind_of: _KindOf, report: Report) -> Sheet:
    """Return the sheet to read and name the others. Ask which, if several are of one kind."""
    read = [sheet for sheet in sheets if not sheet.is_hidden] or list(sheets)
    if read[1:]:
        kinds = [kind_of(sheet) for sheet in read]
        best = min(filter(None, kinds), key=_BY_PRIORITY.index, default=None)
        # A later sheet of results often has no headings, and then reads as typed results.
        alike = {best, FileKind.TYPED} if best in OF_MATCHES else {best}
        read = [sheet for sheet, kind in zip(read, kinds, strict=True) if kind in alike]
        read = _ask_which(read, report) if best and read[1:] else read[:1]
    for sheet in sheets:
        if not any(sheet is each for each in read):
            why = "it is hidden" if sheet.is_hidden else "only one is read"
            report.warn(f"The sheet {quoted(sheet.name)} is left out: {why}.")
    read = [ask_about_hidden_columns(sheet, report) for sheet in read]
    return stacked(read) if read[1:] else read[0]


def _ask_which(rivals: list[Sheet], report: Report) -> list[Sheet]:
    names = [sheet.name for sheet in rivals]
    question = f"The sheets {listed(map(quoted, names))} each hold a table. Which is it?"
    choices = {name: f"Read {quoted(name)}" for name in names}
    answer = report.ask("sheet", question, {**choices, _ALL: "Read them all, one after another"})
    return rivals if answer == _ALL else [rivals[names.index(answer or names[0])]]


def _one_under_another(sheet: Sheet, kind_of: _KindOf, report: Report) -> Sheet:
    tables = side_by_side(sheet, lambda first: kind_of(first) not in (None, FileKind.STANDINGS))
    if not tables[1:]:
        return sheet
    report.warn("Tables that stand side by side are read, and numbered, one under another.")
    return stacked(tables)


def _with_edits(whole: Sheet, edits: Mapping[int, Edit], report: Report) -> tuple[Sheet, Sheet]:
    """Return the sheet as edited, and the same without the rows that are left out."""
    numbers = {row.number for row in whole.rows}
    if missing := [number for number in edits if number not in numbers]:
        raise UnreadableFile([f"Row {n} is empty, or is not in this file." for n in missing])
    whole = edited(whole, {number: edit for number, edit in edits.items() if edit is not None})
    left_out = {number for number, edit in edits.items() if edit is None}
    if any(id_.startswith("row:") for id_ in report.answers):
        left_out.update(row.number for row in whole.rows if _was_skipped(row, report))
    for id_, question, marked in (
        ("hidden-rows", _HIDDEN, whole.hidden_rows),
        ("struck-rows", _STRUCK, whole.struck_rows - edits.keys()),
    ):
        doubted = sorted(numbers & marked - left_out)
        if doubted and report.ask(id_, question, COUNT_OR_SKIP, *doubted) == SKIP:
            left_out.update(doubted)
    for number in left_out:
        report.skip(number, ANSWERED)
    sheet = edited(whole, dict.fromkeys(left_out, ""))
    if not sheet.rows:
        raise UnreadableFile(["Every row of this file is left out."])
    joined = with_one_row_of_headings(sheet)
    for number in {row.number for row in sheet.rows} - {row.number for row in joined.rows}:
        report.skip(number, HEADINGS_ROW)
    return whole, joined


def _was_skipped(row: Row, report: Report) -> bool:
    """Whether an answer leaves out a row that holds just this, wherever it stands."""
    if report.answers.get(id_ := row_id(row.cells)) != SKIP:
        return False
    question = f"{quoted(', '.join(row.filled))} could not be read."
    report.ask(id_, question, {SKIP: "Leave it out", "read": "Read it again"}, row.number)
    return True
