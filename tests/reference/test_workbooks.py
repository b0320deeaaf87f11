import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from linreg_core import read_table
from tests.made_up import HOUSES, THETA, fitted, notice, refusal

HEADER = ["area", "beds", "price"]
SHEETS = {
    "Summary": [["year", "sold"], [2023, 5], [2024, 9], [2025, 11]],
    "Sales": [HEADER, *HOUSES],
}


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell)
    return saved(book)


def by_pandas(engine):
    def write(sheets):
        out = io.BytesIO()
        with pd.ExcelWriter(out, engine=engine) as writer:
            for name, rows in sheets.items():
                pd.DataFrame(rows[1:], columns=rows[0]).to_excel(writer, sheet_name=name)
        return out.getvalue()

    return write


@pytest.mark.parametrize("write", [xls, by_pandas("openpyxl"), by_pandas("odf")])
def test_the_largest_sheet_is_read_unless_another_is_chosen(write):
    data = write(SHEETS)
    assert fitted(data).theta == THETA
    assert fitted(data, sheet="Summary").theta == pytest.approx([-6063.666667, 3])
    assert refusal(data, sheet="Nope").code == "no_sheet"


def test_typed_cells_and_row_numbers_survive():
    book = openpyxl.Workbook()
    rows = [
        ["x", "day", "price"],
        *([n + 1.125, datetime.date(2024, n + 1, 2), n * n] for n in range(5)),
    ]
    for row, cells in enumerate([*rows, [9.5, datetime.date(2024, 9, 2), "tbc"]], start=4):
        for column, cell in enumerate(cells, start=3):
            book.active.cell(row, column, cell)
    table = read_table(saved(book))
    assert (table["x"].values[0], table["x"].question, table["day"].role) == (1.125, None, "date")
    assert "Line 10" in notice(fitted(saved(book)), "bad_cell").message


def test_a_far_cell_is_refused_before_it_fills_memory():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = 1, 2
    assert "limit of 50,000,000 cells" in refusal(saved(book)).message


def test_a_workbook_that_unpacks_too_far_is_refused():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as entry,
    ):
        for _ in range(401):
            entry.write(bytes(1 << 20))
    assert "limit of 400 MB" in refusal(out.getvalue()).message


def test_a_far_cell_on_another_sheet_spoils_nothing_and_merged_cells_hold():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = 1, 2
    sheet = book.create_sheet("Sales")
    for row, cells in enumerate([HEADER, *sorted(HOUSES, key=lambda house: house[1])], start=3):
        for column, cell in enumerate(cells, start=2):
            sheet.cell(row, column, cell)
    sheet.merge_cells("C5:C7")
    assert fitted(saved(book)).theta == THETA
