"""A decision about a row stays with that row, and an edit changes one cell."""

import json

import numpy as np
import pytest

from linreg_core.reading.identity import digest
from tests.made_up import (
    CLEAN,
    HOUSES,
    INPUTS,
    THETA,
    least_squares,
    to_keep,
)
from tests.page import HEADER, Page, as_text, as_workbook

CLAIMS = INPUTS / "claims"
DATA = np.array(HOUSES, dtype=float)
ODD, NEW = (3000, 3, 1300000), (1500, 2, 333000)


def theta_of(rows):
    data = np.array(rows, dtype=float)
    return pytest.approx(least_squares(data[:, :2], data[:, 2]))


@pytest.mark.parametrize("write", [as_text, as_workbook])
def test_rows_left_out_and_brought_back_are_found_in_a_corrected_file(write):
    token = (900, 2, 1)
    page = Page(write([*HOUSES, ODD, token]), log_target=False)
    page.do("toggle_row", line=16).do("toggle_row", line=17)
    assert page.load(write([NEW, *HOUSES, ODD, token])).theta() == theta_of([NEW, *HOUSES, token])
    assert page.dropped is None


def test_a_kept_model_leaves_out_the_same_sale_in_a_corrected_file():
    page = Page(as_text([*HOUSES, ODD])).do("toggle_row", line=16)
    page.kept = to_keep(dict(page.settings))
    page.do("toggle_row", line=16).load(as_text([NEW, *HOUSES, ODD]))
    terms = page.ask("kept_models", models=page.kept, refit=0, decimal=".")["table"]["terms"]
    assert [row["cells"][0]["value"] for row in terms] == theta_of([NEW, *HOUSES])


def test_a_decision_whose_row_is_gone_is_named_and_lands_on_no_other():
    page = Page(as_text([ODD, *HOUSES])).do("toggle_row", line=2).load(as_text([NEW, *HOUSES]))
    assert page.theta() == theta_of([NEW, *HOUSES])
    assert "your choice to leave out line 2, since that row is gone" in page.dropped["message"]


def test_of_two_alike_rows_only_one_is_left_out():
    page = Page(as_text([*HOUSES, ODD, ODD]), log_target=False).do("toggle_row", line=17)
    assert page.load(as_text([*HOUSES[:9], NEW, NEW, *HOUSES[9:], ODD, ODD])).theta() == theta_of(
        [*HOUSES, NEW, NEW, ODD]
    )


def test_an_unreadable_cell_costs_no_sale_and_brings_no_unsold_home():
    page = Page((CLAIMS / "status_and_a_bad_cell.csv").read_bytes())
    page.do(
        "filtering", name="Status", rules=[{"column": "Status", "test": "is not", "value": "Sold"}]
    )
    assert 9 in page.used()
    assert {row["cells"][1] for row in page.rows() if not row["reason"]} == {"Sold"}


def test_a_row_brought_back_in_one_sheet_changes_nothing_in_another():
    book = (CLAIMS / "two_years.xlsx").read_bytes()
    page = Page(book, sheet="2023").do("toggle_row", line=34)
    assert page.change(sheet="2024").used() == set(range(4, 34)) - {8, 15}
    assert 34 in page.change(sheet="2023").used()


def test_a_later_rule_applies_to_a_row_that_was_brought_back():
    page = Page(as_text([*HOUSES, (900, 2, 1)])).do("toggle_row", line=16)
    assert 16 in page.used()
    page.do("filtering", name="price", rules=[{"column": "price", "test": "below", "value": "9"}])
    assert page.theta() == THETA


def test_an_edit_leaves_a_row_that_is_too_long_as_it_was():
    text = (CLAIMS / "one_long_row.csv").read_text("utf-8")
    page = Page(text).edit("edit_cell", line=3, name="sqft", text="1,926")
    assert page.text() == text.replace("St,926,", 'St,"1,926",')


def test_an_edited_row_stays_left_out():
    page = Page(as_text([*HOUSES, ODD])).do("toggle_row", line=16)
    assert page.edit("edit_cell", line=16, name="area", text="3100").theta() == THETA


def test_an_edit_leaves_a_workbook_whole_and_only_its_new_value_is_shared():
    book = as_workbook([*HOUSES[:-1], (*HOUSES[-1][:2], 7654321)])
    page = Page(book).edit("edit_cell", line=15, name="price", text="1234567")
    page.edit("edit_cell", line=15, name="price", text=str(HOUSES[-1][2]))
    assert page.theta() == THETA
    sent = page.ask(
        "shared", kept=to_keep(page.settings), house={}, is_example=False, noted=[], sales=[]
    )
    assert sent["data"]["text"] == CLEAN.replace(",", "\t")
    assert sent["settings"]["edits"] == sent["kept"][0]["settings"]["edits"] == []
    assert "7654321" not in json.dumps(sent)


def test_choices_are_dropped_and_named_for_another_table_with_the_same_names():
    page = Page(CLEAN, ticks={"bedrooms": False}, method="gradient").do("toggle_row", line=2)
    page.kept, page.house = to_keep(dict(page.settings)), {"area": "1650"}
    others = [(area + 7, beds, price + 111) for area, beds, price in HOUSES]
    assert page.load(as_text(others)).theta() == theta_of(others)
    assert (page.kept, page.is_another, page.settings["method"]) == ([], True, "gradient")
    for words in ('"bedrooms"', "1 row", "1 kept model", "values under Predict"):
        assert words in page.dropped["message"]


def test_rows_are_sorted_and_searched():
    page = Page(CLEAN)
    prices = [float(row["cells"][2]) for row in page.rows(sort=2, is_descending=True)]
    assert prices == sorted(DATA[:, 2], reverse=True)
    assert [row["cells"][2] for row in page.rows(search="4125")] == ["412500"]


def test_an_edit_that_version_3_stored_finds_its_row():
    """It also gave the digest of the row's address."""
    rows = [(f"{n} Elm Road", *house) for n, house in enumerate([*HOUSES[:-1], (1, 1, 1)])]
    name = f"15:{digest(map(str, rows[-1]))}:{digest(rows[-1][:1])}"
    cells = zip(HEADER, HOUSES[-1], strict=True)
    edits = [{"row": name, "column": column, "text": str(value)} for column, value in cells]
    assert Page(as_workbook(rows, ("address", *HEADER)), edits=edits).theta() == THETA
