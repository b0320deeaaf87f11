import datetime
import io
import re
import zipfile
from types import SimpleNamespace

import odf.number
import odf.style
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
    # The reader is then handed something that is no file.
    monkeypatch.setattr(workbook, "io", SimpleNamespace(BytesIO=len))
    with pytest.raises(TypeError):
        read_table(xls(SHEETS))


def rewritten(data, change):
    """`change` is given each part's name, and then its XML."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(change(name), change(old.read(name).decode()))
    return out.getvalue()


def with_prefixes(xml):
    if not xml.startswith(("<worksheet", "<workbook", "<styleSheet")):
        return xml
    return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")


def with_attributes_reversed(xml):
    def reverse(match):
        return "".join(reversed(re.findall(r' [\w:]+="[^"]*"', match[0])))

    return re.sub(r'(?: [\w:]+="[^"]*"){2,}', reverse, xml) if "<?xml" not in xml else xml


def as_strict(xml):
    return re.sub(
        r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
        r"purl.oclc.org/ooxml/\1",
        xml,
    )


DIALECTS = {
    "as written": lambda xml: xml,
    "prefixes": with_prefixes,
    "attributes reversed": with_attributes_reversed,
    "single quotes": lambda xml: xml.replace('"', "'"),
    "indented": lambda xml: re.sub(r"(?<=>)(?=<(?!/v))", "\n  ", xml),
    "no places": lambda xml: re.sub(r' r="\w+"', "", xml),
    "words for truth": lambda xml: xml.replace('hidden="1"', 'hidden="true"'),
    "no height": lambda xml: re.sub(r'(<row r="\d+") hidden="1"', r'\1 ht="0.00"', xml),
    "strict": as_strict,
    "another folder": lambda xml: xml.replace("xl/", "book/"),
    "other names": lambda xml: re.sub(r"(workbook|styles|sharedStrings)\.xml", r"\g<1>2.xml", xml),
    "capitals": lambda xml: xml if "<" in xml else xml.replace("sheet1", "Sheet1"),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_xlsx_file_says_the_same_however_it_is_written(dialect):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["area", "offer", "day", "twice", "price"])
    for n, (area, _, price) in enumerate(HOUSES, start=2):
        sheet.append([area, 1, datetime.date(2024, 1, n), f"=2*A{n}", price])
        sheet.cell(n, 1).number_format = '0" m²"'
        sheet.cell(n, 5).number_format = "#,##0 [$zł-415]"
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    table = read_table(rewritten(saved(book), DIALECTS[dialect]))
    assert table.names == ["area", "day", "twice", "price"]
    assert (table["area"].unit, table["price"].unit) == ("m²", "zł")
    assert table["day"].texts([0]) == ["2024-01-02"]
    assert table.other_lines == [(3, "hidden in the workbook")]
    assert "column D" in table.origin.notices[0].message


@pytest.mark.parametrize("dialect", [name for name in DIALECTS if name != "no places"])
def test_a_far_cell_is_refused_however_it_is_written(dialect):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = 1, "stray"
    assert refusal(rewritten(saved(book), DIALECTS[dialect])).code == "too_large"


def test_a_far_cell_with_only_a_format_is_no_obstacle():
    book = openpyxl.Workbook()
    for row in SHEETS["Sales"]:
        book.active.append(row)
    book.active["XFD1000000"].number_format = "0%"
    assert fitted(saved(book)).theta == THETA


@pytest.mark.parametrize(
    ("results", "is_calculated", "are_gaps"),
    [([0, 0, 0], False, True), ([0, 1, 0], False, False), ([0, 0, 0], True, False)],
)
def test_a_formula_s_zero_stands_unless_nothing_was_calculated(results, is_calculated, are_gaps):
    book = openpyxl.Workbook()
    book.calculation.fullCalcOnLoad = not is_calculated
    for row in [["x", "extra", "y"], *([n, f"={r}", n * n] for n, r in enumerate(results))]:
        book.active.append(row)
    book.active.append([5, 2, 30])

    def with_results(xml):
        return re.sub(r"<f>(\d)</f><v ?(/>|></v>)", r"<f>\1</f><v>\1</v>", xml)

    table = read_table(rewritten(saved(book), with_results))
    assert table["extra"].texts([0]) == ["" if are_gaps else "0"]
    assert bool(table.origin.notices) == are_gaps


@pytest.mark.parametrize("code", ["[h]:mm", "h:mm", "mm:ss", "hh:mm:ss"])
def test_a_duration_is_in_minutes_whatever_its_format(code):
    book, minutes = openpyxl.Workbook(), [10, 17.5, 24, 45, 52]
    book.active.append(["commute", "price"])
    for row, time in enumerate(minutes, start=2):
        book.active.append([time / (24 * 60), 9000 - time])
        book.active.cell(row, 1).number_format = code
    assert read_table(saved(book))["commute"].values.tolist() == pytest.approx(minutes)


def test_an_ods_file_gives_units_currencies_and_durations():
    book, sheet = OpenDocumentSpreadsheet(), odf.table.Table(name="Sales")
    for name, unit in (("metric", " m²"), ("feet", " sqft")):
        number = odf.number.NumberStyle(name=f"N{name}")
        number.addElement(odf.number.Number())
        number.addElement(odf.number.Text(text=unit))
        book.styles.addElement(number)
        style = odf.style.Style(name=name, family="table-cell", datastylename=f"N{name}")
        book.automaticstyles.addElement(style)
    sheet.addElement(odf.table.TableColumn(defaultcellstylename="metric"))
    rows = [[{"valuetype": "string", "stringvalue": name} for name in ("area", "walk", "price")]]
    for n in range(4):
        area = {"valuetype": "float", "value": 90 + n} | ({"stylename": "feet"} if n % 2 else {})
        walk = {"valuetype": "time", "timevalue": f"PT00H{10 + n}M00S"}
        rows.append([area, walk, {"valuetype": "currency", "currency": "EUR", "value": 500 + n}])
    for cells in rows:
        sheet.addElement(row := odf.table.TableRow())
        for attributes in cells:
            row.addElement(odf.table.TableCell(**attributes))
    book.spreadsheet.addElement(sheet)
    table = read_table(saved(book))
    assert table["area"].texts([0, 1]) == ["90 m²", "91 sqft"]
    assert (table["walk"].values.tolist(), table["price"].unit) == ([10, 11, 12, 13], "€")
