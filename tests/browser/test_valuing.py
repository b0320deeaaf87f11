import csv
import re
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_core import read_table
from tests.made_up import CLEAN, EXPECTED, INPUTS, THETA, located_sales, sales
from tests.support import every_fifth_held_out


def exported(app, button):
    with app.download(button, "Export").path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_value_a_list_with_flags_reasons_and_export(app):
    app.paste(CLEAN).view("Value a list")
    app.type("Paste listings", "BEDROOMS,Ref,Area\n3,=A1,1650\n5,tiny,100\n3,gap,\n3,slip,16S0")
    worth = np.dot(EXPECTED["theta"], [1, 1650, 3])
    good, tiny, gap, slip = app.numbers("Values")
    assert good[0] == pytest.approx(worth)
    below_zero = pytest.approx(np.dot(EXPECTED["theta"], [1, 100, 5]))
    assert (tiny[0], len(gap), slip) == (below_zero, 3, gap)
    app.shows("4 rows, 1 on thin data, 2 probable errors").press("3 why?").shows("for row 3").shows(
        "area: missing"
    )
    app.press("4 why?").shows("for row 4")
    expect(app.table("Values")).to_contain_text('"16S0" is not a number')
    rows = exported(app, "Predictions (CSV)")
    assert [row["Ref"] for row in rows] == ["'=A1", "tiny", "gap", "slip"]
    assert [float(row["predicted price"]) for row in rows[:2]] == [pytest.approx(worth), below_zero]
    assert (bool(rows[1]["flags"]), rows[3]["predicted price"]) == (
        True,
        rows[2]["predicted price"],
    )
    assert app.view("Result").predict(100, 5)[0] < 0
    app.press("Use the log of the target").view("Value a list").shows("Median price")
    assert app.numbers("Values")[1][0] > 0


def test_unpriced_rows_suggest_and_undo(app):
    app.paste(sales() + "\nNew1,2000,3,Quay,\nNew2,900,2,South,").view("Value a list")
    app.shows("2 rows of your data with no price").shows(re.compile(r"held \d+(\.\d)?%"))
    before = app.numbers("Values")
    app.button("Suggest a better model").click()
    app.shows("The average miss goes").settle()
    truth = 40_000 * np.exp([2000 / 1100 + 0.6, 900 / 1100 - 0.4])
    assert [row[0] for row in app.numbers("Values")] == pytest.approx(truth, rel=0.05)
    expect(
        app.more_options().page.get_by_role("checkbox", name="Log of the target")
    ).to_be_checked()
    assert app.press("Undo").numbers("Values") == before


@pytest.mark.parametrize(
    ("name", "target", "most"),
    [("kc_house_data.csv", "price", 0.11), ("AmesHousing.txt", "SalePrice", 0.072)],
)
def test_suggest_on_real_sales(app, tmp_path, name, target, most):
    training, held_out = every_fifth_held_out(f"housing/{name}")
    (tmp_path / "sales.txt").write_text(training, "utf-8")
    (tmp_path / "listings.txt").write_text(held_out, "utf-8")
    app.upload(tmp_path / "sales.txt").view("Value a list").button("Suggest a better model").click()
    expect(app.button("Stop")).to_be_visible()
    expect(app.page.get_by_text("average miss goes from")).to_be_visible(timeout=180_000)
    app.upload(tmp_path / "listings.txt", "Listings file")
    values = [float(row[f"median {target}"]) for row in exported(app, "Predictions (CSV)")]
    assert np.mean(np.abs(values / read_table(held_out)[target].values - 1)) <= most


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
    # Only the names of the features, which on screen choose the picture.
    expect(app.page.get_by_role("button")).to_have_text(["area", "bedrooms"])


def test_comparables_the_map_and_nearby_sales(app):
    app.paste(located_sales()).more_options().tick("Move values by nearby sales")
    price = app.press("Why this price").predict("2025-06-15", 1800, 3, 47.55, -122.25)
    assert price[0] == pytest.approx(500_000, rel=0.06)
    app.shows("Distance, miles")
    expect(app.table("Comparable sales")).to_contain_text("Location")
    sales_shown = app.table("Comparable sales").locator("thead .sale")
    dates = re.findall(r"\d{4}-\d\d-\d\d", app.table("Comparable sales").text_content())
    assert len(dates) == 1 + 6, "the house's date, and each sale's once"
    first = sales_shown.first.text_content()
    app.button(re.compile("^Strike out")).first.click()
    app.settle().shows(re.compile(r"You struck out S\d+, line \d+"))
    assert first not in sales_shown.all_text_contents()
    app.page.get_by_role("img", name="A map of the sales").click(position={"x": 150, "y": 40})
    assert float(app.settle().page.get_by_role("textbox", name="latitude").input_value()) > 47.6


