"""What a corrected copy, or a second table, keeps of the user's work."""

import numpy as np
import pytest

from tests.made_up import CLEAN, HOUSES, INPUTS, sales
from tests.page import FORMATS, HEADER, NEW, Page, added, as_text, as_workbook, texts

FAULTS = INPUTS / "faults"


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
