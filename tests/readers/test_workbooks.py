"""Error, merged, hidden and struck-through cells in workbooks, and the tables of web pages."""

import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from tests.readers.samples import asked, contents, review, scores, workbook

ROWS = [["Name", "R1", "R2"], ["Ann", 10, 4], ["Bob", 10, 7], ["Cy", 6, 10]]


STRUCK_STYLE = (
    '<office:automatic-styles xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
    '<style:style style:name="struck" style:family="table-cell">'
    '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    "</office:automatic-styles>"
)


def ods(rows, *, hidden=(), cells=None, columns=""):
    """`cells` gives the XML of some cells, by their row and column, and `columns` the columns'."""

    def cell(value):
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    body = "".join(
        f'<table:table-row table:visibility="{"collapse" if n in hidden else "visible"}">'
        + "".join((cells or {}).get((n, at), cell(value)) for at, value in enumerate(row))
        + "</table:table-row>"
        for n, row in enumerate(rows)
    )
    data = io.BytesIO()
    with (
        zipfile.ZipFile(Path(__file__).with_name("one-match.ods")) as old,
        zipfile.ZipFile(data, "w") as new,
    ):
        for name in old.namelist():
            text = old.read(name).decode()
            if name == "content.xml":
                start, end = text.index("<table:table-row"), text.index("</table:table>")
                text = text[:start] + columns + body + text[end:]
                text = text.replace("<office:body>", STRUCK_STYLE + "<office:body>")
            new.writestr(name, text)
    return data.getvalue()


def test_an_error_cell_is_named():
    error = '<table:table-cell table:formula="of:=1/0"><text:p>#DIV/0!</text:p></table:table-cell>'
    xlsx = workbook(ROWS, finish=lambda sheet: sheet.write_formula("C3", "=1/0", None, "#DIV/0!"))
    for data in (xlsx, ods(ROWS, cells={(2, 2): error})):
        (question,) = review(data).questions
        assert question.text == "Row 3: Cell C3 holds the spreadsheet’s error “#DIV/0!”."


def test_partners_may_share_a_merged_cell_of_an_ods_file():
    merged = {
        (1, 1): '<table:table-cell table:number-rows-spanned="2" office:value-type="float" '
        'office:value="9"/>',
        (2, 1): "<table:covered-table-cell/>",
    }
    assert [c.rounds[0] for c in contents(ods(ROWS, cells=merged)).results.cards] == [9, 9, 6]


def test_hidden_rows_are_asked_about():
    xlsx = workbook(ROWS, finish=lambda sheet: sheet.set_row(2, None, None, {"hidden": True}))
    for data in (xlsx, ods(ROWS, hidden=[2])):
        assert [(q.id, q.rows) for q in review(data).questions] == [("hidden-rows", (3,))]
        assert review(data, answers={"hidden-rows": "skip"}).contents.results.names == ["Ann", "Cy"]


def test_a_hidden_column_of_figures_is_asked_about():
    xlsx = workbook(ROWS, finish=lambda sheet: sheet.set_column(2, 2, None, None, {"hidden": True}))
    columns = (
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse"/>'
    )
    for data in (xlsx, ods(ROWS, columns=columns)):
        (question,) = review(data).questions
        assert "“R2”" in question.text
        for answer, totals in (("count", [14, 17, 16]), ("skip", [10, 10, 6])):
            found = review(data, answers={"hidden-columns": answer})
            assert found.is_settled
            cards = found.contents.results.cards
            assert [sum(filter(None, card.rounds)) for card in cards] == totals


def test_hidden_columns_with_no_figures_raise_no_question():
    rows = [[*row, note] for row, note in zip(ROWS, ["Notes", "paid", "", ""], strict=True)]
    data = workbook(rows, finish=lambda sheet: sheet.set_column(3, 9, None, None, {"hidden": True}))
    assert asked(data) == []


def struck_xlsx(cell, text):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        sheet.write(cell, text, book.add_format({"font_strikeout": True}))
    return data.getvalue()


def page(bobs_row):
    rows = ["<tr>" + "".join(f"<td>{cell}" for cell in row) for row in ROWS]
    rows[2] = bobs_row
    return f"<html><h1>Tuesday</h1><table>{''.join(rows)}</table>".encode()


STRUCK_CELL = (
    '<table:table-cell table:style-name="struck" office:value-type="string">'
    "<text:p>Bob</text:p></table:table-cell>"
)
STRUCK_FILES = {
    "xlsx": (struck_xlsx("A3", "Bob"), 3),
    "ods": (ods(ROWS, cells={(2, 0): STRUCK_CELL}), 3),
    "tag": (page("<tr><td><del>Bob</del><td>10<td>7"), 4),
    "style": (page('<tr style="text-decoration: line-through"><td>Bob<td>10<td>7'), 4),
}


@pytest.mark.parametrize("form", STRUCK_FILES)
def test_a_struck_through_row_is_asked_about(form):
    data, row = STRUCK_FILES[form]
    assert [(q.id, q.rows) for q in review(data).questions] == [("struck-rows", (row,))]
    for answer, names in (("count", ["Ann", "Bob", "Cy"]), ("skip", ["Ann", "Cy"])):
        assert review(data, answers={"struck-rows": answer}).contents.results.names == names
    assert review(data, edits={row: "Bob,10,5"}).is_settled


def test_an_empty_cell_that_is_struck_through_raises_no_question():
    assert asked(struck_xlsx("D3", "")) == []


def test_a_hidden_sheet_is_named():
    found = contents(workbook(ROWS, ROWS[:2], finish=lambda sheet: sheet.hide()))
    assert found.warnings == ("The sheet “Sheet2” is left out: it is hidden.",)


def test_one_of_two_sheets_of_results_is_chosen_by_an_answer():
    data = workbook(ROWS, ROWS[:2])
    assert asked(data) == ["sheet"]
    assert review(data, answers={"sheet": "Sheet2"}).contents.results.names == ["Ann"]


@pytest.mark.parametrize(
    "body",
    [
        "<table><tr><th>Home<th>Away<th>Score<tr><td>Fox &amp; Hen<td><b>Barge</b><td>6&ndash;3",
        "<table><tr><td>News<td>Contact</table><script>let a = '<table>'</script>"
        "<table><tr><td><table><tr><th>Home<th colspan=2>Result<th>Away"
        "<tr><td>Fox &amp;\n Hen<td colspan=2>6-3<td>Barge</table></table>",
        "<h1>Results</h1><p>Fox &amp; Hen 6 Barge 3</p>",
    ],
)
def test_results_are_found_on_a_saved_web_page(body):
    assert scores(f"<!DOCTYPE html><title>Club</title>{body}") == [("Fox & Hen", "Barge", (6, 3))]


def test_a_page_may_have_a_table_for_each_division_and_cells_that_span_rows():
    table = (
        "<h2>Division {0}</h2><table><tr><th>Date<th>Home<th>Away<th>Score"
        "<tr><td rowspan=2>7 Oct 2027<td>A{0}<td>B{0}<td>6-3<tr><td>C{0}<td>D{0}<td>5-4</table>"
    )
    matches = contents(f"<html>{table.format(1)}{table.format(2)}").results.matches
    assert [(m.division[-1], m.home, m.date.day) for m in matches] == [
        ("1", "A1", 7),
        ("1", "C1", 7),
        ("2", "A2", 7),
        ("2", "C2", 7),
    ]
