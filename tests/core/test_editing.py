"""One way to edit, for every format and for the list."""

import csv
import io

import numpy as np
import pytest

from linreg_core.reading.cells.packed import CHUNK_ROWS
from tests.made_up import CLEAN, HOUSES, INPUTS, THETA
from tests.page import FORMATS, HEADER, NEW, Page, added, as_text, texts


def refusal(page, method, **arguments):
    return page.ask(method, slot="data", **arguments)["error"]["message"]


@FORMATS
def test_rows_are_added_changed_and_deleted_and_a_column_renamed(write):
    page = Page(write([NEW, *HOUSES[:-1]]), ticks={"bedrooms": True}, logs=[])
    added(page, (*HOUSES[-1][:2], 1)).edit("delete_row", line=2)
    page.edit("edit_cell", line=16, name="price", text=str(HOUSES[-1][2]))
    page.edit("name_column", old="bedrooms", new="beds")
    assert (page.cells(), page.theta()) == (texts(HOUSES), THETA)
    assert page.settings["ticks"] == {"beds": True}


def test_edits_reach_across_the_chunks_of_a_long_table():
    rows = [(1000 + n, n % 5, f"{150 * n + n % 97}") for n in range(2 * CHUNK_ROWS + 7)]
    page = Page(as_text(rows), textbook=True)
    added(page, NEW).edit("delete_row", line=5).edit("delete_row", line=CHUNK_ROWS + 2)
    page.edit("edit_cell", line=CHUNK_ROWS + 3, name="price", text="123456789012345678")
    rows[CHUNK_ROWS + 1] = (*rows[CHUNK_ROWS + 1][:2], "123456789012345678")
    del rows[CHUNK_ROWS], rows[3]
    assert page.text() == as_text([*rows, NEW])


def test_of_two_alike_rows_the_deleted_one_takes_its_choices_with_it():
    page = Page(as_text([*HOUSES, NEW, NEW]), textbook=True).do("toggle_row", line=16)
    assert 17 in page.edit("delete_row", line=16).used()


def test_a_name_that_is_taken_is_refused():
    page = Page(CLEAN, columns={"room": "area / bedrooms"})
    for name in ("price", "Price ", "room"):
        assert "already" in refusal(page, "name_column", old="area", new=name)
    page.edit("name_column", old="area", new="size").edit("name_column", old=None, new="area")
    page.edit("edit_cell", line=2, name="area", text="x")
    assert page.text().splitlines()[:2] == [
        "size,bedrooms,price,area",
        as_text(HOUSES[:1]).split()[1] + ",x",
    ]
    assert page.settings["columns"] == {"room": "size / bedrooms"}


def test_a_name_that_the_list_has_for_another_column_is_refused():
    page = Page(CLEAN, "area,size,bedrooms\n1650,9000,3")
    assert "The list has a column" in refusal(page, "name_column", old="area", new="size")


def test_a_block_covers_cells_and_runs_on_into_new_rows():
    page = Page(CLEAN)
    block = "7\t100\r\n8\t200\r\n9\t300\r\n"
    page.edit("paste_block", text=block, lines=[14, 15], names=["bedrooms", "price"])
    expected = [(HOUSES[-2][0], 7, 100), (HOUSES[-1][0], 8, 200), ("", 9, 300)]
    assert page.cells()[-3:] == texts(expected)
    assert "room for 1" in refusal(page, "paste_block", text=block, lines=[2], names=["price"])


@FORMATS
def test_a_second_table_goes_below_by_the_names_of_its_columns(write):
    second = as_text([(p, "Elm", a, b) for a, b, p in HOUSES[8:]], ("Price", "street", *HEADER[:2]))
    page = Page(write(HOUSES[:8])).edit("append_table", text=second.replace(",", "\t"))
    streets = [""] * 8 + ["Elm"] * 6
    assert page.cells() == texts(
        (*row, street) for row, street in zip(HOUSES, streets, strict=True)
    )
    assert "same names" in refusal(page, "append_table", text="a,b\n1,2\n3,4")
    assert "2 columns" in refusal(page, "append_table", text="1,2\n3,4")


def test_the_paste_box_keeps_titles_and_a_total_stays_out_after_an_edit():
    total = "," + ",".join(str(sum(column)) for column in list(zip(*HOUSES, strict=True))[1:])
    text = f"Spring sales\n\n{CLEAN}{total}\n"
    page = Page(text).edit("edit_cell", line=4, name="price", text="999999")
    assert page.used() == set(range(4, 18))
    assert added(page, NEW).text() == text.replace(str(HOUSES[0][2]), "999999") + "1500,2,333000\n"


