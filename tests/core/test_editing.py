"""One way to edit, for every format and for the list, and what a corrected copy keeps of it."""

import csv
import io
import random

import numpy as np
import pytest

from linreg_core.reading.cells.packed import CHUNK_ROWS
from tests.made_up import CLEAN, HOUSES, INPUTS, THETA, sales
from tests.page import HEADER, Page, as_text, as_workbook

FAULTS = INPUTS / "faults"
NEW = (1500, 2, 333000)
FORMATS = pytest.mark.parametrize("write", [as_text, as_workbook])


def texts(rows):
    return [list(map(str, row)) for row in rows]


def added(page, row, slot="data", names=HEADER):
    return page.edit("add_row", slot, names=list(names), cells=list(map(str, row)))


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


@FORMATS
@pytest.mark.parametrize("rewrite", [as_text, as_workbook])
def test_a_corrected_copy_keeps_the_edits_except_where_it_has_changed_that_cell(write, rewrite):
    page = Page(write(HOUSES)).edit("delete_row", line=2)
    for line, text in ((3, "111000"), (4, "222000"), (5, "333000")):
        page.edit("edit_cell", line=line, name="price", text=text)
    added(page, NEW).edit("name_column", old="area", new="size")
    (a, b, _), (c, d, price) = HOUSES[2:4]
    copy = [*HOUSES[:3:-1], HOUSES[0], HOUSES[1], (a, b, 777000), (c, d + 1, price)]
    mine = [(*HOUSES[1][:2], 111000), (a, b, 777000), (c, d + 1, 333000), NEW]
    assert page.load(rewrite(copy)).cells() == texts([*HOUSES[:3:-1], *mine])
    assert page.previous["columns"][0] == "size"
    dropped = 'Dropped: your "222000" for "price" on line 4, where the file now has "777000".'
    assert dropped in page.dropped["message"]


def test_a_copy_made_from_the_edited_table_gets_no_row_twice():
    page = added(Page(as_text(HOUSES[:-2])), HOUSES[-2]).edit("name_column", old="area", new="size")
    added(page, (*HOUSES[-1][:2], 5), names=("size", *HEADER[1:]))
    page.load(page.text().replace(",5\n", f",{HOUSES[-1][2]}\n"))
    assert (page.cells(), page.settings["edits"]) == (texts(HOUSES), [])
    assert 'your "5" for "price" on line 15' in page.dropped["message"]


def dated(form, mark=".", houses=HOUSES):
    """With days up to 27, which settle their order."""
    rows = [
        f"{a}{mark}5;{form.format(d=2 * n + 1, m=n % 12 + 1)};{p}"
        for n, (a, _, p) in enumerate(houses)
    ]
    return "\n".join(["area;sold;price", *rows])


MONTH_FIRST, DAY_FIRST, ISO = "{m:02}/{d:02}/2025", "{d:02}/{m:02}/2025", "2025-{m:02}-{d:02}"


@pytest.mark.parametrize("form", [MONTH_FIRST, DAY_FIRST, ISO])
def test_edits_keep_their_meaning_in_a_copy_that_writes_dates_and_decimals_otherwise(form):
    page = Page(dated(MONTH_FIRST, ",")).edit("edit_cell", line=12, name="sold", text="03/04/2025")
    page.edit("edit_cell", line=3, name="area", text="1900,5")
    cells = added(page, ("1010,5", "02/11/2025", 260000), names=("area", "sold", "price")).cells()
    assert (cells[10][1], cells[-1]) == ("2025-03-04", ["1010.5", "2025-02-11", "260000"])
    assert page.load(dated(form)).cells() == cells
    assert "Dropped" not in page.dropped["message"]


def test_a_second_table_keeps_its_own_order_of_dates():
    page = Page(dated(MONTH_FIRST)).edit("append_table", text=dated(DAY_FIRST, ","))
    assert page.cells() == 2 * Page(dated(ISO)).cells()


def test_another_house_that_was_sold_on_the_same_day_gets_no_edits():
    rows = [(a, b, b - 1, f"2025-03-{n + 1:02}", p) for n, (a, b, p) in enumerate(HOUSES)]
    header = ("area", "beds", "baths", "sold", "price")
    page = Page(as_text(rows, header)).edit("edit_cell", line=2, name="beds", text="6")
    rows[0] = (1650, *rows[0][1:4], 275000)
    assert page.load(as_text(rows, header)).cells() == texts(rows)
    assert "that row is gone" in page.dropped["message"]


def test_a_list_follows_a_renamed_column():
    page = Page(CLEAN, "Area,bedrooms\n1650,3").edit("name_column", old="area", new="GLA")
    assert page.listed()["rows"][0]["value"] == pytest.approx(np.dot(page.theta(), [1, 1650, 3]))


def test_row_decisions_outlast_a_renumbered_counter():
    before, after = ((FAULTS / f"numbered{end}.csv").read_bytes() for end in ("", "_corrected"))
    page = Page(before).do("toggle_row", line=3).do("toggle_row", line=9)
    page.sales = [page.settings["skip_lines"][0]]
    left_out = [row["cells"][1:] for row in page.rows() if row["reason"]]
    assert [row["cells"][1:] for row in page.load(after).rows() if row["reason"]] == left_out
    assert page.moved["sales"] == {page.sales[0]: page.settings["skip_lines"][0]}
    assert page.dropped is None


