"""Bytes to text, and text to cells, however the file was saved."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from league.readers.formats.aligned import aligned_cells
from league.readers.formats.web_pages import is_web_page
from league.readers.records import UnreadableFile

_DELIMITERS = "\t;,|"
_SAMPLE_LINES = 100
_LINE_END = re.compile("\r{0,2}\n|\r")
_INVISIBLE = re.compile("[\x00\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a table copied from a chat
_RULE = re.compile(r"[-=_+:| ]{3,}")  # under a table's headings
_FORMULA = r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])"
_NEEDS_A_GUARD, _GUARD = re.compile(_FORMULA), re.compile(f"'(?={_FORMULA})")
_OTHER_FORMATS = ("%PDF", "{\\rtf", "<?xml")
_NOT_TEXT = "This file is neither a spreadsheet nor plain text. Save it as CSV or xlsx."


def decode(data: bytes) -> str:
    """The text of a file, with plain line ends and nothing invisible in it."""
    from bs4 import UnicodeDammit  # a server that imports nothing need not load it

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = _LINE_END.sub("\n", visible(read.unicode_markup or ""))
    is_other = text.startswith(_OTHER_FORMATS) and not is_web_page(text)
    if is_other or (text and read.contains_replacement_characters):
        raise UnreadableFile([_NOT_TEXT])
    if control := _CONTROL.search(text):
        row = text.count("\n", 0, control.start()) + 1
        raise UnreadableFile([f"Row {row} holds a character that cannot be printed. {_NOT_TEXT}"])
    return _CODE_FENCE.sub("", text)


def visible(text: str) -> str:
    """Without the marks of no width that come with text copied from web pages and phones."""
    return _INVISIBLE.sub("", text)


def guarded(cell: str) -> str:
    """Text that a spreadsheet will not run: =1+1 becomes '=1+1, and that becomes ''=1+1."""
    return f"'{cell}" if _NEEDS_A_GUARD.match(cell) else cell


def unguarded(cell: str) -> str:
    """The inverse of `guarded`. The apostrophe of 'Arry guards nothing, and stays."""
    return cell[1:] if cell.startswith("'") and _GUARD.match(cell) else cell


def spaced_cells(text: str) -> list[list[str]] | None:
    """The rows of a table set out with spaces, unless a delimiter accounts for its columns."""
    lines, sample, delimiter = _lines(text)
    rows = [cells for cells in aligned_cells(sample) or () if cells[1:]]
    is_padded = all(delimiter in "".join(cells) for cells in rows)
    if is_padded or len(rows) < _rows_of_one_width(sample, delimiter) or "\t" in "".join(sample):
        return None
    return aligned_cells(lines)


def split_cells(text: str) -> list[list[str]]:
    """The rows of delimited text, blank ones included."""
    lines, _, delimiter = _lines(text)
    try:
        return list(_reader(lines, delimiter))
    except csv.Error:
        # A stray quote would swallow the rows below it, so each line has to stand alone.
        return [_split_line(line, delimiter) for line in lines]


def _lines(text: str) -> tuple[list[str], list[str], str]:
    """All of them, the first that hold anything, and the likeliest delimiter of those."""
    lines = ["\n" if _RULE.fullmatch(line) else f"{line}\n" for line in text.split("\n")]
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    return lines, sample, max(_DELIMITERS, key=lambda each: _rows_of_one_width(sample, each))


def _rows_of_one_width(lines: list[str], delimiter: str) -> int:
    widths = Counter(len(_split_line(line, delimiter)) for line in lines)
    return max((rows for width, rows in widths.items() if width > 1), default=0)


def _split_line(line: str, delimiter: str) -> list[str]:
    try:
        return next(_reader([line], delimiter))
    except csv.Error:
        return line.split(delimiter)


def _reader(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