def test_a_short_row_is_mended_by_typing_in_its_last_cell():
    page = Page(CLEAN.replace(f",{HOUSES[3][2]}", ""))
    assert page.edit("edit_cell", line=5, name="price", text=str(HOUSES[3][2])).theta() == THETA


def test_a_table_that_is_typed_in_has_only_its_names_for_a_source():
    names = ["area m²", "beds", "price", "date", "address"]
    page = Page("\t".join(names) + "\n")
    added(page, ["", "", "", "", "1 Elm Road"], names=names)
    assert "needs a row" in refusal(page, "delete_row", line=2)
    for house in HOUSES:
        added(page, [*house, "", ""], names=names)
    assert page.edit("delete_row", line=2).theta() == THETA


def test_new_rows_stay_with_their_sheet():
    page = Page((INPUTS / "claims" / "two_years.xlsx").read_bytes(), sheet="2023")
    count = len(page.rows())
    added(page, [1], names=page.previous["columns"][:1])
    assert len(page.change(sheet="2024").rows()) == len(
        Page(page.sources["data"], sheet="2024").rows()
    )
    assert len(page.change(sheet="2023").rows()) == count + 1


def key_of(page, row):
    return page.ask("why", house={}, row=row, grids={})["key"]


def test_a_listed_house_keeps_its_key_when_it_is_corrected():
    listings = "ref,area,bedrooms\nA,1650,3\nB,2000,4\nC,900,2\n"
    page = Page(CLEAN, listings)
    page.houses = [key := key_of(page, 1)]
    page.edit("edit_cell", "list", line=3, name="area", text="2100").edit(
        "delete_row", "list", line=2
    )
    assert key_of(page, 0) == key
    assert page.listed()["rows"][0]["value"] == pytest.approx(np.dot(page.theta(), [1, 2100, 4]))
    sent = page.ask("shared", kept=[], house={}, is_example=False, noted=[key], sales=[])
    assert sent["moved"]["houses"] == {key: key_of(Page(CLEAN, sent["listings"]["text"]), 0)}
    page.load(listings.replace("B,2000,4", "B,2000,5"), "list")
    assert page.moved["houses"] == {key: key_of(page, 0)}
    assert page.text("list") == "ref,area,bedrooms\nB,2100,5\nC,900,2\n"
    assert "another list" in page.load("area,bedrooms\n1,1\n3000,9", "list").dropped["message"]


def test_a_list_is_mended_by_renaming_a_column():
    page = Page(CLEAN, "size,bedrooms\n1650,3")
    assert page.listed()["error"]["code"] == "missing_column"
    assert page.ask("unvalued_list", start=0, count=9)["rows"][0]["cells"] == ["1650", "3"]
    [row] = page.edit("name_column", "list", old="size", new="area").listed()["rows"]
    assert row["value"] == pytest.approx(np.dot(page.theta(), [1, 1650, 3]))


def test_a_list_is_searched_and_filtered():
    page = Page(CLEAN, "town,area,bedrooms\nElm,1650,3\nOak,2000,4\nElm,900,2\n")
    value = page.listed()["value_column"]["name"]

    def rows(*rule, search=""):
        filters = [dict(zip(("column", "test", "value"), rule, strict=True))] if rule else []
        return [row["row"] for row in page.listed(search=search, filters=filters)["rows"]]

    assert rows(search="elm") == rows("town", "is not", "Elm") == [0, 2]
    assert rows("area", "below", "1,000") == [0, 1]
    limit = np.dot(page.theta(), [1, 1000, 2])
    assert rows(value, "above", f"{limit:.0f}") == [2]


def test_search_finds_what_is_shown():
    text = "date,sqft,price\n20141013T000000,1180,1.225e+006\n20150225T000000,770,180000\n"
    page = Page(text + "20150226T000000,2000,280000", columns={"twice": "2 * sqft"})
    for search in ("2014-10-13", "1225000", "$1,225,000", "2360", "20141013"):
        assert [row["line"] for row in page.rows(search=search)] == [2]


def test_exports_write_numbers_as_numbers():
    rows = [(f"0{n}", f"{a} sqft", b, f"{p} $") for n, (a, b, p) in enumerate(HOUSES)]
    page = Page(as_text(rows, ("zip", *HEADER)), as_text(rows[:3], ("zip", *HEADER)))
    for method in ("sales_csv", "predictions_csv"):
        first = list(csv.reader(io.StringIO(page.ask(method, decimal="."))))[1]
        assert first[:4] == ["00", *map(str, HOUSES[0])]
