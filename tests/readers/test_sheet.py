import csv
import datetime as dt
import io
import zipfile
from pathlib import Path

import pytest

from league.readers.records import MatchRecord
from league.readers.sheet import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from scoring import preset
from tests.readers.samples import (
    contents,
    delimited,
    league,
    problems,
    read_games,
    scores,
    workbook,
)
from tests.shared_data import shared_file

HEADINGS = ["Home", "Away", "Score"]
FORMS = {
    "semicolons": lambda rows: delimited(rows, ";").encode(),
    "tabs in UTF-16": lambda rows: delimited(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda rows: delimited(rows).encode("utf-16-be"),
    "UTF-8 with a mark": lambda rows: delimited(rows).encode("utf-8-sig"),
    "old Mac line ends": lambda rows: delimited(rows, ",", "\r").encode(),
    "tabs": lambda rows: delimited(rows, "\t").encode(),
    "Windows-1252": lambda rows: delimited([["Zoë’s night"], *rows], ";", "\r\n").encode("cp1252"),
    "a title": lambda rows: delimited([["Club night, December"], [], *rows]).encode(),
    "empty columns": lambda rows: delimited([["", *row, ""] for row in rows]).encode(),
    "columns reversed": lambda rows: delimited([row[::-1] for row in rows]).encode(),
    "capitals": lambda rows: delimited([map(str.upper, rows[0]), *rows[1:]]).encode(),
    "a totals row": lambda rows: delimited([*rows, ["Total", "", "", "", "", 99]]).encode(),
    "decimals": lambda rows: delimited(
        [[f"{cell}.0" if cell.isdigit() else cell for cell in row] for row in rows]
    ).encode(),
    "xlsx": workbook,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_real_night_reads_the_same_however_it_is_saved(form):
    clean = shared_file("club-night/scorecards.csv").read_bytes()
    rows = list(csv.reader(clean.decode().splitlines()))
    rules = preset("progressive", hands=12)
    assert contents(FORMS[form](rows), rules=rules).results.games == read_games(clean, rules).games


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_workbooks_are_read_with_their_dates_and_numbers(suffix):
    data = Path(__file__).with_name(f"one-match.{suffix}").read_bytes()
    assert league(data).matches == (
        MatchRecord(home="Zoë's Bar", away="Anvil B", games=(7, 2), date=dt.date(2027, 1, 21)),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_accents_and_curly_quotes_survive_each_encoding(encoding):
    data = "Home;Away;Score\nZoë’s Bar;Anvil;5–4".encode(encoding)
    assert scores(data) == [("Zoë's Bar", "Anvil", (5, 4))]


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    rows = [[], ["Winter league"], [], HEADINGS, [], ["Anvil", "Barge", "5-5"]]
    assert problems(league, workbook(rows)) == ["Row 6: A match is nine games."]
    assert problems(league, delimited(rows)) == ["Row 6: A match is nine games."]


def test_a_stray_quote_does_not_swallow_the_rows_below():
    assert len(scores('Home,Away,Score\n"Anvil,Barge,5-4\nCart,Drum,2-7')) == 2


def test_a_comma_in_a_name_is_refused_rather_than_shifting_the_columns():
    [problem] = problems(league, "Score,Home,Away\n5-4,Hop, Skip and Jump,Barge")
    assert problem.startswith("Row 2: It has more cells")


def test_two_columns_with_one_meaning_are_refused():
    [problem] = problems(league, "Home,Host,Away,Score\nAnvil,Cart,Barge,5-4")
    assert "“Home” and “Host” mean the same thing" in problem


def test_the_table_is_found_on_whichever_sheet_holds_it():
    data = workbook([["Notes"]], [HEADINGS, ["Anvil", "Barge", "5-4"]])
    assert scores(data) == [("Anvil", "Barge", (5, 4))]


def test_a_second_sheet_of_results_is_not_dropped_in_silence():
    sheet = [HEADINGS, ["Anvil", "Barge", "5-4"]]
    assert "“Sheet1” and “Sheet2”" in problems(league, workbook(sheet, sheet))[0]


def test_a_date_merged_down_belongs_to_each_of_its_rows():
    rows = [["Date", *HEADINGS], ["", "Anvil", "Barge", "5-4"], ["", "Cart", "Drum", "2-7"]]
    data = workbook(rows, finish=lambda sheet: sheet.merge_range("A2:A3", "21 Jan 2027"))
    assert [match.date for match in league(data).matches] == [dt.date(2027, 1, 21)] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"a" * (MAX_BYTES + 1), "over 10 MB", id="bytes"),
        pytest.param(b"a\n" * (MAX_ROWS + 1), "over 100,000 rows", id="rows"),
        pytest.param(b"a," * 501, "over 500 columns", id="columns"),
        pytest.param(b" \n", "empty", id="empty"),
        pytest.param(b"%PDF-1.7", "neither a spreadsheet nor plain text", id="pdf"),
        pytest.param(b"PK\x03\x04 and no more", "cannot be opened", id="damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    assert cause in problems(league, data)[0]


def test_a_workbook_that_unpacks_too_far_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_UNPACKED_BYTES + 1))
    assert "unpacks to over 100 MB" in problems(league, data.getvalue())[0]


def test_a_cell_in_the_far_corner_of_a_workbook_does_not_bring_the_process_down():
    data = workbook([HEADINGS], finish=lambda sheet: sheet.write("XFD1048576", "oops"))
    assert "cells far outside its table" in problems(league, data)[0]


def test_marks_that_cannot_be_seen_do_not_make_a_second_team():
    rows = [HEADINGS, ["An\u200bvil\u200e", "Barge", "5-4"]]
    assert scores(workbook(rows)) == scores(delimited(rows)) == [("Anvil", "Barge", (5, 4))]


def test_a_result_above_the_headings_is_asked_about():
    assert problems(league, "Cart,Drum,2-7\nHome,Away,Score\nAnvil,Barge,5-4") == [
        "Row 1: “Cart, Drum, 2-7” looks like a result, but is above the headings."
    ]
