"""The Data view: looking at rows, filtering them, and computing columns."""

import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.made_up import CLEAN, HOUSES, THETA, least_squares, sales

AREA, BEDS, PRICE = np.array(HOUSES, dtype=float).T


def test_rows_are_sorted_searched_left_out_and_edited(app):
    app.paste(CLEAN.replace("412500", "421500") + "3000,3,1900000\n").view("Data")
    app.press("price").press("price")
    expect(app.rows().first).to_contain_text("1900000")
    expect(app.rows().first).to_contain_text("would decide the fit")
    app.field("Use line 16").click()
    app.shows("Used 15 of 15").field("Use line 16").click()
    expect(app.rows().first).to_contain_text("left out by you")
    expect(app.type("Search the rows", "4215").rows()).to_have_count(1)
    app.edit(PRICE.tolist().index(412500) + 2, 2, 412500)
    expect(app.pasted).to_have_value(CLEAN + "3000,3,1900000\n")
    assert app.view("Result").theta() == THETA


def test_a_formula_reaches_predict_saved_work_and_the_export(app):
    app.paste(CLEAN).view("Data").press("Add a column").type("Name", "room")
    expect(app.type("Formula", "area / bedroms").alert.locator("mark")).to_have_text("bedroms")
    app.type("Formula", "area / bedrooms").press("Add the column")
    app.tick("area", False).tick("bedrooms", False).view("Result")
    theta = least_squares(AREA / BEDS, PRICE)
    assert app.reload().theta() == pytest.approx(theta)
    assert app.predict(1800, 3)[0] == pytest.approx(theta @ [1, 600])
    text = app.view("Data").download("Save as CSV", None).path().read_text("utf-8-sig")
    rooms = [float(row["room"]) for row in csv.DictReader(io.StringIO(text))]
    assert rooms == pytest.approx(AREA / BEDS)


def test_find_in_data_finds_a_row_each_time(app):
    app.paste(sales(300))
    for _ in range(2):
        app.about("area").page.locator("dialog [data-mark=dot] circle").nth(250).click(force=True)
        expect(app.press("Find in Data").page.locator("tr.chosen")).to_be_in_viewport()
        app.page.locator(".rows").evaluate("rows => rows.scrollTo(0, 0)")
        expect(app.page.locator("tr.chosen")).to_have_count(0)


def test_a_filter_holds_when_its_dialog_closes_and_its_error_goes_with_the_mistake(app):
    text = sales(90)
    app.paste(text).about("district").tick("Quay").press("Close")
    app.shows(f"Used {text.count('Quay')} of 90")
    app.about("area").type("is at least", "many").press("Keep those rows")
    expect(app.alert).to_contain_text('"many" is not a number')
    expect(app.type("is at least", "1").alert).to_have_count(0)
    expect(app.press("Close").alert).to_have_count(0)


def test_removing_a_column_names_those_that_go_with_it(app):
    app.paste(CLEAN).view("Data")
    for name, formula in (("room", "area / bedrooms"), ("root", "sqrt(room)")):
        app.press("Add a column").type("Name", name).type("Formula", formula).press(
            "Add the column"
        )
    app.about("room").shows("root is computed from room").press("Remove all 2 columns")
    expect(app.table("Rows")).not_to_contain_text("root")
