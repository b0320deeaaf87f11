"""The Data view: looking at rows, changing them, computing columns, typing and pasting."""

import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.made_up import CLEAN, EXPECTED, HOUSES, THETA, least_squares

PHONE = {"viewport": {"width": 375, "height": 760}, "has_touch": True, "is_mobile": True}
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


def test_a_home_owner_types_sales_on_a_phone_and_gets_a_price(new_app, site):
    app = new_app(**PHONE).open(site)
    expect(app.field("Prediction")).to_be_in_viewport(ratio=1)
    app.press("Type in").field("sqft, new row").click()
    for number, (area, beds, price) in enumerate(HOUSES):
        app.page.keyboard.type(f"{area}\n{beds}\n\n{price + (number == 2)}\n")
    app.shows("Used 14 of 14").settle().edit(4, 3, HOUSES[2][2])
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 375
    value = app.view("Result").predict(1800, 3)[0]
    assert value == pytest.approx(np.dot(EXPECTED["theta"], [1, 1800, 3]), rel=1e-9)
    expect(app.field("Prediction")).to_be_in_viewport(ratio=1)
    app.view("Diagnostics").page.locator("[data-mark=dot] circle").nth(3).tap(force=True)
    expect(app.press("Find in Data").page.locator("tr.chosen")).to_contain_text("1250000")


def test_pasted_rows_get_lines_of_their_own_and_a_second_table_asks(new_app, site):
    app = new_app(permissions=["clipboard-read", "clipboard-write"]).open(site)
    header, *rows = CLEAN.splitlines()
    start = "\n".join([header, *rows[:8]])
    app.paste_at(30, start).shows("Used 8 of 8 rows")
    app.paste_at(len(start), "\n".join(rows[8:11])).shows("Used 11 of 11 rows")
    app.paste_at(len(header) + 3, "\n".join(rows[11:]))
    assert app.shows("Used 14 of 14 rows").settle().theta() == THETA
    app.paste_at(len(header) + 3, start).shows("There is a table here already")
    assert app.theta() == THETA
    expect(app.press("Replace it").pasted).to_have_value(start)
