"""A program: a workbook on standard input, and its sheets as JSON on standard output.

It runs apart from the service because calamine lays a sheet out in full. One cell in the far
corner of a tiny file, or one damaged byte, can make it ask for gigabytes and abort its process.

Calamine gives an error cell as an empty one, and does not tell what is hidden or struck through,
or which cells of an ods file are merged. Those are read from the workbook's own XML.
"""

import contextlib
import datetime as dt
import io
import json
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from python_calamine import (
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 1024**3

_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])|Err:\d+")
_TRUE = ("1", "true")
_MOST_REPEATS = 1000  # an ods file pads a sheet with one row or cell, repeated a million times


@dataclass
class Marks:
    """What calamine does not say of a sheet. Rows and columns count from 0.

    Each of `merges` is a top row, a bottom row and a column.
    """

    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    struck_rows: list[int] = field(default_factory=list)
    merges: list[tuple[int, int, int]] = field(default_factory=list)


def cell_text(value: object) -> str:
    """A cell as it would be typed."""
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case dt.date():
            return f"{value:%Y-%m-%d}"
        case _:
            return str(value)


def sheet_text(workbook: CalamineWorkbook, name: str, marks: Marks) -> list[list[str]]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merges = [(top, bottom, column) for (top, column), (bottom, _) in sheet.merged_cell_ranges]
    except MergedCellsNotSupported:
        sheet, merges = workbook.get_sheet_by_name(name, load_merged_cells=False), marks.merges
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (number, column), error in marks.errors.items():
        rows += [[] for _ in range(number + 1 - len(rows))]
        rows[number] += [""] * (column + 1 - len(rows[number]))
        rows[number][column] = error
    # A cell that is merged down several rows is stored only in the first of them.
    for top, bottom, column in merges:
        for row in rows[top + 1 : bottom + 1]:
            if any(row) and column < min(len(row), len(rows[top])):
                row[column] = rows[top][column]
    return rows


def marks_of(data: bytes) -> dict[str, Marks]:
    """Each sheet's marks, by its name. An xls file has no XML, and so has none."""
    if not data.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _ods_marks(archive)
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
        paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        sheets = map(_attributes, _elements(archive, "xl/workbook.xml", "sheet"))
        struck = _xlsx_struck_styles(archive)
        return {
            each["name"]: _xlsx_marks(archive, paths[each["id"]][1:], struck) for each in sheets
        }


def _xlsx_struck_styles(archive: ZipFile) -> set[str]:
    """The numbers of the cell styles whose font is struck through."""
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = fromstring(archive.read("xl/styles.xml"))
    fonts = {
        str(number)
        for number, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(strike.get("val", "true") in _TRUE for strike in font.iterfind("{*}strike"))
    }
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, style in cell_styles if style.get("fontId") in fonts}


def _xlsx_marks(archive: ZipFile, path: str, struck: set[str]) -> Marks:
    marks, number = Marks(), 0
    for element in _elements(archive, path, "col", "row"):
        is_hidden = element.get("hidden") in _TRUE
        if _local(element.tag) == "col":
            if is_hidden:
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                marks.hidden_columns += range(first - 1, min(last, _MOST_REPEATS))
            continue
        number, column = int(element.get("r", number + 1)), 0
        if is_hidden:
            marks.hidden_rows.append(number - 1)
        if struck and any(cell.get("s") in struck and any(cell.itertext()) for cell in element):
            marks.struck_rows.append(number - 1)
        for cell in element:
            column = _column_number(cell.get("r", "")) or column + 1
            if cell.get("t") == "e":
                marks.errors[number - 1, column - 1] = cell.findtext("{*}v") or "#N/A"
    return marks


def _ods_marks(archive: ZipFile) -> dict[str, Marks]:
    sheets, marks, number = {}, Marks(), 0
    struck: set[str] = set()
    column_styles: list[str] = []
    for element in _elements(archive, "content.xml", "style", "table-column", "table-row", "table"):
        own = _attributes(element)
        is_hidden = own.get("visibility") in ("collapse", "filter")
        match _local(element.tag):
            case "style" if _strikes_through(element):
                struck.add(own["name"])
            case "table-column":
                repeats = min(int(own.get("number-columns-repeated", 1)), _MOST_REPEATS)
                if is_hidden:
                    marks.hidden_columns += range(len(column_styles), len(column_styles) + repeats)
                column_styles += [own.get("default-cell-style-name", "")] * repeats
            case "table-row":
                repeats = int(own.get("number-rows-repeated", 1))
                rows = range(number, number + min(repeats, _MOST_REPEATS))
                if is_hidden:
                    marks.hidden_rows += rows
                if struck and not struck.isdisjoint(_ods_styles(element, column_styles)):
                    marks.struck_rows += rows
                _mark_ods_cells(element, rows, marks)
                number += repeats
            case "table":
                sheets[own.get("name", "")], marks, number, column_styles = marks, Marks(), 0, []
    return sheets


def _strikes_through(style: Element) -> bool:
    return any(_attributes(part).get("text-line-through-style", "none") != "none" for part in style)


def _ods_styles(row: Element, column_styles: list[str]) -> Iterator[str]:
    """The styles of a row's text. A cell with none of its own has its row's, or its column's."""
    column, row_style = 0, _attributes(row).get("default-cell-style-name")
    for cell in row:
        own = _attributes(cell)
        if "".join(cell.itertext()).strip():
            column_style = column_styles[column] if column < len(column_styles) else ""
            yield own.get("style-name") or row_style or column_style
            yield from (_attributes(s).get("style-name", "") for s in cell.iterfind(".//{*}span"))
        column += int(own.get("number-columns-repeated", 1))


def _mark_ods_cells(row: Element, rows: range, marks: Marks) -> None:
    column = 0
    for cell in row:
        own, text = _attributes(cell), "".join(cell.itertext()).strip()
        repeats = int(own.get("number-columns-repeated", 1))
        columns = range(column, column + min(repeats, _MOST_REPEATS))
        if _ERROR.fullmatch(text):
            marks.errors |= {(number, at): text for number in rows for at in columns}
        if (span := int(own.get("number-rows-spanned", 1))) > 1:
            marks.merges += [(rows.start, rows.start + span - 1, at) for at in columns]
        column += repeats


def _elements(archive: ZipFile, path: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags, which is emptied after use to save memory."""
    with archive.open(path) as file:
        for _, element in iterparse(file):
            if _local(element.tag) in tags:
                yield element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _column_number(reference: str) -> int:
    """3 for “C7”, and 0 for a cell that has no reference."""
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS does not limit memory
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    data = sys.stdin.buffer.read()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    marks = defaultdict(Marks, marks_of(data))
    sheets = [
        {
            "name": sheet.name,
            "is_hidden": sheet.visible != SheetVisibleEnum.Visible,
            "grid": sheet_text(workbook, sheet.name, marks[sheet.name]),
            "hidden_rows": marks[sheet.name].hidden_rows,
            "hidden_columns": marks[sheet.name].hidden_columns,
            "struck_rows": marks[sheet.name].struck_rows,
        }
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