def test_typing_on_in_the_paste_box_keeps_row_decisions():
    page = added(Page(CLEAN), NEW).edit("delete_row", line=3).do("toggle_row", line=16)
    page.load(page.text().replace("1500,2,333000", "9,9,9"), is_typed_on=True)
    assert [row["cells"] for row in page.rows() if row["reason"]] == [["9", "9", "9"]]
    assert page.rows()[-1]["reason"] == "left out by you"


def test_another_table_gets_no_edits_but_the_list_keeps_its_own():
    page = added(added(Page(CLEAN, "area,bedrooms\n1650,3"), NEW), NEW[:2], "list", HEADER[:2])
    page.load(sales(40))
    assert (page.settings["edits"], len(page.settings["list_edits"])) == ([], 1)
    assert "your edits" in page.dropped["message"]


def test_terms_do_not_cross_to_a_copy_that_they_make_too_large(monkeypatch):
    monkeypatch.setattr("linreg_core.limits.CELLS", 8000)
    header, *rows = sales(1200).splitlines()
    page = Page("\n".join([header, *rows[:150]]), smooth=True, bends=["area"])
    assert page.ask("fit", may_take_long=False)["model"]
    page.load("\n".join([header, *rows]))
    assert page.ask("fit", may_take_long=False)["model"]["rows_used"] == 1200
    assert "piecewise curves, which make too many terms for 1,200 rows" in page.dropped["message"]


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


class Trial:
    """Random edits, made alike in a page and in a plain list of rows."""

    def __init__(self, seed, slot, write):
        self.random, self.slot, self.write = random.Random(seed), slot, write
        self.values = iter(self.random.sample(range(1000, 900_000), 3000))
        self.file = [self.row() for _ in range(self.random.randint(8, 30))]
        self.names, self.rows = ["area", "bedrooms", "lot", "price"], [list(r) for r in self.file]
        # For each of the rows, the file's that it was, or None.
        self.origins = list(self.file)
        source = write(self.file, self.names)
        self.page = Page(source, textbook=True) if slot == "data" else Page(CLEAN, source)

    def row(self):
        return [str(next(self.values)) for _ in range(4)]

    def shown(self):
        if self.slot == "data":
            return self.page.previous["columns"], self.page.rows()
        listed = self.page.listed()
        names = [column["name"] for column in listed["columns"]]
        order = [names.index(name) for name in self.names]
        rows = [row | {"cells": [row["cells"][n] for n in order]} for row in listed["rows"]]
        return [names[n] for n in order], rows

    def place(self):
        row = self.random.randrange(len(self.rows))
        return row, [each["line"] for each in self.shown()[1]][row:]

    def change(self):
        (row, [line, *_]), column = self.place(), self.random.randrange(4)
        self.rows[row][column] = text = str(next(self.values))
        self.page.edit("edit_cell", self.slot, line=line, name=self.names[column], text=text)

    def add(self):
        self.rows.append(self.row())
        self.origins.append(None)
        added(self.page, self.rows[-1], self.slot, self.names)

    def delete(self):
        row, [line, *_] = self.place()
        if len(self.rows) > 6:
            del self.rows[row], self.origins[row]
            self.page.edit("delete_row", self.slot, line=line)

    def rename(self):
        old, self.names[2] = self.names[2], f"lot {next(self.values)}"
        self.page.edit("name_column", self.slot, old=old, new=self.names[2])

    def paste(self):
        (row, lines), block = self.place(), [self.row()[:2] for _ in range(3)]
        for at, cells in enumerate(block, row):
            if at == len(self.rows):
                self.rows.append([""] * 4)
                self.origins.append(None)
            self.rows[at][1:3] = cells
        text = "\n".join(map("\t".join, block))
        self.page.edit("paste_block", self.slot, text=text, lines=lines, names=self.names[1:])

    def correct(self):
        """The file gains a first row, and has one cell changed."""
        own, column = self.random.choice(self.file), self.random.randrange(4)
        own[column] = str(next(self.values))
        for row, origin in zip(self.rows, self.origins, strict=True):
            if origin is own:
                row[column] = own[column]
        self.file.insert(0, self.row())
        self.rows.insert(0, list(self.file[0]))
        self.origins.insert(0, self.file[0])
        self.page.load(self.write(self.file, ["area", "bedrooms", "lot", "price"]), self.slot)


@FORMATS
@pytest.mark.parametrize("slot", ["data", "list"])
@pytest.mark.parametrize("seed", range(5))
def test_random_edits_give_what_a_plain_list_of_rows_would(seed, slot, write):
    trial = Trial(seed, slot, write)
    acts = [trial.change, trial.add, trial.delete, trial.rename, trial.paste, trial.correct]
    for act in trial.random.choices(acts, k=25):
        act()
        names, rows = trial.shown()
        assert (names, [row["cells"] for row in rows]) == (trial.names, trial.rows)
        if write is as_text:
            assert trial.page.text(slot) == as_text(trial.rows, trial.names)
