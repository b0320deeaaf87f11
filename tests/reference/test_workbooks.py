import datetime
import io
import zipfile

import odf.table
import openpyxl
import pandas as pd
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet

from linreg_core import read_table
from linreg_core.reading.formats import workbook
from tests.made_up import HOUSES, THETA, fitted, notice, refusal

HEADER = ["area", "beds", "price"]
SHEETS = {
    "Summary": [["year", "sold"], [2023, 5], [2024, 9], [2025, 11]],
    "Sales": [HEADER, *HOUSES],
}
# The first two rows of numbers are to be hidden, and so are the second and third columns.
WITH_HIDDEN = [
    ["area", "owner", "offer", "beds", "price"],
    *[[1000, "Ann", 5, 9, 7_000_000]] * 2,
    *([area, "Bob", 6, beds, price] for area, beds, price in HOUSES),
]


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


def hiding_xlsx():
    book = openpyxl.Workbook()
    for row, cells in enumerate(WITH_HIDDEN, start=3):
        for column, cell in enumerate(cells, start=2):
            book.active.cell(row, column, cell)
    book.active.row_dimensions[4].hidden = book.active.row_dimensions[5].hidden = True
    book.active.row_dimensions[40].hidden = True
    book.active.column_dimensions.group("C", "D", hidden=True)
    return saved(book)


def hiding_ods():
    """With runs of alike rows and columns written once, as spreadsheets do."""

    def row(cells, **attributes):
        made = odf.table.TableRow(**attributes)
        made.addElement(odf.table.TableCell())
        for cell in cells:
            kind, key = ("string", "stringvalue") if isinstance(cell, str) else ("float", "value")
            made.addElement(odf.table.TableCell(valuetype=kind, **{key: cell}))
        return made

    book, sheet = OpenDocumentSpreadsheet(), odf.table.Table(name="Sales")
    for part in (
        odf.table.TableColumn(numbercolumnsrepeated=2),
        odf.table.TableColumn(numbercolumnsrepeated=2, visibility="collapse"),
        row([], numberrowsrepeated=2),
        row(WITH_HIDDEN[0]),
        row(WITH_HIDDEN[1], numberrowsrepeated=2, visibility="filter"),
        *map(row, WITH_HIDDEN[3:]),
        row([], numberrowsrepeated=1_000_000, visibility="collapse"),
    ):
        sheet.addElement(part)
    book.spreadsheet.addElement(odf.table.Table(name="Cover"))
    book.spreadsheet.addElement(sheet)
    return saved(book)


@pytest.mark.parametrize("write", [hiding_xlsx, hiding_ods])
def test_hidden_rows_and_columns_are_read_only_when_asked(write):
    table = read_table(write())
    assert (table.names, fitted(write()).theta) == (HEADER, THETA)
    assert (table.origin.hidden_rows, table.origin.hidden_columns) == (2, 2)
    assert table.other_lines == [(4, "hidden in the workbook"), (5, "hidden in the workbook")]
    whole = read_table(write(), read_hidden=True)
    assert (whole.names, len(whole)) == (WITH_HIDDEN[0], 16)


def test_a_sheet_that_hides_all_its_rows_offers_to_read_them():
    book = openpyxl.Workbook()
    for row in SHEETS["Sales"]:
        book.active.append(row)
    book.active.row_dimensions.group(2, 15, hidden=True)
    [fix] = refusal(saved(book)).fixes
    assert fitted(saved(book), **fix.change).theta == THETA


def test_merged_cells_hold_in_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sales", cell_overwrite_ok=True)
    for row, cells in enumerate([HEADER, *sorted(HOUSES, key=lambda house: house[1])]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    sheet.write_merge(2, 4, 1, 1, 2)
    assert fitted(saved(book)).theta == THETA


@pytest.mark.parametrize("write", [hiding_xlsx, hiding_ods, lambda: xls(SHEETS)])
def test_a_file_that_is_cut_short_is_called_damaged(write):
    assert "damaged" in refusal(write()[:1500]).message


def test_a_fault_of_our_own_is_not_called_damage(monkeypatch):
    monkeypatch.setattr(workbook, "_loading", lambda merged_cells: {"no_such_option": True})
    with pytest.raises(TypeError):
        read_table(xls(SHEETS))
