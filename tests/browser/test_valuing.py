import csv
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_core import read_table
from tests.made_up import CLEAN, EXPECTED, THETA, sales
from tests.support import every_fifth_held_out


def exported(app, button):
    with app.download(button, "Export").path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_value_a_list_with_flags_reasons_and_export(app):
    app.paste(CLEAN).view("Value a list")
    app.type("Paste listings", "BEDROOMS,Ref,Area\n3,=A1,1650\n5,tiny,100\n3,gap,\n3,slip,16S0")
    worth = np.dot(EXPECTED["theta"], [1, 1650, 3])
    good, withheld, gap, slip = app.numbers("Values")
    assert good[0] == pytest.approx(worth)
    assert (withheld, len(gap), slip) == ([], 3, [])
    app.shows("4 rows, 3 flagged").press("3 why?").shows("for row 3").shows("area: missing")
    rows = exported(app, "Predictions (CSV)")
    assert [row["Ref"] for row in rows] == ["'=A1", "tiny", "gap", "slip"]
    assert (float(rows[0]["predicted price"]), rows[1]["predicted price"]) == (
        pytest.approx(worth),
        "",
    )
    assert app.view("Result").predict(100, 5)[0] < 0
    app.view("Value a list").press("Use the log of the target").shows("Median price")
    assert app.numbers("Values")[1][0] > 0


def test_unpriced_rows_suggest_and_undo(app):
    app.paste(sales() + "\nNew1,2000,3,Quay,\nNew2,900,2,South,").view("Value a list")
    app.shows("2 rows of your data with no price").shows("In cross-validation they held")
    before = app.numbers("Values")
    app.button("Suggest a better model").click()
    app.shows("With the log of the target").settle()
    truth = 40_000 * np.exp([2000 / 1100 + 0.6, 900 / 1100 - 0.4])
    assert [row[0] for row in app.numbers("Values")] == pytest.approx(truth, rel=0.05)
    expect(
        app.more_options().page.get_by_role("checkbox", name="Log of the target")
    ).to_be_checked()
    assert app.press("Undo").numbers("Values") == before


@pytest.mark.parametrize(
    ("name", "target", "most"),
    [("kc_house_data.csv", "price", 0.096), ("AmesHousing.txt", "SalePrice", 0.058)],
)
def test_suggest_on_real_sales(app, tmp_path, name, target, most):
    training, held_out = every_fifth_held_out(f"housing/{name}")
    (tmp_path / "sales.txt").write_text(training, "utf-8")
    (tmp_path / "listings.txt").write_text(held_out, "utf-8")
    app.upload(tmp_path / "sales.txt").view("Value a list").button("Suggest a better model").click()
    expect(app.button("Stop")).to_be_visible()
    expect(app.page.get_by_text("held-out error goes from")).to_be_visible(timeout=180_000)
    app.upload(tmp_path / "listings.txt", "Listings file")
    values = [float(row[f"median {target}"]) for row in exported(app, "Predictions (CSV)")]
    assert np.median(np.abs(values / read_table(held_out)[target].values - 1)) <= most


def test_coefficients_script_and_print(app):
    app.paste(CLEAN)
    assert [float(row["theta"]) for row in exported(app, "Coefficients (CSV)")] == THETA
    printed = subprocess.check_output(
        [sys.executable, app.download("NumPy script", "Export").path()], encoding="utf-8"
    )
    assert [float(line.split()[-1]) for line in printed.splitlines()] == THETA
    app.page.emulate_media(media="print")
    app.shows("Pasted data: 14 of 14 rows")
    expect(app.table("Coefficients")).to_be_visible()
    expect(app.page.get_by_role("button")).to_have_count(0)