def test_the_map_zooms_on_the_house_and_a_drag_moves_it_and_not_the_house(app):
    app.paste(located_sales()).press("Why this price").predict(
        "2025-06-15", 1800, 3, 47.55, -122.25
    )
    frame, star = app.page.locator("#why .map"), app.page.locator("#why .map [data-mark=dot]").last

    def star_in_frame():
        own, whole = star.bounding_box(), frame.bounding_box()
        return np.array(
            [
                own[at] + own[size] / 2 - whole[at] - whole[size] / 2
                for at, size in (("x", "width"), ("y", "height"))
            ]
        )

    at_first = star_in_frame()
    app.page.locator("#why").get_by_label("Zoom in").click()
    assert star_in_frame() == pytest.approx([0, 0], abs=2)
    frame.drag_to(frame, source_position={"x": 100, "y": 100}, target_position={"x": 140, "y": 70})
    assert star_in_frame() == pytest.approx([40, -30], abs=2)
    expect(app.page.get_by_role("textbox", name="latitude")).to_have_value("47.55")
    app.press("Reset")
    assert star_in_frame() == pytest.approx(at_first, abs=1)


def test_the_comparables_fit_on_paper(app):
    app.paste(located_sales().replace("sqft", "sqft_above_ground")).press("Why this price")
    # A4, less its margins.
    app.page.set_viewport_size({"width": 680, "height": 1000})
    app.page.emulate_media(media="print")
    box = app.table("Comparable sales").bounding_box()
    assert box["x"] + box["width"] <= 680


def test_the_ratio_study_of_a_list_with_prices(app):
    header, *rows = located_sales().splitlines()
    app.paste("\n".join([header, *rows[60:]])).view("Diagnostics").shows("each as of its own sale")
    app.view("Value a list").type("Paste listings", "\n".join([header, *rows[:60]]))
    found = exported(app, "Predictions (CSV)")
    ratios = [float(row["predicted price"]) / float(row["price"]) for row in found]
    app.view("Diagnostics").choose("Hold out", "the rows of your list")
    app.shows(re.compile("The model's values for .*list")).settle()
    assert app.numbers("Ratio study")[1][0] == pytest.approx(np.median(ratios))


def test_a_report_names_all_that_made_its_values(app):
    app.paste(located_sales()).more_options().tick("Move values by nearby sales")
    app.choose("Penalty", "ridge").type("Lambda", 2).view("Value a list")
    listed = "\n".join(f"H{n},{n + 6} Elm St,1500,3,47.55,-122.25" for n in (1, 2))
    app.type("Paste listings", f"ref,address,sqft,beds,latitude,longitude\n{listed}")
    app.button("Report").click()
    app.shows("Estimate of value: H1, 7 Elm St").shows("(ridge, lambda 2)").shows(
        "nearby sales lay"
    )


def pages(app):
    return len(re.findall(rb"/Type /Page\b(?!s)", app.page.pdf(format="A4")))


def test_the_reports(app):
    listed = "\n".join(f"H{n},{1000 + n},3,47.55,-122.25" for n in range(70))
    app.paste(located_sales()).view("Value a list")
    app.type("Paste listings", f"ref,sqft,beds,latitude,longitude\n{listed}")
    app.type("Value as of", "2025-06-30").button("Report").click()
    app.shows("Estimate of value: H0").shows("date: 2025-06-30").shows("not a certified appraisal")
    expect(app.button("Print or save as PDF")).to_be_enabled()
    assert pages(app) <= 3
    app.press("Back").button("Report of every row").click()
    expect(app.table("Values").locator("tbody tr:not(.note)")).to_have_count(70)


def test_one_choice_of_held_out_rows_serves_every_view(app):
    app.upload(INPUTS / "claims/boom.csv").shows("on the latest 22 sales").press("Keep this model")
    expect(app.table("Kept models")).to_contain_text("22, the latest")
    app.view("Diagnostics").choose("Hold out", "a share of the rows, drawn at random")
    app.choose("Trace it against", "degree").shows("Held out: a share of the rows")
    app.view("Result").shows("on 80 sales that were held out")
    expect(app.table("Kept models")).to_contain_text("80 drawn at random")


def test_an_automatic_log_can_be_taken_off_one_feature(app):
    app.paste(sales()).shows("log(area)").choose("Shape of area", "line").shows("log(price) =")
    expect(app.page.get_by_text("log(area)")).to_have_count(0)


def test_a_click_on_the_map_is_written_with_the_files_decimal_comma(app):
    app.paste(located_sales().replace(",", ";").replace(".", ",")).press("Why this price")
    app.page.get_by_role("img", name="A map of the sales").click(position={"x": 150, "y": 40})
    shown = app.settle().page.get_by_role("textbox", name="latitude").input_value()
    assert 47.6 < float(shown) < 47.7
    app.shows("Star: this house")
