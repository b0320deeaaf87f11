"""No action silently discards what the user typed or chose."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.made_up import CLEAN, HOUSES, INPUTS, THETA, least_squares, sales, written

DATA = np.array(HOUSES, dtype=float)
BY_AREA = pytest.approx(least_squares(DATA[:, :1], DATA[:, 2]))
BY_LOG_AREA = pytest.approx(least_squares(np.log(DATA[:, :1]), DATA[:, 2]))
WITH_STATUS = written("Größe,beds,price,Status", lambda a, b, p, i: f"{a},{b},{p},Sold")
WITH_STATUS += "5000,2,100000,Active\n4000,1,150000,Active\n"


def test_choices_survive_another_way_of_reading(app, tmp_path):
    (tmp_path / "sales.csv").write_text(WITH_STATUS, "cp1252")
    app.upload(tmp_path / "sales.csv").tick("beds", False).keep_rows("Status", "Sold")
    for label, option in [("Encoding", "Cyrillic"), ("Separator", "Comma")]:
        assert app.review().choose(label, option).view("Result").theta() == BY_AREA
    app.review().choose("Separator", "Tab").choose("Separator", "Automatic").view("Result")
    assert app.theta() == BY_AREA


def test_a_corrected_copy_keeps_the_choices_and_another_table_does_not(app, tmp_path):
    faulty = "\n".join([CLEAN.split("\n")[0], "5200,1,600000", *CLEAN.splitlines()[:0:-1]])
    app.paste(faulty).tick("bedrooms", False).more_options().choose("Shape of area", "log")
    app.view("Diagnostics").press("Line 2").press("Leave this row out").view("Result")
    (tmp_path / "copy.csv").write_text(CLEAN + "5200,1,600000\n", "utf-8")
    assert app.upload(tmp_path / "copy.csv").theta() == BY_LOG_AREA
    assert app.paste(CLEAN).shows("since that row is gone").theta() == BY_LOG_AREA
    app.tick("Log of the target").paste(CLEAN.replace("area,bedrooms,price", "a,b,c") + "\n" * 400)
    assert app.upload(INPUTS / "no_header.csv").theta() == THETA


def test_a_choice_waits_for_its_column(app):
    app.paste(WITH_STATUS).tick("beds", False).keep_rows("Status", "Sold")
    without = re.sub(",(Status|Sold|Active)", "", WITH_STATUS)
    app.paste(without).shows('This table has no column "Status"')
    assert app.paste(WITH_STATUS).theta() == BY_AREA


def test_a_feature_returns_from_being_the_target_and_keeps_its_start(app):
    before = app.theta()
    assert app.choose("Target", "beds").choose("Target", "price").theta() == before
    app.paste(CLEAN).descend(0.1, 0).view("Descent").type("θ₁ area", 11).type("θ₂ bedrooms", 22)
    assert app.tick("area", False).view("Result").theta(column=1) == [0, 22]
    assert app.tick("area").theta(column=1) == [0, 11, 22]


def test_undo_and_redo_cross_other_data_and_a_reload(app):
    assert app.upload(INPUTS / "clean.csv").tick("bedrooms", False).theta() == BY_AREA
    app.menu("Examples", "One feature").paste(sales(40)).press("Undo").reload()
    assert app.press("Undo").shows("clean.csv").theta() == BY_AREA
    app.page.keyboard.press("Control+z")
    assert app.settle().theta() == THETA
    for _ in range(3):
        app.press("Redo")
    expect(app.pasted).to_have_value(sales(40))


def test_typing_is_one_step(app):
    app.method("Gradient descent").field("Iterations").press_sequentially("1234")
    expect(app.press("Undo").field("Iterations")).to_have_value("")


def test_a_list_is_never_lost_and_never_replaces_the_sales(app):
    app.paste(CLEAN).view("Value a list").type("Paste listings", "1650,3")
    app.upload(INPUTS / "price_first.csv", "Listings file").shows("14 rows")
    expect(app.press("Undo").field("Paste listings")).to_have_value("1650,3")
    app.drop("footer", "list.csv", "1650,3\n1700,3").shows("2 rows")
    expect(app.pasted).to_have_value(CLEAN)


def test_arrow_keys_on_the_examples_load_nothing(app):
    app.paste(CLEAN).button("Examples").press("ArrowDown")
    app.page.keyboard.press("ArrowDown")
    expect(app.button("Sacramento sales")).to_be_focused()
    expect(app.pasted).to_have_value(CLEAN)


def test_suggesting_twice_can_still_be_undone(app):
    before = app.paste(sales()).theta()
    app.suggest().shows("piecewise area").suggest().shows("Nothing tried clearly beats")
    assert app.press("Undo").theta() == before
