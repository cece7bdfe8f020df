"""A program: a workbook on standard input, and its cells as JSON on standard output.

It runs apart from the service because calamine lays a sheet out in full. One cell in the far
corner of a tiny file, or one damaged byte, can make it ask for gigabytes and abort its process.
"""

import contextlib
import datetime as dt
import io
import json
import sys

from python_calamine import (
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 1024**3


def cell_text(value: object) -> str:
    """A cell as it would be typed."""
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case dt.date():
            return f"{value:%Y-%m-%d}"
        case _:
            return str(value)


def sheet_text(workbook: CalamineWorkbook, name: str) -> list[list[str]]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in an ODS file
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), []
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    # A date or a division merged down several rows is stored only in the first of them.
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if any(row) and column < len(row):
                row[column] = rows[top][column]
    return rows


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS does not limit memory
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {
        sheet.name: sheet_text(workbook, sheet.name)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
