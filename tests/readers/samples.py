"""Small files, and short ways to read them."""

import csv
import datetime as dt
import html
import io

import pytest
import xlsxwriter

from league.readers.kinds import OF_GAMES, OF_MATCHES, FileKind
from league.readers.reading import review_file, settled
from league.readers.records import UnreadableFile
from league.readers.review import FileMapping
from scoring import ImpossibleScore, Rules, preset

TO_TEN = preset("north-american")


def nine_games(home, away):
    if home + away != 9:
        raise ImpossibleScore("A match is nine games.")


def read_file(data, *, kind=None, columns=None, headed=None, **options):
    """A file's contents. It raises `UnreadableFile` if a question is open."""
    mapping = FileMapping(kind=kind, columns=columns or {}, headed=headed)
    return settled(review_file(data, mapping, **options))


def league(content):
    data = content.encode() if isinstance(content, str) else content
    return read_matches(data, check=nine_games)


def contents(content, kind=None, columns=None, rules=TO_TEN, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_file(data, rules=rules, check=nine_games, kind=kind, columns=columns, **options)


def review(content, mapping=None, *, check=nine_games, known=(), **options):
    data = content.encode() if isinstance(content, str) else content
    return review_file(data, mapping, rules=TO_TEN, check=check, known=lambda _: known, **options)


def asked(content, **options):
    """The ids of a file's open questions."""
    return [question.id for question in review(content, **options).questions]


def web_page(rows):
    cells = ("".join(f"<td>{html.escape(str(cell))}</td>" for cell in row) for row in rows)
    return f"<html><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table></html>"


def scores(content):
    return [(match.home, match.away, match.games) for match in league(content).matches]


def problems(read, *arguments):
    with pytest.raises(UnreadableFile) as refusal:
        read(*arguments)
    return list(refusal.value.problems)


def delimited(rows, delimiter=",", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def workbook(*sheets, finish=lambda sheet: None):
    data = io.BytesIO()
    options = {"in_memory": True, "strings_to_numbers": True, "default_date_format": "d-mmm"}
    with xlsxwriter.Workbook(data, options) as book:
        book.set_properties({"created": dt.datetime(2027, 1, 1, tzinfo=dt.UTC)})
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        finish(sheet)
    return data.getvalue()


def read_games(data, rules):
    """As `upcard standings` does."""
    return read_file(data, rules=rules, check=lambda *_: None, among=OF_GAMES).results


def read_matches(data, *, check):
    """As `upcard standings --league` does."""
    return read_file(data, rules=Rules(), check=check, among=OF_MATCHES).results


def read_teams(data):
    """As `upcard fixtures` does."""
    return read_file(data, rules=Rules(), check=lambda *_: None, kind=FileKind.TEAMS).teams
