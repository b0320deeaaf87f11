"""A model of many terms, kept models, the phone, and exports for other locales."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from tests.made_up import CLEAN, EXPECTED, HOUSES, INPUTS, THETA, sales

DATA = np.array(HOUSES, dtype=float)


def test_one_row_a_feature_opens_to_its_terms_and_draws_its_picture(started):
    app = started(width=1024, height=768).tick("zip").tick("type")
    rows = app.table("Coefficients").get_by_role("rowheader")
    expect(rows).to_have_text(["sqft", "zip", "beds", "type"])
    expect(app.table("Coefficients")).to_contain_text("for 100 more sqft")
    assert len(app.press("2 terms of type").numbers("Terms of type")) == 2
    chart = app.press("zip").page.get_by_role("img", name="price against zip")
    chart.locator("[data-mark=dot] circle").first.click(force=True)
    expect(app.page.locator("figcaption")).to_contain_text("Line 2, price 59,222")
    app.shows("Half of its predictions are within").press("Why this price").shows(
        "for the typical house"
    )
    for view in ("Result", "Descent", "Diagnostics"):
        clipped = """[...document.querySelectorAll('[aria-label=Results] :not(svg, svg *)')]
            .filter(e => getComputedStyle(e).overflowX === 'auto')
            .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
            .map(e => e.textContent.slice(0, 60))"""
        assert app.view(view).page.evaluate(clipped) == [], view


def test_kept_models_stand_side_by_side_each_on_its_own_rows(app, started):
    app.paste(CLEAN.replace("area", "a_b") + "1500,,300000\n").drop_gaps().press("Keep this model")
    app.tick("bedrooms", False).press("Keep this model").shows("errors are on the same 14 rows")
    both = sm.OLS(DATA[:, 2], sm.add_constant(DATA[:, :2])).fit()
    one = sm.OLS([*DATA[:, 2], 300000], sm.add_constant([*DATA[:, 0], 1500])).fit()
    assert app.numbers("Kept models")[1] == pytest.approx([both.params[1], one.params[1]])
    expect(app.table("Kept models")).to_contain_text(f"{one.params[1]:.4g}*** ({one.bse[1]:.1f})")
    latex = app.press("Copy LaTeX").shows("Copied").page.evaluate("navigator.clipboard.readText()")
    assert f"a\\_b & {both.params[1]:.1f}$^{{***}}$" in latex
    read_html = (
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then(b => b.text())"
    )
    assert "<td>a_b</td>" in app.press("Copy table").shows("Copied").page.evaluate(read_html)
    expect(app.page.get_by_text("Copied")).to_have_count(1)
    rows = list(csv.reader(io.StringIO(app.download("Save CSV", None).path().read_text("utf-8"))))
    assert [float(cell) for cell in rows[2][3:]] == pytest.approx([one.params[1], one.bse[1]])

    other = started().upload(app.download("Save").path(), "Open saved work")
    assert other.press("Return to model 1").theta() == THETA


def test_kept_models_outlast_edits_and_return_leaves_the_table_alone(app, started):
    app.upload(INPUTS / "workbook.xlsx").press("Keep this model")
    expect(app.button("Keep this model")).to_have_attribute("aria-disabled", "true")
    app.press("Return to model 1").settle()
    expect(app.button("Keep this model")).to_have_attribute("aria-disabled", "true")
    app.view("Data").edit(5, 2, 999_000).press("Add a column").type("Name", "room")
    app.type("Formula", "area / bedrooms").press("Add the column").view("Result")
    app.tick("Standard errors and p").choose("Standard errors", "robust, HC3")
    other = started().upload(app.download("Save").path(), "Open saved work")
    for each in (app, other):
        expect(each.table("Kept models")).to_contain_text("From earlier data")
        assert [row[0] for row in each.numbers("Kept models") if row][:3] == THETA
    edited = app.press("Return to model 1").theta()
    assert (len(edited), edited == THETA) == (3, False)
    settings = app.saved()["settings"]
    assert (len(settings["edits"]), settings["errors"]) == (1, "hc3")
    assert settings["columns"] == {"room": "area / bedrooms"}
    app.press("Refit model 1")
    expect(app.table("Kept models")).not_to_contain_text("earlier data")
    assert [row[0] for row in app.numbers("Kept models")[:3]] == pytest.approx(edited)
    expect(app.press("Undo").table("Kept models")).to_contain_text("earlier data")


def test_a_returned_model_takes_in_no_leak_and_its_log_is_of_its_own_target(app):
    text = sales()
    app.paste(text).shows("Effects are in per cent").press("Keep this model")
    theta = app.press("Return to model 1").theta()
    app.view("Data").press("Add a column").type("Name", "lp").type("Formula", "log(price)")
    assert app.press("Add the column").view("Result").theta() == theta
    # The log that was taken of the price is now in the column itself.
    assert app.choose("Target", "lp").theta() == pytest.approx(theta)


def test_textbook_is_the_books_model_and_untick_all_starts_in_straight_money(app):
    text = sales()
    frame = pd.read_csv(io.StringIO(text))
    book = smf.ols("price ~ area + beds + district", frame).fit()
    wanted = book.get_prediction(pd.DataFrame([{"area": 1500, "beds": 3, "district": "North"}]))
    app.paste(text).shows("Effects are in per cent")
    app.page.get_by_role("switch", name="Textbook").check()
    assert app.settle().theta() == pytest.approx(book.params.iloc[[0, 3, 4, 1, 2]].tolist())
    interval = wanted.conf_int(obs=True)[0].tolist()
    assert app.predict(1500, 3) == pytest.approx([wanted.predicted_mean[0], *interval])

    app.page.get_by_role("switch", name="Textbook").uncheck()
    wide = frame.assign(**{f"note {n}": "none" for n in range(5)}).to_csv(index=False)
    app.paste(wide).choose("Shape of area", "log, piecewise").press("Untick all")
    app.tick("area").choose("Shape of area", "line")
    assert app.theta() == pytest.approx(np.polyfit(frame["area"], frame["price"], 1)[::-1])


def test_csv_for_a_decimal_comma_locale(new_app, site):
    app = new_app(locale="de-DE").open(site).paste(CLEAN).view("Value a list")
    app.type("Paste listings", "area,bedrooms\n1650,2.5")
    text = app.download("Predictions (CSV)", "Export").path().read_text("utf-8-sig")
    area, beds, value, *_ = text.splitlines()[1].split(";")
    assert (area, beds) == ("1650", "2,5")
    assert float(value.replace(",", ".")) == pytest.approx(
        np.dot(EXPECTED["theta"], [1, 1650, 2.5])
    )
